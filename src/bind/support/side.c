#include "bind/support/side.h"

#include "bind/support/bind.h"
#include "bind/support/value.h"

const filter_rule_set *bind_rules(lua_State *L, int index) {
    const filter_rule_set *rules = filter_rule_set_named(luaL_checkstring(L, index));
    if (!rules) bind_error(L, "unknown rule set %s", bind_show(L, index));
    return rules;
}

const char *bind_slot_name(const filter_field *field) {
    if (field->word == FILTER_CATEGORY) return "category";
    return field->word == FILTER_MASK ? "mask" : field->name;
}

filter_patch bind_to_patch(lua_State *L, int index, const filter_rule_set *rules) {
    filter_patch patch = {0};
    for (const filter_field *field = rules->fields; field->name; field++) {
        if (lua_getfield(L, index, bind_slot_name(field)) != LUA_TNIL)
            filter_put(rules, field, &patch,
                       field->kind == FILTER_FLAG ? lua_toboolean(L, -1) : lua_tointeger(L, -1));
        lua_pop(L, 1);
    }
    if (lua_getfield(L, index, "sensor") != LUA_TNIL) patch.parts |= FILTER_PATCH_SENSOR;
    patch.sensor = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return patch;
}

filter_side bind_to_side(lua_State *L, int index, const filter_rule_set *rules) {
    luaL_checktype(L, index, LUA_TTABLE);
    filter_patch patch = bind_to_patch(L, index, rules);
    lua_getfield(L, index, "type");
    int type = luaL_checkoption(L, lua_gettop(L), bind_type_names[FILTER_DYNAMIC], bind_type_names);
    lua_pop(L, 1);
    return (filter_side){.bits = patch.bits, .type = (uint8_t)type, .sensor = patch.sensor};
}

void bind_push_bits(lua_State *L, const filter_rule_set *rules, const filter_bits *bits) {
    lua_createtable(L, 0, 8);
    for (const filter_field *field = rules->fields; field->name; field++) {
        int64_t value = filter_get(rules, field, bits);
        if (field->kind == FILTER_FLAG)
            bind_set_boolean(L, bind_slot_name(field), value != 0);
        else
            bind_set_integer(L, bind_slot_name(field), value);
    }
}

void bind_push_side(lua_State *L, const sim_world *world, const filter_side *side, unsigned own_parts) {
    bind_push_bits(L, world->def.rules, &side->bits);
    bind_push_name(L, side->layer < 0 ? NULL : world->layers.at[side->layer].name);
    lua_setfield(L, -2, "layer");
    bind_set_boolean(L, "sensor", side->sensor);
    bind_set_text(L, "type", bind_type_names[side->type]);
    lua_newtable(L);
    for (const filter_field *field = world->def.rules->fields; field->name; field++) {
        if (own_parts & 1U << field->word) bind_set_boolean(L, bind_slot_name(field), true);
    }
    lua_setfield(L, -2, "own");
}
