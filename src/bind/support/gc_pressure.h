/* The collector cannot see the memory that a world takes. So that is added up, and before another world is
 * made, a collection frees the dropped ones if it has come to more than Lua's own. */
#ifndef BIND_SUPPORT_GC_PRESSURE_H
#define BIND_SUPPORT_GC_PRESSURE_H

#include "sim/world.h"

#include <lua.h>

/* Adds what the world's memory has grown by since the last call. */
void bind_add_gc_pressure(lua_State *L, sim_world *world);
/* Runs a full collection if enough has been added. */
void bind_collect_worlds(lua_State *L);

#endif
