/* The contact that a handler is given, and the log's records, which have the same fields. */
#ifndef BIND_CONTACT_H
#define BIND_CONTACT_H

#include "sim/world.h"

#include <lua.h>

typedef struct bind_contact bind_contact;

/* Makes a contact from a light userdata of a sim_call, and its two shapes' handles. */
int bind_contact_new(lua_State *L);
/* Ends the time in which it may be changed, and returns what it was left with. */
sim_surface bind_contact_seal(bind_contact *contact);

/* Pushes a record of the log, as a table. */
void bind_push_event(lua_State *L, const sim_world *world, const sim_event *event);

#endif
