#include "bind/support/sandbox.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <string.h>
#include <time.h>

/* Instructions give the same answer on every machine. They do not bound time, since one of them can compare
 * megabytes and the compiler runs none, so processor time is the backstop. */
enum {
    MAX_INSTRUCTIONS = 5 * 1000 * 1000,
    MAX_MILLISECONDS = 300,
    MAX_MEMORY = 16 << 20,
    MAX_COPY = 4 << 20, /* VALUE_COST for each value, plus the bytes of strings */
    VALUE_COST = 16,
    MAX_SCALE = 10000,
    MAX_DEPTH = 32,
    INSTRUCTIONS_PER_CHECK = 100,
    BYTES_PER_CHECK = 512,
};

static const char *const TOO_SLOW = "the file runs too long; it may only compute a little data";

typedef struct {
    lua_State *state;
    lua_Alloc allocate; /* the caller's, so that the caller's own limit counts this memory too */
    void *allocate_user;
    const char *noun;
    size_t scale; /* multiplies every budget */
    size_t memory, copied, instructions;
    bool out_of_memory; /* the caller's allocator failed, within the budget */
    double deadline;
    int line; /* the last one seen running */
    const char *text;
    size_t text_left;
} sandbox;

static double processor_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return ((double)now.tv_sec * 1e3) + ((double)now.tv_nsec / 1e6);
}

static bool overdue(const sandbox *box) {
    return processor_milliseconds() > box->deadline;
}

static sandbox *sandbox_of(lua_State *state) {
    void *box = NULL;
    lua_getallocf(state, &box);
    return box;
}

static void *allocate_within_budget(void *user, void *block, size_t old_size, size_t new_size) {
    sandbox *box = user;
    size_t held = block ? old_size : 0;
    if (new_size > held && new_size - held > (MAX_MEMORY * box->scale) - box->memory) return NULL;
    void *resized = box->allocate(box->allocate_user, block, held, new_size);
    if (resized || new_size == 0)
        box->memory = box->memory - held + new_size;
    else
        box->out_of_memory = true;
    return resized;
}

static void check_time(lua_State *state, lua_Debug *event) {
    sandbox *box = sandbox_of(state);
    if (event->event == LUA_HOOKLINE) {
        box->line = event->currentline;
        return;
    }
    box->instructions += INSTRUCTIONS_PER_CHECK;
    if (box->instructions <= MAX_INSTRUCTIONS * box->scale && !overdue(box)) return;
    lua_pushfstring(state, ":%d: %s", box->line, TOO_SLOW);
    lua_error(state);
}

/* Feeds the compiler in small pieces, because some texts take it quadratic time. */
static const char *read_piece(lua_State *state, void *user, size_t *size) {
    sandbox *box = user;
    if (overdue(box)) luaL_error(state, "%s", TOO_SLOW);
    const char *piece = box->text;
    *size = box->text_left < BYTES_PER_CHECK ? box->text_left : BYTES_PER_CHECK;
    box->text += *size;
    box->text_left -= *size;
    return piece;
}

static int refuse_global(lua_State *state) {
    const char *name = lua_type(state, 2) == LUA_TSTRING ? lua_tostring(state, 2) : "?";
    return luaL_error(state, "a %s has no globals, so it cannot use '%s'; a name needs quotes",
                      sandbox_of(state)->noun, name);
}

static int compile_and_run(lua_State *state) {
    lua_pushglobaltable(state);
    lua_newtable(state);
    lua_pushcfunction(state, refuse_global);
    lua_setfield(state, -2, "__index");
    lua_pushcfunction(state, refuse_global);
    lua_setfield(state, -2, "__newindex");
    lua_setmetatable(state, -2);
    int status = lua_load(state, read_piece, sandbox_of(state), "=", "t");
    if (status != LUA_OK && strcmp(lua_tostring(state, -1), "C stack overflow") == 0)
        lua_pushliteral(state, "its brackets or operators are nested too deeply");
    if (status != LUA_OK) return lua_error(state);
    lua_sethook(state, check_time, LUA_MASKCOUNT | LUA_MASKLINE, INSTRUCTIONS_PER_CHECK);
    lua_call(state, 0, 1);
    return 1;
}

