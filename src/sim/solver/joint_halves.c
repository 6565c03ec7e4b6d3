/* Joints through the two halves of a sub-step, and how they are kept from making energy. */
#include "sim/solver/joint_tree.h"

/* Pivots that would end a sub-step further apart than this share of the curve allowed, and than so many times
 * `fine`, are aimed again, up to so often. */
#define MISS 0.15
#define LEAST_MISS 0.25
#define MOST_AIMS 4
/* Welded bodies would miss in the same way in every sub-step, and the lasting gap would brake their spin. */
#define MISS_IF_WELDED 0.01
/* The most work that steering may do, as a share of the kinetic energy. */
#define MOST_STEERING 0.5
/* Passes would not find their way back from so many times the kinetic energy. */
#define WILD 4
/* The most passes that joints get alone after a push out, and the error at which they stop, in units of
 * `fine`. */
#define LAST_PASSES 64
#define LAST_ERROR 1e-3

static double kinetic_energy(const solver *s) {
    double twice = 0;
    for (size_t i = 0; i < s->bodies.count; i++) {
        const sim_rigid *rigid = s->bodies.at[i].rigid;
        twice += rigid->mass * cpvlengthsq(rigid->velocity) + rigid->moment * rigid->spin * rigid->spin;
    }
    return twice / 2;
}

static bool may_hold_tension(const solver *s) {
    return s->joints.rods + s->joints.pivots.count > s->joints.tree.count && s->usual < s->options.dt;
}

void joints_begin_half(solver *s, bool second) {
    joint_set *set = &s->joints;
    set->time = second ? s->length : s->length / 2;
    if (!second) set->energy = kinetic_energy(s);
    if (!second && set->steadied) joints_weigh_moments(s);
    if (second) joints_damp_shaking(s);
    set->watched = second && may_hold_tension(s);
    for (size_t i = 0; set->watched && i < s->bodies.count; i++)
        lanes_set_velocity(&s->aside.at[i + 1], sim_rigid_velocity(s->bodies.at[i].rigid));
    joints_swap_moments(s);
    joint_rows_start_half(s, second);
}

FOR_EACH_CPU(void, warm_start, (solver * s), (s)) {
    EACH_PIVOT_BATCH(p, s) {
        lanes_copy(&p->so_far, &p->impulse);
        p->change = (lane_vectors){p->force.x * s->warm_time, p->force.y * s->warm_time};
    }
    pivot_batches_apply(s);
}

static double solve_with(solver *s, joint_steering steering) {
    pivots_aim(s, steering);
    if (s->joints.rows.count > 0 && steering.curve_time > 0) solver_store_velocities(s);
    joint_rows_aim(s, steering);
    return solver_solve(s, SOLVE_HALF);
}

static bool steers_hard(solver *s) {
    return pivots_aimed_work(s) + joint_rows_aimed_work(s) > MOST_STEERING * s->joints.energy;
}

/* A tree is steered again for the spins that have been found. But near a dead centre or in a wedge, steering
 * makes speed, which calls for more steering. So it is given up if it does much work, and the joints are
 * drawn in by the push out instead. */
static double solve_first_half(solver *s) {
    joint_steering steering = {s->length, s->length, true};
    double error = 0,
           miss = s->joints.welded ? MISS_IF_WELDED : cpfmax(MISS * joints_allowed_curve(s), LEAST_MISS);
    for (int aims = 0; !s->hurried; aims++) {
        error = aims == 0 ? solve_with(s, steering) : solver_solve(s, SOLVE_HALF);
        if (steers_hard(s)) break;
        if (s->joints.tree.count == 0 || aims == MOST_AIMS || pivots_aim(s, steering) * s->length <= miss)
            return error;
    }
    solver_store_velocities(s);
    if (kinetic_energy(s) > WILD * s->joints.energy) solver_start_cold(s);
    s->joints.unsteered = s->hurried || error > 0 || push_out_is_needed(s);
    return solve_with(s, (joint_steering){s->length, 0, !s->joints.unsteered});
}

double joints_begin_push_out(solver *s) {
    joint_steering steering = {.room_time = s->length, .pull = s->joints.unsteered};
    lanes fastest = {0};
    joints_swap_moments(s);
    pivots_aim(s, steering);
    EACH_PIVOT_BATCH(p, s) {
        if (!steering.pull) p->aim = p->bias = (lane_vectors){0};
        lanes_copy(&p->saved, &p->impulse);
        p->impulse = (lane_vectors){0};
        lanes_note_change(false, &fastest, &p->aim, &p->per_fine);
    }
    solver_store_velocities(s);
    s->joints.pushing_out = true;
    return cpfmax(lanes_most(&fastest), joint_rows_aim_push_out(s, steering));
}

void joints_have_last_word(solver *s) {
    for (int passes = 0; passes < LAST_PASSES; passes++) {
        s->joints.passes = 0;
        if (joints_pass(s, SAME_ROUND) * s->options.dt < LAST_ERROR) return;
    }
}

void joints_end_push_out(solver *s) {
    s->joints.pushing_out = false;
    EACH_PIVOT_BATCH(p, s) p->impulse = p->saved;
    EACH_JOINT_ROW(row, s) {
        *joint_impulse(row) = row->saved;
    }
    joints_swap_moments(s);
    solver_store_velocities(s);
}

double joints_solve_half(solver *s, bool second) {
    if (!second) pivot_rows_take_bodies(s);
    pivot_batches_prepare(s);
    tree_factor(s, s->length / 2);
    warm_start(s);
    double error = second ? solve_with(s, (joint_steering){.room_time = s->usual}) : solve_first_half(s);
    joints_swap_moments(s);
    return error;
}

/* Passes hardly see a tension that joints hold against each other, as in a taut bridge. It would outlast its
 * load and drive the bodies back. So where the joints do work that they did not aim at, the impulses are
 * scaled to where they would do none. */
double joints_share_to_keep(solver *s) {
    if (s->joints.count == 0 || !s->joints.watched) return 1;
    double work = (pivots_stray_work(s) + joint_rows_stray_work(s)) / 2, response = 0;
    for (size_t i = 0; i < s->bodies.count && work > 0; i++) {
        const solver_body *body = &s->bodies.at[i];
        lanes change = s->slots.at[i + 1] - s->aside.at[i + 1];
        lanes twice_energy = change * change * (lanes){body->mass, body->mass, body->moment, 0};
        response += lanes_sum(&twice_energy);
    }
    return work <= 0 ? 1 : cpfmax(0, 1 - work / response);
}
