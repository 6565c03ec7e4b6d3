/* What a world tells its history, which lies above it. None of these may fail or change a result. Whatever
 * changes is first seen by step world->steps + 1. */
#ifndef SIM_OBSERVER_H
#define SIM_OBSERVER_H

#include "filter/filter.h"
#include "sim/object.h"

typedef struct {
    /* A body was made, was moved by the script, or changed its type. Falling asleep and waking are not told:
     * they show in world->moving. */
    void (*body)(sim_world *world, sim_body *body);
    /* A shape was made, or its outline, its side (its body's type included) or its one_way changed, or its
     * body was switched off or on. */
    void (*shape)(sim_world *world, sim_shape *shape);
    void (*joint)(sim_world *world, sim_joint *joint);
    /* A body, shape or joint was destroyed, or one of a joint's bodies was disabled. */
    void (*end)(sim_world *world, sim_object *object);
    /* What blocks two bodies changed. Not called when one of them is destroyed. */
    void (*link)(sim_world *world, sim_body *a, sim_body *b, filter_link link);
    /* world->filters was set anew. */
    void (*layers)(sim_world *world);
    /* Two shapes that touch were let pass, for the reason in contact->passing. `handler` is the one that
     * refused them, or NULL. */
    void (*pass)(sim_world *world, const sim_contact *contact, const sim_handler *handler);
    /* The world is closing, and its objects are still there. */
    void (*close)(sim_world *world);
} sim_observer;

#endif
