/* Runs a stranger's Lua file for the data that it returns. The file gets a Lua state of its own, in which no
 * library was ever opened, so there is nothing to reach: not even the methods of strings. */
#ifndef BIND_SUPPORT_SANDBOX_H
#define BIND_SUPPORT_SANDBOX_H

#include <lua.h>

/* A Lua function. Takes the text, and optionally what to call the file and a factor for its budget. Returns a
 * copy of its result, or nil and a message, which starts with ":LINE: " where the line is known. */
int bind_evaluate(lua_State *L);

#endif
