/* Starts a world's history, and tells it of each step. It hears of changes as the world's observer. */
#ifndef SIM_HISTORY_HISTORY_H
#define SIM_HISTORY_HISTORY_H

#include "sim/body.h"

typedef struct sim_history sim_history;

/* Sets world->history and world->observer, for a new world. */
sim_problem sim_history_open(sim_world *world);

/* These two are for a world that has a history, and neither fails nor changes a result. */
/* The first step is about to move the bodies. A replay shows their velocities and masses as step 0. */
void sim_history_start(sim_world *world);
/* Bodies have moved and been solved; the step's events are not yet delivered. */
void sim_history_step(sim_world *world, const sim_bends *bends);

#endif
