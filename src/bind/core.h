#ifndef BIND_CORE_H
#define BIND_CORE_H

#include <lua.h>

/* Opens `carom.core`. */
int luaopen_carom_core(lua_State *L);

#endif
