/* The solver's life, and the two halves of a sub-step. */
#include "sim/solver/contacts.h"

#include <stddef.h>

#define SAME_PLACE(own, chipmunks) (offsetof(sim_rigid, own) == offsetof(cpBody, chipmunks))
_Static_assert(SAME_PLACE(inverse_mass, m_inv) && SAME_PLACE(inverse_moment, i_inv) &&
                   SAME_PLACE(centre, cog) && SAME_PLACE(position, p) && SAME_PLACE(velocity, v) &&
                   SAME_PLACE(angle, a) && SAME_PLACE(spin, w) && SAME_PLACE(pose, transform) &&
                   SAME_PLACE(bias, v_bias) && sizeof(sim_rigid) == offsetof(cpBody, space),
               "sim_rigid must be laid out as cpBody is");

/* Joints that are hurried, or need more sub-steps than this in a step, are watched for a gain of energy, past
 * this factor. */
#define VIOLENT 32
#define MOST_GAIN 1.01

/* How much of the forces of a solve that failed is kept, so that they cannot grow without end. A hurried
 * solve could not take back a force that is no longer needed, and one that is driven has only had few passes.
 */
static double kept_after_failure(const solver *s) {
    return s->hurried ? 0 : s->driven ? 0.9 : 0.5;
}

solver *solver_new(sim_memory *memory, solver_options options) {
    solver *s = sim_alloc(memory, sizeof *s);
    if (s) *s = (solver){.memory = memory, .options = options, .avx2 = SOLVER_USES_AVX2};
    return s;
}

void solver_free(solver *s) {
    if (!s) return;
    contact_rows_free(s);
    SIM_ARRAY_FREE(s->memory, s->slots.bytes);
    SIM_ARRAY_FREE(s->memory, s->aside.bytes);
    SIM_ARRAY_FREE(s->memory, s->trends.bytes);
    joint_rows_free(s);
    SIM_ARRAY_FREE(s->memory, s->bodies);
    SIM_ARRAY_FREE(s->memory, s->touches);
    SIM_ARRAY_FREE(s->memory, s->brakes);
    SIM_ARRAY_FREE(s->memory, s->schedule);
    sim_free(s->memory, s, sizeof *s);
}

const char *solver_problem(const solver *s) {
    return s->problem;
}

solver_trouble solver_take_trouble(solver *s) {
    solver_trouble trouble = s->trouble;
    s->trouble = (solver_trouble){0};
    return trouble;
}

void solver_begin(solver *s, bool hurried) {
    s->hurried = hurried;
    s->bodies.count = s->joints.count = s->brakes.count = s->touches.count = s->aside.count = 0;
    contact_rows_clear(s);
    pivot_batches_clear(s);
}

/* Applies half of the last forces over the sub-step, on top of the impulses that the contacts have, and lets
 * each gap close within `time`, but no more. */
FOR_EACH_CPU(void, warm_start, (solver * s, double time), (s, time)) {
    const lanes zero = {0};
    contact_set *set = &s->contacts;
    double half = s->length / 2, rate = 1 / time;
    for (size_t i = 0; i < set->points.count; i++) {
        contact_point *p = &set->points.at[i];
        const point_notes *notes = &set->notes.at[i];
        p->before = p->impulse;
        p->impulse = (lane_vectors){notes->force.x * half, notes->force.y * half};
        lanes bounce = notes->gap * rate;
        lanes_raise_to(avx2, &bounce, &zero);
        p->bounce = bounce;
    }
    contact_batches_apply(s, 1);
    for (contact_point *p = set->points.at; p < set->points.at + set->points.count; p++) {
        p->impulse.x += p->before.x;
        p->impulse.y += p->before.y;
    }
}

/* The joints and brakes have started the half, on the bodies themselves. Returns the error. */
static double solve_half(solver *s, double time_to_close) {
    solver_load_velocities(s);
    if (s->point_count > 0) warm_start(s, time_to_close);
    double error = solver_solve(s, SOLVE_HALF);
    solver_store_velocities(s);
    return error;
}

static double kinetic_energy(const solver *s) {
    double twice = 0;
    for (size_t i = 0; i < s->bodies.count; i++) {
        const sim_rigid *rigid = s->bodies.at[i].rigid;
        twice += rigid->mass * cpvlengthsq(rigid->velocity) + rigid->moment * rigid->spin * rigid->spin;
    }
    return twice / 2;
}

void solver_first_half(solver *s, double length, double usual) {
    s->length = length;
    s->usual = usual;
    bool violent = s->joints.count > 0 && (s->hurried || usual * VIOLENT < s->options.dt);
    double energy = violent ? kinetic_energy(s) : 0;
    contact_rows_prepare(s);
    if (s->problem) return;
    joint_rows_first_half(s);
    brake_rows_start_half(s);
    solve_half(s, length);
    /* Near a dead centre, steering the joints round their curves can make speed, which calls for more
     * steering. */
    if (violent && kinetic_energy(s) > MOST_GAIN * energy) {
        joint_rows_aim(s, false);
        solver_solve(s, SOLVE_HALF);
        solver_store_velocities(s);
    }
}

void solver_scale_impulses(solver *s, double scale) {
    for (size_t i = 0; i < s->contacts.points.count; i++) {
        s->contacts.points.at[i].impulse.x *= scale;
        s->contacts.points.at[i].impulse.y *= scale;
    }
    joint_rows_scale(s, scale);
}

/* Keeps this share of the impulses as the forces with which the next solve starts. */
static void keep_forces(solver *s, double share) {
    contact_rows_keep_forces(s, share);
    if (share != 1) joint_rows_scale(s, share);
    joint_rows_keep_forces(s, s->length);
}

void solver_give_up(solver *s) {
    keep_forces(s, 2);
}

FOR_EACH_CPU(void, move_gaps, (solver * s), (s)) {
    EACH_CONTACT_BATCH(c, s) {
        for (size_t i = 0; i < c->count; i++) c->notes[i].gap += contact_slip(s, c, i).x * s->length;
    }
}

void solver_end_at(solver *s, double length) {
    if (length < s->length) {
        solver_scale_impulses(s, length / s->length);
        solver_load_velocities(s);
    }
    s->length = length;
    move_gaps(s);
}

void solver_second_half(solver *s) {
    joint_rows_second_half(s);
    brake_rows_start_half(s);
    double error = solve_half(s, s->usual);
    s->trouble.error = cpfmax(s->trouble.error, error);
    contact_rows_add_up(s);
    joint_rows_add_up(s, s->length);
    brake_rows_keep_torques(s);
    keep_forces(s, error > 0 ? kept_after_failure(s) : 1);
}
