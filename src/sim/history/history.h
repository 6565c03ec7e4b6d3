/* What the core tells the history. It calls all but the first only where world->history is set. None of them
 * may fail or change a result. Whatever changes is first seen by step world->steps + 1. */
#ifndef SIM_HISTORY_HISTORY_H
#define SIM_HISTORY_HISTORY_H

#include "filter/filter.h"
#include "sim/object.h"

typedef struct sim_history sim_history;

/* Sets world->history for a new world that keeps its log. */
sim_problem sim_history_open(sim_world *world);
void sim_history_free(sim_world *world);

/* A body was made, was moved by the script, or changed its type. Falling asleep and waking need no
 * call: the history watches world->moving. */
void sim_history_body(sim_world *world, sim_body *body);
/* A shape was made, or its outline, its side (its body's type included) or its one_way changed. */
void sim_history_shape(sim_world *world, sim_shape *shape);
void sim_history_joint(sim_world *world, sim_joint *joint);
/* A body, shape or joint was destroyed. */
void sim_history_end(sim_world *world, sim_object *object);
/* What blocks two bodies changed. Not called when one of them is destroyed. */
void sim_history_link(sim_world *world, sim_body *a, sim_body *b, filter_link link);
/* world->filters was set anew. */
void sim_history_layers(sim_world *world);
/* Two shapes that touch were let pass, for the reason in contact->passing. `handler` is the one that refused
 * them, or NULL. */
void sim_history_pass(sim_world *world, const sim_contact *contact, const sim_handler *handler);
/* The first step is about to move the bodies. A replay shows their velocities and masses as step 0. */
void sim_history_start(sim_world *world);
/* Bodies have moved and been solved; the step's events are not yet delivered. */
void sim_history_step(sim_world *world);

#endif
