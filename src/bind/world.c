/* Making, reading and closing a world. */
#include "bind/open.h"
#include "bind/support/bind.h"
#include "bind/support/gc_pressure.h"
#include "bind/support/hooks.h"
#include "bind/support/options.h"
#include "bind/support/side.h"
#include "sim/history/history.h"
#include "sim/query/digest.h"
#include "sim/step/step.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    sim_world_def def;
    sim_text name;
    lua_Integer iterations;
    int unused;
} world_options;

static const bind_range hz_range = {1, 1e6, false}, iterations_range = {1, 10000, false},
                        damping_range = {0, 1, false};

#define AT(field) offsetof(world_options, field)
static const bind_key world_keys[] = {
    {"name", BIND_TEXT, AT(name), NULL},
    {"gravity", BIND_VECTOR, AT(def.gravity), &bind_coordinate},
    {"hz", BIND_NUMBER, AT(def.hz), &hz_range},
    {"iterations", BIND_INTEGER, AT(iterations), &iterations_range},
    {"damping", BIND_NUMBER, AT(def.damping), &damping_range},
    {"slop", BIND_NUMBER, AT(def.slop), &bind_distance},
    {"continuous", BIND_BOOLEAN, AT(def.continuous), NULL},
    {"sleep", BIND_BOOLEAN, AT(def.sleep), NULL},
    {"keep_log", BIND_BOOLEAN, AT(def.keep_log), NULL},
    {"rules", BIND_VALUE, AT(unused), NULL}, /* these two are read in Lua */
    {"filters", BIND_VALUE, AT(unused), NULL},
    {NULL, 0, 0, NULL},
};

/* core.world(options, rules, keep_log, force_log) */
static int core_world(lua_State *L) {
    const bind_subject subject = {"world", 0};
    world_options options = {.def = {.hz = 60, .damping = 1, .slop = -1, .continuous = true, .sleep = true},
                             .iterations = 10};
    options.def.rules = bind_rules(L, 2);
    options.def.keep_log = lua_toboolean(L, 3);
    bool force_log = lua_toboolean(L, 4);
    bind_given given = bind_options(L, 1, subject, world_keys, &options);
    options.def.keep_log |= force_log;
    options.def.iterations = (int)options.iterations;
    if (bind_in_finalizer(L)) bind_refuse(L, subject, "a __gc finalizer cannot make one");
    bind_collect_worlds(L);

    sim_world *world = bind_new(L, &bind_world_class, sizeof *world);
    bind_set_value(L, BIND_NAME, given.name);
    lua_newtable(L);
    lua_setiuservalue(L, -2, BIND_WORLD_OBJECTS);
    lua_newtable(L);
    lua_setiuservalue(L, -2, BIND_WORLD_STATE);
    sim_memory memory = {0};
    memory.resize = lua_getallocf(L, &memory.user);
    sim_world_open(world, &options.def, memory);
    if (options.def.keep_log) bind_check_of(L, subject, sim_history_open(world));
    bind_add_gc_pressure(L, world);
    return 1;
}

static sim_world *get(lua_State *L) {
    return bind_get(L, 1, &bind_world_class);
}

/* Whether a finalizer has interrupted a step of this world, or a call that was given it or one of its
 * handles. When the Lua state is closed, no call is left to go on. */
static bool interrupts_use(lua_State *L, const sim_world *world) {
    lua_Debug frame;
    if (!lua_getstack(L, 1, &frame)) return false;
    if (world->phase != SIM_IDLE) return true;
    if (!lua_getinfo(L, "S", &frame) || frame.what[0] != 'C') return false;
    for (int i = 1; i <= 2 && lua_getlocal(L, &frame, i); i++) {
        const bind_class *class = bind_class_of(L, -1);
        if (class && class != &bind_contact_class &&
            bind_test(L, bind_push_world(L, -1), &bind_world_class) == world)
            return true;
    }
    return false;
}

/* A script's finalizer can bring a dropped world back while this one still waits its turn. If the world is in
 * use by then, it is marked for finalization again. */
static int world_collect(lua_State *L) {
    sim_world *world = get(L);
    if (world->phase == SIM_CLOSED) return 0;
    if (!interrupts_use(L, world))
        sim_world_close(world);
    else if (lua_getmetatable(L, 1))
        lua_setmetatable(L, 1);
    return 0;
}

static void check_idle(lua_State *L, const sim_world *world) {
    if (world->phase != SIM_IDLE && world->phase != SIM_CLOSED)
        bind_refuse(L, bind_self, "it cannot be closed from one of its handlers, timers or tasks");
}

/* A script's finalizer may have interrupted a use of the world, so it leaves the closing to the world's own.
 */
