/* The impacts of a step's fast bodies. A `begin` handler runs after the step, but one that destroys such a
 * body, disables it or makes it static means that to happen at the touch. So what the body did after that is
 * undone. */
#ifndef SIM_BLOWS_H
#define SIM_BLOWS_H

#include "sim/body.h"

/* What one impact did to one body of its island. */
typedef struct {
    sim_body *body;
    sim_place place;             /* of its origin then */
    sim_velocity change;         /* in its velocity */
    double time_left;            /* in the step, in seconds */
    sim_shape *striker, *struck; /* the former is the faster */
    float time;                  /* of their touch, as events have it; 0 if neither is fast */
} sim_blow;

/* In order of time, within each island. */
typedef SIM_ARRAY(sim_blow) sim_blows;

/* After the `begin` handlers: does that undoing, and forgets the world's blows. */
void sim_blows_settle(sim_world *world);

#endif
