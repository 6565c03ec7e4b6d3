/* Picks out what a reader lacks who has the scene as it was after some step. The history has been flushed. */
#ifndef SIM_HISTORY_CHANGES_H
#define SIM_HISTORY_CHANGES_H

#include "sim/history/record.h"

/* What a body's byte in `bodies` may hold. */
enum {
    SIM_BODY_CHANGED = 1, /* one of its shapes started or ended a span */
    SIM_BODY_LINKED = 2,  /* it has a link that is wanted */
};

typedef struct {
    uint32_t after;  /* 0 picks everything */
    uint8_t *bodies; /* the caller's: zeroes, one for each body id and one for 0 */
} sim_changes;

/* Whether something that lasted from one step to another started or ended since. */
static inline bool sim_changes_hold(const sim_changes *changes, uint32_t from, uint32_t to) {
    return from > changes->after || (to != SIM_FOREVER && to >= changes->after);
}

/* Fills in `bodies`. Call it before the next. */
void sim_changes_find(const sim_history *history, sim_changes *changes);
/* Whether one of the history's links is wanted, and its last step. It is if it or one of its bodies changed,
 * since the two then need a verdict. */
bool sim_changes_have_link(const sim_history *history, const sim_changes *changes, size_t index,
                           uint32_t *to);

#endif
