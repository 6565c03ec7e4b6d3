#include "bind/support/options.h"

#include "bind/support/suggest.h"

#include <lauxlib.h>
#include <string.h>

/* What other engines call our keys, or what people try first. */
static const struct {
    const char *theirs, *ours;
} other_words[] = {
    {"restitution", "elasticity"},
    {"bounce", "elasticity"},
    {"bounciness", "elasticity"},
    {"radius", "circle"},
    {"r", "circle"},
    {"size", "box"},
    {"width", "box"},
    {"height", "box"},
    {"rectangle", "box"},
    {"rect", "box"},
    {"vertices", "polygon"},
    {"points", "polygon"},
    {"x", "position"},
    {"y", "position"},
    {"rotation", "angle"},
    {"speed", "velocity"},
    {"inertia", "moment"},
    {"static", "type"},
    {"kinematic", "type"},
    {"trigger", "sensor"},
    {"isSensor", "sensor"},
    {"is_sensor", "sensor"},
    {"category", "filter"},
    {"mask", "filter"},
    {"group", "filter"},
    {"user_data", "data"},
    {"userdata", "data"},
    {"fps", "hz"},
    {"dt", "hz"},
    {"rest_length", "length"},
};

/* The place in the list of the key at `index`, or -1. */
static int place_of(lua_State *L, int index, const bind_key *keys) {
    size_t length = 0;
    const char *word = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
    for (int i = 0; length > 0 && keys[i].key; i++) {
        const char *key = keys[i].key;
        if (key[0] != word[0]) continue;
        size_t same = 1;
        while (key[same] && key[same] == word[same]) same++;
        if (same == length && !key[same]) return i;
    }
    return -1;
}

/* Pushes how the table's first unknown key is shown: first in the order of that text, not of Lua's hash. */
static const char *push_unknown_key(lua_State *L, int table, const bind_key *keys, const char **word) {
    const char *first = NULL;
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        if (place_of(L, -1, keys) >= 0) continue;
        const char *shown = bind_show(L, -1);
        if (first && strcmp(shown, first) >= 0) {
            lua_pop(L, 1);
            continue;
        }
        first = shown;
        *word = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        lua_replace(L, -3);
    }
    return first;
}

static _Noreturn void refuse_key(lua_State *L, int table, bind_subject subject, const bind_key *keys) {
    bind_guess guess = {.word = ""};
    const char *shown = push_unknown_key(L, table, keys, &guess.word), *theirs = NULL;
    lua_pushliteral(L, "; the keys are ");
    for (int i = 0; keys[i].key; i++) {
        bind_guess_offer(&guess, keys[i].key);
        for (size_t j = 0; j < sizeof other_words / sizeof *other_words; j++) {
            if (strcmp(other_words[j].theirs, guess.word) == 0 &&
                strcmp(other_words[j].ours, keys[i].key) == 0)
                theirs = keys[i].key;
        }
        lua_pushfstring(L, "%s%s", i > 0 ? ", " : "", keys[i].key);
        lua_concat(L, 2);
    }
    if (theirs) guess.best = theirs;
    bind_refuse(L, subject, "unknown key %s%s", shown, bind_guess_push(L, &guess, lua_tostring(L, -1)));
}

/* Leaves each value on the stack, and notes where. Returns false if there is an unknown key. */
static bool collect(lua_State *L, int table, const bind_key *keys, int *found, bind_key_set *given) {
    bool all_known = true;
    for (lua_pushnil(L); lua_next(L, table);) {
        int key = place_of(L, -2, keys);
        if (key < 0) {
            all_known = false;
            lua_pop(L, 1);
            continue;
        }
        lua_pushvalue(L, -2);
        found[key] = lua_gettop(L) - 1;
        *given |= BIND_BIT(key);
    }
    return all_known;
}

/* A table may take its defaults from another, through __index. */
static void collect_inherited(lua_State *L, int table, const bind_key *keys, int *found,
                              bind_key_set *given) {
    if (!lua_getmetatable(L, table)) return;
    for (int i = 0; keys[i].key; i++) {
        if (*given & BIND_BIT(i)) continue;
        if (lua_getfield(L, table, keys[i].key) == LUA_TNIL) {
            lua_pop(L, 1);
            continue;
        }
        found[i] = lua_gettop(L);
        *given |= BIND_BIT(i);
    }
}

void bind_read_key(lua_State *L, int index, bind_subject subject, const bind_key *key, void *out) {
    // clang-format off
    switch (key->type) {
    case BIND_NUMBER: *(double *)out = bind_number(L, index, subject, key->key, key->allowed); break;
    case BIND_INTEGER: *(lua_Integer *)out = bind_integer(L, index, subject, key->key, key->allowed); break;
    case BIND_BOOLEAN: *(bool *)out = bind_boolean(L, index, subject, key->key); break;
    case BIND_VECTOR: *(cpVect *)out = bind_vector(L, index, subject, key->key, key->allowed); break;
    case BIND_TEXT: *(sim_text *)out = bind_text(L, index, subject, key->key); break;
    case BIND_CHOICE: *(int *)out = bind_choice(L, index, subject, key->key, key->allowed); break;
    case BIND_VALUE: *(int *)out = index; break;
    }
    // clang-format on
}

bind_given bind_options(lua_State *L, int index, bind_subject subject, const bind_key *keys, void *out) {
    bind_given result = {0};
    if (lua_isnoneornil(L, index)) return result;
    if (!lua_istable(L, index))
        bind_refuse(L, subject, "expected a table of options, got %s", bind_show(L, index));
    bind_need_stack(L, 2 * BIND_MAX_KEYS + LUA_MINSTACK);
    int found[BIND_MAX_KEYS];
    bool all_known = collect(L, index, keys, found, &result.given);
    collect_inherited(L, index, keys, found, &result.given);
    if (result.given & 1 && strcmp(keys[0].key, "name") == 0) result.name = found[0];
    if (subject.what) subject.index = result.name;
    if (!all_known) refuse_key(L, index, subject, keys);
    for (bind_key_set left = result.given; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        bind_read_key(L, found[i], subject, &keys[i], (char *)out + keys[i].offset);
    }
    return result;
}

void bind_push_key(lua_State *L, const bind_key *key) {
    static const char *const types[] = {
        [BIND_NUMBER] = "number", [BIND_INTEGER] = "integer", [BIND_BOOLEAN] = "boolean",
        [BIND_VECTOR] = "vector", [BIND_TEXT] = "text",       [BIND_CHOICE] = "choice",
        [BIND_VALUE] = "value"};
    lua_newtable(L);
    lua_pushstring(L, key->key);
    lua_setfield(L, -2, "name");
    lua_pushstring(L, types[key->type]);
    lua_setfield(L, -2, "type");
    lua_pushboolean(L, key->type == BIND_NUMBER && ((const bind_range *)key->allowed)->least > 0);
    lua_setfield(L, -2, "positive");
    if (key->type != BIND_CHOICE) return;
    const char *const *choices = key->allowed;
    lua_newtable(L);
    for (int i = 0; choices[i]; i++) {
        lua_pushstring(L, choices[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "choices");
}

const char *bind_first_key(const bind_key *keys, bind_key_set bits) {
    return keys[__builtin_ctzll(bits)].key;
}
