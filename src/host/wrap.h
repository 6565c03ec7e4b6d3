/* The executable is linked with `--wrap` for a few of Lua's functions (see CMakeLists.txt). Calls to one
 * from Lua's other files then reach our stand-in, so one definition covers every way to it. */
#ifndef HOST_WRAP_H
#define HOST_WRAP_H

/* Ends the declaration of the stand-in for `name`. */
#define HOST_IN_PLACE_OF(name) __asm__("__wrap_" #name) __attribute__((used))

/* Ends a declaration through which Lua's own `name` is reached. */
#define HOST_ORIGINAL(name) __asm__("__real_" #name)

#endif
