/* One sub-step of an island: solve, look ahead, move, and solve again. */
#include "sim/step/characters.h"
#include "sim/step/stepper.h"

/* How often a sub-step is solved again for touches that its own solution brings about, before it stops for
 * them. */
#define MOST_TRIES 4
/* Impacts at one moment: how often those that they cause are taken up, and waves times pairs in each. */
#define MOST_IMPACTS 4
#define WORK_ON_WAVES 16384
#define LEAST_WAVES 4
/* Stops in a step, in units of what the island's pace allows. Past them, it stays where it is. */
#define MOST_STOPS 4
#define SPARE_SUBSTEPS 2048

typedef struct {
    sim_stepper *s;
    island *is;
    island_pace pace;
    double length, usual;
    double need; /* the most of its contacts' */
    bool rings;  /* it may have a ring of one-sided pushes, or has had one */
} substep;

static void touch(const substep *u) {
    const slice *run = &u->is->collisions;
    step_touch(u->s, u->s->island_collisions.at + run->first, run->count, u->is->time, ON_THE_WAY);
}

static unsigned joints_on(const sim_body *body) {
    return body->type == FILTER_DYNAMIC ? body->joint_count : 0;
}

static void give_bodies_and_joints(const substep *u) {
    solver_begin(u->s->solver, u->pace.hurried);
    ISLAND_EACH(sim_body, body, u->s, u->is, bodies) solver_add_body(u->s->solver, &body->rigid);
    ISLAND_EACH(sim_joint, joint, u->s, u->is, joints) {
        if (joint->object.destroyed) continue;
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
    if (c->manifold.yielding) step_review_crush(c);
    return !c->manifold.yielding;
}

static unsigned pushes_of(const sim_collision *c) {
    return c->ring == SIM_MUTUAL_RING ? SIM_PUSHES_BOTH : c->contact->verdict & SIM_PUSHES_BOTH;
}

static solver_ground ground_of(const sim_collision *c) {
    uint8_t a = c->bodies[0]->type, b = c->bodies[1]->type;
    if (a == FILTER_STATIC || b == FILTER_STATIC) return SOLVER_WALL;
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

/* Has all of its points solved but those that are still on their way to an impact. Returns whether one has an
 * impact now. */
static bool give_contact(substep *u, sim_collision *c) {
    unsigned hitting = hitting_points(u, c), arrived = hitting ? arrived_points(u, c) : 0;
    c->awaited = hitting & ~arrived;
    c->solved = (uint8_t)(((1U << c->manifold.count) - 1) & ~(hitting & ~arrived));
    u->rings |= step_is_one_sided(c);
    u->need = cpfmax(u->need, step_contact_need(c, u->pace));
    solver_contact *def = c->solved ? solver_add_contact(u->s->solver) : NULL;
    if (def) describe(def, c, c->solved);
    return hitting & arrived;
}

/* Also lists in `watched` what may yet come to touch. Perturbed runs take the contacts from another start,
 * and every other one backwards. */
static bool give_contacts(substep *u) {
    sim_stepper *s = u->s;
    uint32_t count = u->is->collisions.count, order = s->world->def.solver_order;
    sim_collision **collisions = s->island_collisions.at + u->is->collisions.first;
    bool impact = false;
    u->need = 0;
    u->rings = false;
    s->watched.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        sim_collision *c = collisions[order == 0 ? i : ((order % 2 ? count - i : i) + order / 2) % count];
        c->solved = c->awaited = 0;
        u->rings |= c->ring != SIM_NO_RING;
        if (pushes(c)) impact |= give_contact(u, c);
        if (!c->contact || c->awaited) STEP_PUSH(s, s->watched, c);
    }
    return impact;
}

/* Gives the solver the island. Returns whether there is an impact now. */
static bool give_island(substep *u) {
    give_bodies_and_joints(u);
    bool impact = give_contacts(u);
    if (!u->rings) return impact;
    /* Which pushes are mutual depends on which contacts push at all. */
    step_find_rings(u->s, u->is);
    give_bodies_and_joints(u);
    return give_contacts(u);
}

static bool take_jolts(const substep *u) {
    bool jolted = false;
    ISLAND_EACH(sim_body, body, u->s, u->is, bodies) {
        jolted |= body->jolted && body->joint_count > 0;
        body->jolted = false;
    }
    return jolted;
}

static void solve_impact(const substep *u) {
    give_bodies_and_joints(u);
    ISLAND_EACH(sim_collision, c, u->s, u->is, collisions) {
        unsigned arrived = c->solved ? arrived_points(u, c) : 0;
        if (!arrived) continue;
        solver_contact contact;
        describe(&contact, c, arrived);
        contact.least_bounce = step_impact_speed(u->s, u->pace, c, 1);
        solver_add_touch(u->s->solver, &contact);
    }
    double work = u->pace.hurried ? 0 : WORK_ON_WAVES;
    solver_impact(u->s->solver, (int)cpfmax(LEAST_WAVES, work / (u->is->collisions.count + 15.0)));
    if (u->is->has_rings) step_watch_rings(u->s, u->is, 0);
}

/* Leaves the solver with the island, for the sub-step. */
static void solve_impacts(substep *u) {
    bool jolted = u->is->joints.count > 0 && take_jolts(u);
    for (int i = 0; (give_island(u) || (jolted && i == 0)) && i < MOST_IMPACTS; i++) solve_impact(u);
}

/* As in Box2D 3: the greater coefficient times the greater radius. */
static double rolling_arm(const sim_collision *c) {
    const sim_shape *a = sim_shape_at(c->pair, 0), *b = sim_shape_at(c->pair, 1);
    return cpfmax(a->material.rolling_resistance, b->material.rolling_resistance) *
           cpfmax(a->outline->radius, b->outline->radius);
}

static void give_brakes(const substep *u) {
    ISLAND_EACH(sim_collision, c, u->s, u->is, collisions) {
        double arm = c->solved ? rolling_arm(c) : 0;
        if (arm == 0) continue;
        solver_contact contact;
        describe(&contact, c, c->solved);
        solver_add_rolling_resistance(u->s->solver, &contact, arm, &c->rolling_torque);
    }
    ISLAND_EACH(sim_body, body, u->s, u->is, bodies) {
        if (body->dragged && body->drag.ground_friction > 0)
            solver_add_ground_friction(u->s->solver, &body->rigid, body->drag.ground_friction);
    }
}

/* Solves the first half, and gives the bodies their legs. */
static void plan(substep *u) {
    sim_stepper *s = u->s;
    double left = s->world->dt - u->is->time;
    u->usual = step_usual_length(s, u->is, u->pace, u->need);
    u->length = left / cpfmax(1, ceil(left / u->usual - 1e-6));
    if (s->world->has_brakes) give_brakes(u);
    ISLAND_EACH(sim_body, body, s, u->is, bodies) {
        body->start = sim_rigid_velocity(&body->rigid);
        step_accelerate(s, body, u->length / 2);
    }
    solver_first_half(s->solver, u->length, u->usual);
    solver_push_out(s->solver);
    sim_world_fail(s->world, solver_problem(s->solver));
    if (s->world->failure) return;
    size_t index = 0;
    ISLAND_EACH(sim_body, body, s, u->is, bodies) {
        step_check_range(body);
        step_plan_leg(body, u->is->time, u->length, solver_push_of(s->solver, index++));
    }
    ISLAND_EACH(sim_body, body, s, u->is, bodies) {
        if (!s->world->failure) step_widen_spans(s, body, u->is->time + u->length);
    }
}

/* The solve may have spun a body up so much that the sub-step has become too long for it. */
static double safe_length(const substep *u) {
    if (u->is->joints.count == 0 && u->pace.crowded) return u->length;
    double need = 0;
    ISLAND_EACH(sim_collision, c, u->s, u->is, collisions) {
        if (c->solved || c->awaited) need = cpfmax(need, step_contact_need(c, u->pace));
    }
    double needed = step_usual_length(u->s, u->is, u->pace, need);
    return needed < u->length * 0.6 ? needed : u->length;
}

/* Undoes a plan, which was made for the first so many of the island's bodies. */
static void give_up(const substep *u, uint32_t count) {
    solver_give_up(u->s->solver);
    for (uint32_t i = 0; i < count; i++) {
        sim_body *body = u->s->island_bodies.at[u->is->bodies.first + i];
        sim_rigid_set_velocity(&body->rigid, body->start);
    }
}

static void move(const substep *u, double length) {
    sim_stepper *s = u->s;
    island *is = u->is;
    ISLAND_EACH(sim_body, body, s, is, bodies) {
        if (length < u->length)
            sim_rigid_set_velocity(&body->rigid,
                                   sim_velocity_add(body->start, body->leg.acceleration, length / 2));
    }
    solver_end_at(s->solver, length);
    ISLAND_EACH(sim_body, body, s, is, bodies) {
        step_take_leg(s, body, length);
        step_accelerate(s, body, length / 2);
    }
    is->time = s->world->dt - (is->time + length) <= 1e-9 * s->world->dt ? s->world->dt : is->time + length;
    ISLAND_EACH(sim_joint, joint, s, is, joints) {
        step_pose(joint->def.a, is->time);
        step_pose(joint->def.b, is->time);
    }
    solver_second_half(s->solver);
    if (is->has_rings) step_watch_rings(s, is, length);
    solver_trouble trouble = solver_take_trouble(s->solver);
    is->error = cpfmax(is->error, trouble.error);
    is->failures += trouble.count;
    double leeway = step_leeway(s, u->pace);
    ISLAND_EACH(sim_collision, c, s, is, collisions) {
        c->admitted = false;
        c->leeway = (float)(leeway * c->fine);
    }
}

static void stay(const substep *u) {
    ISLAND_EACH(sim_body, body, u->s, u->is, bodies) {
        body->start = sim_rigid_velocity(&body->rigid);
        body->leg = (sim_leg){.start = u->is->time, .place = sim_rigid_place(&body->rigid)};
    }
    u->is->time = u->s->world->dt;
    u->is->error = INFINITY;
}

static void walk(const substep *u) {
    if (step_climb(u->s, u->is)) touch(u);
    step_steer(u->s, u->is);
}

void step_substep(sim_stepper *s, island *is) {
    substep u = {.s = s, .is = is, .pace = step_pace(s, is)};
    if (is->time > 0) touch(&u);
    if (++is->substeps > MOST_STOPS * s->world->dt / u.pace.shortest + SPARE_SUBSTEPS) {
        stay(&u);
        return;
    }
    if (u.pace.crowded) step_admit_likely(s, is, u.pace, s->world->dt - is->time);
    for (int tries = 1; !s->world->failure; tries++) {
        if (s->world->characters.first) walk(&u);
        solve_impacts(&u);
        plan(&u);
        uint32_t planned = is->bodies.count;
        if (s->world->failure) return;
        if (step_take_pending(s, is)) {
            give_up(&u, planned);
            u.pace = step_pace(s, is);
            touch(&u);
            continue;
        }
        double length = step_look_ahead(s, is, u.pace, safe_length(&u), tries < MOST_TRIES);
        if (s->coming.count == 0) {
            move(&u, length);
            if (s->world->characters.first) step_follow_ground(s, is, length);
            return;
        }
        give_up(&u, planned);
        step_admit_coming(s);
    }
}
