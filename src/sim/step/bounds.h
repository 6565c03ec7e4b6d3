/* Bounds in double precision, as the compiler's vector types, so that x and y are worked out at once. */
#ifndef SIM_STEP_BOUNDS_H
#define SIM_STEP_BOUNDS_H

#include <chipmunk/chipmunk.h>

typedef double two_doubles __attribute__((vector_size(16)));

typedef struct {
    two_doubles low, high;
} step_bounds;

static inline two_doubles two_doubles_of(cpVect vector) {
    return (two_doubles){vector.x, vector.y};
}

static inline step_bounds bounds_of_point(two_doubles point) {
    return (step_bounds){point, point};
}

static inline step_bounds bounds_with(step_bounds bounds, two_doubles point) {
#ifdef __SSE2__
    return (step_bounds){__builtin_ia32_minpd(bounds.low, point), __builtin_ia32_maxpd(bounds.high, point)};
#else
    return (step_bounds){{cpfmin(bounds.low[0], point[0]), cpfmin(bounds.low[1], point[1])},
                         {cpfmax(bounds.high[0], point[0]), cpfmax(bounds.high[1], point[1])}};
#endif
}

static inline step_bounds bounds_widened(step_bounds bounds, double margin) {
    return (step_bounds){bounds.low - margin, bounds.high + margin};
}

static inline cpBB bounds_as_box(step_bounds bounds) {
    return cpBBNew(bounds.low[0], bounds.low[1], bounds.high[0], bounds.high[1]);
}

#endif
