/* Logs written to Lua's files. */
#include "bind/stream.h"

#include "bind/bind.h"
#include "sim/stream.h"
#include "sim/stream_name.h"

#include <errno.h>
#include <lauxlib.h>
#include <string.h>

static FILE *file_of(void *owner) {
    luaL_Stream *handle = owner;
    return handle->closef ? handle->f : NULL;
}

/* Reads the file, the format and the world's number, which follow the world. */
static sim_stream_def check_def(lua_State *L) {
    static const char *const formats[] = {"text", "jsonl", NULL};
    sim_stream_def def = {.file = file_of, .owner = luaL_checkudata(L, 2, LUA_FILEHANDLE)};
    luaL_argcheck(L, file_of(def.owner), 2, "the file is closed");
    def.format = (sim_format)luaL_checkoption(L, 3, NULL, formats);
    lua_Integer number = luaL_checkinteger(L, 4);
    luaL_argcheck(L, number >= 1 && number <= UINT32_MAX, 4, "worlds count from 1");
    def.number = (uint32_t)number;
    return def;
}

/* Pushes core[function](world), then that table's `field`. */
static int push_world_field(lua_State *L, const char *function, const char *field) {
    lua_getfield(L, lua_upvalueindex(1), function);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return lua_getfield(L, -1, field);
}

static sim_text push_world_name(lua_State *L) {
    sim_text name = {0};
    if (push_world_field(L, "info", "name") == LUA_TSTRING) name.text = lua_tolstring(L, -1, &name.length);
    return name;
}

/* The world keeps the file's handle from the collector. */
static void hold_file(lua_State *L) {
    push_world_field(L, "state", "streams");
    luaL_getsubtable(L, -2, "streams");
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
    sim_text name = push_world_name(L);
    hold_file(L);
    return check_written(L, sim_stream_open(bind_check_world(L, 1), &def, name));
}

static int core_write_log(lua_State *L) {
    sim_stream_def def = check_def(L);
    sim_text name = push_world_name(L);
    sim_world *world = bind_check_world(L, 1);
    if (!world->def.keep_log) bind_error(L, "cannot write the log: this world does not keep one");
    return check_written(L, sim_stream_kept(world, &def, name));
}

static sim_text check_text(lua_State *L) {
    sim_text text;
    text.text = luaL_checklstring(L, 1, &text.length);
    return text;
}

static int core_terminal_text(lua_State *L) {
    sim_text text = check_text(L);
    luaL_Buffer buffer;
    char *start = luaL_buffinitsize(L, &buffer, SIM_ESCAPE_ROOM * text.length);
    luaL_pushresultsize(&buffer, (size_t)(sim_put_terminal_text(start, text) - start));
    return 1;
}

static int core_terminal_width(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)sim_terminal_width(check_text(L)));
    return 1;
}

void bind_open_stream(lua_State *L) {
    static const luaL_Reg functions[] = {{"stream", core_stream},
                                         {"write_log", core_write_log},
                                         {"terminal_text", core_terminal_text},
                                         {"terminal_width", core_terminal_width},
                                         {NULL, NULL}};
    lua_pushvalue(L, -1);
    luaL_setfuncs(L, functions, 1);
}
