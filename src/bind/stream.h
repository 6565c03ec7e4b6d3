#ifndef BIND_STREAM_H
#define BIND_STREAM_H

#include <lua.h>

/* Adds the functions of lua/meta/stream.lua to the table on top of the stack. */
void bind_open_stream(lua_State *L);

#endif
