/* world:on, and the handle that it returns. */
#include "bind/calls.h"
#include "bind/open.h"
#include "bind/support/bind.h"
#include "bind/support/value.h"

static const bind_subject on = {"on", 0};

static bool takes_contact(lua_State *L, int index) {
    lua_Debug function;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">u", &function);
    return function.isvararg || function.nparams >= 3;
}

/* Copies a selector's terms to `room`. A name need not exist yet, so each is added to the world's. */
static sim_problem keep_selector(lua_State *L, int index, sim_world *world, const sim_selector *read,
                                 sim_term *room, sim_selector *kept) {
    *kept = (sim_selector){.terms = room, .any = read->any};
    for (size_t i = 0; i < read->count && !read->any; i++) {
        room[i] = read->terms[i];
        if (!room[i].body_id) {
            sim_problem problem = sim_name_take(&world->names, bind_term_text(L, index, i), &room[i].name);
            if (problem) return problem;
        }
        if (room[i].name) room[i].name->asked = true;
        kept->count++;
    }
    sim_selector_prepare(kept);
    return NULL;
}

/* The world, the kind, two selectors and the function are at 1 to 5. */
static int add_handler(lua_State *L, bool observer) {
    sim_world *world = bind_check_running(L, 1);
    sim_kind kind = (sim_kind)bind_choice(L, 2, on, "the kind", sim_kind_names);
    bind_function(L, 5, on, "the handler");
    bind_selector a, b;
    bind_read_terms(L, 3, world, &a, false);
    bind_read_terms(L, 4, world, &b, false);
    if (kind == SIM_STEP && !(lua_isnil(L, 3) && lua_isnil(L, 4)))
        bind_refuse(L, on, "a \"step\" handler takes no selectors");
    sim_text place = {0};
    if (kind == SIM_ACCEPT && bind_push_where(L)) place.text = lua_tolstring(L, -1, &place.length);

    size_t terms = a.selector.count + b.selector.count;
    bind_handler *own =
        bind_new(L, &bind_handler_class,
                 sizeof *own + terms * sizeof(sim_term) + (terms + 1) * sizeof(sim_subscription));
    sim_term *room = (sim_term *)(own + 1);
    sim_handler *handler = &own->handler;
    *own = (bind_handler){
        {.kind = kind, .observer = observer, .subscriptions = (sim_subscription *)(room + terms)},
        takes_contact(L, 5)};
    bind_set_value(L, BIND_OWNER, 1);
    bind_set_value(L, BIND_HANDLER_FUNCTION, 5);
    handler->object.tag = bind_anchor(L, 1);

    sim_problem problem = keep_selector(L, 3, world, &a.selector, room, &handler->a);
    if (!problem) problem = keep_selector(L, 4, world, &b.selector, room + a.selector.count, &handler->b);
    if (!problem) problem = sim_name_take(&world->names, place, &handler->place);
    if (!problem) problem = sim_handler_add(world, handler);
    if (!problem) return 1;
    sim_handler_release_names(world, handler);
    bind_unanchor(L, 1, handler->object.tag);
    bind_refuse(L, on, "%s", problem);
}

/* A selector that is given as nil is a variable that was never set, far more often than a wish for anything.
 */
static int world_on(lua_State *L) {
    int top = lua_gettop(L);
    bind_get(L, 1, &bind_world_class);
    if (top < 3 || top > 5) bind_refuse(L, on, "expected a kind, up to two selectors, and a function");
    for (int i = 3; i < top; i++) {
        if (lua_isnil(L, i)) bind_refuse(L, on, "selector %d is nil; use \"*\" to match anything", i - 2);
    }
    lua_settop(L, 5);
    lua_rotate(L, top, 5 - top);
    return add_handler(L, false);
}

static int core_observe(lua_State *L) {
    lua_settop(L, 5);
    return add_handler(L, true);
}

static int handler_remove(lua_State *L) {
    bind_handler *own = bind_get(L, 1, &bind_handler_class);
    int world_index = bind_push_world(L, 1);
    sim_world *world = bind_get(L, world_index, &bind_world_class);
    if (bind_is_gone(world, &own->handler.object)) return 0;
    sim_handler_remove(bind_check_world(L, world_index), &own->handler);
    bind_reap(L, world_index, world);
    return 0;
}

/* It only reads, so a finalizer may ask. A closed world has no names. */
static int core_handler_names(lua_State *L) {
    const sim_world *world = bind_get(L, 1, &bind_world_class);
    lua_newtable(L);
    SIM_EACH (sim_name, name, world->names.in_order, in_order) {
        if (!name->asked || world->names.forgetful) continue;
        bind_push_name(L, name);
        lua_pushboolean(L, name->existed);
        lua_rawset(L, -3);
    }
    return 1;
}

void bind_open_handler(lua_State *L) {
    const luaL_Reg methods[] = {{"remove", handler_remove}, {NULL, NULL}};
    const luaL_Reg of_world[] = {{"on", world_on}, {NULL, NULL}};
    const luaL_Reg of_core[] = {
        {"observe", core_observe}, {"handler_names", core_handler_names}, {NULL, NULL}};
    bind_define(L, &bind_handler_class, "Handler", methods);
    lua_pop(L, 1);
    bind_extend(L, "World", of_world);
    luaL_setfuncs(L, of_core, 0);
}
