/* Four numbers at a time. The compiler's vector types make this portable, and on x86-64 a function that is
 * defined with FOR_EACH_CPU also gets an AVX2 build, which runs where the CPU has it. Both give the same
 * bits. */
#ifndef SIM_SOLVER_LANES_H
#define SIM_SOLVER_LANES_H

#include "sim/collision/rigid.h"
#include "sim/solver/cpu.h"
#include "sim/solver/schedule.h"

/* Each build needs its own copy of the helpers. */
#define LANE_HELPER static inline __attribute__((always_inline))

/* Begins the definition of a static function. Its parameters, and then their names, are given in parentheses.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are a type and lists
#define FOR_EACH_CPU(type, name, parameters, arguments)                                                      \
    LANE_HELPER type name##_body parameters;                                                                 \
    SOLVER_FOR_AVX2 static type name##_avx2 parameters {                                                     \
        return name##_body arguments;                                                                        \
    }                                                                                                        \
    static type name parameters {                                                                            \
        return SOLVER_USES_AVX2 ? name##_avx2 arguments : name##_body arguments;                             \
    }                                                                                                        \
    LANE_HELPER type name##_body parameters
// NOLINTEND(bugprone-macro-parentheses)

#define LANES SCHEDULE_LANES
typedef double lanes __attribute__((vector_size(8 * LANES), aligned(8)));

typedef struct {
    lanes x, y;
} lane_vectors;

/* One body of each of four constraints. */
typedef struct {
    sim_rigid *rigid[LANES];
    lanes inverse_mass, inverse_moment;
} lane_bodies;

typedef struct {
    lanes x, y, spin;
} lane_velocities;

static inline void lanes_set_body(lane_bodies *bodies, size_t lane, sim_rigid *rigid, bool pushed) {
    bodies->rigid[lane] = rigid;
    bodies->inverse_mass[lane] = pushed ? rigid->inverse_mass : 0;
    bodies->inverse_moment[lane] = pushed ? rigid->inverse_moment : 0;
}

static inline void lanes_set(lane_vectors *vectors, size_t lane, cpVect vector) {
    vectors->x[lane] = vector.x;
    vectors->y[lane] = vector.y;
}

LANE_HELPER lane_velocities lanes_gather(const lane_bodies *bodies) {
    sim_rigid *const *r = bodies->rigid;
    return (lane_velocities){{r[0]->velocity.x, r[1]->velocity.x, r[2]->velocity.x, r[3]->velocity.x},
                             {r[0]->velocity.y, r[1]->velocity.y, r[2]->velocity.y, r[3]->velocity.y},
                             {r[0]->spin, r[1]->spin, r[2]->spin, r[3]->spin}};
}

LANE_HELPER void lanes_scatter(const lane_velocities *v, const lane_bodies *bodies) {
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++) {
        bodies->rigid[i]->velocity = (cpVect){v->x[i], v->y[i]};
        bodies->rigid[i]->spin = v->spin[i];
    }
}

LANE_HELPER void lanes_raise_to(lanes *value, const lanes *floor) {
    for (int i = 0; i < LANES; i++) (*value)[i] = cpfmax((*value)[i], (*floor)[i]);
}

LANE_HELPER void lanes_lower_to(lanes *value, const lanes *ceiling) {
    for (int i = 0; i < LANES; i++) (*value)[i] = cpfmin((*value)[i], (*ceiling)[i]);
}

/* Raises `most` to the sum of a change's two sizes, times its weight. */
LANE_HELPER void lanes_note_change(lanes *most, const lane_vectors *change, const lanes *weight) {
    lanes size;
    for (int i = 0; i < LANES; i++) size[i] = fabs(change->x[i]) + fabs(change->y[i]);
    size *= *weight;
    lanes_raise_to(most, &size);
}

LANE_HELPER double lanes_most(const lanes *values) {
    return cpfmax(cpfmax((*values)[0], (*values)[1]), cpfmax((*values)[2], (*values)[3]));
}

/* As solver_extrapolate. */
LANE_HELPER void lanes_extrapolate(lane_vectors *now, lane_vectors *before, double momentum) {
    lane_vectors guess = {now->x + (now->x - before->x) * momentum, now->y + (now->y - before->y) * momentum};
    *before = *now;
    *now = guess;
}

/* The velocity of b's point relative to a's. */
LANE_HELPER void lanes_relative(lane_vectors *out, const lane_velocities *a, const lane_vectors *arm_a,
                                const lane_velocities *b, const lane_vectors *arm_b) {
    out->x = (b->x - arm_b->y * b->spin) - (a->x - arm_a->y * a->spin);
    out->y = (b->y + arm_b->x * b->spin) - (a->y + arm_a->x * a->spin);
}

/* `sign` is 1 or -1. */
LANE_HELPER void lanes_push(lane_velocities *v, const lane_bodies *bodies, const lane_vectors *arm,
                            const lane_vectors *impulse, double sign) {
    v->x += sign * (impulse->x * bodies->inverse_mass);
    v->y += sign * (impulse->y * bodies->inverse_mass);
    v->spin += sign * (bodies->inverse_moment * (arm->x * impulse->y - arm->y * impulse->x));
}

#endif
