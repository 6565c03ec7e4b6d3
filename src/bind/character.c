/* The methods of a body that is a character. */
#include "bind/character.h"

#include "bind/open.h"
#include "bind/support/bind.h"
#include "bind/support/options.h"

#define STORAGE "carom.characters"

static const bind_range slope_range = {0, 1.5, false};

static const bind_key keys[] = {
    {"max_slope", BIND_NUMBER, offsetof(sim_character_def, max_slope), &slope_range},
    {"step_height", BIND_NUMBER, offsetof(sim_character_def, step_height), &bind_distance},
    {NULL, 0, 0, NULL},
};

bool bind_read_character(lua_State *L, int index, bind_subject subject, sim_character_def *def) {
    *def = (sim_character_def){.max_slope = M_PI / 4};
    if (lua_isboolean(L, index)) return lua_toboolean(L, index);
    if (!lua_istable(L, index))
        bind_refuse(L, subject,
                    "character must be true, false or a table of max_slope and step_height, got %s",
                    bind_show(L, index));
    bind_options(L, index, subject, keys, def);
    return true;
}

/* It is kept in a table with weak keys, so that other bodies need no user value for it. */
sim_character *bind_character_storage(lua_State *L, int index) {
    lua_getfield(L, LUA_REGISTRYINDEX, STORAGE);
    lua_pushvalue(L, index);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newuserdatauv(L, sizeof(sim_character), 0);
        lua_pushvalue(L, index);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    sim_character *storage = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return storage;
}

static sim_body *get(lua_State *L) {
    return bind_get(L, 1, &bind_body_class);
}

static sim_body *get_live(lua_State *L) {
    sim_body *body = get(L);
    bind_check_live(L, 1, body->world, &body->object);
    return body;
}

static sim_character *get_character(lua_State *L, const char *verb) {
    sim_character *character = get_live(L)->character;
    if (!character) bind_refuse(L, bind_self, "only a character can %s; give it character = true", verb);
    return character;
}

static int body_character(lua_State *L) {
    const sim_character *character = get(L)->character;
    if (!character) {
        lua_pushboolean(L, false);
        return 1;
    }
    lua_createtable(L, 0, 2);
    for (const bind_key *key = keys; key->key; key++) {
        lua_pushnumber(L, *(const double *)((const char *)&character->def + key->offset));
        lua_setfield(L, -2, key->key);
    }
    return 1;
}

static int body_set_character(lua_State *L) {
    get_live(L);
    lua_settop(L, 2);
    sim_character_def def;
    sim_character *storage = bind_read_character(L, 2, bind_self, &def) ? bind_character_storage(L, 1) : NULL;
    if (storage)
        bind_check_of(L, bind_self, sim_character_open(get_live(L), storage, def));
    else
        sim_character_close(get_live(L));
    return 0;
}

static int body_walk(lua_State *L) {
    sim_character *character = get_character(L, "walk");
    sim_character_walk(character, bind_number(L, 2, bind_self, "speed", &bind_coordinate));
    return 0;
}

static int body_walk_speed(lua_State *L) {
    const sim_character *character = get(L)->character;
    lua_pushnumber(L, character ? character->walk : 0);
    return 1;
}

static int body_jump(lua_State *L) {
    sim_character *character = get_character(L, "jump");
    bind_check_of(L, bind_self,
                  sim_character_jump(character, bind_number(L, 2, bind_self, "speed", &bind_distance)));
    return 0;
}

void bind_open_character(lua_State *L) {
    const luaL_Reg methods[] = {{"character", body_character}, {"set_character", body_set_character},
                                {"walk", body_walk},           {"walk_speed", body_walk_speed},
                                {"jump", body_jump},           {NULL, NULL}};
    bind_extend(L, "Body", methods);
    if (!luaL_getsubtable(L, LUA_REGISTRYINDEX, STORAGE)) {
        lua_createtable(L, 0, 1);
        lua_pushliteral(L, "k");
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    }
    lua_pop(L, 1);
}
