/* Puts the module carom.core together. */
#include "bind/core.h"

#include "bind/bind.h"
#include "bind/contact.h"
#include "bind/filter.h"
#include "bind/history.h"
#include "bind/open.h"
#include "bind/shape.h"
#include "bind/stream.h"
#include "bind/suggest.h"
#include "bind/tiles.h"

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

/* Each adds its functions to the table on top of the stack. */
static void (*const parts[])(lua_State *L) = {
    bind_open_world,  bind_open_step,   bind_open_body,    bind_open_new_body,
    bind_open_shape,  bind_open_joint,  bind_open_handler, bind_open_contact,
    bind_open_events, bind_open_replay, bind_open_query,   bind_open_filter,
    bind_open_stream, bind_open_tiles,  bind_open_history, NULL,
};

int luaopen_carom_core(lua_State *L) {
    const luaL_Reg functions[] = {{"raise", core_raise},         {"where", core_where},
                                  {"type", core_type},           {"suggest", bind_suggest},
                                  {"set_hooks", bind_set_hooks}, {NULL, NULL}};
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    for (size_t i = 0; parts[i]; i++) parts[i](L);
    return 1;
}
