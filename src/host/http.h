#ifndef HOST_HTTP_H
#define HOST_HTTP_H

#include <lua.h>

/* The module carom.http, which lua/meta/http.lua describes. */
int luaopen_carom_http(lua_State *L);

#endif