static int world_close(lua_State *L) {
    sim_world *world = get(L);
    if (world->phase == SIM_CLOSED || bind_in_finalizer(L)) return 0;
    check_idle(L, world);
    bind_push_hook(L, "closing");
    lua_pushvalue(L, 1);
    lua_call(L, 1, 0);
    sim_world_close(world);
    bind_add_gc_pressure(L, world);
    lua_pushnil(L);
    lua_setiuservalue(L, 1, BIND_WORLD_OBJECTS);
    return 0;
}

static int world_closed(lua_State *L) {
    lua_pushboolean(L, get(L)->phase == SIM_CLOSED);
    return 1;
}

static int world_name(lua_State *L) {
    get(L);
    lua_getiuservalue(L, 1, BIND_NAME);
    return 1;
}

static int world_steps(lua_State *L) {
    lua_pushinteger(L, get(L)->steps);
    return 1;
}

static int world_time(lua_State *L) {
    const sim_world *world = get(L);
    lua_pushnumber(L, world->steps / world->def.hz);
    return 1;
}

static int world_gravity(lua_State *L) {
    return bind_push_pair(L, get(L)->def.gravity);
}

static int world_set_gravity(lua_State *L) {
    sim_world *world = bind_check_running(L, 1);
    sim_world_set_gravity(world, bind_pair(L, 2, bind_self, "gravity", &bind_coordinate));
    return 0;
}

static int world_digest(lua_State *L) {
    char hex[17];
    (void)snprintf(hex, sizeof hex, "%016" PRIx64, sim_world_digest(bind_check_world(L, 1)));
    lua_pushstring(L, hex);
    return 1;
}

static int core_state(lua_State *L) {
    get(L);
    lua_getiuservalue(L, 1, BIND_WORLD_STATE);
    return 1;
}

static int core_info(lua_State *L) {
    const sim_world *world = get(L);
    const char *const keys[] = {"name",   "rules",    "hz",     "steps",    "gravity", "keep_log",
                                "closed", "stepping", "events", "sleeping", "avx2"};
    lua_createtable(L, 0, sizeof keys / sizeof *keys);
    int table = lua_gettop(L);
    lua_getiuservalue(L, 1, BIND_NAME);
    lua_pushstring(L, world->def.rules->name);
    lua_pushnumber(L, world->def.hz);
    lua_pushinteger(L, world->steps);
    bind_push_vector(L, world->def.gravity);
    lua_pushboolean(L, world->def.keep_log);
    lua_pushboolean(L, world->phase == SIM_CLOSED);
    lua_pushboolean(L, world->phase != SIM_CLOSED && world->phase != SIM_IDLE);
    lua_pushinteger(L, (lua_Integer)world->log.count);
    lua_pushinteger(L, (lua_Integer)world->sleeping.count);
    lua_pushboolean(L, sim_step_uses_avx2());
    for (size_t i = sizeof keys / sizeof *keys; i-- > 0;) lua_setfield(L, table, keys[i]);
    return 1;
}

/* core.set_layers(world, layers, relations) */
static int core_set_layers(lua_State *L) {
    sim_layer_def layers[FILTER_MAX_LAYERS];
    size_t count = lua_istable(L, 2) ? lua_rawlen(L, 2) : SIZE_MAX, size;
    const char *relations = luaL_optlstring(L, 3, NULL, &size);
    luaL_argcheck(L, count <= FILTER_MAX_LAYERS, 2, "not a list of layers");
    lua_settop(L, 3);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        layers[i].side = bind_to_side(L, 5, get(L)->def.rules);
        lua_getfield(L, 5, "name");
        layers[i].name = bind_text(L, 6, bind_self, "a layer's name");
        lua_rawseti(L, 4, (lua_Integer)i + 1);
        lua_pop(L, 1);
    }
    sim_world *world = bind_check_running(L, 1);
    luaL_argcheck(L, count >= world->layers.count, 2, "layers cannot be removed");
    luaL_argcheck(L, relations ? size == count * count : world->def.rules->bits != 0, 3,
                  "not one byte a pair");
    lua_setiuservalue(L, 1, BIND_WORLD_LAYERS);
    bind_check(L, sim_world_set_layers(world, layers, count, (const uint8_t *)relations));
    return 0;
}

void bind_open_world(lua_State *L) {
    const luaL_Reg methods[] = {{"close", world_close},
                                {"closed", world_closed},
                                {"name", world_name},
                                {"steps", world_steps},
                                {"time", world_time},
                                {"gravity", world_gravity},
                                {"digest", world_digest},
                                {"set_gravity", world_set_gravity},
                                {NULL, NULL}};
    const luaL_Reg endings[] = {{"__gc", world_collect}, {"__close", world_close}, {NULL, NULL}};
    const luaL_Reg of_core[] = {{"world", core_world},
                                {"state", core_state},
                                {"info", core_info},
                                {"set_layers", core_set_layers},
                                {NULL, NULL}};
    bind_define(L, &bind_world_class, "World", methods);
    luaL_setfuncs(L, endings, 0);
    lua_pop(L, 1);
    luaL_setfuncs(L, of_core, 0);
}
