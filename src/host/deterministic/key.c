#include "host/deterministic/key.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "host/limits/allocator.h"
#include "host/limits/wrap.h"

enum { INDEX, INTEGER, FLOAT, STRING, BOOLEAN, OBJECT, ADDRESS };

static void read_number(lua_State *L, int index, host_key *key) {
    int is_whole = 0;
    lua_Integer whole = lua_tointegerx(L, index, &is_whole);
    if (is_whole) {
        key->rank = whole > 0 ? INDEX : INTEGER;
        key->value = (uint64_t)whole - (uint64_t)LUA_MININTEGER;
        return;
    }
    lua_Number number = lua_tonumber(L, index);
    memcpy(&key->value, &number, sizeof number);
    key->rank = FLOAT;
    key->value = number < 0 ? ~key->value : key->value | (UINT64_C(1) << 63);
}

static void read_string(lua_State *L, int index, host_key *key) {
    key->rank = STRING;
    key->text = lua_tolstring(L, index, &key->length);
    for (size_t i = 0; i < sizeof key->value && i < key->length; i++)
        key->value |= (uint64_t)(unsigned char)key->text[i] << (56 - (8 * i));
}

/* A C function without upvalues is a bare pointer, not an object. */
static bool is_light_function(lua_State *L, int index) {
    if (!lua_iscfunction(L, index)) return false;
    if (!lua_getupvalue(L, index, 1)) return true;
    lua_pop(L, 1);
    return false;
}

void host_read_key(lua_State *L, int index, host_key *key) {
    *key = (host_key){0};
    int type = lua_type(L, index);
    if (type == LUA_TSTRING) {
        read_string(L, index, key);
    } else if (type == LUA_TNUMBER) {
        read_number(L, index, key);
    } else if (type == LUA_TBOOLEAN) {
        *key = (host_key){.rank = BOOLEAN, .value = (uint64_t)lua_toboolean(L, index)};
    } else if (type == LUA_TLIGHTUSERDATA || is_light_function(L, index)) {
        *key = (host_key){.rank = ADDRESS, .value = (uintptr_t)host_address(L, index)};
    } else {
        *key = (host_key){.rank = OBJECT, .value = host_birth(L, index)};
    }
}

int host_compare_keys(const host_key *a, const host_key *b) {
    if (a->rank != b->rank) return a->rank - b->rank;
    if (a->value != b->value) return a->value < b->value ? -1 : 1;
    if (a->rank != STRING) return 0;
    int bytes = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return bytes ? bytes : (a->length > b->length) - (a->length < b->length);
}

static int compare(const void *a, const void *b) {
    return host_compare_keys(a, b);
}

void host_sort_keys(host_key *keys, size_t count) {
    qsort(keys, count, sizeof *keys, compare);
}