static const char *copy_value(sandbox *box, lua_State *L, int index, int depth);

static const char *copy_table(sandbox *box, lua_State *L, int index, int depth) {
    lua_State *state = box->state;
    if (depth > MAX_DEPTH) return "its tables are nested too deeply, or one holds itself";
    if (overdue(box)) return TOO_SLOW;
    luaL_checkstack(L, 4, NULL);
    if (!lua_checkstack(state, 2)) return "the file needs too much memory";
    lua_newtable(L);
    lua_pushnil(state);
    while (lua_next(state, index)) {
        int top = lua_gettop(state);
        if (lua_type(state, top - 1) != LUA_TSTRING && !lua_isinteger(state, top - 1))
            return "a key must be a string or a position in a list";
        const char *problem = copy_value(box, L, top - 1, depth);
        if (!problem) problem = copy_value(box, L, top, depth);
        if (problem) return problem;
        lua_rawset(L, -3);
        lua_pop(state, 1);
    }
    return NULL;
}

/* Pushes on L a copy of a value of the sandbox, or returns why not. Nothing here can raise in the sandbox. A
 * table is copied as often as it is mentioned, so the copy has a budget of its own. */
static const char *copy_value(sandbox *box, lua_State *L, int index, int depth) {
    lua_State *state = box->state;
    int type = lua_type(state, index);
    size_t length = type == LUA_TSTRING ? lua_rawlen(state, index) : 0;
    box->copied += VALUE_COST + length;
    if (box->copied > MAX_COPY * box->scale) return "the file returns too much data";
    if (type == LUA_TTABLE) return copy_table(box, L, index, depth + 1);
    if (type == LUA_TSTRING)
        lua_pushlstring(L, lua_tostring(state, index), length);
    else if (lua_isinteger(state, index))
        lua_pushinteger(L, lua_tointeger(state, index));
    else if (type == LUA_TNUMBER)
        lua_pushnumber(L, lua_tonumber(state, index));
    else if (type == LUA_TBOOLEAN)
        lua_pushboolean(L, lua_toboolean(state, index));
    else if (type == LUA_TNIL)
        lua_pushnil(L);
    else
        return "the file must return plain data, not functions";
    return NULL;
}

/* Runs protected in the caller's state, so that the sandbox is closed even if the copy fails. */
static int push_outcome(lua_State *L) {
    sandbox *box = lua_touserdata(L, 1);
    lua_pushcfunction(box->state, compile_and_run);
    int status = lua_pcall(box->state, 0, 1, 0);
    const char *problem = status == LUA_OK ? copy_value(box, L, lua_gettop(box->state), 0) : NULL;
    if (status == LUA_OK && !problem) return 1;
    if (status == LUA_ERRMEM && box->out_of_memory) return luaL_error(L, "not enough memory");
    lua_settop(L, 0);
    lua_pushnil(L);
    if (status == LUA_ERRMEM)
        lua_pushfstring(L, ":%d: the file needs more than %d MB of memory", box->line,
                        (int)((MAX_MEMORY * box->scale) >> 20));
    else
        lua_pushstring(L, problem ? problem : lua_tostring(box->state, -1));
    return 2;
}

int bind_evaluate(lua_State *L) {
    lua_Integer scale = luaL_optinteger(L, 3, 1);
    luaL_argcheck(L, scale >= 1 && scale <= MAX_SCALE, 3, "out of range");
    sandbox box = {.noun = luaL_optstring(L, 2, "filter file"), .scale = (size_t)scale, .line = 1};
    box.deadline = processor_milliseconds() + (double)(MAX_MILLISECONDS * scale);
    box.text = luaL_checklstring(L, 1, &box.text_left);
    box.allocate = lua_getallocf(L, &box.allocate_user);
    lua_settop(L, 3);
    box.state = lua_newstate(allocate_within_budget, &box);
    if (!box.state) return luaL_error(L, "not enough memory");
    lua_pushcfunction(L, push_outcome);
    lua_pushlightuserdata(L, &box);
    int status = lua_pcall(L, 1, LUA_MULTRET, 0);
    lua_close(box.state);
    return status == LUA_OK ? lua_gettop(L) - 3 : lua_error(L);
}
