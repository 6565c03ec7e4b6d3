#include "host/controls.h"

#include <lauxlib.h>
#include <unistd.h>

#include "host/deterministic/library.h"
#include "host/limits/allocator.h"
#include "host/limits/stop.h"

static int control_reseed(lua_State *L) {
    host_reseed(L, luaL_checkinteger(L, 1));
    return 0;
}

static double check_limit(lua_State *L, int index) {
    double limit = luaL_optnumber(L, index, 0);
    luaL_argcheck(L, limit >= 0 && limit <= 1e9, index, "limit out of range");
    return limit;
}

static int control_limit(lua_State *L) {
    host_limit_time(check_limit(L, 1));
    host_limit_memory(check_limit(L, 2));
    return 0;
}

static int control_on_stop(lua_State *L) {
    lua_settop(L, 1);
    host_on_stop(L);
    return 0;
}

static int control_is_terminal(lua_State *L) {
    const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    lua_pushboolean(L, stream->closef && isatty(fileno(stream->f)));
    return 1;
}

int luaopen_carom_host(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"reseed", control_reseed},
        {"limit", control_limit},
        {"on_stop", control_on_stop},
        {"is_terminal", control_is_terminal},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    lua_pushliteral(L, CAROM_VERSION);
    lua_setfield(L, -2, "version");
    return 1;
}
