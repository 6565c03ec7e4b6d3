#ifndef HOST_POSIX_H
#define HOST_POSIX_H

#include <lua.h>

/* The module carom.posix, which lua/meta/posix.lua describes. */
int luaopen_carom_posix(lua_State *L);

#endif
