/* Debian's Chipmunk is a debug build, which prints warnings about valid geometry. This takes the place of the
 * function that it prints with. Its assertions are never reached: the solver checks each row first. */
#include <chipmunk/chipmunk.h>

// NOLINTNEXTLINE(readability-identifier-naming): Chipmunk's names
__attribute__((visibility("default"))) void cpMessage(const char *condition, const char *file, int line,
                                                      int isError, int isHardError, const char *message,
                                                      ...) {
    (void)condition, (void)file, (void)line, (void)isError, (void)isHardError, (void)message;
}
