#include "bind/support/hooks.h"

static const char hooks_key;

void bind_push_hook(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &hooks_key);
    lua_getfield(L, -1, name);
    lua_replace(L, -2);
}

int bind_set_hooks(lua_State *L) {
    lua_settop(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &hooks_key);
    return 0;
}
