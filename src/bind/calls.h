/* Lets the simulation call a script's functions. Each call is protected, since an error must not jump through
 * a step. The first error is kept, the step is finished, and then that error is raised. */
#ifndef BIND_CALLS_H
#define BIND_CALLS_H

#include "sim/world.h"

#include <lua.h>

typedef struct {
    sim_handler handler;
    bool wants_contact; /* most handlers take only the bodies, and no contact is made for them */
} bind_handler;

typedef struct {
    lua_State *L;
    sim_world *world;
    sim_caller outer;
    int world_index, objects, tracer, error; /* places on the stack */
    int taken, top; /* likewise: blank contacts lie after the first, up to the second, where each call leaves
                       the stack */
    bool failed;
} bind_calls;

/* Nothing between these two may raise. */
void bind_calls_begin(lua_State *L, int world_index, sim_world *world, bind_calls *calls);
/* Calls the function under its arguments, and leaves one result if it succeeds. */
bool bind_calls_protect(bind_calls *calls, int arguments, bool traced);
/* Lets go of destroyed objects, and raises whatever went wrong. */
void bind_calls_end(bind_calls *calls);

/* Delivers what destroying the object of the handle at `index` caused. */
void bind_deliver(lua_State *L, int index, sim_world *world);
/* Lets go of destroyed objects, unless a handler is running. */
void bind_reap(lua_State *L, int world_index, sim_world *world);

#endif
