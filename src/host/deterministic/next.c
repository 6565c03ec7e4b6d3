/* `next` and `pairs` in the order of key.h. A sequence needs no state. A small table, or the few keys left
 * of a large one, is sorted into one shared scratch list. Any other table gets a key index. */
#include <lauxlib.h>
#include <stdbool.h>

#include "host/deterministic/key.h"
#include "host/deterministic/key_index.h"
#include "host/deterministic/library.h"
#include "host/deterministic/weak.h"
#include "host/limits/allocator.h"

enum { TABLE = 1, KEY };
enum { KEY_INDEXES = lua_upvalueindex(1), SCRATCH = lua_upvalueindex(2), LIST = lua_upvalueindex(3) };
enum { SCRATCH_SIZE = 16 };

/* Where the latest traversal stands in LIST, which is the scratch list or a key index's. Any other traversal
 * may take it over. */
static struct {
    uint64_t table; /* its birth number, or 0 */
    host_place place;
    bool in_key_index;
} cursor;

/* Fills the scratch list with the keys after KEY, and returns how many, or -1 if they are too many. */
static int gather(lua_State *L) {
    host_key last = {.rank = -1}, key, keys[SCRATCH_SIZE];
    int count = 0;
    luaL_checkstack(L, SCRATCH_SIZE + 3, NULL);
    if (!lua_isnil(L, KEY)) host_read_key(L, KEY, &last);
    for (lua_pushnil(L); lua_next(L, TABLE);) {
        lua_pop(L, 1);
        host_read_key(L, -1, &key);
        if (host_compare_keys(&key, &last) <= 0) continue;
        if (count == SCRATCH_SIZE) return -1;
        key.slot = lua_gettop(L);
        lua_pushvalue(L, -1);
        int i = count++;
        for (; i > 0 && host_compare_keys(&keys[i - 1], &key) > 0; i--) keys[i] = keys[i - 1];
        keys[i] = key;
    }
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, keys[i].slot);
        lua_rawseti(L, SCRATCH, i + 1);
    }
    return count;
}

static bool is_at_cursor(lua_State *L) {
    return lua_rawgeti(L, LIST, cursor.place.at) != LUA_TNIL && lua_rawequal(L, -1, KEY);
}

static int end_traversal(lua_State *L) {
    cursor.table = 0;
    lua_copy(L, SCRATCH, LIST);
    lua_pushnil(L);
    return 1;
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

/* Takes the key index on top of the stack. */
static int follow_key_index(lua_State *L, uint64_t table) {
    host_place place;
    if (!host_key_index_next(L, &place)) return end_traversal(L);
    lua_copy(L, -3, LIST);
    cursor.table = table;
    cursor.place = place;
    cursor.in_key_index = true;
    return 2;
}

static int find_next(lua_State *L, uint64_t table) {
    lua_settop(L, KEY);
    lua_pushvalue(L, TABLE);
    if (lua_rawget(L, KEY_INDEXES) != LUA_TNIL) return follow_key_index(L, table);
    if (push_next_index(L)) return 2;
    int count = gather(L);
    if (count >= 0) {
        lua_copy(L, SCRATCH, LIST);
        cursor.table = table;
        cursor.place = (host_place){.count = count};
        cursor.in_key_index = false;
        return host_push_next_entry(L, LIST, &cursor.place) ? 2 : end_traversal(L);
    }
    lua_settop(L, KEY);
    host_push_key_index(L);
    lua_pushvalue(L, TABLE);
    lua_pushvalue(L, -2);
    lua_rawset(L, KEY_INDEXES);
    return follow_key_index(L, table);
}

static int ordered_next(lua_State *L) {
    luaL_checktype(L, TABLE, LUA_TTABLE);
    uint64_t table = host_birth(L, TABLE);
    if (cursor.table == table) {
        lua_settop(L, KEY);
        if (is_at_cursor(L)) {
            if (host_push_next_entry(L, LIST, &cursor.place)) return 2;
            if (!cursor.in_key_index) return end_traversal(L);
        }
        cursor.table = 0;
    }
    return find_next(L, table);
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
    lua_pushvalue(L, -1);
    lua_pushcclosure(L, ordered_next, 3);
    lua_pushvalue(L, -1);
    lua_setglobal(L, "next");
    lua_pushcclosure(L, ordered_pairs, 1);
    lua_setglobal(L, "pairs");
}
