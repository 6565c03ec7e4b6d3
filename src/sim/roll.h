/* The live shapes that bear a name, so that a selector need not search the world for them. */
#ifndef SIM_ROLL_H
#define SIM_ROLL_H

#include "sim/object.h"

/* How a shape bears the name. */
typedef enum { SIM_AS_LAYER, SIM_AS_NAME, SIM_ROLLS } sim_roll_kind;

typedef struct {
    sim_list shapes;
    bool unsorted; /* they are otherwise in the order of their bodies' ids */
} sim_roll;

/* Both go by the name or layer that the shape has now, and do nothing if it has none. */
void sim_roll_join(sim_shape *shape, sim_roll_kind kind);
void sim_roll_leave(sim_shape *shape, sim_roll_kind kind);

/* Adds up to `most` of the shapes' live bodies to world->found, oldest first. False if out of memory. */
bool sim_roll_call(sim_world *world, sim_name *name, sim_roll_kind kind, size_t most);

#endif
