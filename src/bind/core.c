#include "bind/core.h"

#include <lauxlib.h>
#include <string.h>

#include "bind/filter.h"

/* core.raise(message): an error at the nearest line outside carom's own Lua. */
static int core_raise(lua_State *L) {
    const char *message = luaL_checkstring(L, 1);
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline > 0 && strncmp(frame.source, "=[carom]", 8) != 0) {
            lua_pushfstring(L, "%s:%d: %s", frame.short_src, frame.currentline, message);
            break;
        }
    }
    return lua_error(L);
}

/* Each adds its functions to the table on top of the stack. */
static void (*const parts[])(lua_State *L) = {
    bind_open_filter,
    NULL,
};

int luaopen_carom_core(lua_State *L) {
    lua_newtable(L);
    lua_pushcfunction(L, core_raise);
    lua_setfield(L, -2, "raise");
    for (size_t i = 0; parts[i]; i++) parts[i](L);
    return 1;
}
