/* The history's settings, and the questions that it answers. */
#include "bind/history/history.h"

#include "bind/history/open.h"
#include "bind/support/bind.h"
#include "sim/history/approach.h"
#include "sim/history/filtered.h"
#include "sim/history/meetings.h"
#include "sim/history/trails.h"

sim_world *bind_history_world(lua_State *L) {
    sim_world *world = bind_check_world(L, 1);
    if (world->history) sim_history_flush(world);
    return world;
}

bool bind_history_try(lua_State *L, lua_CFunction push, void *data) {
    lua_pushcfunction(L, push);
    lua_pushlightuserdata(L, data);
    return lua_pcall(L, 1, 1, 0) == LUA_OK;
}

static uint32_t check_step(lua_State *L, int index) {
    lua_Integer step = luaL_checkinteger(L, index);
    return step < 0 ? 0 : step > SIM_MAX_STEPS ? SIM_MAX_STEPS : (uint32_t)step;
}

static int history_extend(lua_State *L) {
    sim_world *world = bind_check_world(L, 1);
    if (world->history) sim_history_extend(world);
    return 0;
}

static int history_info(lua_State *L) {
    const sim_world *world = bind_check_world(L, 1);
    if (!world->history) return 0;
    lua_createtable(L, 0, 5);
    bind_set_integer(L, "stride", world->history->keyframes.buffer.stride);
    bind_set_integer(L, "last", world->history->last);
    bind_set_integer(L, "last_change", world->history->last_change);
    bind_set_boolean(L, "full", world->history->stopped);
    bind_set_boolean(L, "continuous", world->def.continuous);
    return 1;
}

static void push_encounter(lua_State *L, const sim_world *world, const sim_encounter *encounter) {
    const sim_history *history = world->history;
    const sim_span *a = encounter->a, *b = encounter->b;
    lua_newtable(L);
    int shared = lua_gettop(L);
    lua_newtable(L);
    bind_push_span(L, world, a, sim_span_traits(history, a), shared);
    lua_setfield(L, -2, "a");
    bind_push_span(L, world, b, sim_span_traits(history, b), shared);
    lua_setfield(L, -2, "b");
    bind_set_integer(L, "step", encounter->step);
    bind_set_number(L, "gap", encounter->nearness.gap);
    bind_set_boolean(L, "crossed", encounter->nearness.crossed);
    bind_set_text(L, "link",
                  bind_link_names[sim_link_then(history, a->start.body, b->start.body, encounter->step)]);
    const sim_pass *pass = sim_history_pass_of(history, encounter);
    if (pass) {
        bind_push_pass(L, pass);
        lua_setfield(L, -2, "pass");
    }
    lua_remove(L, shared);
}

static int history_encounter(lua_State *L) {
    const sim_world *world = bind_history_world(L);
    if (!world->history) return 0;
    sim_encounter encounter = {.step = check_step(L, 4)};
    encounter.a = sim_span_then(world->history, (uint32_t)luaL_checkinteger(L, 2), encounter.step);
    encounter.b = sim_span_then(world->history, (uint32_t)luaL_checkinteger(L, 3), encounter.step);
    if (!encounter.a || !encounter.b) return 0;
    push_encounter(L, world, &encounter);
    return 1;
}

/* The arguments are (world, a, b, from, to). `selectors` has room for two. */
static sim_question read_question(lua_State *L, sim_world *world, bind_selector *selectors) {
    sim_question question = {&selectors[0].selector, &selectors[1].selector, check_step(L, 4),
                             check_step(L, 5)};
    if (question.from == 0) question.from = 1;
    bind_read_selector(L, 2, world, &selectors[0], true);
    bind_read_selector(L, 3, world, &selectors[1], true);
    return question;
}

static int history_approach(lua_State *L) {
    sim_world *world = bind_history_world(L);
    bind_selector selectors[2];
    sim_question question = read_question(L, world, selectors);
    sim_approach approach = {0};
    if (world->history) bind_check(L, sim_history_approach(world, &question, &approach));
    lua_newtable(L);
    lua_newtable(L);
    for (size_t i = 0; i < approach.overlap_count; i++) {
        push_encounter(L, world, &approach.overlaps[i]);
        bind_append(L);
    }
    lua_setfield(L, -2, "overlaps");
    if (approach.overlap_count == 0 && approach.closest.a) {
        push_encounter(L, world, &approach.closest);
        lua_setfield(L, -2, "closest");
    }
    if (approach.stopped) bind_set_integer(L, "stopped", approach.stopped);
    return 1;
}

static void push_life(lua_State *L, sim_lifetime life) {
    if (life.from == 0) {
        lua_pushnil(L);
        return;
    }
    lua_createtable(L, 0, 2);
    bind_set_integer(L, "from", life.from);
    bind_set_integer(L, "to", life.to);
}

