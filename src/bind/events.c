/* Reading the log. */
#include "bind/contact.h"
#include "bind/open.h"
#include "bind/support/bind.h"
#include "bind/support/options.h"

typedef struct {
    int kind, a_index, b_index;
    lua_Integer from_step, to_step;
    double from_time, to_time;
    bind_selector a, b;
    sim_world *world;
    size_t next; /* the place in the log to look at */
} search;

static const char *const logged_kinds[] = {"begin", "separate", NULL};
static const bind_range step_range = {0, 0x1p62, true}, time_range = {0, 1e12, true};

#define AT(field) offsetof(search, field)
static const bind_key search_keys[] = {
    {"event", BIND_CHOICE, AT(kind), logged_kinds},
    {"a", BIND_VALUE, AT(a_index), NULL},
    {"b", BIND_VALUE, AT(b_index), NULL},
    {"from_step", BIND_INTEGER, AT(from_step), &step_range},
    {"to_step", BIND_INTEGER, AT(to_step), &step_range},
    {"from_time", BIND_NUMBER, AT(from_time), &time_range},
    {"to_time", BIND_NUMBER, AT(to_time), &time_range},
    {NULL, 0, 0, NULL},
};

/* A step's time is its number over hz. A time that misses a step's only by rounding counts as that step's. */
#define STEP_ROUNDING 1e-6

static lua_Integer first_step_from(const sim_world *world, double seconds) {
    return (lua_Integer)cpfmin(ceil(seconds * world->def.hz - STEP_ROUNDING), UINT32_MAX);
}

static lua_Integer last_step_by(const sim_world *world, double seconds) {
    return (lua_Integer)cpfmin(floor(seconds * world->def.hz + STEP_ROUNDING), UINT32_MAX);
}

/* The world is at 1, and what to look for at 2. */
static void begin_search(lua_State *L, search *s) {
    const bind_subject subject = {"events", 0};
    bind_get(L, 1, &bind_world_class);
    lua_settop(L, 3);
    lua_pushnil(L);
    *s = (search){.kind = -1, .a_index = 4, .b_index = 4, .to_step = UINT32_MAX, .to_time = INFINITY};
    bind_options(L, 2, subject, search_keys, s);
    sim_world *world = bind_check_world(L, 1);
    if (!world->def.keep_log) bind_refuse(L, subject, "the log was not kept, since keep_log is false");
    bind_read_selector(L, s->a_index, world, &s->a, true);
    bind_read_selector(L, s->b_index, world, &s->b, true);
    s->world = world;
    if (s->from_step < first_step_from(world, s->from_time))
        s->from_step = first_step_from(world, s->from_time);
    if (s->to_step > last_step_by(world, s->to_time)) s->to_step = last_step_by(world, s->to_time);
    s->next = sim_log_seek(&world->log, s->from_step < UINT32_MAX ? (uint32_t)s->from_step : UINT32_MAX);
}

/* Pushes the next record that matches, if there is one. */
static bool push_next(lua_State *L, search *s) {
    const sim_log *log = &s->world->log;
    while (s->next < log->records.count && log->records.at[s->next].step <= s->to_step) {
        const sim_record *record = &log->records.at[s->next++];
        sim_match match = sim_selects_pair(&s->a.selector, &s->b.selector, &log->labels.at[record->a],
                                           &log->labels.at[record->b]);
        if (!match) s->next = sim_skip_events(s->world, &s->a.selector, &s->b.selector, s->next);
        if (!match || (s->kind >= 0 && record->kind != s->kind)) continue;
        sim_event event = sim_log_at(log, s->next - 1);
        if (match == SIM_MATCH_TURNED) event = sim_event_turned(&event);
        bind_push_event(L, s->world, &event);
        return true;
    }
    return false;
}

static int world_events(lua_State *L) {
    search s;
    begin_search(L, &s);
    lua_newtable(L);
    for (lua_Integer i = 1; push_next(L, &s); i++) lua_rawseti(L, -2, i);
    return 1;
}

/* core.next_event(world, filter, after): the first match past that place in the log, and its own place. */
static int core_next_event(lua_State *L) {
    size_t after = (size_t)luaL_optinteger(L, 3, 0);
    search s;
    begin_search(L, &s);
    if (after > s.next) s.next = after;
    if (!push_next(L, &s)) return 0;
    lua_pushinteger(L, (lua_Integer)s.next);
    return 2;
}

/* core.steps_around(world, seconds): the first step from that time on, and the last one up to it. */
static int core_steps_around(lua_State *L) {
    const sim_world *world = bind_get(L, 1, &bind_world_class);
    double seconds = bind_number(L, 2, bind_self, "a time", &time_range);
    lua_pushinteger(L, first_step_from(world, seconds));
    lua_pushinteger(L, last_step_by(world, seconds));
    return 2;
}

void bind_open_events(lua_State *L) {
    const luaL_Reg of_world[] = {{"events", world_events}, {NULL, NULL}};
    const luaL_Reg of_core[] = {
        {"next_event", core_next_event}, {"steps_around", core_steps_around}, {NULL, NULL}};
    bind_extend(L, "World", of_world);
    luaL_setfuncs(L, of_core, 0);
}
