/* `next` and `pairs` in the order of key.h. A sequence needs no state. A small table, or the few keys left
 * of a large one, is sorted into one shared scratch list. Any other table gets a roster. */
#include <lauxlib.h>
#include <stdbool.h>

#include "host/allocator.h"
#include "host/library/key.h"
#include "host/library/library.h"
#include "host/library/roster.h"
#include "host/library/weak.h"

enum { TABLE = 1, KEY };
enum { ROSTERS = lua_upvalueindex(1), SCRATCH_KEYS = lua_upvalueindex(2) };
enum { SCRATCH_SIZE = 16 };

/* The keys that the latest small traversal has yet to visit. Any other traversal may take it over. */
static struct {
    uint64_t table; /* its birth number, or 0 */
    int count, next;
    host_key keys[SCRATCH_SIZE]; /* each `slot` is an index in SCRATCH_KEYS */
} scratch;

/* Takes the key on top of the stack into the scratch list. */
static void insert(lua_State *L, host_key *key) {
    key->slot = ++scratch.count;
    lua_pushvalue(L, -1);
    lua_rawseti(L, SCRATCH_KEYS, key->slot);
    int i = scratch.count - 1;
    for (; i > 0 && host_compare_keys(&scratch.keys[i - 1], key) > 0; i--)
        scratch.keys[i] = scratch.keys[i - 1];
    scratch.keys[i] = *key;
}

/* Fills the scratch list with the keys after KEY. False if they are too many. */
static bool gather(lua_State *L) {
    host_key last = {.rank = -1}, key;
    if (!lua_isnil(L, KEY)) host_read_key(L, KEY, &last);
    scratch.table = 0;
    scratch.count = scratch.next = 0;
    for (lua_pushnil(L); lua_next(L, TABLE);) {
        lua_pop(L, 1);
        host_read_key(L, -1, &key);
        if (host_compare_keys(&key, &last) <= 0) continue;
        if (scratch.count == SCRATCH_SIZE) return false;
        insert(L, &key);
    }
    return true;
}

static int scratch_next(lua_State *L) {
    while (scratch.next < scratch.count) {
        lua_rawgeti(L, SCRATCH_KEYS, scratch.keys[scratch.next++].slot);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, TABLE) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    scratch.table = 0;
    lua_pushnil(L);
    return 1;
}

static bool continues_scratch(lua_State *L) {
    lua_rawgeti(L, SCRATCH_KEYS, scratch.keys[scratch.next - 1].slot);
    bool same = lua_rawequal(L, -1, KEY) && !lua_isnil(L, KEY);
    lua_pop(L, 1);
    return same;
}

/* After index i comes i + 1, if the table has it. */
static bool push_next_index(lua_State *L) {
    lua_Integer index = 0;
    if (!lua_isnil(L, KEY)) {
        index = lua_isinteger(L, KEY) ? lua_tointeger(L, KEY) : 0;
        if (index <= 0 || index == LUA_MAXINTEGER) return false;
    }
    lua_pushinteger(L, index + 1);
    return lua_rawgeti(L, TABLE, index + 1) != LUA_TNIL;
}

static int ordered_next(lua_State *L) {
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    uint64_t table = host_birth(L, TABLE);
    if (scratch.table == table) {
        if (continues_scratch(L)) return scratch_next(L);
        scratch.table = 0;
    }
    lua_pushvalue(L, TABLE);
    if (lua_rawget(L, ROSTERS) != LUA_TNIL) return host_roster_next(L);
    if (push_next_index(L)) return 2;
    if (gather(L)) {
        scratch.table = table;
        return scratch_next(L);
    }
    lua_settop(L, KEY);
    host_push_roster(L);
    lua_pushvalue(L, TABLE);
    lua_pushvalue(L, -2);
    lua_rawset(L, ROSTERS);
    return host_roster_next(L);
}

static int three_results(lua_State *L, int status, lua_KContext context) {
    (void)L, (void)status, (void)context;
    return 3;
}

/* Its upvalue is `next`. */
static int ordered_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    bool is_plain = luaL_getmetafield(L, 1, "__pairs") == LUA_TNIL;
    if (is_plain) lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, 1);
    if (is_plain)
        lua_pushnil(L);
    else
        lua_callk(L, 1, 3, 0, three_results);
    return 3;
}

void host_open_next(lua_State *L) {
    host_push_weak_table(L, "k", 0, 0);
    host_push_weak_table(L, "v", SCRATCH_SIZE, 0);
    lua_pushcclosure(L, ordered_next, 2);
    lua_pushvalue(L, -1);
    lua_setglobal(L, "next");
    lua_pushcclosure(L, ordered_pairs, 1);
    lua_setglobal(L, "pairs");
}
