/* Logs written to Lua's files. */
#include "bind/open.h"
#include "bind/support/bind.h"
#include "sim/world_log.h"

#include <errno.h>
#include <lauxlib.h>
#include <string.h>

static FILE *file_of(void *owner) {
    luaL_Stream *handle = owner;
    return handle->closef ? handle->f : NULL;
}

/* Reads the file and the format, which follow the world. */
static sim_stream_def check_def(lua_State *L) {
    static const char *const formats[] = {"text", "jsonl", NULL};
    sim_stream_def def = {.file = file_of, .owner = luaL_checkudata(L, 2, LUA_FILEHANDLE)};
    luaL_argcheck(L, file_of(def.owner), 2, "the file is closed");
    def.format = (sim_format)luaL_checkoption(L, 3, NULL, formats);
    return def;
}

static uint32_t check_world_number(lua_State *L) {
    lua_Integer number = luaL_checkinteger(L, 4);
    luaL_argcheck(L, number >= 1 && number <= UINT32_MAX, 4, "worlds count from 1");
    return (uint32_t)number;
}

static sim_text push_world_name(lua_State *L) {
    sim_text name = {0};
    bind_get(L, 1, &bind_world_class);
    if (lua_getiuservalue(L, 1, BIND_NAME) == LUA_TSTRING) name.text = lua_tolstring(L, -1, &name.length);
    return name;
}

/* The world keeps the file's handle from the collector. */
static void hold_file(lua_State *L) {
    lua_getiuservalue(L, 1, BIND_WORLD_STATE);
    luaL_getsubtable(L, -1, "streams");
    lua_pushvalue(L, 2);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
}

static int check_written(lua_State *L, int error) {
    if (error == EMFILE) bind_error(L, "a world's log can go to at most %d files", SIM_MAX_STREAMS);
    if (error) bind_error(L, "cannot write the log: %s", strerror(error));
    return 0;
}

static int core_stream(lua_State *L) {
    sim_stream_def def = check_def(L);
    uint32_t number = check_world_number(L);
    sim_text name = push_world_name(L);
    hold_file(L);
    return check_written(L, sim_stream_open(bind_check_world(L, 1), &def, number, name));
}

static int core_write_log(lua_State *L) {
    sim_stream_def def = check_def(L);
    uint32_t number = check_world_number(L);
    sim_text name = push_world_name(L);
    sim_world *world = bind_check_world(L, 1);
    if (!world->def.keep_log) bind_error(L, "cannot write the log: this world does not keep one");
    return check_written(L, sim_stream_kept(world, &def, number, name));
}

void bind_open_stream(lua_State *L) {
    const luaL_Reg functions[] = {{"stream", core_stream}, {"write_log", core_write_log}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
