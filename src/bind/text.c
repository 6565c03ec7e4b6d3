/* Text and numbers, spelt and measured as the log does it. */
#include "base/text.h"
#include "base/number_text.h"
#include "bind/open.h"

#include <lauxlib.h>
#include <math.h>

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

static int core_number_text(lua_State *L) {
    double value = luaL_checknumber(L, 1);
    char text[SIM_NUMBER_ROOM];
    if (!isfinite(value))
        lua_pushnil(L);
    else if (lua_isinteger(L, 1))
        lua_pushfstring(L, "%I", lua_tointeger(L, 1));
    else
        lua_pushlstring(L, text, (size_t)(sim_put_number(text, value) - text));
    return 1;
}

void bind_open_text(lua_State *L) {
    const luaL_Reg functions[] = {{"terminal_text", core_terminal_text},
                                  {"terminal_width", core_terminal_width},
                                  {"number_text", core_number_text},
                                  {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
