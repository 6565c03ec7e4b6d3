/* The rule sets, as carom's own Lua sees them. */
#include "bind/open.h"
#include "bind/support/bind.h"
#include "bind/support/sandbox.h"
#include "bind/support/side.h"
#include "bind/support/value.h"

static void push_field(lua_State *L, const filter_field *field) {
    static const char *const kinds[] = {
        [FILTER_BITS] = "bits", [FILTER_INTEGER] = "integer", [FILTER_FLAG] = "flag"};
    lua_createtable(L, 0, 5);
    bind_set_text(L, "name", field->name);
    bind_set_text(L, "slot", bind_slot_name(field));
    bind_set_text(L, "kind", kinds[field->kind]);
    bind_set_integer(L, "min", field->min);
    bind_set_integer(L, "max", field->max);
}

static int core_rule_set(lua_State *L) {
    const filter_rule_set *rules = bind_rules(L, 1);
    lua_newtable(L);
    bind_set_text(L, "name", rules->name);
    bind_set_integer(L, "bits", rules->bits);
    bind_push_bits(L, rules, &rules->defaults);
    lua_setfield(L, -2, "defaults");
    lua_newtable(L);
    for (const filter_field *field = rules->fields; field->name; field++) {
        push_field(L, field);
        bind_append(L);
    }
    lua_setfield(L, -2, "fields");
    return 1;
}

static int core_rule_set_names(lua_State *L) {
    lua_newtable(L);
    for (const filter_rule_set *const *rules = filter_rule_sets; *rules; rules++) {
        lua_pushstring(L, (*rules)->name);
        bind_append(L);
    }
    return 1;
}

/* core.judge(rules, a, b, link, relation). The caller has looked up the two layers' relation, so both sides
 * are put in layer 0 of a pair table that holds only that relation. */
static int core_judge(lua_State *L) {
    uint8_t relation = (uint8_t)luaL_optinteger(L, 5, FILTER_NOTHING);
    filter_table table = {.rules = bind_rules(L, 1), .layer_count = 1, .relations = &relation};
    filter_link link = (filter_link)luaL_checkoption(L, 4, "none", bind_link_names);
    filter_side a = bind_to_side(L, 2, table.rules);
    filter_side b = bind_to_side(L, 3, table.rules);
    filter_verdict verdict = filter_judge(&table, &a, &b, link);
    lua_pushstring(L, sim_pushes_names[verdict.told_a + (2 * verdict.told_b)]);
    lua_pushstring(L, sim_pushes_names[verdict.push_a + (2 * verdict.push_b)]);
    lua_pushstring(L, verdict.rule);
    return 3;
}

void bind_open_filter(lua_State *L) {
    static const luaL_Reg functions[] = {{"rule_set_names", core_rule_set_names},
                                         {"rule_set", core_rule_set},
                                         {"judge", core_judge},
                                         {"evaluate", bind_evaluate},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
