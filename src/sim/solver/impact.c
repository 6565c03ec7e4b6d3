/* An impact, solved in waves. In each, the elastic contacts that are closing bounce together, while joints
 * and inelastic contacts hold. The other elastic contacts wait for a later wave, which is what carries a hit
 * along a row of balls. The last wave has no bounce. */
#include "sim/solver/rows.h"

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

static cpVect slip(const contact_row *row, int i) {
    cpVect on_b = sim_velocity_at(sim_rigid_velocity(row->def.b), row->points[i].r2);
    cpVect on_a = sim_velocity_at(sim_rigid_velocity(row->def.a), row->points[i].r1);
    return cpvunrotate(cpvadd(cpvsub(on_b, on_a), row->belt), row->def.manifold->normal);
}

static void begin_wave(solver *s, bool bouncing) {
    contact_rows_clear(s);
    for (const solver_contact *touch = s->touches.at; touch < s->touches.at + s->touches.count; touch++) {
        if (!touch->manifold->yielding && (!bouncing || touch->elasticity == 0 || bounces(touch)))
            solver_add_contact(s, touch);
    }
    EACH_CONTACT_ROW(row, s) {
        for (int i = 0; i < row->count; i++) {
            row->extra[i].saved = slip(row, i);
            double speed = row->extra[i].saved.x;
            row->points[i].bounce = bouncing ? cpfmin(speed, 0) * row->def.elasticity : 0;
        }
    }
    for (solver_body *body = s->bodies.at; body < s->bodies.at + s->bodies.count; body++)
        body->saved = sim_rigid_velocity(body->rigid);
    joint_rows_for_impact(s);
}

/* With friction, Newton's law of bouncing can make energy, and so can a solve that fails. This is the share
 * of the wave's impulses that makes none: their work is that share times `lost`, plus its square times half
 * of `gained`. */
static double share_that_makes_no_energy(solver *s) {
    double lost = 0, gained = 0;
    EACH_CONTACT_ROW(row, s) {
        if (row->def.elasticity > 1) return 1;
        for (int i = 0; i < row->count; i++) {
            cpVect impulse = cpv(row->points[i].jnAcc, row->points[i].jtAcc);
            lost -= cpvdot(impulse, row->extra[i].saved);
            gained += cpvdot(impulse, cpvsub(slip(row, i), row->extra[i].saved));
        }
    }
    return gained > 0 && gained > 2 * lost * (1 + 1e-9) ? cpfmax(2 * lost / gained, 0) : 1;
}

static void scale_wave(solver *s, double share) {
    for (solver_body *body = s->bodies.at; body < s->bodies.at + s->bodies.count; body++) {
        sim_velocity change = sim_velocity_add(sim_rigid_velocity(body->rigid), body->saved, -1);
        sim_rigid_set_velocity(body->rigid, sim_velocity_add(body->saved, change, share));
    }
    solver_scale_impulses(s, share);
}

static void solve_wave(solver *s, bool bouncing) {
    begin_wave(s, bouncing);
    solver_solve(s, SOLVE_IMPACT);
    double share = bouncing || s->joints.count == 0 ? share_that_makes_no_energy(s) : 1;
    if (share < 1) scale_wave(s, share);
    contact_rows_add_up(s);
    joint_rows_add_up(s, INFINITY);
}

void solver_impact(solver *s, int most_waves) {
    s->usual = s->options.dt;
    for (int wave = 0; wave < most_waves && !s->problem && any_bounces(s); wave++) solve_wave(s, true);
    solve_wave(s, false);
}
