/* Runs a stranger's Lua file for the data that it returns. The file gets a Lua state of its own, in which no
 * library was ever opened, so there is nothing to reach: not even the methods of strings. */
#ifndef BIND_SANDBOX_H
#define BIND_SANDBOX_H

#include <lua.h>

/* A Lua function. Takes the text; returns a copy of its result, or nil and a message. A message starts with
 * ":LINE: " where the line is known. */
int bind_evaluate(lua_State *L);

#endif
