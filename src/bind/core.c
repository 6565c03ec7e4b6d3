/* Puts the module carom.core together. */
#include "bind/core.h"

#include "bind/history/open.h"
#include "bind/open.h"
#include "bind/support/bind.h"
#include "bind/support/hooks.h"
#include "bind/support/suggest.h"
#include "self_test/self_test.h"

/* core.raise(message): an error at the nearest line outside carom's own Lua. */
static int core_raise(lua_State *L) {
    luaL_checkstring(L, 1);
    lua_settop(L, 1);
    bind_raise_top(L);
}

static int core_where(lua_State *L) {
    const char *source = bind_push_where(L);
    if (!source) lua_pushliteral(L, "?");
    lua_pushstring(L, source ? source : "=?");
    return 2;
}

static int core_type(lua_State *L) {
    const bind_class *class = bind_class_of(L, 1);
    lua_pushstring(L, class ? class->name : NULL);
    return 1;
}

static int return_all(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    return lua_gettop(L);
}

static int call_entry(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, return_all);
    return lua_gettop(L);
}

/* core.entry(fn): the same function, but in C. A tail call of a Lua function drops the caller's frame, and
 * with it the line for errors and the folder for paths. A tail call of a C function does not. */
static int core_entry(lua_State *L) {
    lua_settop(L, 1);
    lua_pushcclosure(L, call_entry, 1);
    return 1;
}

static void (*const parts[])(lua_State *L) = {
    bind_open_world,         bind_open_step,      bind_open_body,        bind_open_new_body,
    bind_open_body_dynamics, bind_open_character, bind_open_shape,       bind_open_joint,
    bind_open_handler,       bind_open_contact,   bind_open_events,      bind_open_query,
    bind_open_filter,        bind_open_tiles,     bind_open_map_formats, bind_open_stream,
    bind_open_series,        bind_open_text,      bind_open_history,     bind_open_history_scene,
    bind_open_history_pack,  bind_open_log_pack,  bind_open_series_pack, NULL,
};

static void check_chipmunk(lua_State *L) {
    sim_problem refusal = self_test_refusal();
    if (refusal) {
        lua_pushfstring(L, "the Chipmunk library %s %s", self_test_library(), refusal);
        lua_error(L);
    }
    sim_problem warning = self_test_warning();
    if (warning) (void)fprintf(stderr, "carom: the Chipmunk library %s %s\n", self_test_library(), warning);
}

int luaopen_carom_core(lua_State *L) {
    check_chipmunk(L);
    const luaL_Reg functions[] = {
        {"raise", core_raise},     {"where", core_where},         {"entry", core_entry}, {"type", core_type},
        {"suggest", bind_suggest}, {"set_hooks", bind_set_hooks}, {NULL, NULL}};
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    for (size_t i = 0; parts[i]; i++) parts[i](L);
    return 1;
}
