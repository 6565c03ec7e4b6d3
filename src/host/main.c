/* The executable: makes a Lua state, and hands the command line to `carom.cli`. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <unistd.h>

#include "host/embedded.h"

static int is_terminal(lua_State *L) {
    luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    lua_pushboolean(L, stream->closef && isatty(fileno(stream->f)));
    return 1;
}

static int open_host(lua_State *L) {
    lua_newtable(L);
    lua_pushcfunction(L, is_terminal);
    lua_setfield(L, -2, "is_terminal");
    lua_pushliteral(L, CAROM_VERSION);
    lua_setfield(L, -2, "version");
    return 1;
}

/* Takes argv, and returns the exit status. */
static int run_command(lua_State *L) {
    char **argv = lua_touserdata(L, 1);
    luaL_openlibs(L);
    host_preload_embedded(L);
    host_preload(L, "carom.host", open_host);

    lua_getglobal(L, "require");
    lua_pushliteral(L, "carom.cli");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, "main");
    lua_newtable(L);
    for (int i = 0; argv[i]; i++) {
        lua_pushstring(L, argv[i]);
        lua_rawseti(L, -2, i);
    }
    lua_call(L, 1, 1);
    return 1;
}

int main(int argc, char **argv) {
    (void)argc;
    lua_State *L = luaL_newstate();
    if (!L) return EXIT_FAILURE;
    lua_pushcfunction(L, run_command);
    lua_pushlightuserdata(L, argv);
    int status = EXIT_FAILURE;
    if (lua_pcall(L, 1, 1, 0) == LUA_OK)
        status = (int)lua_tointeger(L, -1);
    else
        fprintf(stderr, "carom: %s\n", lua_tostring(L, -1));
    lua_close(L);
    return status;
}
