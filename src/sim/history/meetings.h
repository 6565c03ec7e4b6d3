/* Watches for pairs of layers whose shapes come together, whatever their filters say. It looks at the live
 * world in every step, so it is exact however long the run. All of these want a world with a history. */
#ifndef SIM_HISTORY_MEETINGS_H
#define SIM_HISTORY_MEETINGS_H

#include "sim/body.h"

/* Adds a pair to the list. `a` and `b` are indices of layers, or -1 for one that no shape has. */
sim_problem sim_meetings_watch(sim_world *world, int a, int b);
/* Looks at the step just made. */
void sim_meetings_check(sim_world *world, const sim_bends *bends);
size_t sim_meetings_count(const sim_world *world);
/* The first step in which a pair of the list came together, or 0. */
uint32_t sim_meetings_step(const sim_world *world, size_t index);
void sim_meetings_free(sim_world *world);

#endif
