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

#define WITHOUT_PARENTHESES(...) __VA_ARGS__

/* Begins the definition of a static function. Its parameters, of which one is the solver `s`, and then their
 * names are given in parentheses. In its body, the constant `avx2` tells which build it is. */
// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are a type and lists
#define FOR_EACH_CPU(type, name, parameters, arguments)                                                      \
    LANE_HELPER type name##_body(bool avx2, WITHOUT_PARENTHESES parameters);                                 \
    SOLVER_FOR_AVX2 static type name##_avx2 parameters {                                                     \
        return name##_body(true, WITHOUT_PARENTHESES arguments);                                             \
    }                                                                                                        \
    __attribute__((noinline)) static type name##_any parameters {                                            \
        return name##_body(false, WITHOUT_PARENTHESES arguments);                                            \
    }                                                                                                        \
    static inline type name parameters {                                                                     \
        return s->avx2 ? name##_avx2 arguments : name##_any arguments;                                       \
    }                                                                                                        \
    LANE_HELPER type name##_body(__attribute__((unused)) bool avx2, WITHOUT_PARENTHESES parameters)
// NOLINTEND(bugprone-macro-parentheses)

#define LANES SCHEDULE_LANES
typedef double lanes __attribute__((vector_size(8 * LANES), aligned(8)));

typedef int64_t lane_indexes __attribute__((vector_size(8 * LANES)));

/* Picks four of the eight numbers in a and b. */
#ifdef __clang__
#define LANES_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define LANES_PICK(a, b, ...) __builtin_shuffle(a, b, (lane_indexes){__VA_ARGS__})
#endif

typedef struct {
    lanes x, y;
} lane_vectors;

/* Of one body of each of four rows. */
typedef struct {
    lanes inverse_mass, inverse_moment;
} lane_masses;

/* Where those bodies' velocities are. A slot holds x, y, spin and 0. */
typedef struct {
    uint32_t at[LANES];
} lane_slots;

typedef struct {
    lanes x, y, spin;
} lane_velocities;

/* A field of each of four things. */
#define LANES_OF(from, field)                                                                                \
    ((lanes){(from)[0]->field, (from)[1]->field, (from)[2]->field, (from)[3]->field})

static inline sim_velocity lanes_velocity(const lanes *slot) {
    return (sim_velocity){{(*slot)[0], (*slot)[1]}, (*slot)[2]};
}

LANE_HELPER void lanes_set_velocity(lanes *slot, sim_velocity velocity) {
    *slot = (lanes){velocity.linear.x, velocity.linear.y, velocity.angular, 0};
}

static inline cpVect lanes_get(const lane_vectors *vectors, size_t lane) {
    return cpv(vectors->x[lane], vectors->y[lane]);
}

static inline void lanes_set(lane_vectors *vectors, size_t lane, cpVect vector) {
    vectors->x[lane] = vector.x;
    vectors->y[lane] = vector.y;
}

/* An assignment would be done in halves, which stalls the loads that follow. */
LANE_HELPER void lanes_copy(lane_vectors *to, const lane_vectors *from) {
    to->x = from->x;
    to->y = from->y;
}

LANE_HELPER lane_velocities lanes_gather(const lanes *slots, const lane_slots *which) {
    const uint32_t *at = which->at;
    lanes a = slots[at[0]], b = slots[at[1]], c = slots[at[2]], d = slots[at[3]];
    lanes linear_ac = LANES_PICK(a, c, 0, 1, 4, 5), linear_bd = LANES_PICK(b, d, 0, 1, 4, 5);
    lanes spin_ac = LANES_PICK(a, c, 2, 3, 6, 7), spin_bd = LANES_PICK(b, d, 2, 3, 6, 7);
    return (lane_velocities){LANES_PICK(linear_ac, linear_bd, 0, 4, 2, 6),
                             LANES_PICK(linear_ac, linear_bd, 1, 5, 3, 7),
                             LANES_PICK(spin_ac, spin_bd, 0, 4, 2, 6)};
}

