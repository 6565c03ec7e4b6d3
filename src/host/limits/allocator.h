/* The executable's one allocator, for Lua, carom and Chipmunk. It enforces the memory limit, and numbers
 * Lua's objects as they are made, which gives them an order that owes nothing to their addresses. */
#ifndef HOST_LIMITS_ALLOCATOR_H
#define HOST_LIMITS_ALLOCATOR_H

#include <lua.h>
#include <stdint.h>

/* A lua_Alloc. */
void *host_allocate(void *user, void *block, size_t old_size, size_t new_size);

/* 0 lifts the limit. Past the limit, garbage is collected at the script's next instruction, and the process
 * stops if that was not enough. A request that would pass it by over a quarter stops the process at once. */
void host_limit_memory(double megabytes);

/* The number of a table, a full userdata, a thread or a closure: above 0, and higher for a later object. */
uint64_t host_birth(lua_State *L, int index);

#endif
