/* The entry point of `require "carom"` in a stock Lua 5.4. */
#include <lauxlib.h>

#include "host/embedded.h"

__attribute__((visibility("default"))) int luaopen_carom(lua_State *L) {
    luaL_checkversion(L);
    host_preload_embedded(L);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_getfield(L, -1, "carom");
    lua_call(L, 0, 1);
    return 1;
}
