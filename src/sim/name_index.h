/* The live shapes that bear a name, so that a selector need not search the world for them. */
#ifndef SIM_NAME_INDEX_H
#define SIM_NAME_INDEX_H

#include "sim/log/names.h"
#include "sim/object.h"

/* Both go by the name or layer that the shape has now, and do nothing if it has none. */
void sim_name_index_join(sim_shape *shape, sim_name_index_kind kind);
void sim_name_index_leave(sim_shape *shape, sim_name_index_kind kind);

/* Adds up to `most` of the shapes' live bodies to world->found, oldest first. False if out of memory. */
bool sim_name_index_bodies(sim_world *world, sim_name *name, sim_name_index_kind kind, size_t most);

#endif
