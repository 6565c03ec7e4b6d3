/* A shape's methods, and the values that shapes share with bodies and queries. */
#ifndef BIND_SHAPE_H
#define BIND_SHAPE_H

#include "bind/support/error.h"

/* Reads a script's `filter` table. This runs script code. */
filter_patch bind_read_filter(lua_State *L, int index, int world_index, bind_subject subject);
/* The layer named at `index`. An index of 0 gives -1, for none, unless the rule set needs one. */
int bind_read_layer(lua_State *L, int index, const sim_world *world, bind_subject subject);
/* Pushes a layer's name, or nil for -1, from any handle of its world. It leaves more under that. */
void bind_push_layer(lua_State *L, int index, int layer);
/* The unit vector for a `one_way` that was given. */
cpVect bind_one_way(lua_State *L, cpVect given, bind_subject subject);

#endif
