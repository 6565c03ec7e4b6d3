/* Conservative advancement: go on by as long as the gap could not have closed, collide again, and repeat. A
 * turning piece would make that slow, so it may also go by the speeds of the nearest points, for as long as
 * those hold good. */
#include "sim/collision/time_of_impact.h"

/* What outlasts so many is spinning so fast and so near that it is stopped where it has got to. */
#define MAX_ADVANCES 256

double sim_time_to_close(double gap, double speed, double acceleration) {
    if (gap <= 0) return 0;
    double discriminant = speed * speed - 2 * acceleration * gap;
    double divisor = discriminant < 0 ? 0 : sqrt(discriminant) - speed;
    return divisor > 0 ? 2 * gap / divisor : INFINITY;
}

static double safe_advance(const sim_sweep *sweep, const sim_manifold *manifold, double time) {
    const sim_mover *a = &sweep->a, *b = &sweep->b;
    sim_velocity va = sim_leg_velocity(a->leg, time), vb = sim_leg_velocity(b->leg, time);
    sim_velocity aa = a->leg->acceleration, ab = b->leg->acceleration;
    double speed = cpvdot(cpvsub(vb.linear, va.linear), manifold->normal) -
                   a->collider->reach * fabs(va.angular) - b->collider->reach * fabs(vb.angular);
    double acceleration = cpvdot(cpvsub(ab.linear, aa.linear), manifold->normal) -
                          a->collider->reach * fabs(aa.angular) - b->collider->reach * fabs(ab.angular);
    return sim_time_to_close(manifold->clearance, speed, acceleration);
}

double sim_earliest_touch(const sim_sweep *sweep, const sim_manifold *manifold) {
    return sweep->from + safe_advance(sweep, manifold, sweep->from);
}

static double likely_advance(const sim_sweep *sweep, const sim_manifold *manifold, double time) {
    const sim_leg *a = sweep->a.leg, *b = sweep->b.leg;
    sim_velocity va = sim_leg_velocity(a, time), vb = sim_leg_velocity(b, time);
    double curvature = cpfmax(
        sim_gap_curvature(manifold, va, vb),
        sim_gap_curvature(manifold, sim_leg_velocity(a, sweep->until), sim_leg_velocity(b, sweep->until)));
    if (curvature == 0) return 0;
    double advance = sqrt(2 * cpfmax(sweep->graze, manifold->clearance / 2) / curvature);
    for (int i = 0; i < manifold->count; i++) {
        advance = cpfmin(
            advance, sim_time_to_close(manifold->points[i].gap, sim_manifold_speed(manifold, i, va, vb),
                                       sim_manifold_speed(manifold, i, a->acceleration, b->acceleration)));
    }
    return advance;
}

static void collide_at(const sim_sweep *sweep, sim_rigid moved[2], double time, sim_manifold *manifold) {
    sim_rigid_move(&moved[0], sim_leg_place(sweep->a.leg, time));
    sim_rigid_move(&moved[1], sim_leg_place(sweep->b.leg, time));
    sim_collide(manifold, sweep->a.collider, &moved[0], sweep->b.collider, &moved[1], sweep->skin);
}

double sim_time_of_impact(const sim_sweep *sweep, sim_manifold *manifold) {
    sim_rigid moved[] = {*sweep->a.rigid, *sweep->b.rigid};
    double time = sweep->from, apart = time, gap_apart = 0, too_deep = INFINITY;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        double gap = manifold->clearance;
        if (gap <= sweep->tolerance && (gap >= -sweep->tolerance || i == 0)) return time;
        if (gap < 0) {
            too_deep = time;
            time = apart + (time - apart) * cpfclamp(gap_apart / (gap_apart - gap), 0.1, 0.99);
        } else {
            double safe = safe_advance(sweep, manifold, time);
            if (time + safe > sweep->until || time == sweep->until) return INFINITY;
            apart = time;
            gap_apart = gap;
            time = cpfmin(sweep->until, time + cpfmax(safe, likely_advance(sweep, manifold, time)));
            if (time >= too_deep) time = (apart + too_deep) / 2;
        }
        collide_at(sweep, moved, time, manifold);
    }
    return time;
}
