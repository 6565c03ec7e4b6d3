/* `table.sort` as a merge sort, which is stable. Lua's own picks pivots by the clock. */
#include <lauxlib.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>

#include "host/deterministic/library.h"

enum { LIST = 1, ORDER, ITEMS }; /* on the stack */

static bool comes_before(lua_State *L, int a, int b) {
    bool has_order = !lua_isnil(L, ORDER);
    if (has_order) lua_pushvalue(L, ORDER);
    lua_rawgeti(L, ITEMS, a);
    lua_rawgeti(L, ITEMS, b);
    if (has_order) lua_call(L, 2, 1);
    bool before = has_order ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_pop(L, has_order ? 1 : 2);
    return before;
}

/* Sorts indices into ITEMS. `spare` has room for half of them. */
static void merge_sort(lua_State *L, int *indices, int count, int *spare) {
    if (count < 2) return;
    int half = count / 2;
    merge_sort(L, indices, half, spare);
    merge_sort(L, indices + half, count - half, spare);
    if (count > 16 && !comes_before(L, indices[half], indices[half - 1])) return;

    memcpy(spare, indices, (size_t)half * sizeof *spare);
    int left = 0, right = half, out = 0;
    while (left < half && right < count)
        indices[out++] = comes_before(L, indices[right], spare[left]) ? indices[right++] : spare[left++];
    memcpy(indices + out, spare + left, (size_t)(half - left) * sizeof *spare);
}

/* Works on a copy, so an order function that fails or edits the list cannot lose an item. */
int host_sort(lua_State *L) {
    if (lua_type(L, LIST) != LUA_TUSERDATA) luaL_checktype(L, LIST, LUA_TTABLE);
    lua_Integer length = luaL_len(L, LIST);
    if (length < 2) return 0;
    luaL_argcheck(L, length < INT_MAX, LIST, "array too big");
    if (!lua_isnoneornil(L, ORDER)) luaL_checktype(L, ORDER, LUA_TFUNCTION);
    lua_settop(L, ORDER);

    int count = (int)length;
    lua_createtable(L, count, 0);
    int *indices = lua_newuserdatauv(L, ((size_t)count + (count / 2)) * sizeof *indices, 0);
    for (int i = 0; i < count; i++) {
        indices[i] = i + 1;
        lua_geti(L, LIST, i + 1);
        lua_rawseti(L, ITEMS, i + 1);
    }
    merge_sort(L, indices, count, indices + count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, ITEMS, indices[i]);
        lua_seti(L, LIST, i + 1);
    }
    return 0;
}
