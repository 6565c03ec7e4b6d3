#include "host/deterministic/library.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "host/deterministic/ids.h"
#include "host/limits/wrap.h"

/* Far more than Lua's own limit of 200 nested C calls takes, and far less than a process has. */
enum { MOST_STACK = 1 << 20 };

static uintptr_t stack_start;
static lua_Integer run_seed; /* its address is the registry's key for Lua's own `math.randomseed` */

unsigned hash_seed(const char *bytes, size_t length, unsigned seed) HOST_IN_PLACE_OF(luaS_hash);

/* Only lua_newstate reaches this, to hash the clock and some addresses into the seed of all string hashes.
 * That seed decides when a table is resized, and so what `#` says of a list with holes. */
unsigned hash_seed(const char *bytes, size_t length, unsigned seed) {
    (void)bytes, (void)length, (void)seed;
    return 0;
}

/* Each stand-in below has Lua's own function as its upvalue. */
static int call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/* Without a seed, Lua would take one from the clock. */
static int repeatable_randomseed(lua_State *L) {
    if (lua_isnone(L, 1)) lua_pushinteger(L, run_seed);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

/* The native locale, "", is "C" whatever the environment says. */
static int repeatable_setlocale(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING && lua_rawlen(L, 1) == 0) {
        lua_pushliteral(L, "C");
        lua_replace(L, 1);
    }
    return call_original(L);
}

/* Lua 5.4.4 does not count the C calls of a `coroutine.close` made by a `__close` metamethod. */
static int bounded_close(lua_State *L) {
    if (stack_start - (uintptr_t)__builtin_frame_address(0) > MOST_STACK)
        return luaL_error(L, "C stack overflow: coroutine.close is nested too deeply");
    return call_original(L);
}

/* What luaL_newstate would have set up: `warn` is silent until it is given "@on". */
static void show_warning(void *unused, const char *piece, int continued) {
    static bool on, begun;
    (void)unused;
    if (!begun && !continued && piece[0] == '@') {
        on = strcmp(piece, "@on") == 0 || (on && strcmp(piece, "@off") != 0);
        return;
    }
    if (on) (void)fprintf(stderr, "%s%s%s", begun ? "" : "Lua warning: ", piece, continued ? "" : "\n");
    begun = continued;
}

static void replace(lua_State *L, const char *library, const char *name, lua_CFunction function) {
    lua_getglobal(L, library);
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, function, 1);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void host_reseed(lua_State *L, lua_Integer seed) {
    run_seed = seed;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &run_seed);
    lua_pushinteger(L, seed);
    lua_call(L, 1, 0);
}

void host_open_library(lua_State *L) {
    stack_start = (uintptr_t)__builtin_frame_address(0);
    luaL_openlibs(L);
    lua_setwarnf(L, show_warning, NULL);
    host_open_ids(L);
    host_open_next(L);

    lua_getglobal(L, "math");
    lua_getfield(L, -1, "randomseed");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &run_seed);
    lua_pop(L, 1);
    host_reseed(L, 0);

    replace(L, "math", "randomseed", repeatable_randomseed);
    replace(L, "os", "setlocale", repeatable_setlocale);
    replace(L, "coroutine", "close", bounded_close);
    replace(L, "table", "sort", host_sort);
}
