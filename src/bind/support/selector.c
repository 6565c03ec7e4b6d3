#include "bind/support/selector.h"

#include "bind/support/handle.h"
#include "bind/support/suggest.h"

#include <stdlib.h>
#include <string.h>

#define UNNAMED "body#"

static _Noreturn void refuse_name(lua_State *L, int index, const sim_world *world) {
    bind_guess guess = {.word = lua_tostring(L, index)};
    SIM_EACH (sim_name, name, world->names.in_order, in_order) {
        if (name->existed) bind_guess_offer(&guess, name->text);
    }
    const char *shown = bind_show(L, index);
    bind_error(L, "no body, shape or layer was ever named %s in this world%s", shown,
               bind_guess_push(L, &guess, ""));
}

/* The log calls an unnamed body "body#7", so that selects it. */
static uint32_t unnamed_id(const sim_world *world, sim_text text) {
    size_t prefix = strlen(UNNAMED);
    if (strncmp(text.text, UNNAMED, prefix) != 0 ||
        strspn(text.text + prefix, "0123456789") != text.length - prefix)
        return 0;
    unsigned long long id = strtoull(text.text + prefix, NULL, 10);
    return id <= world->last_id[SIM_BODY] ? (uint32_t)id : 0;
}

static sim_term read_name(lua_State *L, int index, const sim_world *world, bool strict, bool *any) {
    sim_text text;
    text.text = lua_tolstring(L, index, &text.length);
    if (text.length == 1 && text.text[0] == '*') {
        *any = true;
        return (sim_term){0};
    }
    sim_name *name = sim_name_find(&world->names, text);
    if (name && name->existed) return (sim_term){.name = name};
    sim_term term = {.body_id = unnamed_id(world, text)};
    if (strict && term.body_id == 0 && !world->names.forgetful) refuse_name(L, index, world);
    return term;
}

static sim_term read_term(lua_State *L, int index, const sim_world *world, bool strict, bool *any) {
    if (lua_type(L, index) == LUA_TSTRING) return read_name(L, index, world, strict, any);
    sim_body *body = bind_test(L, index, &bind_body_class);
    sim_shape *shape = body ? NULL : bind_test(L, index, &bind_shape_class);
    if (!body && !shape)
        bind_error(L, "a selector is a name, a body, a shape or a list of these, got %s",
                   bind_show(L, index));
    if ((body ? body : shape->body)->world != world)
        bind_error(L, "%s is of another world", bind_show(L, index));
    if (body) return (sim_term){.body_id = body->object.id, .object = &body->object};
    return (sim_term){.shape_id = shape->object.id, .object = &shape->object};
}

static void check_empty_list(lua_State *L, int index, bool strict) {
    lua_pushnil(L);
    if (lua_next(L, index))
        bind_error(L, "a selector is a name, a body, a shape or a list of these, got a table of keys");
    if (strict) bind_error(L, "the selector is an empty list, which matches nothing");
}

void bind_read_terms(lua_State *L, int index, sim_world *world, bind_selector *out, bool strict) {
    sim_selector *selector = &out->selector;
    int type = lua_type(L, index);
    *selector = (sim_selector){.terms = out->few, .any = type == LUA_TNIL || type == LUA_TNONE};
    if (selector->any) return;
    index = lua_absindex(L, index);
    if (type != LUA_TTABLE) {
        out->few[selector->count++] = read_term(L, index, world, strict, &selector->any);
        return;
    }
    size_t count = lua_rawlen(L, index);
    if (count == 0) check_empty_list(L, index, strict);
    if (count > SIM_MAX_SHAPES) bind_error(L, "a selector lists at most %d things", SIM_MAX_SHAPES);
    if (count > sizeof out->few / sizeof *out->few)
        selector->terms = lua_newuserdatauv(L, count * sizeof(sim_term), 0);
    for (; selector->count < count; selector->count++) {
        lua_rawgeti(L, index, (lua_Integer)selector->count + 1);
        sim_term term = read_term(L, lua_gettop(L), world, strict, &selector->any);
        selector->terms[selector->count] = term;
        /* The world no longer anchors a destroyed object, and a finalizer could empty the script's list. So
         * its handle stays on the stack, where the collector cannot free it. */
        if (term.object && term.object->reaped)
            bind_need_stack(L, LUA_MINSTACK);
        else
            lua_pop(L, 1);
    }
}

void bind_read_selector(lua_State *L, int index, sim_world *world, bind_selector *out, bool strict) {
    bind_read_terms(L, index, world, out, strict);
    sim_selector_prepare(&out->selector);
}

sim_text bind_term_text(lua_State *L, int index, size_t term) {
    sim_text text = {0};
    if (lua_istable(L, index))
        lua_rawgeti(L, index, (lua_Integer)term + 1);
    else
        lua_pushvalue(L, index);
    if (lua_type(L, -1) == LUA_TSTRING) text.text = lua_tolstring(L, -1, &text.length);
    lua_pop(L, 1);
    return text;
}

sim_body *bind_one_body(lua_State *L, int index, sim_world *world, bind_subject subject, const char *what) {
    if (index == 0) bind_refuse(L, subject, "%s is missing; give a body or its name", what);
    bind_selector selector;
    bind_read_selector(L, index, world, &selector, true);
    bind_check(L, sim_select_bodies(world, &selector.selector, 2));
    if (world->found.count == 1) return SIM_OWNER(world->found.at[0], sim_body, object);
    bind_refuse(L, subject, "%s must be one live body, but %s %s", what, bind_show(L, index),
                world->found.count > 1 ? "matches several" : "was destroyed or matches none");
}
