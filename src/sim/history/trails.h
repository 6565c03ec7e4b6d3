/* The paths that bodies took. */
#ifndef SIM_HISTORY_TRAILS_H
#define SIM_HISTORY_TRAILS_H

#include "sim/history/record.h"

typedef struct {
    uint32_t body;
    uint32_t trail; /* counted from 1, in the order that they start */
    cpVect position;
} sim_trail_point;

/* In order of time. The caller frees it, even after a problem. */
typedef SIM_ARRAY(sim_trail_point) sim_trails;

/* From the end of step `from` to the end of step `to`. The history has been flushed. */
sim_problem sim_history_trails(sim_world *world, const sim_selector *selector, uint32_t from, uint32_t to,
                               sim_trails *trails);

#endif
