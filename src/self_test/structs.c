/* Whether the library has the version, the precision and the structs that carom was compiled for. */
#include "self_test/self_test.h"

#include <chipmunk/chipmunk_private.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

#define VERSION SIM_TEXT(CP_VERSION_MAJOR) "." SIM_TEXT(CP_VERSION_MINOR) "." SIM_TEXT(CP_VERSION_RELEASE)
/* cpBodyInit checks fields before it sets them, so these bytes must make a positive number. */
#define UNWRITTEN 0x35

_Static_assert(sizeof(cpFloat) == sizeof(double), "carom needs Chipmunk's headers set for double precision");

/* Room for the library to make one object in, even if its struct is much larger than ours. */
typedef union {
    cpBody body;
    cpPolyShape polygon;
    cpArbiter arbiter;
    cpSlideJoint joint;
    unsigned char bytes[2048];
} scratch;

static void *cleared(scratch *room) {
    return memset(room, UNWRITTEN, sizeof *room);
}

static bool stayed_within(const scratch *room, size_t size) {
    while (size < sizeof *room && room->bytes[size] == UNWRITTEN) size++;
    return size == sizeof *room;
}

/* Any field of another size moves those after it, so each check reads some of the last. */
static bool structs_match(void) {
    scratch first, second, third;
    cpBody *body = cpBodyInit(cleared(&first), 2, 4);
    if (body->i_inv != 0.25 || body->sleeping.idleTime != 0 || !stayed_within(&first, sizeof *body))
        return false;

    const cpVect corners[CP_POLY_SHAPE_INLINE_ALLOC] = {{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}};
    cpPolyShape *polygon = cpPolyShapeInitRaw(cleared(&second), body, CP_POLY_SHAPE_INLINE_ALLOC, corners, 3);
    if (polygon->shape.filter.mask != CP_ALL_CATEGORIES || polygon->r != 3 ||
        polygon->planes != polygon->_planes || !stayed_within(&second, sizeof *polygon))
        return false;

    cpArbiter *arbiter = cpArbiterInit(cleared(&third), &polygon->shape, &polygon->shape);
    if (arbiter->state != CP_ARBITER_STATE_FIRST_COLLISION || !stayed_within(&third, sizeof *arbiter))
        return false;

    cpSlideJoint *joint = cpSlideJointInit(cleared(&third), body, body, cpvzero, cpvzero, 5, 6);
    return joint->max == 6 && joint->jnAcc == 0 && stayed_within(&third, sizeof *joint);
}

sim_problem self_test_refusal(void) {
    if (strcmp(cpVersionString, VERSION) != 0) return "is not version " VERSION ", which carom needs";
    /* This takes no pointer, so it is safe to call even where the library expects floats. */
    if (cpAreaForCircle(0, 1) != CP_PI)
        return "was built for floats; carom needs one built with CP_USE_DOUBLES=1";
    if (!structs_match())
        return "has structs that differ from those in its headers; carom needs one built with Chipmunk's "
               "default types";
    return NULL;
}

const char *self_test_library(void) {
    Dl_info found;
    return dladdr(cpVersionString, &found) && found.dli_fname ? found.dli_fname : "libchipmunk";
}
