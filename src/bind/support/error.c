#include "bind/support/error.h"

#include "bind/support/handle.h"

#include <stdlib.h>
#include <string.h>

#define OWN_SOURCE "=[carom]"
#define LONGEST_SHOWN 200
/* Enough of the stack to put any message together. */
#define MESSAGE_ROOM 12

void bind_need_stack(lua_State *L, int slots) {
    if (!lua_checkstack(L, slots)) luaL_error(L, "not enough memory, or stack overflow");
}

const char *bind_push_where(lua_State *L) {
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline <= 0 || strncmp(frame.source, OWN_SOURCE, strlen(OWN_SOURCE)) == 0) continue;
        lua_pushfstring(L, "%s:%d", frame.short_src, frame.currentline);
        return frame.source;
    }
    return NULL;
}

void bind_raise_top(lua_State *L) {
    if (bind_push_where(L)) {
        lua_pushliteral(L, ": ");
        lua_rotate(L, -3, -1);
        lua_concat(L, 3);
    }
    lua_error(L);
    abort(); /* lua_error does not return, but is not declared so */
}

void bind_error(lua_State *L, const char *format, ...) {
    bind_need_stack(L, MESSAGE_ROOM);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    bind_raise_top(L);
}

void bind_refuse(lua_State *L, bind_subject subject, const char *format, ...) {
    bind_need_stack(L, MESSAGE_ROOM);
    const char *name = subject.what;
    if (!name)
        name = bind_push_description(L, subject.index);
    else if (subject.index && lua_type(L, subject.index) == LUA_TSTRING)
        name = lua_pushfstring(L, "%s %s", subject.what, bind_show(L, subject.index));
    va_list arguments;
    va_start(arguments, format);
    const char *message = lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    bind_error(L, "%s: %s", name, message);
}

void bind_check(lua_State *L, sim_problem problem) {
    if (problem) bind_error(L, "%s", problem);
}

void bind_check_of(lua_State *L, bind_subject subject, sim_problem problem) {
    if (problem) bind_refuse(L, subject, "%s", problem);
}

int bind_done(lua_State *L, sim_problem problem) {
    bind_check_of(L, bind_self, problem);
    return 0;
}

void bind_check_sound(lua_State *L, const sim_world *world) {
    if (!world->failure) return;
    const sim_label *culprit = &world->culprit;
    lua_Integer step = world->steps;
    if (culprit->body_id == 0) bind_error(L, "the world stopped at step %I: %s", step, world->failure);
    const char *name = culprit->body_name ? lua_pushfstring(L, "body \"%s\"", culprit->body_name->text)
                                          : lua_pushfstring(L, "body#%I", (lua_Integer)culprit->body_id);
    bind_error(L, "%s diverged at step %I, and the world has stopped: %s", name, step, world->failure);
}

static const sim_object *object_of(lua_State *L, int index) {
    const sim_body *body = bind_test(L, index, &bind_body_class);
    const sim_shape *shape = bind_test(L, index, &bind_shape_class);
    const sim_joint *joint = bind_test(L, index, &bind_joint_class);
    return body ? &body->object : shape ? &shape->object : joint ? &joint->object : NULL;
}

const char *bind_push_description(lua_State *L, int index) {
    index = lua_absindex(L, index);
    int top = lua_gettop(L);
    const bind_class *class = bind_class_of(L, index);
    const sim_object *object = object_of(L, index);
    bind_need_stack(L, MESSAGE_ROOM);
    if ((object || class == &bind_world_class) && lua_getiuservalue(L, index, BIND_NAME) == LUA_TSTRING)
        lua_pushfstring(L, "%s %s", class->name, bind_show(L, -1));
    else if (object)
        lua_pushfstring(L, "%s#%I", class->name, (lua_Integer)object->id);
    else
        lua_pushstring(L, class ? class->name : luaL_typename(L, index));
    if (class == &bind_shape_class) {
        const char *shape = lua_tostring(L, -1);
        lua_getiuservalue(L, index, BIND_OWNER);
        lua_pushfstring(L, "%s of %s", shape, bind_push_description(L, -1));
    }
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
    return lua_tostring(L, -1);
}

static const char *show_string(lua_State *L, int index) {
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    lua_pushliteral(L, "\"");
    lua_pushlstring(L, text, length > LONGEST_SHOWN ? LONGEST_SHOWN : length);
    lua_pushstring(L, length > LONGEST_SHOWN ? "...\"" : "\"");
    lua_concat(L, 3);
    return lua_tostring(L, -1);
}

const char *bind_show(lua_State *L, int index) {
    bind_need_stack(L, MESSAGE_ROOM);
    switch (lua_type(L, index)) {
    case LUA_TSTRING:
        return show_string(L, index);
    case LUA_TNUMBER:
        if (isnan(lua_tonumber(L, index))) return lua_pushliteral(L, "nan");
        lua_pushvalue(L, index);
        return lua_tostring(L, -1);
    case LUA_TBOOLEAN:
        return lua_pushstring(L, lua_toboolean(L, index) ? "true" : "false");
    case LUA_TNONE:
    case LUA_TNIL:
        return lua_pushliteral(L, "nil");
    default:
        return bind_class_of(L, index) ? bind_push_description(L, index)
                                       : lua_pushfstring(L, "a %s", luaL_typename(L, index));
    }
}
