/* Keeps a body on the side that it came from of a static or kinematic body that has gone deep into it, by
 * crushing it or by being moved by a script. The shortest way out, which is what a manifold gives, may lead
 * through to the far side. */
#include "sim/step/stepper.h"

/* The cosine of the most that a normal may turn and still be of the same side. */
#define SAME_SIDE 0.7

/* Whether a script has moved the static or kinematic body at this end, and not the other, since the two were
 * last touching. */
static bool has_jumped(const sim_collision *c, int end) {
    const sim_body *body = c->bodies[end];
    uint32_t step = body->world->steps;
    return body->teleport_step == step && body->type != FILTER_DYNAMIC &&
           c->bodies[!end]->teleport_step < step && c->contact->begin_step < step;
}

/* `out` points away from the ground. Past twice the rider's own size, the ground has come from elsewhere. */
static void put_back(sim_collision *c, int ground, cpVect out) {
    const sim_convex *piece = &sim_collider_at(c, !ground)->piece;
    cpTransform pose = c->bodies[!ground]->rigid.pose;
    double top = sim_extent(*piece, pose, out), bottom = -sim_extent(*piece, pose, cpvneg(out));
    double level =
        sim_extent(sim_collider_at(c, ground)->piece, c->bodies[ground]->rigid.pose, out) + c->skin;
    if (level - bottom <= 2 * (top - bottom)) step_push_through_middle(c, ground, out, level);
}

void step_hold_side(sim_collision *c, cpVect old_normal) {
    sim_manifold *manifold = &c->manifold;
    if (manifold->clearance >= -c->slop) return;
    bool turned = cpvdot(manifold->normal, old_normal) < SAME_SIDE;
    if (manifold->yielding) {
        if (turned) manifold->normal = old_normal;
        return;
    }
    int ground = c->bodies[0]->type == FILTER_DYNAMIC;
    manifold->urgent = has_jumped(c, ground);
    if (manifold->urgent && turned) put_back(c, ground, ground == 0 ? old_normal : cpvneg(old_normal));
}

/* What a kinematic body crushes may fall into it, which is no push of its own. */
static sim_velocity driving_velocity(const sim_collision *c, int end) {
    return c->bodies[!end]->type == FILTER_KINEMATIC ? (sim_velocity){0}
                                                     : sim_rigid_velocity(&c->bodies[end]->rigid);
}

void step_review_crush(sim_collision *c) {
    for (int i = 0; i < c->manifold.count; i++) {
        if (sim_manifold_speed(&c->manifold, i, driving_velocity(c, 0), driving_velocity(c, 1)) < 0) return;
    }
    c->manifold.yielding = false;
    step_collide(c);
}
