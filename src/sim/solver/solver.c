/* The solver's life, and the two halves of a sub-step. */
#include "sim/solver/rows.h"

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
    if (s) *s = (solver){.memory = memory, .options = options};
    return s;
}

void solver_free(solver *s) {
    if (!s) return;
    for (contact_set *set = &s->contacts; set; set = set == &s->contacts ? &s->walls : NULL) {
        SIM_ARRAY_FREE(s->memory, set->rows);
        contact_batches_free(s, set);
    }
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
    s->bodies.count = s->joints.count = s->brakes.count = s->touches.count = 0;
    contact_rows_clear(s);
    pivot_batches_clear(s);
}

void solver_add_body(solver *s, sim_rigid *rigid) {
    if (!SIM_RESERVE(s->memory, s->bodies, s->bodies.count + 1)) {
        s->problem = SOLVER_NO_MEMORY;
        return;
    }
    solver_body *body = &s->bodies.at[s->bodies.count++];
    body->rigid = rigid;
    body->push = (sim_velocity){0};
}

/* Applies half of the last forces over the sub-step, on top of the impulses that the row has, and lets each
 * gap close within `time`, but no more. */
static void start_half(const solver *s, contact_row *row, double time) {
    cpVect so_far[SIM_MANIFOLD_POINTS];
    bool loaded = false;
    for (int i = 0; i < row->count; i++) {
        struct cpContact *point = &row->points[i];
        cpVect force = row->def.manifold->points[row->extra[i].index].force;
        so_far[i] = cpv(point->jnAcc, point->jtAcc);
        point->jnAcc = force.x * s->length / 2;
        point->jtAcc = force.y * s->length / 2;
        point->bounce = cpfmax(row->extra[i].gap, 0) / time;
        loaded |= force.x != 0;
    }
    if (loaded) contact_row_apply(row, 1);
    for (int i = 0; i < row->count; i++) {
        row->points[i].jnAcc += so_far[i].x;
        row->points[i].jtAcc += so_far[i].y;
    }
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
    EACH_CONTACT_ROW(row, s) start_half(s, row, length);
    joint_rows_first_half(s);
    brake_rows_start_half(s);
    solver_solve(s, SOLVE_HALF);
    /* Near a dead centre, steering the joints round their curves can make speed, which calls for more
     * steering. */
    if (violent && kinetic_energy(s) > MOST_GAIN * energy) {
        joint_rows_aim(s, false);
        solver_solve(s, SOLVE_HALF);
    }
}

static void keep_forces(solver *s, double length) {
    EACH_CONTACT_ROW(row, s) {
        for (int i = 0; i < row->count; i++) {
            cpVect *force = &row->def.manifold->points[row->extra[i].index].force;
            *force = solver_next_force(s, *force, cpv(row->points[i].jnAcc, row->points[i].jtAcc), length);
        }
    }
    joint_rows_keep_forces(s, length);
}

void solver_scale_impulses(solver *s, double scale) {
    EACH_CONTACT_ROW(row, s) {
        for (int i = 0; i < row->count; i++) {
            row->points[i].jnAcc *= scale;
            row->points[i].jtAcc *= scale;
        }
    }
    joint_rows_scale(s, scale);
}

void solver_give_up(solver *s) {
    solver_scale_impulses(s, 2);
    keep_forces(s, s->length);
}

void solver_end_at(solver *s, double length) {
    if (length < s->length) solver_scale_impulses(s, length / s->length);
    s->length = length;
    EACH_CONTACT_ROW(row, s) {
        for (int i = 0; i < row->count; i++) row->extra[i].gap += contact_row_speed(row, i) * length;
    }
}

void solver_second_half(solver *s) {
    joint_rows_second_half(s);
    brake_rows_start_half(s);
    EACH_CONTACT_ROW(row, s) start_half(s, row, s->usual);
    double error = solver_solve(s, SOLVE_HALF);
    s->trouble.error = cpfmax(s->trouble.error, error);
    contact_rows_add_up(s);
    joint_rows_add_up(s, s->length);
    brake_rows_keep_torques(s);
    if (error > 0) solver_scale_impulses(s, kept_after_failure(s));
    keep_forces(s, s->length);
}
