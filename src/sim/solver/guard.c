/* Debian's Chipmunk is a debug build: a failed assertion calls cpMessage and then aborts. Checked input
 * should never get that far. As a backstop, this cpMessage takes the place of the library's and leaves the
 * step. */
#include "sim/solver/private.h"

#include <setjmp.h>

/* cpMessage is given no context, so this has to be global. Handlers run inside a step, but nothing that they
 * can call asserts, except the step of another world, which has its own guard. So no jump crosses Lua. */
static _Thread_local jmp_buf *way_out;

// NOLINTNEXTLINE(readability-identifier-naming): Chipmunk's names
__attribute__((visibility("default"))) void cpMessage(const char *condition, const char *file, int line,
                                                      int isError, int isHardError, const char *message,
                                                      ...) {
    (void)condition, (void)file, (void)line, (void)isHardError, (void)message;
    if (isError && way_out) longjmp(*way_out, 1);
}

bool engine_guard(void (*work)(engine *e), engine *e) {
    jmp_buf here, *outer = way_out;
    way_out = &here;
    if (setjmp(here)) {
        way_out = outer;
        return false;
    }
    work(e);
    way_out = outer;
    return true;
}
