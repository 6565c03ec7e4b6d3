/* Finds the contacts that a joint leaves nothing to do: those that it holds in an overlap, such as a wheel's
 * with its chassis, and those whose gap it keeps from changing. Pushing could only fight the joint, which
 * would shake the bodies and brake the wheel. */
#include "sim/step/stepper.h"

/* The most that a normal across an axis may lean along it. */
#define ACROSS 1e-3

static double distance_along_axis(const sim_joint_def *def, sim_convex piece, double travel) {
    return isnan(travel) ? INFINITY
                         : sim_gap_to_point(piece, cpvlerp(def->groove[0], def->groove[1], travel));
}

/* The furthest that the joint lets b's anchor get from a piece of a. */
static double furthest_from(const sim_joint_def *def, sim_convex piece) {
    const sim_joint_settings *settings = &def->settings;
    switch (def->type) {
    case SIM_WELD:
    case SIM_PIVOT:
        return sim_gap_to_point(piece, def->anchor_a);
    case SIM_PIN:
        return sim_gap_to_point(piece, def->anchor_a) + settings->length;
    case SIM_SLIDE:
        return sim_gap_to_point(piece, def->anchor_a) + settings->max;
    case SIM_GROOVE:
        return cpfmax(distance_along_axis(def, piece, 0), distance_along_axis(def, piece, 1));
    case SIM_PRISMATIC:
    case SIM_WHEEL:
        return cpfmax(distance_along_axis(def, piece, settings->min),
                      distance_along_axis(def, piece, settings->max));
    default:
        return INFINITY;
    }
}

static bool is_disc_at(sim_convex piece, cpVect anchor, double fine) {
    return piece.count == 1 && cpvnear(piece.corners[0], anchor, TOUCHING_GAP * fine);
}

static bool locks(const sim_joint_def *def, const sim_collision *c) {
    /* A prismatic joint's most force is only its motor's. */
    if (def->settings.max_force < INFINITY && def->type != SIM_PRISMATIC) return false;
    int end_a = def->a == c->bodies[1];
    sim_convex a = sim_collider_at(c, end_a)->piece, b = sim_collider_at(c, !end_a)->piece;
    if (def->type == SIM_PRISMATIC && def->settings.max_torque == INFINITY) {
        cpVect axis = cpTransformVect(def->a->rigid.pose, cpvsub(def->groove[1], def->groove[0]));
        if (fabs(cpvdot(axis, c->manifold.normal)) < ACROSS) return true;
    }
    if (def->type == SIM_PIVOT &&
        (is_disc_at(a, def->anchor_a, c->fine) || is_disc_at(b, def->anchor_b, c->fine)))
        return true;
    return furthest_from(def, a) + sim_gap_to_point(b, def->anchor_b) < -c->slop;
}

bool step_is_locked(const sim_collision *c) {
    if (step_is_welded(c)) return true;
    int end = c->bodies[1]->joint_count < c->bodies[0]->joint_count;
    const sim_body *body = c->bodies[end];
    SIM_EACH (sim_joint_end, joined, body->joints, node) {
        const sim_joint *joint = joined->joint;
        if (sim_joint_other(joint, body) == c->bodies[!end] && locks(&joint->def, c)) return true;
    }
    return false;
}
