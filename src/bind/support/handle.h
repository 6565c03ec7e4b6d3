/* Handles. The simulation's objects lie inside their userdata, and a world anchors each one (keeps a
 * reference to it) until it is reaped: destroyed, with its last event delivered. So an object has one handle
 * for life, and a destroyed one needs no finalizer to keep its values. */
#ifndef BIND_SUPPORT_HANDLE_H
#define BIND_SUPPORT_HANDLE_H

#include "sim/joint.h"
#include "sim/world.h"

#include <lauxlib.h>

/* Every handle's userdata starts with a pointer to one of these. */
typedef struct {
    const char *name;
    int values; /* how many user values it has */
} bind_class;

extern const bind_class bind_world_class, bind_body_class, bind_shape_class, bind_joint_class,
    bind_handler_class, bind_contact_class;

/* User values. A shape's owner is its body; anything else's is its world. The name comes last in a body and a
 * shape, so that one with none can leave it out. */
enum { BIND_OWNER = 1, BIND_NAME = 3 };
enum { BIND_BODY_DATA = 2 };
enum { BIND_JOINT_ON_BREAK = 2, BIND_JOINT_A = 4, BIND_JOINT_B };
enum { BIND_HANDLER_FUNCTION = 2 };
enum {
    BIND_WORLD_OBJECTS = 1,
    BIND_WORLD_STATE,
    BIND_WORLD_LAYERS = 4,
    BIND_WORLD_BEFORE_STEP,
    BIND_WORLD_ALARM
};

/* Makes the class's metatable, and leaves it on the stack. `methods` goes in the table on top, under `name`.
 */
void bind_define(lua_State *L, const bind_class *class, const char *name, const luaL_Reg *methods);
/* Adds to the methods that bind_define put in the table on top. */
void bind_extend(lua_State *L, const char *name, const luaL_Reg *methods);

/* Pushes a new handle, and returns its zeroed contents. */
void *bind_new(lua_State *L, const bind_class *class, size_t size);
/* The same, with only its first user values. The others read as nil. */
void *bind_new_with(lua_State *L, const bind_class *class, size_t size, int values);
/* Pushes so many new handles, and leaves their contents unset. It takes two more places on the stack. */
void bind_new_many(lua_State *L, const bind_class *class, size_t size, int count);
/* The contents of what is known to be a handle. */
void *bind_contents(lua_State *L, int index);
/* Gives the handle on top the value at `index` as a user value. An index of 0 leaves it nil. */
void bind_set_value(lua_State *L, int value, int index);
/* A handle's class, or NULL for any other value. */
const bind_class *bind_class_of(lua_State *L, int index);
/* A handle's contents, or NULL if the value is not of this class. */
void *bind_test(lua_State *L, int index, const bind_class *class);
/* The same, but raises. */
void *bind_get(lua_State *L, int index, const bind_class *class);

/* A world that is open, though it may have failed. */
sim_world *bind_check_world(lua_State *L, int index);
/* A world that is open and has not failed. */
sim_world *bind_check_running(lua_State *L, int index);
/* Raises unless the handle's object can be changed. */
void bind_check_live(lua_State *L, int index, const sim_world *world, const sim_object *object);
bool bind_is_gone(const sim_world *world, const sim_object *object);
bool bind_in_finalizer(lua_State *L);

/* Has the world keep the handle on top of the stack, and returns the tag for its object. */
int bind_anchor(lua_State *L, int world_index);
void bind_unanchor(lua_State *L, int world_index, int tag);
/* Pushes the handle of an object that is not yet reaped. */
void bind_push_object(lua_State *L, int world_index, const sim_object *object);
/* Pushes the world of any handle but a contact, and returns its place on the stack. */
int bind_push_world(lua_State *L, int index);
/* Pushes the handles in world->found as a list. */
void bind_push_found(lua_State *L, int world_index, const sim_world *world);

#endif
