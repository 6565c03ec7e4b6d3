/* Ends the process on a limit or a signal, in a way that no script can catch or outlast. It names the
 * script's line and flushes every open file first. */
#ifndef HOST_LIMITS_STOP_H
#define HOST_LIMITS_STOP_H

#include <lua.h>

/* Takes charge of SIGINT, SIGTERM and the timer for the state's main thread. Call again with NULL once the
 * state is closed. */
void host_supervise(lua_State *L);

/* Stops the process after this much wall-clock time. 0 lifts the limit. */
void host_limit_time(double seconds);

/* Stops now, with the exit status of a limit. */
_Noreturn void host_stop(const char *reason);

/* The same from an action of host_interrupt, where Lua can still run. */
_Noreturn void host_stop_from_hook(lua_State *L, const char *reason);

/* Pops a function, or nil for none. If a stop comes where Lua can run, the function gets its message first.
 */
void host_on_stop(lua_State *L);

/* Calls `action` before the running script's next instruction. May itself be called at any moment. */
void host_interrupt(void (*action)(lua_State *L));

#endif
