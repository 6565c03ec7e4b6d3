/* The rule sets, as carom's own Lua sees them. */
#include "bind/open.h"
#include "bind/support/bind.h"
#include "bind/support/sandbox.h"
#include "bind/support/value.h"

static const char *const rule_names[] = {
    [FILTER_BY_SAME_BODY] = "same_body",
    [FILTER_BY_IGNORE] = "ignore",
    [FILTER_BY_JOINT] = "joint",
    [FILTER_BY_BODY_TYPES] = "body_types",
    [FILTER_BY_EXCLUDING_GROUP] = "excluding_group",
    [FILTER_BY_FORCING_GROUP] = "forcing_group",
    [FILTER_BY_MASKS] = "masks",
    [FILTER_BY_LAYER_BITS] = "layer_bits",
    [FILTER_BY_NO_CATEGORY] = "no_category",
    [FILTER_BY_SENSOR_MASK] = "sensor_mask",
    [FILTER_BY_PAIR_TABLE] = "pair_table",
};

static void push_rule_set(lua_State *L, const filter_rule_set *set) {
    lua_newtable(L);
    bind_set_text(L, "name", set->name);
    bind_set_integer(L, "bits", set->bits);
    bind_set_integer(L, "group_min", set->group_min);
    bind_set_integer(L, "group_max", set->group_max);
    bind_push_bits(L, set->defaults);
    lua_setfield(L, -2, "defaults");
}

static int core_rule_sets(lua_State *L) {
    lua_createtable(L, FILTER_RULES_COUNT, 0);
    for (int rules = 0; rules < FILTER_RULES_COUNT; rules++) {
        push_rule_set(L, filter_rule_set_of((filter_rules)rules));
        lua_rawseti(L, -2, rules + 1);
    }
    return 1;
}

static filter_side check_side(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TTABLE);
    filter_side side = {.bits = bind_to_patch(L, index).bits};
    lua_getfield(L, index, "sensor");
    side.sensor = lua_toboolean(L, -1);
    if (lua_getfield(L, index, "type") != LUA_TNIL)
        side.type = (uint8_t)luaL_checkoption(L, lua_gettop(L), NULL, bind_type_names);
    lua_pop(L, 2);
    return side;
}

/* Lua looks up the pair's relation by name, so both sides stand in a table of one layer that holds it. */
static int core_judge(lua_State *L) {
    uint8_t relation = (uint8_t)luaL_optinteger(L, 5, FILTER_NOTHING);
    filter_table table = {.rules = bind_rules(L, 1), .layer_count = 1, .relations = &relation};
    filter_link link = (filter_link)luaL_checkoption(L, 4, "none", bind_link_names);
    filter_side a = check_side(L, 2);
    filter_side b = check_side(L, 3);
    filter_verdict verdict = filter_judge(&table, &a, &b, link);
    lua_pushboolean(L, verdict.notify);
    lua_pushstring(L, sim_pushes_names[verdict.push_a + (2 * verdict.push_b)]);
    lua_pushstring(L, rule_names[verdict.rule]);
    return 3;
}

void bind_open_filter(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"rule_sets", core_rule_sets}, {"judge", core_judge}, {"evaluate", bind_evaluate}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
