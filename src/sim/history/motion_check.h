/* Checks in each step of a window that bodies stay inside a box, or at rest. Their poses come from the
 * history where that is whole, and otherwise from watches. */
#ifndef SIM_HISTORY_MOTION_CHECK_H
#define SIM_HISTORY_MOTION_CHECK_H

#include "sim/selector.h"

typedef struct {
    const sim_selector *bodies; /* where the history ends before `to`, only bodies' ids select anything */
    uint32_t from, to;
    bool at_rest;
    cpBB box;         /* for their origins, unless `at_rest` */
    double max_speed; /* below 0: in proportion to each body's size */
} sim_motion_rule;

/* One body in one step. `step` is 0 for none. */
typedef struct {
    uint32_t step, body;
    sim_name *name; /* if the history has one */
    cpVect position;
    double excess;       /* how far outside the box, or how much too fast */
    double speed, limit; /* these and the next are for `at_rest` */
    bool turning;        /* the speed is that of its rim about its origin */
} sim_motion_fault;

typedef struct {
    sim_motion_fault first, worst;
    sim_motion_fault unknown; /* a body that neither the history nor a watch has a pose for */
    uint32_t first_empty;     /* the first step with no such body, or 0 */
    bool any;                 /* whether any step had one */
} sim_motion_result;

sim_problem sim_motion_check(sim_world *world, const sim_motion_rule *rule, sim_motion_result *result);

#endif
