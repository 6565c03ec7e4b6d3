/* The history, for carom's own Lua. lua/meta/history.lua describes each function. */
#ifndef BIND_HISTORY_HISTORY_H
#define BIND_HISTORY_HISTORY_H

#include "sim/history/record.h"

#include <lua.h>

/* The open world at 1, with its history, if it has one, ready to be read. */
sim_world *bind_history_world(lua_State *L);
/* Calls `push` with `data` as its argument, and leaves its one result. If it raises, the error is left
 * instead and the result is false, so that the caller can free `data` before it raises that. */
bool bind_history_try(lua_State *L, lua_CFunction push, void *data);

/* `shared` is the place of a table in which sides and outlines are kept for other spans. */
void bind_push_span(lua_State *L, const sim_world *world, const sim_span *span, const sim_traits *traits,
                    int shared);
void bind_push_pass(lua_State *L, const sim_pass *pass);

#endif
