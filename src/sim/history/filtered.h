/* The pairs that overlapped while their filters kept them from meeting. */
#ifndef SIM_HISTORY_FILTERED_H
#define SIM_HISTORY_FILTERED_H

#include "sim/history/record.h"

typedef struct {
    uint32_t a, b; /* shape ids */
    uint32_t from, to;
} sim_overlap;

typedef struct {
    SIM_ARRAY(sim_overlap) list; /* in order of `from`; the caller frees it, even after a problem */
    uint32_t stopped;            /* the step at which there were too many, or 0 */
} sim_overlaps;

/* Finds up to `limit` from a step on, leaving out pairs of static bodies. The history has been flushed. */
sim_problem sim_history_filtered(sim_world *world, uint32_t from, size_t limit, sim_overlaps *overlaps);

#endif
