/* What the tests of outlines and regions share. */
#ifndef OUTLINE_CHECKS_H
#define OUTLINE_CHECKS_H

#include "geometry/outline.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define assert_near(value, wanted) assert_true(fabs((value) - (wanted)) <= 1e-9 * (1 + fabs(wanted)))
#define assert_same_point(value, wanted) assert_true(cpvdist(value, wanted) <= 1e-9 * (1 + cpvlength(wanted)))

/* `user`, if set, counts down the requests that are still granted. */
static void *counted_resize(void *user, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    int *granted = user;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return granted && (*granted)-- <= 0 ? NULL : realloc(block, new_size);
}

static sim_memory memory = {.resize = counted_resize};

static int nothing_leaked(void **state) {
    (void)state;
    return memory.used != 0;
}

#define LEAK_CHECKED(test) cmocka_unit_test_teardown(test, nothing_leaked)

static int random_below(int limit) {
    static uint64_t seed = 5;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((seed >> 33) % (uint64_t)limit);
}

#endif
