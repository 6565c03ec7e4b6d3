/* Moving a world on in time. */
#include "sim/step/step.h"
#include "bind/calls.h"
#include "bind/open.h"
#include "bind/series.h"
#include "bind/support/bind.h"
#include "bind/support/gc_pressure.h"
#include "bind/support/value.h"

static const bind_range steps_range = {0, SIM_MAX_STEPS, false};

static sim_world *check_idle(lua_State *L) {
    sim_world *world = bind_check_running(L, 1);
    if (world->phase != SIM_IDLE)
        bind_refuse(L, bind_self, "it cannot be stepped from one of its handlers, timers or tasks");
    return world;
}

/* Calls the function that core.before_step set, if there is one. */
static void announce_step(lua_State *L, const sim_world *world) {
    if (lua_getiuservalue(L, 1, BIND_WORLD_BEFORE_STEP) == LUA_TNIL) {
        lua_pop(L, 1);
        return;
    }
    lua_pushinteger(L, (lua_Integer)world->steps + 1);
    lua_call(L, 1, 0);
    check_idle(L);
}

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

/* A host stops a script through a debug hook, which runs only at a call or a Lua instruction. A long run of
 * steps may have neither. */
static void let_hook_run(lua_State *L) {
    if (!lua_gethookmask(L)) return;
    lua_pushcfunction(L, do_nothing);
    lua_call(L, 0, 0);
}

static void step(lua_State *L, lua_Integer count) {
    sim_world *world = check_idle(L);
    for (; count > 0; count--) {
        announce_step(L, world);
        bind_calls calls;
        bind_calls_begin(L, 1, world, &calls);
        if (world->perturbation.seed) sim_perturb(world);
        sim_world_step(world);
        bind_record_series(&calls);
        bind_calls_end(&calls);
        let_hook_run(L);
    }
    bind_add_gc_pressure(L, world);
}

static int world_step(lua_State *L) {
    bind_get(L, 1, &bind_world_class);
    if (lua_tonumber(L, 2) > 0 && lua_tonumber(L, 2) < 1)
        bind_refuse(L, bind_self, "step takes a number of steps, got %s; world:run takes seconds",
                    bind_show(L, 2));
    step(L, lua_isnoneornil(L, 2) ? 1 : bind_integer(L, 2, bind_self, "the number of steps", &steps_range));
    return 0;
}

static bool should_stop(lua_State *L) {
    lua_pushvalue(L, 3);
    lua_call(L, 0, 1);
    bool stop = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return stop;
}

static int world_run(lua_State *L) {
    const sim_world *world = check_idle(L);
    const bind_range seconds_range = {0, SIM_MAX_STEPS / world->def.hz, false};
    lua_Integer count =
        (lua_Integer)round(bind_number(L, 2, bind_self, "seconds", &seconds_range) * world->def.hz);
    bool stopped = false;
    if (lua_isnoneornil(L, 3)) {
        step(L, count);
    } else {
        bind_function(L, 3, bind_self, "stop");
        for (; count > 0 && !stopped; count--) {
            step(L, 1);
            stopped = should_stop(L);
        }
    }
    lua_pushboolean(L, stopped);
    return 1;
}

/* core.alarm(world, step, fn) */
static int core_alarm(lua_State *L) {
    sim_world *world = bind_check_running(L, 1);
    double at = luaL_checknumber(L, 2);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    world->alarm = (uint32_t)cpfclamp(at, 1, UINT32_MAX);
    lua_settop(L, 3);
    lua_setiuservalue(L, 1, BIND_WORLD_ALARM);
    return 0;
}

/* core.before_step(world, fn) */
static int core_before_step(lua_State *L) {
    bind_check_world(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, BIND_WORLD_BEFORE_STEP);
    return 0;
}

/* core.perturb(world, seed) */
static int core_perturb(lua_State *L) {
    sim_world *world = bind_check_running(L, 1);
    world->def.solver_order = world->perturbation.seed = (uint32_t)luaL_checkinteger(L, 2);
    return 0;
}

void bind_open_step(lua_State *L) {
    const luaL_Reg of_world[] = {{"step", world_step}, {"run", world_run}, {NULL, NULL}};
    const luaL_Reg of_core[] = {
        {"alarm", core_alarm}, {"perturb", core_perturb}, {"before_step", core_before_step}, {NULL, NULL}};
    bind_extend(L, "World", of_world);
    luaL_setfuncs(L, of_core, 0);
}
