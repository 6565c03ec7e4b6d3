#ifndef HOST_DETERMINISTIC_WEAK_H
#define HOST_DETERMINISTIC_WEAK_H

#include <lua.h>

/* As lua_createtable, for a table whose `__mode` is "k" or "v". */
static inline void host_push_weak_table(lua_State *L, const char *mode, int items, int fields) {
    lua_createtable(L, items, fields);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

#endif
