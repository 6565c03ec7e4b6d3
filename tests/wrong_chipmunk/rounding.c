/* As in a build with -ffast-math, where a sum is taken in another order and its last bits differ. */
#include <chipmunk/chipmunk_private.h>
#include <dlfcn.h>

void cpArbiterApplyImpulse(cpArbiter *arb) {
    void (*original)(cpArbiter *) = (void (*)(cpArbiter *))dlsym(RTLD_NEXT, "cpArbiterApplyImpulse");
    if (!original) abort();
    original(arb);
    arb->body_b->v.x *= 1 + DBL_EPSILON;
}
