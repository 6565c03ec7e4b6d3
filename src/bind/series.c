/* Watches, and reading what they record. carom's own Lua names the series, and knows each by its track and
 * column, both counted from 1. */
#include "bind/series.h"

#include "base/number_text.h"
#include "bind/open.h"
#include "bind/support/bind.h"
#include "sim/history/motion_check.h"

static double measure(void *user, int tag) {
    bind_calls *calls = user;
    lua_rawgeti(calls->L, calls->objects, tag);
    double value = bind_calls_protect(calls, 0, true) ? lua_tonumber(calls->L, -1) : NAN;
    lua_settop(calls->L, calls->top);
    return value;
}

void bind_record_series(bind_calls *calls) {
    sim_world *world = calls->world;
    sim_series *series = &world->series;
    if (series->newcomers_tag && series->last_body != world->last_id[SIM_BODY] && !world->failure) {
        series->last_body = world->last_id[SIM_BODY];
        world->phase = SIM_BETWEEN;
        measure(calls, series->newcomers_tag);
        world->phase = SIM_IDLE;
    }
    sim_series_record(world, measure, calls);
}

/* core.watch(world, body | fn): the new track. */
static int core_watch(lua_State *L) {
    sim_world *world = bind_check_running(L, 1);
    lua_settop(L, 2);
    sim_body *body = lua_isfunction(L, 2) ? NULL : bind_get(L, 2, &bind_body_class);
    luaL_argcheck(L, !body || body->world == world, 2, "of another world");
    bind_check(L, sim_series_watch(world, body, bind_anchor(L, 1)));
    lua_pushinteger(L, (lua_Integer)world->series.tracks.count);
    return 1;
}

/* core.watch_newcomers(world, fn) */
static int core_watch_newcomers(lua_State *L) {
    sim_world *world = bind_check_running(L, 1);
    lua_settop(L, 2);
    world->series.newcomers_tag = bind_anchor(L, 1);
    return 0;
}

static uint32_t check_count(lua_State *L, int index, size_t most) {
    lua_Integer value = luaL_checkinteger(L, index);
    luaL_argcheck(L, value >= 1 && (size_t)value <= most, index, "out of range");
    return (uint32_t)value;
}

/* The arguments start with (world, track). */
static const sim_track *check_track(lua_State *L) {
    const sim_series *series = &bind_check_world(L, 1)->series;
    return &series->tracks.at[check_count(L, 2, series->tracks.count) - 1];
}

static int core_series_info(lua_State *L) {
    const sim_world *world = bind_check_world(L, 1);
    lua_pushinteger(L, world->series.step);
    lua_pushboolean(L, world->live[SIM_BODY] != world->last_id[SIM_BODY]);
    return 2;
}

static int core_series_steps(lua_State *L) {
    const sim_track *track = check_track(L);
    if (track->rows == 0) return 0;
    lua_pushinteger(L, track->first);
    lua_pushinteger(L, track->first + track->rows - 1);
    return 2;
}

/* core.series_values(world, track, column, from, to) */
static int core_series_values(lua_State *L) {
    const sim_track track = *check_track(L);
    uint32_t column = check_count(L, 3, track.columns) - 1;
    uint32_t from = check_count(L, 4, SIM_MAX_STEPS), to = check_count(L, 5, SIM_MAX_STEPS);
    lua_createtable(L, from == 1 ? (int)to : 0, 0);
    for (uint32_t step = from; step <= to; step++) {
        const double *row = sim_track_row(&track, step);
        if (!row || isnan(row[column])) continue;
        lua_pushnumber(L, row[column]);
        lua_rawseti(L, -2, step);
    }
    return 1;
}

