/* carom's own Lua, built into both the executable and the module. */
#ifndef HOST_EMBEDDED_H
#define HOST_EMBEDDED_H

#include <lua.h>

typedef struct {
    const char *name; /* as given to `require` */
    const char *bytecode;
    size_t size;
} host_embedded_file;

/* Written by embed.lua. Ends with a NULL name. */
extern const host_embedded_file host_embedded_files[];

/* Lets `require` find a module written in C. The module is opened once in a state's life, even where a test
 * framework clears `package.loaded`: worlds made before and after must share their types and settings. */
void host_preload(lua_State *L, const char *name, lua_CFunction open);

/* Does the same for `carom.core` and for every embedded file. */
void host_preload_embedded(lua_State *L);

#endif
