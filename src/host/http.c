/* An HTTP server on the loopback address. libmicrohttpd runs without threads, so that the process can fork.
 * It is opened only when a server starts, since it and its TLS library take milliseconds to load. A request
 * is suspended once it has been read, and resumed when Lua has an answer. */
#include "host/http.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <lauxlib.h>
#include <microhttpd.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LIBRARY "libmicrohttpd.so.12"
#define SERVER "carom.http.Server"

enum { MAX_CONNECTIONS = 64, MAX_HEADER_BYTES = 1 << 15, MAX_BODY_BYTES = 1 << 16, IDLE_SECONDS = 20 };

#define LIBRARY_FUNCTIONS(X)                                                                                 \
    X(start_daemon);                                                                                         \
    X(get_daemon_info);                                                                                      \
    X(run);                                                                                                  \
    X(get_timeout);                                                                                          \
    X(get_connection_info);                                                                                  \
    X(lookup_connection_value);                                                                              \
    X(suspend_connection);                                                                                   \
    X(resume_connection);                                                                                    \
    X(create_response_from_buffer);                                                                          \
    X(add_response_header);                                                                                  \
    X(queue_response);                                                                                       \
    X(destroy_response)

typedef struct {
    lua_Integer id; /* 0 while the slot is free */
    enum { READING, READ, TAKEN, ANSWERED } stage;
    struct MHD_Connection *connection;
    const char *method, *path; /* the library's, good until the request ends */
    char *body;
    size_t size;
} request;

typedef struct {
#define MEMBER(name) __typeof__(MHD_##name) *name /* NOLINT(bugprone-macro-parentheses): a declaration */
    LIBRARY_FUNCTIONS(MEMBER);
    struct MHD_Daemon *daemon;
    lua_Integer last_id;
    request requests[MAX_CONNECTIONS];
} server;

static bool load_library(server *self) {
    void *library = dlopen(LIBRARY, RTLD_NOW);
    bool found = library != NULL;
#define FIND(name) found = found && (self->name = (__typeof__(self->name))dlsym(library, "MHD_" #name))
    LIBRARY_FUNCTIONS(FIND);
    return found;
}

static const char *header(const server *self, struct MHD_Connection *connection, const char *name) {
    return self->lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result refuse_size(const server *self, struct MHD_Connection *connection) {
    static char words[] = "The request is too large.\n";
    struct MHD_Response *response =
        self->create_response_from_buffer(strlen(words), words, MHD_RESPMEM_PERSISTENT);
    if (!response) return MHD_NO;
    enum MHD_Result result = self->queue_response(connection, MHD_HTTP_CONTENT_TOO_LARGE, response);
    self->destroy_response(response);
    return result;
}

static request *find_request(server *self, lua_Integer id) {
    for (int i = 0; i < MAX_CONNECTIONS; i++)
        if (self->requests[i].id == id) return &self->requests[i];
    return NULL;
}

static bool add_to_body(request *own, const char *bytes, size_t size) {
    char *body = own->size + size <= MAX_BODY_BYTES ? realloc(own->body, own->size + size) : NULL;
    if (!body) return false;
    memcpy(body + own->size, bytes, size);
    own->body = body;
    own->size += size;
    return true;
}

/* Called once with the headers, once for each piece of the body, and once more. MHD_NO drops the connection.
 */
static enum MHD_Result on_request(void *user, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *bytes, size_t *size,
                                  void **slot) {
    (void)version;
    server *self = user;
    request *own = *slot;
    if (!own) {
        const char *length = header(self, connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
        if (length && strtoull(length, NULL, 10) > MAX_BODY_BYTES) return refuse_size(self, connection);
        *slot = own = find_request(self, 0);
        if (!own) return MHD_NO;
        *own = (request){.id = ++self->last_id, .connection = connection, .method = method, .path = path};
    } else if (*size > 0) {
        if (!add_to_body(own, bytes, *size)) return MHD_NO;
        *size = 0;
    } else {
        if (own->stage != READING) return MHD_NO; /* its answer could not be made */
        own->stage = READ;
        self->suspend_connection(connection);
    }
    return MHD_YES;
}

static void on_request_end(void *user, struct MHD_Connection *connection, void **slot,
                           enum MHD_RequestTerminationCode why) {
    (void)user, (void)connection, (void)why;
    request *own = *slot;
    if (!own) return;
    free(own->body);
    *own = (request){0};
    *slot = NULL;
}

/* Returns a listening socket and sets the port that it has, or returns -1. */
static int open_socket(uint16_t *port) {
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), yes = 1;
    if (fd < 0) return -1;
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(fd, (struct sockaddr *)&address, size) != 0 || listen(fd, MAX_CONNECTIONS) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0) {
        int cause = errno;
        close(fd);
        errno = cause;
        return -1;
    }
    *port = ntohs(address.sin_port);
    return fd;
}