LANE_HELPER void lanes_scatter(lanes *slots, const lane_slots *which, const lane_velocities *v) {
    const uint32_t *at = which->at;
    const lanes zero = {0};
    lanes linear_ac = LANES_PICK(v->x, v->y, 0, 4, 2, 6), linear_bd = LANES_PICK(v->x, v->y, 1, 5, 3, 7);
    lanes spin_ac = LANES_PICK(v->spin, zero, 0, 4, 2, 6), spin_bd = LANES_PICK(v->spin, zero, 1, 5, 3, 7);
    slots[at[0]] = LANES_PICK(linear_ac, spin_ac, 0, 1, 4, 5);
    slots[at[1]] = LANES_PICK(linear_bd, spin_bd, 0, 1, 4, 5);
    slots[at[2]] = LANES_PICK(linear_ac, spin_ac, 2, 3, 6, 7);
    slots[at[3]] = LANES_PICK(linear_bd, spin_bd, 2, 3, 6, 7);
}

/* Compilers do not find these two instructions by themselves. */
SOLVER_FOR_AVX2 static inline void lanes_raise_by_avx2(lanes *value, const lanes *floor) {
    *value = SOLVER_AVX2_MAX(*value, *floor);
}

SOLVER_FOR_AVX2 static inline void lanes_lower_by_avx2(lanes *value, const lanes *ceiling) {
    *value = SOLVER_AVX2_MIN(*value, *ceiling);
}

LANE_HELPER void lanes_raise_to(bool avx2, lanes *value, const lanes *floor) {
    if (avx2) lanes_raise_by_avx2(value, floor);
    for (int i = 0; i < LANES && !avx2; i++) (*value)[i] = cpfmax((*value)[i], (*floor)[i]);
}

LANE_HELPER void lanes_lower_to(bool avx2, lanes *value, const lanes *ceiling) {
    if (avx2) lanes_lower_by_avx2(value, ceiling);
    for (int i = 0; i < LANES && !avx2; i++) (*value)[i] = cpfmin((*value)[i], (*ceiling)[i]);
}

/* `condition` is a comparison of lanes. */
#define LANES_IF(condition, then, otherwise)                                                                 \
    ((lanes)(((condition) & (lane_indexes)(then)) | (~(condition) & (lane_indexes)(otherwise))))
#define LANES_ABS(values) ((lanes)((lane_indexes)(values)&INT64_MAX))

/* Raises `most` to the sum of a change's two sizes, times its weight. */
LANE_HELPER void lanes_note_change(bool avx2, lanes *most, const lane_vectors *change, const lanes *weight) {
    lanes size = (LANES_ABS(change->x) + LANES_ABS(change->y)) * *weight;
    lanes_raise_to(avx2, most, &size);
}

LANE_HELPER double lanes_most(const lanes *values) {
    return cpfmax(cpfmax((*values)[0], (*values)[1]), cpfmax((*values)[2], (*values)[3]));
}

LANE_HELPER double lanes_sum(const lanes *values) {
    return ((*values)[0] + (*values)[1]) + ((*values)[2] + (*values)[3]);
}

/* As solver_extrapolate. */
LANE_HELPER void lanes_extrapolate(lane_vectors *now, lane_vectors *before, double momentum) {
    lane_vectors guess = {now->x + (now->x - before->x) * momentum, now->y + (now->y - before->y) * momentum};
    lanes_copy(before, now);
    lanes_copy(now, &guess);
}

/* The velocity of b's point relative to a's. */
LANE_HELPER void lanes_relative(lane_vectors *out, const lane_velocities *a, const lane_vectors *arm_a,
                                const lane_velocities *b, const lane_vectors *arm_b) {
    out->x = (b->x - arm_b->y * b->spin) - (a->x - arm_a->y * a->spin);
    out->y = (b->y + arm_b->x * b->spin) - (a->y + arm_a->x * a->spin);
}

/* `sign` is 1 or -1. */
LANE_HELPER void lanes_push(lane_velocities *v, const lane_masses *bodies, const lane_vectors *arm,
                            const lane_vectors *impulse, double sign) {
    v->x += sign * (impulse->x * bodies->inverse_mass);
    v->y += sign * (impulse->y * bodies->inverse_mass);
    v->spin += sign * (bodies->inverse_moment * (arm->x * impulse->y - arm->y * impulse->x));
}

#endif