/* core.series_cells(world, step): every series' value, each after a comma. */
static int core_series_cells(lua_State *L) {
    const sim_series *series = &bind_check_world(L, 1)->series;
    uint32_t step = check_count(L, 2, SIM_MAX_STEPS);
    luaL_Buffer cells;
    luaL_buffinit(L, &cells);
    for (size_t i = 0; i < series->tracks.count; i++) {
        const sim_track *track = &series->tracks.at[i];
        const double *row = sim_track_row(track, step);
        for (uint32_t column = 0; column < track->columns; column++) {
            luaL_addchar(&cells, ',');
            if (!row || !isfinite(row[column])) continue;
            char *at = luaL_prepbuffsize(&cells, SIM_NUMBER_ROOM);
            luaL_addsize(&cells, (size_t)(sim_put_number(at, row[column]) - at));
        }
    }
    luaL_pushresult(&cells);
    return 1;
}

static void set_step(lua_State *L, const char *key, uint32_t step) {
    if (step) bind_set_integer(L, key, step);
}

/* core.series_survey(world, track, column, from, to, min, max) */
static int core_series_survey(lua_State *L) {
    const sim_track *track = check_track(L);
    sim_series_survey survey = sim_track_survey(
        track, check_count(L, 3, track->columns) - 1, check_count(L, 4, SIM_MAX_STEPS),
        check_count(L, 5, SIM_MAX_STEPS), luaL_optnumber(L, 6, -INFINITY), luaL_optnumber(L, 7, INFINITY));
    lua_newtable(L);
    set_step(L, "first_inside", survey.first_inside);
    set_step(L, "first_outside", survey.first_outside);
    set_step(L, "first_missing", survey.first_missing);
    set_step(L, "furthest", survey.furthest);
    set_step(L, "nearest", survey.nearest);
    bind_set_integer(L, "outside", survey.outside);
    return 1;
}

static void set_fault(lua_State *L, const char *key, const sim_motion_fault *fault) {
    if (fault->step == 0) return;
    lua_newtable(L);
    bind_set_integer(L, "step", fault->step);
    bind_set_integer(L, "body", fault->body);
    bind_push_name(L, fault->name);
    lua_setfield(L, -2, "name");
    bind_set_number(L, "x", fault->position.x);
    bind_set_number(L, "y", fault->position.y);
    bind_set_number(L, "excess", fault->excess);
    bind_set_number(L, "speed", fault->speed);
    bind_set_number(L, "limit", fault->limit);
    bind_set_boolean(L, "turning", fault->turning);
    lua_setfield(L, -2, key);
}

/* core.check_motion(world, selector, from, to, left, bottom, right, top), or with max_speed for the box. */
static int core_check_motion(lua_State *L) {
    sim_world *world = bind_check_world(L, 1);
    bind_selector bodies;
    sim_motion_rule rule = {.bodies = &bodies.selector,
                            .from = check_count(L, 3, SIM_MAX_STEPS),
                            .to = check_count(L, 4, SIM_MAX_STEPS),
                            .at_rest = lua_isnoneornil(L, 6)};
    if (rule.at_rest)
        rule.max_speed = luaL_optnumber(L, 5, -1);
    else
        rule.box = cpBBNew(lua_tonumber(L, 5), lua_tonumber(L, 6), lua_tonumber(L, 7), lua_tonumber(L, 8));
    bind_read_selector(L, 2, world, &bodies, false);
    sim_motion_result result;
    bind_check(L, sim_motion_check(world, &rule, &result));
    lua_newtable(L);
    set_fault(L, "first", &result.first);
    set_fault(L, "worst", &result.worst);
    set_fault(L, "unknown", &result.unknown);
    set_step(L, "first_empty", result.first_empty);
    bind_set_boolean(L, "any", result.any);
    return 1;
}

void bind_open_series(lua_State *L) {
    const luaL_Reg of_core[] = {{"watch", core_watch},
                                {"watch_newcomers", core_watch_newcomers},
                                {"series_info", core_series_info},
                                {"series_steps", core_series_steps},
                                {"series_values", core_series_values},
                                {"series_cells", core_series_cells},
                                {"series_survey", core_series_survey},
                                {"check_motion", core_check_motion},
                                {NULL, NULL}};
    luaL_setfuncs(L, of_core, 0);
}
