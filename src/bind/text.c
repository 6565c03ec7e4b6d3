/* Text for a terminal, spelt and measured as the text log does it. */
#include "bind/open.h"
#include "sim/log/stream_name.h"

#include <lauxlib.h>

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

void bind_open_text(lua_State *L) {
    const luaL_Reg functions[] = {
        {"terminal_text", core_terminal_text}, {"terminal_width", core_terminal_width}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
