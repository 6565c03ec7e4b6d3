#include "bind/support/handle.h"

#include "bind/support/error.h"
#include "bind/support/push.h"

#include <string.h>

const bind_class bind_world_class = {"world", BIND_WORLD_ALARM}, bind_body_class = {"body", BIND_NAME},
                 bind_shape_class = {"shape", BIND_NAME}, bind_joint_class = {"joint", BIND_JOINT_B},
                 bind_handler_class = {"handler", BIND_HANDLER_FUNCTION}, bind_contact_class = {"contact", 2};

/* Every method call looks in a metatable and then in the methods. With spare room, their keys seldom collide.
 */
#define ROOMY 64

typedef const bind_class *header;

static int to_string(lua_State *L) {
    bind_push_description(L, 1);
    return 1;
}

static int refuse_field(lua_State *L) {
    const char *key = bind_show(L, 2);
    bind_refuse(L, bind_self, "cannot set the field %s: %s", key,
                bind_test(L, 1, &bind_body_class) ? "use a set_ method, or keep your own values in its data"
                                                  : "a handle has only methods");
}

void bind_define(lua_State *L, const bind_class *class, const char *name, const luaL_Reg *methods) {
    const luaL_Reg shared[] = {{"__tostring", to_string}, {"__newindex", refuse_field}, {NULL, NULL}};
    lua_createtable(L, 0, ROOMY);
    luaL_setfuncs(L, shared, 0);
    bind_set_text(L, "__name", class->name);
    bind_set_boolean(L, "__metatable", false);
    lua_createtable(L, 0, 4 * ROOMY);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, name);
    lua_setfield(L, -2, "__index");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, class);
}

void bind_extend(lua_State *L, const char *name, const luaL_Reg *methods) {
    lua_getfield(L, -1, name);
    luaL_setfuncs(L, methods, 0);
    lua_pop(L, 1);
}

void *bind_new(lua_State *L, const bind_class *class, size_t size) {
    return bind_new_with(L, class, size, class->values);
}

void *bind_new_with(lua_State *L, const bind_class *class, size_t size, int values) {
    header *start = lua_newuserdatauv(L, sizeof(header) + size, values);
    *start = class;
    lua_rawgetp(L, LUA_REGISTRYINDEX, class);
    lua_setmetatable(L, -2);
    return memset(start + 1, 0, size);
}

void bind_new_many(lua_State *L, const bind_class *class, size_t size, int count) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, class);
    int metatable = lua_gettop(L);
    for (int i = 0; i < count; i++) {
        *(header *)lua_newuserdatauv(L, sizeof(header) + size, class->values) = class;
        lua_pushvalue(L, metatable);
        lua_setmetatable(L, -2);
    }
    lua_remove(L, metatable);
}

void *bind_contents(lua_State *L, int index) {
    return (header *)lua_touserdata(L, index) + 1;
}

void bind_set_value(lua_State *L, int value, int index) {
    if (index == 0) return;
    lua_pushvalue(L, index);
    lua_setiuservalue(L, -2, value);
}

/* The header is compared, not the metatable, since that is several times quicker. */
void *bind_test(lua_State *L, int index, const bind_class *class) {
    header *start = lua_touserdata(L, index);
    return start && lua_rawlen(L, index) > sizeof(header) && *start == class ? start + 1 : NULL;
}

const bind_class *bind_class_of(lua_State *L, int index) {
    static const bind_class *const all[] = {&bind_body_class,  &bind_shape_class,   &bind_world_class,
                                            &bind_joint_class, &bind_handler_class, &bind_contact_class};
    for (size_t i = 0; i < sizeof all / sizeof(header); i++) {
        if (bind_test(L, index, all[i])) return all[i];
    }
    return NULL;
}

void *bind_get(lua_State *L, int index, const bind_class *class) {
    void *contents = bind_test(L, index, class);
    if (contents) return contents;
    lua_Debug frame;
    bool named = lua_getstack(L, 0, &frame) && lua_getinfo(L, "n", &frame) && frame.name;
    const char *method = named ? frame.name : "method", *got = bind_show(L, index);
    if (index == 1)
        bind_error(L, "expected a %s, got %s; call it with a colon, as %s:%s(...)", class->name, got,
                   class->name, method);
    bind_error(L, "%s: expected a %s, got %s", method, class->name, got);
}

/* Lua refuses every request about the collector while a finalizer runs. */
bool bind_in_finalizer(lua_State *L) {
    return lua_gc(L, LUA_GCISRUNNING) < 0;
}

static void check_open(lua_State *L, int index, const sim_world *world) {
    bind_subject subject = {NULL, index};
    if (bind_in_finalizer(L)) bind_refuse(L, subject, "a __gc finalizer may only use its getters");
    if (world->phase == SIM_CLOSED) bind_refuse(L, subject, "the world is closed");
}

sim_world *bind_check_world(lua_State *L, int index) {
    sim_world *world = bind_get(L, index, &bind_world_class);
    check_open(L, index, world);
    return world;
}

sim_world *bind_check_running(lua_State *L, int index) {
    sim_world *world = bind_check_world(L, index);
    bind_check_sound(L, world);
    return world;
}

void bind_check_live(lua_State *L, int index, const sim_world *world, const sim_object *object) {
    check_open(L, index, world);
    if (object->destroyed)
        bind_refuse(L, (bind_subject){NULL, index}, "it was destroyed; check destroyed() first");
    bind_check_sound(L, world);
}

bool bind_is_gone(const sim_world *world, const sim_object *object) {
    return object->destroyed || world->phase == SIM_CLOSED;
}

int bind_anchor(lua_State *L, int world_index) {
    lua_getiuservalue(L, world_index, BIND_WORLD_OBJECTS);
    lua_pushvalue(L, -2);
    int tag = luaL_ref(L, -2);
    lua_pop(L, 1);
    return tag;
}

void bind_unanchor(lua_State *L, int world_index, int tag) {
    lua_getiuservalue(L, world_index, BIND_WORLD_OBJECTS);
    luaL_unref(L, -1, tag);
    lua_pop(L, 1);
}

void bind_push_object(lua_State *L, int world_index, const sim_object *object) {
    lua_getiuservalue(L, world_index, BIND_WORLD_OBJECTS);
    lua_rawgeti(L, -1, object->tag);
    lua_replace(L, -2);
}

int bind_push_world(lua_State *L, int index) {
    lua_pushvalue(L, index);
    while (!bind_test(L, -1, &bind_world_class)) {
        lua_getiuservalue(L, -1, BIND_OWNER);
        lua_replace(L, -2);
    }
    return lua_gettop(L);
}

void bind_push_found(lua_State *L, int world_index, const sim_world *world) {
    lua_createtable(L, (int)world->found.count, 0);
    for (size_t i = 0; i < world->found.count; i++) {
        bind_push_object(L, world_index, world->found.at[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}
