#include "host/embedded.h"

#include <lauxlib.h>

#include "bind/core.h"

static const char environment_key;

/* The globals of carom's own Lua: the script's, but for the basics, which stay as they are now. A script may
 * well call its billiard table `table`. */
static void make_environment(lua_State *L) {
    static const char *const basics[] = {"assert",   "coroutine", "error", "ipairs", "load",   "math",
                                         "next",     "pairs",     "pcall", "select", "string", "table",
                                         "tonumber", "tostring",  "type",  "utf8"};
    lua_newtable(L);
    for (size_t i = 0; i < sizeof basics / sizeof *basics; i++) {
        lua_getglobal(L, basics[i]);
        lua_setfield(L, -2, basics[i]);
    }
    lua_createtable(L, 0, 1);
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &environment_key);
}

static void load_file(lua_State *L, const host_embedded_file *file) {
    if (luaL_loadbufferx(L, file->bytecode, file->size, file->name, "b") != LUA_OK) lua_error(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &environment_key);
    lua_setupvalue(L, -2, 1);
}

/* Upvalues: the module's name, its C function or embedded file, and its value once it has one. */
static int load_once(lua_State *L) {
    if (lua_isnil(L, lua_upvalueindex(3))) {
        const host_embedded_file *file = lua_touserdata(L, lua_upvalueindex(2));
        if (!file)
            lua_pushvalue(L, lua_upvalueindex(2));
        else
            load_file(L, file);
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_call(L, 1, 1);
        lua_replace(L, lua_upvalueindex(3));
    }
    lua_pushvalue(L, lua_upvalueindex(3));
    return 1;
}

/* Pops the module's C function or embedded file. */
static void preload_top(lua_State *L, const char *name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushstring(L, name);
    lua_rotate(L, -3, -1);
    lua_pushnil(L);
    lua_pushcclosure(L, load_once, 3);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void host_preload(lua_State *L, const char *name, lua_CFunction open) {
    lua_pushcfunction(L, open);
    preload_top(L, name);
}

void host_preload_embedded(lua_State *L) {
    make_environment(L);
    host_preload(L, "carom.core", luaopen_carom_core);
    for (const host_embedded_file *file = host_embedded_files; file->name; file++) {
        lua_pushlightuserdata(L, (void *)file);
        preload_top(L, file->name);
    }
}
