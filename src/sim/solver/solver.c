/* The solver's life, and the two halves of a sub-step. */
#include "sim/solver/contacts.h"

#include <stddef.h>

#define SAME_PLACE(own, chipmunks) (offsetof(sim_rigid, own) == offsetof(cpBody, chipmunks))
_Static_assert(SAME_PLACE(inverse_mass, m_inv) && SAME_PLACE(inverse_moment, i_inv) &&
                   SAME_PLACE(centre, cog) && SAME_PLACE(position, p) && SAME_PLACE(velocity, v) &&
                   SAME_PLACE(angle, a) && SAME_PLACE(spin, w) && SAME_PLACE(pose, transform) &&
                   SAME_PLACE(bias, v_bias) && sizeof(sim_rigid) == offsetof(cpBody, space),
               "sim_rigid must be laid out as cpBody is");

/* How much of the forces of a solve that failed is kept, so that they cannot grow without end. A hurried
 * solve could not take back a force that is no longer needed, and one that is driven has only had few passes.
 */
static double kept_after_failure(const solver *s) {
    return s->hurried ? 0 : s->driven.count > 0 ? 0.9 : 0.5;
}

solver *solver_new(sim_memory *memory, solver_options options) {
    solver *s = sim_alloc(memory, sizeof *s);
    if (s) *s = (solver){.memory = memory, .options = options, .avx2 = SOLVER_USES_AVX2};
    return s;
}

void solver_free(solver *s) {
    if (!s) return;
    contact_rows_free(s);
    stacks_free(s);
    SIM_ARRAY_FREE(s->memory, s->slots.bytes);
    SIM_ARRAY_FREE(s->memory, s->aside.bytes);
    SIM_ARRAY_FREE(s->memory, s->trends.bytes);
    joints_free(s);
    SIM_ARRAY_FREE(s->memory, s->bodies);
    SIM_ARRAY_FREE(s->memory, s->touches);
    SIM_ARRAY_FREE(s->memory, s->brakes);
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
    s->bodies.count = s->brakes.count = s->touches.count = s->aside.count = 0;
    contact_rows_clear(s);
    joints_clear(s);
}

/* Applies a guess at the half's impulses, on top of those that the contacts have, and lets each gap close
 * within a sub-step, but no more. The guess is the last forces, over half the sub-step. Where no joints go by
 * those too, the second half has a better one: the first half's impulses. */
FOR_EACH_CPU(void, warm_start, (solver * s, bool second), (s, second)) {
    const lanes zero = {0};
    contact_set *set = &s->contacts;
    bool by_forces = !second || s->joints.count > 0;
    double half = s->warm_time, rate = 1 / (second ? s->usual : s->length);
    for (size_t i = 0; i < set->points.count; i++) {
        contact_point *p = &set->points.at[i];
        const point_notes *notes = &set->notes.at[i];
        p->before = p->impulse;
        if (by_forces) p->impulse = (lane_vectors){notes->force.x * half, notes->force.y * half};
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

static void solve_half(solver *s, bool second) {
    bool jointed = s->joints.count > 0;
    s->warm_time = jointed && s->hurried ? 0 : s->length / 2;
    if (jointed) joints_begin_half(s, second);
    if (!second) contact_rows_prepare(s);
    if (s->problem) return;
    brake_rows_start_half(s);
    solver_load_velocities(s);
    if (s->point_count > 0) warm_start(s, second);
    s->roughness = jointed ? joints_solve_half(s, second) : solver_solve(s, SOLVE_HALF);
    solver_store_velocities(s);
}

double solver_roughness(const solver *s) {
    return s->roughness;
}

void solver_first_half(solver *s, double length, double usual) {
    s->length = length;
    s->usual = usual;
    solve_half(s, false);
}

void solver_scale_impulses(solver *s, double scale) {
    for (size_t i = 0; i < s->contacts.points.count; i++) {
        s->contacts.points.at[i].impulse.x *= scale;
        s->contacts.points.at[i].impulse.y *= scale;
    }
    joints_scale(s, scale);
}

/* Keeps this share of the impulses as the forces with which the next solve starts. */
static void keep_forces(solver *s, double share) {
    contact_rows_keep_forces(s, share);
    if (share != 1) joints_scale(s, share);
    joints_keep_forces(s);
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
    solve_half(s, true);
    s->trouble.error = cpfmax(s->trouble.error, s->roughness);
    contact_rows_add_up(s);
    joints_add_up(s, s->length);
    brake_rows_keep_torques(s);
    keep_forces(s, s->roughness > 0 ? kept_after_failure(s) : joints_share_to_keep(s));
}
