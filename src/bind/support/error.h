/* Errors. Each is raised at the script's own line, and names the object, the value and the fix. */
#ifndef BIND_SUPPORT_ERROR_H
#define BIND_SUPPORT_ERROR_H

#include "sim/world.h"

#include <lua.h>

/* What an error is about: the handle at `index` where `what` is NULL; else a `what`, named by the string at
 * `index` unless that is 0. */
typedef struct {
    const char *what;
    int index;
} bind_subject;

/* The handle that a method was called on. */
static const bind_subject bind_self = {NULL, 1};

/* Raises the message on top of the stack. */
_Noreturn void bind_raise_top(lua_State *L);
/* The formats are lua_pushfstring's. */
_Noreturn void bind_error(lua_State *L, const char *format, ...);
_Noreturn void bind_refuse(lua_State *L, bind_subject subject, const char *format, ...);

/* Each raises the problem, if there is one. */
void bind_check(lua_State *L, sim_problem problem);
void bind_check_of(lua_State *L, bind_subject subject, sim_problem problem);
/* The end of a method that returns nothing: raises the problem, as its handle's, or returns 0. */
int bind_done(lua_State *L, sim_problem problem);
/* Raises the world's failure, if it has failed. */
void bind_check_sound(lua_State *L, const sim_world *world);

/* Raises unless the stack has room for so many more. */
void bind_need_stack(lua_State *L, int slots);

/* Pushes "file:line" of the nearest line outside carom's own Lua, and returns that chunk's source. Where
 * there is none it pushes nothing and returns NULL. */
const char *bind_push_where(lua_State *L);
/* Pushes how messages name a handle: `body "crate"`, or `body#7`. */
const char *bind_push_description(lua_State *L, int index);
/* Pushes any value as messages show it, without running its metamethods. */
const char *bind_show(lua_State *L, int index);

#endif
