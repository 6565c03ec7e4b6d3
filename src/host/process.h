/* `carom.process`: the worker processes of `carom test` and `carom diff`. See lua/meta/process.lua. */
#ifndef CAROM_HOST_PROCESS_H
#define CAROM_HOST_PROCESS_H

#include <lua.h>

int luaopen_carom_process(lua_State *L);

#endif
