/* The system calls that `carom play` needs, and that neither Lua nor LuaFileSystem offers. */
#include "host/posix.h"

#include <fcntl.h>
#include <lauxlib.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_WAITED = 16 };

static int posix_socket_pair(lua_State *L) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends) != 0)
        return luaL_fileresult(L, 0, NULL);
    lua_pushinteger(L, ends[0]);
    lua_pushinteger(L, ends[1]);
    return 2;
}

static int posix_send(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 2, &size);
    ssize_t sent = send((int)luaL_checkinteger(L, 1), bytes, size, MSG_NOSIGNAL);
    lua_pushinteger(L, sent < 0 ? 0 : sent);
    return 1;
}

static int posix_wait(lua_State *L) {
    double seconds = luaL_checknumber(L, 1);
    int count = lua_gettop(L) - 1;
    luaL_argcheck(L, seconds >= 0 && seconds <= 1e6, 1, "out of range");
    luaL_argcheck(L, count <= MAX_WAITED, MAX_WAITED + 2, "too many descriptors");
    struct pollfd waited[MAX_WAITED];
    for (int i = 0; i < count; i++) waited[i] = (struct pollfd){(int)luaL_checkinteger(L, i + 2), POLLIN, 0};
    time_t whole = (time_t)seconds;
    struct timespec span = {whole, (long)((seconds - (double)whole) * 1e9)};
    ppoll(waited, (nfds_t)count, &span, NULL);
    return 0;
}

static int posix_stamp(lua_State *L) {
    struct stat status;
    if (stat(luaL_checkstring(L, 1), &status) != 0 || !S_ISREG(status.st_mode))
        lua_pushliteral(L, "");
    else
        lua_pushfstring(L, "%I %I %I.%I", (lua_Integer)status.st_ino, (lua_Integer)status.st_size,
                        (lua_Integer)status.st_ctim.tv_sec, (lua_Integer)status.st_ctim.tv_nsec);
    return 1;
}

static int posix_create(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return luaL_fileresult(L, fd >= 0 && close(fd) == 0, path);
}

int luaopen_carom_posix(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"socket_pair", posix_socket_pair},
        {"send", posix_send},
        {"wait", posix_wait},
        {"stamp", posix_stamp},
        {"create", posix_create},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
