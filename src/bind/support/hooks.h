/* The functions of carom's own Lua that the binding calls. They are handed over, so imports run one way. */
#ifndef BIND_SUPPORT_HOOKS_H
#define BIND_SUPPORT_HOOKS_H

#include <lua.h>

/* core.set_hooks(functions by name) */
int bind_set_hooks(lua_State *L);
void bind_push_hook(lua_State *L, const char *name);

#endif
