/* The executable is linked with `--wrap` for a few of Lua's functions (see CMakeLists.txt). Calls to one
 * from Lua's other files then reach our stand-in, so one definition covers every way to it. */
#ifndef HOST_LIMITS_WRAP_H
#define HOST_LIMITS_WRAP_H

#include <lua.h>

/* Ends the declaration of the stand-in for `name`. */
#define HOST_IN_PLACE_OF(name) __asm__("__wrap_" #name) __attribute__((used))

/* Ends a declaration through which Lua's own `name` is reached. */
#define HOST_ORIGINAL(name) __asm__("__real_" #name)

/* A value's real address. In the executable, lua_topointer gives a number that is the same in every run. */
const void *host_address(lua_State *L, int index) HOST_ORIGINAL(lua_topointer);

#endif
