/* Deals a series of jobs, each on two bodies, into batches of jobs that share no dynamic body. Such jobs
 * commute exactly, and each body still meets its own jobs in their first order, so working through the
 * batches gives the same bits as working through the series. */
#ifndef SIM_SOLVER_SCHEDULE_H
#define SIM_SOLVER_SCHEDULE_H

#include "base/memory.h"

#define SCHEDULE_LANES 4

typedef struct {
    uint32_t filled;
    uint32_t onward; /* once full, a later batch to try */
} schedule_batch;

typedef SIM_ARRAY(schedule_batch) schedule;

/* Takes the first free lane in a batch no earlier than *ready_a and *ready_b, and moves both past that batch.
 * A body that no job changes passes a scratch 0. The schedule has room for one more batch.
 * Returns batch * SCHEDULE_LANES + lane. */
static inline size_t schedule_job(schedule *s, uint32_t *ready_a, uint32_t *ready_b) {
    uint32_t first = *ready_a > *ready_b ? *ready_a : *ready_b, batch = first;
    while (batch < s->count && s->at[batch].filled == SCHEDULE_LANES) batch = s->at[batch].onward;
    while (first < batch) {
        uint32_t next = s->at[first].onward;
        s->at[first].onward = batch;
        first = next;
    }
    if (batch == s->count) s->at[s->count++] = (schedule_batch){0, batch + 1};
    *ready_a = *ready_b = batch + 1;
    return (size_t)batch * SCHEDULE_LANES + s->at[batch].filled++;
}

#endif
