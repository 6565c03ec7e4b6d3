#include "host/deterministic/ids.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <stdint.h>
#include <xxhash.h>

#include "host/deterministic/weak.h"
#include "host/limits/wrap.h"

/* Its address is the registry's key for the table of ids. */
static lua_Integer last_id;

static uintptr_t id_of(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 3, NULL);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &last_id);
    lua_pushvalue(L, index);
    lua_Integer id = lua_rawget(L, -2) == LUA_TNIL ? 0 : lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (!id) {
        id = ++last_id;
        lua_pushvalue(L, index);
        lua_pushinteger(L, id);
        lua_rawset(L, -3);
    }
    lua_pop(L, 1);
    return (uintptr_t)id;
}

const void *shown_address(lua_State *L, int index) HOST_IN_PLACE_OF(lua_topointer);

/* A weak table never lets go of a string, so a string's id is a hash of it. */
const void *shown_address(lua_State *L, int index) {
    if (!host_address(L, index)) return NULL;
    bool is_string = lua_type(L, index) == LUA_TSTRING;
    uintptr_t id = is_string ? XXH3_64bits(lua_tostring(L, index), lua_rawlen(L, index)) : id_of(L, index);
    return (const void *)id; /* NOLINT(performance-no-int-to-ptr) */
}

/* The io library's own would show the address of the FILE. */
static int file_tostring(lua_State *L) {
    const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    if (stream->closef)
        lua_pushfstring(L, "file (%p)", shown_address(L, 1));
    else
        lua_pushliteral(L, "file (closed)");
    return 1;
}

void host_open_ids(lua_State *L) {
    host_push_weak_table(L, "k", 0, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &last_id);
    luaL_getmetatable(L, LUA_FILEHANDLE);
    lua_pushcfunction(L, file_tostring);
    lua_setfield(L, -2, "__tostring");
    lua_pop(L, 1);
}
