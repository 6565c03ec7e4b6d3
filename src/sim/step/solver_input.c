/* Hands an island's bodies, joints and contacts to the solver. */
#include "sim/step/characters.h"
#include "sim/step/substep.h"

static unsigned joints_on(const sim_body *body) {
    return body->type == FILTER_DYNAMIC ? body->joint_count : 0;
}

static void give_bodies_and_joints(const substep *u) {
    solver_begin(u->s->solver, u->pace.hurried);
    ISLAND_EACH(sim_body, body, u->s, u->is, bodies) solver_add_body(u->s->solver, &body->rigid);
    ISLAND_EACH(sim_joint, joint, u->s, u->is, joints) {
        if (joint->object.destroyed || joint->redundant) continue;
        sim_body *a = joint->def.a, *b = joint->def.b;
        step_pose(a, u->is->time);
        step_pose(b, u->is->time);
        solver_add_joint(u->s->solver, &joint->def, &joint->state, &a->rigid, &b->rigid,
                         joints_on(a) > joints_on(b) ? joints_on(a) : joints_on(b));
    }
}

static double closing_speed(const sim_collision *c, int point) {
    return -sim_manifold_speed(&c->manifold, point, sim_rigid_velocity(&c->bodies[0]->rigid),
                               sim_rigid_velocity(&c->bodies[1]->rigid));
}

/* A kinematic body that crushes passes through, until it no longer pushes on. */
static bool pushes(sim_collision *c) {
    if (!c->contact || c->hidden || !sim_collision_blocks(c) || step_bars_way_out(c)) return false;
    if (c->bodies[0]->joint_count > 0 && c->bodies[1]->joint_count > 0 && step_is_locked(c)) return false;
    if (c->manifold.yielding) step_review_crush(c);
    return !c->manifold.yielding;
}

static unsigned pushes_of(const sim_collision *c) {
    return c->ring == SIM_MUTUAL_RING ? SIM_PUSHES_BOTH : c->contact->verdict & SIM_PUSHES_BOTH;
}

/* A static body that a script has moved into another is no wall, or it would push that through a real one. */
static solver_ground ground_of(const sim_collision *c) {
    uint8_t a = c->bodies[0]->type, b = c->bodies[1]->type;
    if (a == FILTER_STATIC || b == FILTER_STATIC) return c->manifold.urgent ? SOLVER_DRIVEN : SOLVER_WALL;
    bool mutual = step_is_between_dynamics(c) && pushes_of(c) == SIM_PUSHES_BOTH;
    return mutual ? SOLVER_FREE : SOLVER_DRIVEN;
}

static void describe(solver_contact *def, sim_collision *c, unsigned points) {
    const sim_contact *contact = c->contact;
    def->a = &c->bodies[0]->rigid;
    def->b = &c->bodies[1]->rigid;
    def->manifold = &c->manifold;
    def->surface_velocity = contact->surface.surface_velocity;
    def->friction = contact->surface.friction;
    def->elasticity = contact->surface.elasticity;
    def->fine = c->fine;
    def->slop = c->slop;
    def->points = (uint8_t)points;
    def->ground = ground_of(c);
    def->push_a = pushes_of(c) & SIM_PUSHES_A;
    def->push_b = pushes_of(c) & SIM_PUSHES_B;
    if (c->bodies[0]->character || c->bodies[1]->character) step_grip(c, def);
}

/* A bit for each of a collision's points that touches, or will at once. */
static unsigned arrived_points(const substep *u, const sim_collision *c) {
    unsigned points = 0;
    for (int i = 0; i < c->manifold.count; i++) {
        double reached = cpfmax(PARTING_GAP * c->fine, closing_speed(c, i) * u->pace.shortest);
        points |= (unsigned)(c->manifold.points[i].gap <= reached) << i;
    }
    return points;
}

/* Likewise, those that close at the speed of an impact. */
static unsigned hitting_points(const substep *u, const sim_collision *c) {
    double first = closing_speed(c, 0), last = closing_speed(c, c->manifold.count - 1);
    double elasticity = c->contact->surface.elasticity;
    if (cpfmax(first, last) * u->s->world->dt <= step_impact_travel(u->pace, c, elasticity)) return 0;
    double least = step_impact_speed(u->s, u->pace, c, elasticity);
    return (unsigned)(first > least) | (unsigned)(last > least) << (c->manifold.count - 1);
}

/* As in Box2D 3: the greater coefficient times the greater radius. */
static double rolling_arm(const sim_collision *c) {
    const sim_shape *a = sim_shape_at(c->pair, 0), *b = sim_shape_at(c->pair, 1);
    return cpfmax(a->material.rolling_resistance, b->material.rolling_resistance) *
           cpfmax(a->outline->radius, b->outline->radius);
}

/* Has all of its points solved but those that are still on their way to an impact. */
static void give_contact(substep *u, sim_collision *c) {
    unsigned hitting = hitting_points(u, c), arrived = hitting ? arrived_points(u, c) : 0;
    c->awaited = hitting & ~arrived;
    c->solved = (uint8_t)(((1U << c->manifold.count) - 1) & ~(hitting & ~arrived));
    u->rings |= step_is_one_sided(c);
    u->need = cpfmax(u->need, step_contact_need(c, u->pace));
    solver_contact *def = c->solved ? solver_add_contact(u->s->solver) : NULL;
    if (def) describe(def, c, c->solved);
    double arm = def && u->s->world->has_brakes ? rolling_arm(c) : 0;
    if (arm > 0) solver_add_rolling_resistance(u->s->solver, arm, &c->rolling_torque);
    if (hitting & arrived && !u->hit) u->hit = c;
}

/* Also lists in `watched` what may yet come to touch. Perturbed runs take the contacts from another start,
 * and every other one backwards. */
static void give_contacts(substep *u) {
    sim_stepper *s = u->s;
    uint32_t count = u->is->collisions.count, order = s->world->def.solver_order;
    sim_collision **collisions = s->island_collisions.at + u->is->collisions.first;
    u->hit = NULL;
    u->need = 0;
    u->rings = false;
    s->watched.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        sim_collision *c = collisions[order == 0 ? i : ((order % 2 ? count - i : i) + order / 2) % count];
        c->solved = c->awaited = 0;
        u->rings |= c->ring != SIM_NO_RING;
        if (pushes(c)) give_contact(u, c);
        if (!c->contact || c->awaited) STEP_PUSH(s, s->watched, c);
    }
}

void substep_give_island(substep *u) {
    bool welded = u->is->joints.count > 0 && step_group_welds(u->s, u->is);
    give_bodies_and_joints(u);
    give_contacts(u);
    if (u->rings) {
        /* Which pushes are mutual depends on which contacts push at all. */
        step_find_rings(u->s, u->is);
        give_bodies_and_joints(u);
        give_contacts(u);
    }
    if (welded) step_ungroup_welds(u->s, u->is);
}

void substep_give_touches(const substep *u) {
    give_bodies_and_joints(u);
    ISLAND_EACH(sim_collision, c, u->s, u->is, collisions) {
        unsigned arrived = c->solved ? arrived_points(u, c) : 0;
        if (!arrived) continue;
        solver_contact contact;
        describe(&contact, c, arrived);
        contact.least_bounce = step_impact_speed(u->s, u->pace, c, 1);
        solver_add_touch(u->s->solver, &contact);
    }
}

void substep_give_ground_friction(const substep *u) {
    ISLAND_EACH(sim_body, body, u->s, u->is, bodies) {
        if (body->dragged && body->drag.ground_friction > 0)
            solver_add_ground_friction(u->s->solver, &body->rigid, body->drag.ground_friction);
    }
}
