/* The contact that a handler is given, and the log's records, which have the same fields. */
#ifndef BIND_CONTACT_H
#define BIND_CONTACT_H

#include "sim/world.h"

#include <lua.h>

typedef struct bind_contact bind_contact;

/* Pushes blank contacts, which no script may see until they are filled. It takes two more places on the
 * stack. */
void bind_push_contacts(lua_State *L, int count);
/* Pops two shapes' handles, and fills the blank contact that lay under them. It cannot raise. */
bind_contact *bind_contact_fill(lua_State *L, const sim_call *call);
/* Ends the time in which it may be changed, and returns what it was left with. */
sim_surface bind_contact_seal(bind_contact *contact);

/* Pushes a record of the log, as a table. */
void bind_push_event(lua_State *L, const sim_world *world, const sim_event *event);

#endif
