/* Pushes the simulation's values as Lua's. */
#ifndef BIND_SUPPORT_PUSH_H
#define BIND_SUPPORT_PUSH_H

#include "sim/world.h"

#include <lua.h>

/* By filter_body_type; ends in NULL. */
extern const char *const bind_type_names[];

/* By filter_link; ends in NULL. */
extern const char *const bind_link_names[];

/* Each sets a field of the table on top. */
void bind_set_integer(lua_State *L, const char *key, lua_Integer value);
void bind_set_number(lua_State *L, const char *key, double value);
void bind_set_boolean(lua_State *L, const char *key, bool value);
void bind_set_text(lua_State *L, const char *key, const char *value);
/* Adds the value on top to the list below it. */
void bind_append(lua_State *L);

/* Pushes it, never as minus zero, and returns 1. */
int bind_push_number(lua_State *L, double number);
/* Pushes x and y, and returns 2. */
int bind_push_pair(lua_State *L, cpVect vector);
/* `{ x, y }`, which answers to `.x` and `.y` too. */
void bind_push_vector(lua_State *L, cpVect vector);
/* The same, and quicker, for a caller that keeps the vectors' metatable at an absolute index. 0 has it looked
 * up. */
void bind_push_vector_with(lua_State *L, cpVect vector, int metatable);
void bind_push_vector_metatable(lua_State *L);
/* Nil for NULL. */
void bind_push_name(lua_State *L, const sim_name *name);
/* "body#7", for a body with no name. */
void bind_push_unnamed(lua_State *L, uint32_t id);

#endif
