/* The executable: makes a Lua state, and hands the command line to `carom.cli`. */
#include <errno.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/controls.h"
#include "host/deterministic/library.h"
#include "host/embedded.h"
#include "host/http.h"
#include "host/limits/allocator.h"
#include "host/limits/stop.h"
#include "host/posix.h"
#include "host/process.h"

/* Takes argv, and returns the exit status. */
static int run_command(lua_State *L) {
    char **argv = lua_touserdata(L, 1);
    host_open_library(L);
    host_preload_embedded(L);
    host_preload(L, "carom.host", luaopen_carom_host);
    host_preload(L, "carom.process", luaopen_carom_process);
    host_preload(L, "carom.posix", luaopen_carom_posix);
    host_preload(L, "carom.http", luaopen_carom_http);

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

/* `print` ignores a failed write, so a full disk would otherwise pass for success. */
static void check_output(void) {
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return;
    (void)fprintf(stderr, "carom: cannot write the output: %s\n", errno ? strerror(errno) : "some was lost");
    (void)fflush(NULL);
    _exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    (void)argc;
    lua_State *L = lua_newstate(host_allocate, NULL);
    if (!L || atexit(check_output) != 0) return EXIT_FAILURE;
    /* Generational mode suits a scene: many old objects, and short-lived garbage. While the heap only grows,
     * that mode falls back on full collections, which the incremental mode's pause spaces out. */
    lua_gc(L, LUA_GCINC, 120, 0, 0);
    lua_gc(L, LUA_GCGEN, 10, 0);
    host_supervise(L);
    lua_pushcfunction(L, run_command);
    lua_pushlightuserdata(L, argv);
    int status = EXIT_FAILURE;
    if (lua_pcall(L, 1, 1, 0) == LUA_OK)
        status = (int)lua_tointeger(L, -1);
    else
        (void)fprintf(stderr, "carom: %s\n", lua_tostring(L, -1));
    lua_close(L);
    host_supervise(NULL);
    return status;
}
