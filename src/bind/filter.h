/* The rule sets, as carom's own Lua sees them. */
#ifndef BIND_FILTER_H
#define BIND_FILTER_H

#include <lua.h>

/* Adds rule_sets, judge and evaluate to the table on top of the stack. */
void bind_open_filter(lua_State *L);

#endif