static int fail(lua_State *L, const char *problem) {
    lua_pushnil(L);
    lua_pushstring(L, problem);
    return 2;
}

static int http_listen(lua_State *L) {
    uint16_t port = (uint16_t)luaL_checkinteger(L, 1);
    server *self = memset(lua_newuserdatauv(L, sizeof *self, 0), 0, sizeof *self);
    luaL_setmetatable(L, SERVER);
    if (!load_library(self))
        return fail(L, lua_pushfstring(L, "%s; install the package libmicrohttpd12", dlerror()));
    int fd = open_socket(&port);
    if (fd < 0) return fail(L, lua_pushfstring(L, "port %d: %s", (int)port, strerror(errno)));
    self->daemon = self->start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, self, //
        MHD_OPTION_LISTEN_SOCKET, fd, MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)MAX_HEADER_BYTES, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!self->daemon) return fail(L, "libmicrohttpd did not start");
    lua_pushinteger(L, port);
    return 2;
}

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_peer(lua_State *L, const server *self, struct MHD_Connection *connection) {
    struct sockaddr_in peer;
    memcpy(&peer, self->get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr,
           sizeof peer);
    char text[sizeof "0100007F:FFFF"];
    (void)snprintf(text, sizeof text, "%08X:%04X", peer.sin_addr.s_addr, ntohs(peer.sin_port));
    set_text(L, "peer", text);
}

static void push_request(lua_State *L, const server *self, const request *own) {
    lua_createtable(L, 0, 7);
    set_peer(L, self, own->connection);
    lua_pushinteger(L, own->id);
    lua_setfield(L, -2, "id");
    lua_pushlstring(L, own->body, own->size);
    lua_setfield(L, -2, "body");
    set_text(L, "method", own->method);
    set_text(L, "path", own->path);
    set_text(L, "host", header(self, own->connection, "Host"));
    set_text(L, "origin", header(self, own->connection, "Origin"));
}

static int server_exchange(lua_State *L) {
    server *self = luaL_checkudata(L, 1, SERVER);
    self->run(self->daemon);
    lua_newtable(L);
    for (int i = 0, count = 0; i < MAX_CONNECTIONS; i++) {
        if (self->requests[i].stage != READ) continue;
        push_request(L, self, &self->requests[i]);
        lua_rawseti(L, -2, ++count);
        self->requests[i].stage = TAKEN;
    }
    return 1;
}

static int server_wakeup(lua_State *L) {
    const server *self = luaL_checkudata(L, 1, SERVER);
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    bool timed = self->get_timeout(self->daemon, &milliseconds) == MHD_YES;
    lua_pushinteger(L, self->get_daemon_info(self->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    lua_pushnumber(L, timed ? (double)milliseconds / 1000 : IDLE_SECONDS);
    return 2;
}

static int server_answer(lua_State *L) {
    server *self = luaL_checkudata(L, 1, SERVER);
    request *own = find_request(self, luaL_checkinteger(L, 2));
    unsigned status = (unsigned)luaL_checkinteger(L, 3);
    luaL_checktype(L, 4, LUA_TTABLE);
    size_t size = 0;
    const char *body = luaL_checklstring(L, 5, &size);
    if (!own || own->stage != TAKEN) return 0;
    own->stage = ANSWERED;
    struct MHD_Response *response =
        self->create_response_from_buffer(size, (void *)body, MHD_RESPMEM_MUST_COPY);
    if (response) {
        for (lua_pushnil(L); lua_next(L, 4); lua_pop(L, 1))
            self->add_response_header(response, lua_tostring(L, -2), lua_tostring(L, -1));
        self->queue_response(own->connection, status, response);
        self->destroy_response(response);
    }
    self->resume_connection(own->connection);
    return 0;
}

int luaopen_carom_http(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"exchange", server_exchange}, {"wakeup", server_wakeup}, {"answer", server_answer}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"listen", http_listen}, {NULL, NULL}};
    luaL_newmetatable(L, SERVER);
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    luaL_newlib(L, functions);
    return 1;
}
