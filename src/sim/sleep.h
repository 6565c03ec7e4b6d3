/* Which bodies a step moves. A sleeping body keeps its contacts and their last impulses, and costs nothing.
 */
#ifndef SIM_SLEEP_H
#define SIM_SLEEP_H

#include "sim/object.h"

/* Puts a body that is not static among the awake. False if out of memory. */
bool sim_body_start_moving(sim_body *body);
/* Takes it from among the awake or the sleeping, wherever it is. */
void sim_body_stop_moving(sim_body *body);

/* Something may have changed how it moves. Wakes it and all that it touches or is joined to: at once, or by
 * the end of the step if that is moving bodies now. For a static body, wakes those joined to it. */
void sim_body_wake(sim_body *body);
/* At once. Those that wake are added to the end of world->moving. */
void sim_body_wake_now(sim_body *body);
void sim_world_wake(sim_world *world);
/* It has come to rest, and so has all that it touches or is joined to. */
void sim_body_sleep(sim_body *body);

#endif
