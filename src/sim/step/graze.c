/* Lets a body slip past a corner that it would only graze, as at the mouth of a gap that it just fits, or on
 * stepping from one crate to the next. Chipmunk's normal there points back along its path and would stop it
 * dead, though a sideways move too small to see would let it by. */
#include "sim/step/stepper.h"

/* A corner that is further off than so many steps is left for later. */
#define STEPS_AHEAD 1.25

/* How far the pieces reach past each other along a direction from a to b. */
static double overlap_along(const sim_collision *c, cpVect direction) {
    return sim_extent(sim_collider_at(c, 0)->piece, c->bodies[0]->rigid.pose, direction) +
           sim_extent(sim_collider_at(c, 1)->piece, c->bodies[1]->rigid.pose, cpvneg(direction)) + c->skin;
}

bool step_let_graze(sim_collision *c) {
    sim_manifold *manifold = &c->manifold;
    const sim_rigid *a = &c->bodies[0]->rigid, *b = &c->bodies[1]->rigid;
    double dt = c->bodies[0]->world->dt, room = FLUSH * c->fine;
    cpVect travel = cpvmult(cpvsub(b->velocity, a->velocity), dt);
    double closing = -cpvdot(travel, manifold->normal);
    if (closing <= TOUCHING_GAP * c->fine || manifold->clearance > STEPS_AHEAD * closing + c->fine)
        return false;
    if (!cpvnear(manifold->points[0].arm_a, manifold->points[manifold->count - 1].arm_a, 2 * room))
        return false;
    /* A body with no width could graze two flush pieces at once, and pass between them. */
    room = cpfmin(room, sim_collision_least_width(c) / 4);
    room -=
        (sim_collider_at(c, 0)->reach * fabs(a->spin) + sim_collider_at(c, 1)->reach * fabs(b->spin)) * dt;
    if (room <= 0) return false;

    cpVect aside = cpvnormalize(cpvperp(travel));
    double overlap = overlap_along(c, aside), other_way = overlap_along(c, cpvneg(aside));
    if (other_way < overlap) overlap = other_way, aside = cpvneg(aside);
    if (overlap > room || overlap < -room) return false;
    manifold->normal = aside;
    manifold->count = 1;
    manifold->points[0].gap = -overlap;
    manifold->points[0].force = cpvzero;
    return true;
}
