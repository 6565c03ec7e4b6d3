/* What other parts of the API need of bodies. */
#ifndef BIND_BODY_H
#define BIND_BODY_H

#include "bind/support/error.h"

/* The body that a method was called on. The second raises unless it can be changed. */
sim_body *bind_get_body(lua_State *L);
sim_body *bind_get_live_body(lua_State *L);

/* Entries of a luaL_Reg list. */
// clang-format off
#define BODY_METHOD(name) {#name, body_##name}
// clang-format on
#define BODY_PROPERTY(name) BODY_METHOD(name), BODY_METHOD(set_##name)

/* Pushes a new body with one shape of this outline, static unless its options say otherwise. It takes over
 * the outline's reference, even if it raises. The string or nil at `name_index` names the shape. */
void bind_body_from_outline(lua_State *L, int world_index, int options_index, int name_index, cpVect position,
                            sim_outline *outline);

/* Raises unless the value is nil, a body of this world, or a list of them. */
void bind_check_ignore(lua_State *L, int index, const sim_world *world, bind_subject subject);
/* Has the body ignore each of a checked value's bodies. */
sim_problem bind_apply_ignore(lua_State *L, int index, sim_body *body);

#endif
