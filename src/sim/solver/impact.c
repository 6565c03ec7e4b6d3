/* An impact, solved in waves. In each, the elastic contacts that are closing bounce together, while joints
 * and inelastic contacts hold. The other elastic contacts wait for a later wave, which is what carries a hit
 * along a row of balls. The last wave has no bounce. */
#include "sim/solver/contacts.h"

#include <string.h>

/* Solves that may fail in a sub-step before its bounces stop. What a failed wave leaves closing would start
 * the next, without end. */
#define MOST_FAILURES 16
/* In units of `fine` a second. An elasticity above 1 multiplies a speed in each wave. Past this, the bodies
 * are left with it, before the impulses overflow. */
#define RUNAWAY 1e60

void solver_add_touch(solver *s, const solver_contact *contact) {
    if (!SIM_PUSH(s->memory, s->touches, *contact)) s->problem = SOLVER_NO_MEMORY;
}

static bool bounces(const solver_contact *touch) {
    for (int i = 0; i < touch->manifold->count && touch->elasticity > 0; i++) {
        double speed = sim_manifold_speed(touch->manifold, i, sim_rigid_velocity(touch->a),
                                          sim_rigid_velocity(touch->b));
        if (touch->points & 1U << i && speed < -touch->least_bounce) return true;
    }
    return false;
}

static bool any_bounces(const solver *s) {
    for (size_t i = 0; i < s->touches.count; i++) {
        if (!s->touches.at[i].manifold->yielding && bounces(&s->touches.at[i])) return true;
    }
    return false;
}

static void begin_wave(solver *s, bool bouncing) {
    contact_rows_clear(s);
    for (size_t i = 0; i < s->bodies.count; i++) s->bodies.at[i].colours = 0;
    for (const solver_contact *touch = s->touches.at; touch < s->touches.at + s->touches.count; touch++) {
        if (touch->manifold->yielding || (bouncing && touch->elasticity != 0 && !bounces(touch))) continue;
        solver_contact *added = solver_add_contact(s);
        if (added) *added = *touch;
    }
    contact_rows_prepare(s);
    if (s->problem) return;
    solver_load_velocities(s);
    memcpy(s->aside.at, s->slots.at, (s->bodies.count + 1) * sizeof *s->aside.at);
    EACH_CONTACT_BATCH(c, s) {
        lanes elasticity = {0};
        for (size_t lane = 0; lane < c->filled && bouncing; lane++)
            elasticity[lane] = c->rows[lane]->def.elasticity;
        for (size_t i = 0; i < c->count; i++) {
            c->notes[i].saved = contact_slip(s, c, i);
            c->points[i].bounce = c->notes[i].saved.x * elasticity;
            lanes_lower_to(false, &c->points[i].bounce, &(lanes){0});
        }
    }
    joints_for_impact(s);
}

/* With friction, Newton's law of bouncing can make energy, and so can a solve that fails. This is the share
 * of the wave's impulses that makes none: their work is that share times `lost`, plus its square times half
 * of `gained`. */
static double share_that_makes_no_energy(solver *s) {
    EACH_CONTACT_ROW(row, s) {
        if (row->def.elasticity > 1) return 1;
    }
    double lost = 0, gained = 0;
    EACH_CONTACT_BATCH(c, s) {
        for (size_t i = 0; i < c->count; i++) {
            lane_vectors impulse = c->points[i].impulse, was = c->notes[i].saved, now = contact_slip(s, c, i);
            lanes work = impulse.x * was.x + impulse.y * was.y;
            lanes gain = impulse.x * (now.x - was.x) + impulse.y * (now.y - was.y);
            lost -= lanes_sum(&work);
            gained += lanes_sum(&gain);
        }
    }
    return gained > 0 && gained > 2 * lost * (1 + 1e-9) ? cpfmax(2 * lost / gained, 0) : 1;
}

static void scale_wave(solver *s, double share) {
    for (size_t i = 0; i < s->bodies.count; i++) {
        lanes before = s->aside.at[i + 1];
        s->slots.at[i + 1] = before + (s->slots.at[i + 1] - before) * share;
    }
    solver_scale_impulses(s, share);
}

static void solve_wave(solver *s, bool bouncing) {
    begin_wave(s, bouncing);
    if (s->problem) return;
    solver_solve(s, SOLVE_IMPACT);
    double share = bouncing || s->joints.count == 0 ? share_that_makes_no_energy(s) : 1;
    if (share < 1) scale_wave(s, share);
    solver_store_velocities(s);
    contact_rows_add_up(s);
    joints_add_up(s, INFINITY);
}

void solver_impact(solver *s, int most_waves) {
    s->usual = s->options.dt;
    for (int wave = 0; wave < most_waves && s->trouble.count <= MOST_FAILURES; wave++) {
        if (s->problem || !any_bounces(s)) break;
        solve_wave(s, true);
        if (!s->problem && !(solver_top_speed(s, cpvzero) < RUNAWAY)) return;
    }
    solve_wave(s, false);
}
