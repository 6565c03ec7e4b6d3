/* As in a build with wider types, where a struct ends later than its header says. */
#include <chipmunk/chipmunk_private.h>
#include <string.h>

cpArbiter *cpArbiterInit(cpArbiter *arb, cpShape *a, cpShape *b) {
    (void)a, (void)b;
    return memset(arb, 0, sizeof *arb + sizeof(void *));
}
