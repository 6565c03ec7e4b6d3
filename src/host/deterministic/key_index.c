/* Lua lets several traversals of a table run at once, each standing on a key that may have been cleared, as
 * long as no key is added. So the places of keys change only once a new key has been found: that voids all
 * traversals from before the last look, and those since stand on keys that the last list held. */
#include "host/deterministic/key_index.h"

#include "host/deterministic/key.h"
#include "host/deterministic/weak.h"

enum { TABLE = 1, KEY, KEY_INDEX, KEYS, PLACES }; /* on the stack */

/* Its user values are KEYS, the list, and PLACES, each key's index in it. A key dropped from the last list
 * has minus the index after which a traversal goes on. */
typedef struct {
    int count;
    int gone;      /* this many keys at the front are known to be cleared */
    bool checked;  /* has looked for new keys since the last start */
    bool finished; /* a traversal has ended since the last start */
} key_index;

static void push_lists(lua_State *L) {
    lua_settop(L, KEY_INDEX);
    lua_getiuservalue(L, KEY_INDEX, 1);
    lua_getiuservalue(L, KEY_INDEX, 2);
}

/* Whether the key on top of the stack is missing from the list. */
static bool is_new(lua_State *L, const key_index *it) {
    lua_pushvalue(L, -1);
    bool listed = lua_rawget(L, PLACES) != LUA_TNIL && lua_tointeger(L, -1) > it->gone;
    lua_pop(L, 1);
    return !listed;
}

static int count_new_keys(lua_State *L, const key_index *it) {
    int count = 0;
    for (lua_pushnil(L); lua_next(L, TABLE); count += is_new(L, it)) lua_pop(L, 1);
    return count;
}

/* Pushes the key at a place and its value, unless the table no longer has it. */
static bool push_entry(lua_State *L, int list, int place) {
    lua_rawgeti(L, list, place);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, TABLE) != LUA_TNIL) return true;
    lua_pop(L, 2);
    return false;
}

bool host_push_next_entry(lua_State *L, int list, host_place *place) {
    while (place->at < place->count)
        if (push_entry(L, list, ++place->at)) return true;
    return false;
}

/* Pops a key into the lists being made. */
static void enlist(lua_State *L, int lists, int place) {
    if (place > 0) {
        lua_pushvalue(L, -1);
        lua_rawseti(L, lists, place);
    }
    lua_pushinteger(L, place);
    lua_rawset(L, lists + 1);
}

/* Carries over the keys that the table still has, and returns how many. */
static int carry_over(lua_State *L, const key_index *it, int lists) {
    int count = 0;
    for (int place = 1; place <= it->count; place++) {
        if (place > it->gone && push_entry(L, KEYS, place)) {
            lua_pop(L, 1);
            enlist(L, lists, ++count);
        } else if (lua_rawgeti(L, KEYS, place) != LUA_TNIL) {
            enlist(L, lists, -count);
        } else {
            lua_pop(L, 1);
        }
    }
    return count;
}

/* Makes new lists: the old keys in their order, then the new ones sorted. Returns how many are old. */
static int append_new_keys(lua_State *L, key_index *it, int room) {
    int lists = PLACES + 1, found = lists + 2, count = 0;
    int expected = it->count - it->gone + room;
    host_push_weak_table(L, "v", expected, 0);
    host_push_weak_table(L, "k", 0, expected);
    lua_createtable(L, room, 0);
    host_key *keys = lua_newuserdatauv(L, (size_t)room * sizeof *keys, 0);

    /* A finalizer may have changed the table during those allocations. None runs from here on. */
    for (lua_pushnil(L); count < room && lua_next(L, TABLE);) {
        lua_pop(L, 1);
        if (!is_new(L, it)) continue;
        host_read_key(L, -1, &keys[count]);
        keys[count].slot = count + 1;
        lua_pushvalue(L, -1);
        lua_rawseti(L, found, ++count);
    }
    host_sort_keys(keys, (size_t)count);
    int old = carry_over(L, it, lists);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, found, keys[i].slot);
        enlist(L, lists, old + i + 1);
    }
    it->count = old + count;
    it->gone = 0;
    lua_settop(L, lists + 1);
    lua_setiuservalue(L, KEY_INDEX, 2);
    lua_setiuservalue(L, KEY_INDEX, 1);
    push_lists(L);
    return old;
}

/* Lists all keys in sorted order, by counting every one as new. */
static void sort_afresh(lua_State *L, key_index *it) {
    it->gone = it->count;
    append_new_keys(L, it, count_new_keys(L, it));
}

void host_push_key_index(lua_State *L) {
    key_index *it = lua_newuserdatauv(L, sizeof *it, 2);
    *it = (key_index){.checked = true};
    lua_pushnil(L);
    lua_newtable(L);
    sort_afresh(L, it);
    lua_settop(L, KEY_INDEX);
}

/* The place after which to go on from KEY. A key that was never listed belongs to a traversal that began
 * before the key index did, in sorted order. */
static int place_of_key(lua_State *L, const key_index *it) {
    lua_pushvalue(L, KEY);
    if (lua_rawget(L, PLACES) != LUA_TNIL) {
        int place = (int)lua_tointeger(L, -1);
        lua_pop(L, 1);
        return place < 0 ? -place : place;
    }
    host_key key, other;
    host_read_key(L, KEY, &key);
    int place = it->gone;
    for (; place < it->count; place++) {
        lua_settop(L, PLACES);
        if (lua_rawgeti(L, KEYS, place + 1) == LUA_TNIL) continue;
        host_read_key(L, -1, &other);
        if (host_compare_keys(&other, &key) > 0) break;
    }
    lua_settop(L, PLACES);
    return place;
}

static void start(lua_State *L, key_index *it) {
    it->checked = it->finished;
    it->finished = false;
    if (it->checked && count_new_keys(L, it) > 0) sort_afresh(L, it);
    for (; it->gone < it->count && !push_entry(L, KEYS, it->gone + 1); it->gone++) {
    }
    lua_settop(L, PLACES);
}

bool host_key_index_next(lua_State *L, host_place *place) {
    key_index *it = lua_touserdata(L, KEY_INDEX);
    push_lists(L);
    bool starts = lua_isnil(L, KEY);
    if (starts) start(L, it);
    int after = starts ? 0 : place_of_key(L, it);
    for (;;) {
        *place = (host_place){.at = after > it->gone ? after : it->gone, .count = it->count};
        lua_pushvalue(L, KEYS);
        if (host_push_next_entry(L, KEYS, place)) return true;
        lua_settop(L, PLACES);
        int new_keys = it->checked ? 0 : count_new_keys(L, it);
        it->checked = true;
        if (new_keys == 0) break;
        after = append_new_keys(L, it, new_keys);
    }
    it->finished = true;
    return false;
}
