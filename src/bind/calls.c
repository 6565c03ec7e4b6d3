#include "bind/calls.h"

#include "bind/contact.h"
#include "bind/support/bind.h"
#include "sim/step/step.h"

#include <string.h>

#define MOST_CONTACTS_AT_ONCE 32

static int add_traceback(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING || strstr(lua_tostring(L, 1), "\nstack traceback:")) return 1;
    lua_pushliteral(L, "\n");
    luaL_traceback(L, L, NULL, 1);
    lua_concat(L, 3);
    return 1;
}

static bool protect(bind_calls *calls, int arguments, int results, bool traced) {
    lua_State *L = calls->L;
    if (lua_pcall(L, arguments, results, traced && !calls->failed ? calls->tracer : 0) == LUA_OK) return true;
    if (!calls->failed) lua_copy(L, -1, calls->error);
    calls->failed = true;
    return false;
}

bool bind_calls_protect(bind_calls *calls, int arguments, bool traced) {
    return protect(calls, arguments, 1, traced);
}

static int refuse_late_veto(lua_State *L) {
    lua_Debug function;
    lua_getinfo(L, ">S", &function);
    lua_pushfstring(
        L,
        "%s:%d: a \"begin\" handler returned false, but it runs after the step and cannot undo the "
        "contact; return false from an \"accept\" handler to let a pair pass",
        function.short_src, function.linedefined);
    return lua_error(L);
}

static void push_object(const bind_calls *calls, const sim_object *object) {
    lua_rawgeti(calls->L, calls->objects, object->tag);
}

/* Takes a number, and returns so many blank contacts. */
static int make_contacts(lua_State *L) {
    int count = (int)lua_tointeger(L, 1);
    bind_need_stack(L, count + 2);
    bind_push_contacts(L, count);
    return count;
}

/* Making a contact may raise, and a protected call costs more than that. So they are made in batches, which
 * grow through the step and wait on the stack. Returns the place of the next, or 0 if that failed. */
static int take_contact(bind_calls *calls) {
    if (calls->taken < calls->top) return ++calls->taken;
    int count = calls->top - calls->error + 1;
    if (count > MOST_CONTACTS_AT_ONCE) count = MOST_CONTACTS_AT_ONCE;
    lua_settop(calls->L, calls->taken = calls->top = calls->error);
    lua_pushcfunction(calls->L, make_contacts);
    lua_pushinteger(calls->L, count);
    if (!protect(calls, 1, count, false)) return 0;
    calls->top += count;
    return ++calls->taken;
}

static bind_contact *push_contact(const bind_calls *calls, int place, const sim_call *call) {
    lua_pushvalue(calls->L, place);
    push_object(calls, &call->a->object);
    push_object(calls, &call->b->object);
    return bind_contact_fill(calls->L, call);
}

/* Pushes its handle, and then its function. */
static void push_function(const bind_calls *calls, const sim_handler *handler) {
    push_object(calls, &handler->object);
    lua_getiuservalue(calls->L, -1, BIND_HANDLER_FUNCTION);
}

static bool call_for_contact(bind_calls *calls, const bind_handler *own, sim_call *call) {
    lua_State *L = calls->L;
    int place = own->wants_contact ? take_contact(calls) : 0;
    if (own->wants_contact && !place) return true;
    push_function(calls, &own->handler);
    push_object(calls, &call->a->body->object);
    push_object(calls, &call->b->body->object);
    bind_contact *contact = place ? push_contact(calls, place, call) : NULL;
    bool refused =
        bind_calls_protect(calls, contact ? 3 : 2, true) && lua_isboolean(L, -1) && !lua_toboolean(L, -1);
    if (contact) call->surface = bind_contact_seal(contact);
    if (refused && own->handler.kind == SIM_BEGIN) {
        lua_pushcfunction(L, refuse_late_veto);
        lua_getiuservalue(L, calls->top + 1, BIND_HANDLER_FUNCTION);
        bind_calls_protect(calls, 1, false);
    }
    return !refused;
}

