#include "bind/support/push.h"

#include <string.h>

const char *const bind_type_names[] = {"dynamic", "kinematic", "static", NULL};
const char *const bind_link_names[] = {"none", "joint", "ignore", "same_body", NULL};

void bind_set_integer(lua_State *L, const char *key, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, key);
}

void bind_set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value + 0.0);
    lua_setfield(L, -2, key);
}

void bind_set_boolean(lua_State *L, const char *key, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

void bind_set_text(lua_State *L, const char *key, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, key);
}

void bind_append(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

int bind_push_number(lua_State *L, double number) {
    lua_pushnumber(L, number + 0.0);
    return 1;
}

int bind_push_pair(lua_State *L, cpVect vector) {
    lua_pushnumber(L, vector.x + 0.0); /* adding 0 turns minus zero into zero */
    lua_pushnumber(L, vector.y + 0.0);
    return 2;
}

static int vector_index(lua_State *L) {
    const char *key = lua_type(L, 2) == LUA_TSTRING && lua_istable(L, 1) ? lua_tostring(L, 2) : "";
    if (strcmp(key, "x") != 0 && strcmp(key, "y") != 0) return 0;
    lua_rawgeti(L, 1, key[0] == 'x' ? 1 : 2);
    return 1;
}

void bind_push_vector_metatable(lua_State *L) {
    static const char key;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &key) != LUA_TNIL) return;
    lua_pop(L, 1);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, vector_index);
    lua_setfield(L, -2, "__index");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &key);
}

void bind_push_vector_with(lua_State *L, cpVect vector, int metatable) {
    lua_createtable(L, 2, 0);
    bind_push_pair(L, vector);
    lua_rawseti(L, -3, 2);
    lua_rawseti(L, -2, 1);
    if (metatable)
        lua_pushvalue(L, metatable);
    else
        bind_push_vector_metatable(L);
    lua_setmetatable(L, -2);
}

void bind_push_vector(lua_State *L, cpVect vector) {
    bind_push_vector_with(L, vector, 0);
}

void bind_push_name(lua_State *L, const sim_name *name) {
    if (name)
        lua_pushlstring(L, name->text, name->length);
    else
        lua_pushnil(L);
}

void bind_push_unnamed(lua_State *L, uint32_t id) {
    lua_pushfstring(L, "body#%I", (lua_Integer)id);
}
