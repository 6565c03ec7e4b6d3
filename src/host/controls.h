#ifndef HOST_CONTROLS_H
#define HOST_CONTROLS_H

#include <lua.h>

/* Opens `carom.host`, through which the command line sets the seed and the limits. See lua/meta/host.lua. */
int luaopen_carom_host(lua_State *L);

#endif