static bool call_for_step(bind_calls *calls, const sim_handler *handler) {
    push_function(calls, handler);
    lua_pushinteger(calls->L, (lua_Integer)calls->world->steps + 1);
    lua_pushnumber(calls->L, calls->world->dt);
    return bind_calls_protect(calls, 2, true);
}

static bool handle(void *user, const sim_handler *handler, sim_call *call) {
    bind_calls *calls = user;
    bool result = handler->kind == SIM_STEP ? call_for_step(calls, handler)
                                            : call_for_contact(calls, (const bind_handler *)handler, call);
    lua_settop(calls->L, calls->top);
    return result;
}

static void joint_broke(void *user, sim_joint *joint) {
    bind_calls *calls = user;
    push_object(calls, &joint->object);
    if (lua_getiuservalue(calls->L, -1, BIND_JOINT_ON_BREAK) != LUA_TNIL) {
        lua_pushvalue(calls->L, -2);
        lua_pushnumber(calls->L, joint->last_load.linear);
        lua_pushnumber(calls->L, joint->last_load.angular);
        bind_calls_protect(calls, 3, true);
    }
    lua_settop(calls->L, calls->top);
}

static int write_unsolved(lua_State *L) {
    (void)fflush(stdout);
    (void)fprintf(
        stderr,
        "carom: step %lld: the contacts and joints around %s could not be solved, so its motion is wrong; "
        "masses that differ too much, or joints that cannot all hold, are the usual cause\n",
        (long long)lua_tointeger(L, 2), bind_push_description(L, 1));
    return 0;
}

static void warn_of_unsolved(void *user, const sim_body *body) {
    bind_calls *calls = user;
    lua_pushcfunction(calls->L, write_unsolved);
    push_object(calls, &body->object);
    lua_pushinteger(calls->L, calls->world->steps);
    bind_calls_protect(calls, 2, false);
    lua_settop(calls->L, calls->top);
}

static void alarm_rang(void *user) {
    bind_calls *calls = user;
    lua_getiuservalue(calls->L, calls->world_index, BIND_WORLD_ALARM);
    bind_calls_protect(calls, 0, true);
    lua_settop(calls->L, calls->top);
}

void bind_calls_begin(lua_State *L, int world_index, sim_world *world, bind_calls *calls) {
    bind_need_stack(L, LUA_MINSTACK + MOST_CONTACTS_AT_ONCE);
    int top = lua_gettop(L);
    *calls = (bind_calls){L,       world,   world->caller, world_index, top + 1,
                          top + 2, top + 3, top + 3,       top + 3,     false};
    lua_getiuservalue(L, world_index, BIND_WORLD_OBJECTS);
    lua_pushcfunction(L, add_traceback);
    lua_pushnil(L);
    world->caller = (sim_caller){handle, joint_broke, warn_of_unsolved, alarm_rang, calls};
}

void bind_reap(lua_State *L, int world_index, sim_world *world) {
    for (sim_object *object; (object = sim_world_reap(world));) bind_unanchor(L, world_index, object->tag);
}

void bind_calls_end(bind_calls *calls) {
    lua_State *L = calls->L;
    sim_world *world = calls->world;
    int stream_error = world->stream_error;
    world->stream_error = 0;
    world->caller = calls->outer;
    bind_reap(L, calls->world_index, world);
    if (calls->failed) {
        lua_settop(L, calls->error);
        lua_error(L);
    }
    bind_check_sound(L, world);
    if (stream_error) bind_error(L, "cannot write the log: %s", strerror(stream_error));
    lua_settop(L, calls->objects - 1);
}

void bind_deliver(lua_State *L, int index, sim_world *world) {
    if (world->phase == SIM_SOLVING || world->phase == SIM_DELIVERING) return;
    bind_calls calls;
    bind_calls_begin(L, bind_push_world(L, index), world, &calls);
    sim_world_deliver(world);
    bind_calls_end(&calls);
}
