/* Lua's standard library, changed where its results would differ between runs or it could crash. */
#ifndef HOST_DETERMINISTIC_LIBRARY_H
#define HOST_DETERMINISTIC_LIBRARY_H

#include <lua.h>

/* Stands in for luaL_openlibs, in the one state made with host_allocate. */
void host_open_library(lua_State *L);

/* Restarts `math.random`. */
void host_reseed(lua_State *L, lua_Integer seed);

/* Called by host_open_library, each to replace one part. */
void host_open_next(lua_State *L);
int host_sort(lua_State *L);

#endif