static int history_together(lua_State *L) {
    sim_world *world = bind_check_world(L, 1);
    bind_selector selectors[2];
    sim_question question = read_question(L, world, selectors);
    bool together = world->history && sim_history_together(world, &question);
    lua_pushboolean(L, together);
    if (together || !world->history) return 1;
    push_life(L, sim_history_lifetime(world, question.a));
    push_life(L, sim_history_lifetime(world, question.b));
    return 3;
}

static int push_overlaps(lua_State *L) {
    const sim_overlaps *overlaps = lua_touserdata(L, 1);
    lua_newtable(L);
    for (size_t i = 0; i < overlaps->list.count; i++) {
        const sim_overlap *overlap = &overlaps->list.at[i];
        lua_createtable(L, 0, 4);
        bind_set_integer(L, "a", overlap->a);
        bind_set_integer(L, "b", overlap->b);
        bind_set_integer(L, "from", overlap->from);
        bind_set_integer(L, "to", overlap->to);
        bind_append(L);
    }
    return 1;
}

static int history_filtered(lua_State *L) {
    sim_world *world = bind_history_world(L);
    size_t limit = (size_t)luaL_checkinteger(L, 2);
    uint32_t from = lua_isnoneornil(L, 3) ? 0 : check_step(L, 3);
    sim_overlaps overlaps = {0};
    sim_problem problem =
        world->history ? sim_history_filtered(world, from ? from : 1, limit, &overlaps) : NULL;
    bool pushed = !problem && bind_history_try(L, push_overlaps, &overlaps);
    SIM_ARRAY_FREE(&world->memory, overlaps.list);
    bind_check(L, problem);
    if (!pushed) return lua_error(L);
    if (overlaps.stopped == 0) return 1;
    lua_pushinteger(L, overlaps.stopped);
    return 2;
}

static int push_trails(lua_State *L) {
    const sim_trails *trails = lua_touserdata(L, 1);
    lua_newtable(L);
    for (size_t i = 0; i < trails->count; i++) {
        const sim_trail_point *point = &trails->at[i];
        if (lua_rawgeti(L, 2, point->trail) == LUA_TNIL) {
            lua_createtable(L, 0, 2);
            bind_set_integer(L, "body", point->body);
            lua_newtable(L);
            lua_setfield(L, -2, "points");
            lua_pushvalue(L, -1);
            lua_rawseti(L, 2, point->trail);
        }
        lua_getfield(L, -1, "points");
        lua_pushnumber(L, point->position.x);
        bind_append(L);
        lua_pushnumber(L, point->position.y);
        bind_append(L);
        lua_settop(L, 2);
    }
    return 1;
}

static int history_trails(lua_State *L) {
    sim_world *world = bind_history_world(L);
    uint32_t from = check_step(L, 3), to = check_step(L, 4);
    bind_selector selector;
    bind_read_selector(L, 2, world, &selector, true);
    sim_trails trails = {0};
    sim_problem problem =
        world->history ? sim_history_trails(world, &selector.selector, from, to, &trails) : NULL;
    bool pushed = !problem && bind_history_try(L, push_trails, &trails);
    SIM_ARRAY_FREE(&world->memory, trails);
    bind_check(L, problem);
    return pushed ? 1 : lua_error(L);
}

/* The index of the layer named in the pair on top, or -1. */
static int layer_of(lua_State *L, const sim_world *world, int side) {
    sim_text text;
    lua_rawgeti(L, -1, side);
    text.text = luaL_checklstring(L, -1, &text.length);
    const sim_name *name = sim_name_find(&world->names, text);
    lua_pop(L, 1);
    int layer = (int)world->layers.count - 1;
    while (layer >= 0 && world->layers.at[layer].name != name) layer--;
    return layer;
}

static int history_watch(lua_State *L) {
    sim_world *world = bind_check_world(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    for (lua_Integer i = 1; world->history && lua_rawgeti(L, 2, i) == LUA_TTABLE; i++) {
        bind_check(L, sim_meetings_watch(world, layer_of(L, world, 1), layer_of(L, world, 2)));
        lua_pop(L, 1);
    }
    return 0;
}

static int history_met(lua_State *L) {
    const sim_world *world = bind_check_world(L, 1);
    lua_newtable(L);
    for (size_t i = 0; world->history && i < sim_meetings_count(world); i++) {
        uint32_t step = sim_meetings_step(world, i);
        if (step == 0) continue;
        lua_pushinteger(L, step);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

#define FUNCTION(name)                                                                                       \
    { #name, name }

void bind_open_history(lua_State *L) {
    const luaL_Reg functions[] = {FUNCTION(history_extend),    FUNCTION(history_info),
                                  FUNCTION(history_encounter), FUNCTION(history_approach),
                                  FUNCTION(history_together),  FUNCTION(history_filtered),
                                  FUNCTION(history_trails),    FUNCTION(history_watch),
                                  FUNCTION(history_met),       {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
