/* A first guess at the impulses in a stack, which passes would take long to carry from top to bottom.
 *
 * A body's support is the most loaded of its contacts that have two points. Supports that lead to the ground
 * form trees. If none of them slips or tips, the velocities follow from the ground up, and then the impulses
 * from the top down. Where a support would have to pull or to slip, all that it bears is left as it was. So
 * the guess is never worse than what it replaces, and Chipmunk's pass has the last word. */
#include "sim/solver/contacts.h"

/* In units of `fine`: points that are any closer cannot keep a body from tipping. */
#define LEAST_SPAN 4

/* A dynamic body. */
typedef struct stacked {
    const contact_row *support;      /* or NULL */
    double weight;                   /* on that */
    struct stacked *below;           /* NULL for the ground */
    struct stacked *earlier, *later; /* in an order in which each comes before what is below it */
    uint32_t borne;                  /* bodies on it that are not yet in that order */
    bool held;
    sim_velocity velocity; /* that it has if it is held */
    sim_velocity load; /* the impulse and its moment that the bodies on it take from it, if they are held */
    cpVect impulses[SIM_MANIFOLD_POINTS]; /* that hold it */
} stacked;

/* A support, as the body on it sees it. */
typedef struct {
    double sign; /* 1 if the body is the row's b, else -1 */
    uint32_t slot_below;
    cpVect normal, arms[SIM_MANIFOLD_POINTS], arms_below[SIM_MANIFOLD_POINTS];
    double levers[SIM_MANIFOLD_POINTS], height; /* the moments of an impulse of 1 at each point, and across */
} footing;

static uint32_t slot_of(const solver *s, const stacked *body) {
    return (uint32_t)(body - s->stacked.at) + 1;
}

static inline footing footing_of(const solver *s, const stacked *body) {
    const solver_contact *def = &body->support->def;
    const contact_batch *c = body->support->batch;
    bool is_b = c->slots_b.at[body->support->lane] == slot_of(s, body);
    footing f;
    f.sign = is_b ? 1 : -1;
    f.slot_below = (is_b ? &c->slots_a : &c->slots_b)->at[body->support->lane];
    f.normal = def->manifold->normal;
    for (int i = 0; i < SIM_MANIFOLD_POINTS; i++) {
        const sim_manifold_point *point = &def->manifold->points[i];
        f.arms[i] = is_b ? point->arm_b : point->arm_a;
        f.arms_below[i] = is_b ? point->arm_a : point->arm_b;
        f.levers[i] = cpvcross(f.arms[i], f.normal);
    }
    f.height = cpvdot(cpvadd(f.arms[0], f.arms[1]), f.normal) / 2;
    return f;
}

/* Where nothing is loaded yet, a body's support is what it moves towards. */
static double weight_on(const solver *s, const contact_row *row, const sim_rigid *rigid) {
    const sim_manifold *manifold = row->def.manifold;
    double force = manifold->points[0].force.x + manifold->points[1].force.x;
    if (force > 0) return force;
    double along = cpvdot(lanes_velocity(&s->slots.at[rigid->slot]).linear, manifold->normal);
    return (rigid == row->def.a ? along : -along) > 0 ? 0 : -1;
}

static void offer(solver *s, const contact_row *row, const sim_rigid *rigid, const sim_rigid *other) {
    if (rigid->inverse_moment == 0) return;
    stacked *body = &s->stacked.at[rigid->slot - 1];
    double weight = weight_on(s, row, rigid);
    if (body->support && weight <= body->weight) return;
    body->support = row;
    body->weight = weight;
    body->below = other->inverse_mass > 0 ? &s->stacked.at[other->slot - 1] : NULL;
}

static void choose_supports(solver *s) {
    for (stacked *body = s->stacked.at; body < s->stacked.at + s->bodies.count; body++) {
        body->support = NULL;
        body->below = NULL;
        body->borne = 0;
        body->held = false;
        body->load = (sim_velocity){0};
    }
    EACH_CONTACT_ROW(row, s) {
        const sim_manifold_point *points = row->def.manifold->points;
        if (row->count < 2 || fabs(cpvcross(cpvsub(points[1].arm_b, points[0].arm_b),
                                            row->def.manifold->normal)) < LEAST_SPAN * row->def.fine)
            continue;
        offer(s, row, row->def.a, row->def.b);
        offer(s, row, row->def.b, row->def.a);
    }
}

/* Returns the last in the order. Bodies that support each other are left out. */
static stacked *order_from_top(solver *s) {
    stacked *first = s->stacked.at, *end = first + s->bodies.count, *last = NULL;
    for (stacked *body = first; body < end; body++) {
        if (body->below) body->below->borne++;
    }
    for (stacked *top = first; top < end; top++) {
        for (stacked *body = top; body && body <= top && body->support && body->borne == 0;
             body = body->below) {
            body->earlier = last;
            body->later = NULL;
            if (last) last->later = body;
            last = body;
            if (body->below) body->below->borne--;
        }
    }
    return last;
}

static void find_velocity(const solver *s, stacked *body) {
    footing f = footing_of(s, body);
    const contact_batch *c = body->support->batch;
    size_t lane = body->support->lane;
    sim_velocity below = body->below ? body->below->velocity : lanes_velocity(&s->slots.at[f.slot_below]);
    cpVect points[] = {sim_velocity_at(below, f.arms_below[0]), sim_velocity_at(below, f.arms_below[1])};
    double first = cpvdot(points[0], f.normal) - f.sign * c->points[0].bounce[lane];
    double second = cpvdot(points[1], f.normal) - f.sign * c->points[1].bounce[lane];
    cpVect carried = cpvsub(cpvlerp(points[0], points[1], 0.5), cpvmult(lanes_get(&c->belt, lane), f.sign));
    double spin = (second - first) / (f.levers[1] - f.levers[0]);
    cpVect linear = cpv(first - spin * f.levers[0], cpvcross(f.normal, carried) - spin * f.height);
    body->velocity = (sim_velocity){cpvrotate(f.normal, linear), spin};
}

/* What the body's new impulses add at a point, on the body. */
static cpVect added_impulse(const stacked *body, const footing *f, int point) {
    return cpvmult(
        cpvrotate(f->normal, cpvsub(body->impulses[point], contact_row_impulse(body->support, point))),
        f->sign);
}

/* False if the support cannot give them. */
static bool find_impulses(const solver *s, stacked *body) {
    footing f = footing_of(s, body);
    const solver_body *own = &s->bodies.at[slot_of(s, body) - 1];
    sim_velocity change =
        sim_velocity_add(body->velocity, lanes_velocity(&s->slots.at[slot_of(s, body)]), -1);
    cpVect more =
        cpvmult(cpvunrotate(cpvadd(cpvmult(change.linear, own->mass), body->load.linear), f.normal), f.sign);
    double moment = f.sign * (change.angular * own->moment + body->load.angular);
    double at_second = (moment - more.y * f.height - more.x * f.levers[0]) / (f.levers[1] - f.levers[0]);
    cpVect old[] = {contact_row_impulse(body->support, 0), contact_row_impulse(body->support, 1)};
    double first = old[0].x + more.x - at_second, second = old[1].x + at_second;
    double across = old[0].y + old[1].y + more.y;
    if (!(first > 0 && second > 0 && fabs(across) <= body->support->def.friction * (first + second)))
        return false;
    double share = across / (first + second);
    body->impulses[0] = cpv(first, first * share);
    body->impulses[1] = cpv(second, second * share);
    for (int i = 0; i < SIM_MANIFOLD_POINTS && body->below; i++) {
        cpVect added = added_impulse(body, &f, i);
        body->below->load =
            sim_velocity_add(body->below->load, (sim_velocity){added, cpvcross(f.arms_below[i], added)}, 1);
    }
    return true;
}

static void push(lanes *slot, const sim_rigid *rigid, cpVect arm, cpVect impulse) {
    (*slot)[0] += impulse.x * rigid->inverse_mass;
    (*slot)[1] += impulse.y * rigid->inverse_mass;
    (*slot)[2] += cpvcross(arm, impulse) * rigid->inverse_moment;
}

static void apply_impulses_of(solver *s, const stacked *body) {
    footing f = footing_of(s, body);
    const contact_row *row = body->support;
    for (int i = 0; i < SIM_MANIFOLD_POINTS; i++) {
        cpVect added = added_impulse(body, &f, i);
        push(&s->slots.at[slot_of(s, body)], f.sign > 0 ? row->def.b : row->def.a, f.arms[i], added);
        push(&s->slots.at[f.slot_below], f.sign > 0 ? row->def.a : row->def.b, f.arms_below[i],
             cpvneg(added));
        lanes_set(&row->batch->points[i].impulse, row->lane, body->impulses[i]);
    }
}

static bool stands_on_held(const stacked *body) {
    return !body->below || body->below->held;
}

void stacks_guess(solver *s) {
    if (s->one_sided || s->point_count == s->contacts.rows.count) return;
    if (!SIM_RESERVE(s->memory, s->stacked, s->bodies.count)) {
        s->problem = SOLVER_NO_MEMORY;
        return;
    }
    choose_supports(s);
    stacked *bottom = order_from_top(s), *top = NULL;
    for (stacked *body = bottom; body; top = body, body = body->earlier) {
        if ((body->held = stands_on_held(body))) find_velocity(s, body);
    }
    for (stacked *body = top; body; body = body->later) body->held = body->held && find_impulses(s, body);
    for (stacked *body = bottom; body; body = body->earlier) {
        if ((body->held = body->held && stands_on_held(body))) apply_impulses_of(s, body);
    }
}

void stacks_free(solver *s) {
    SIM_ARRAY_FREE(s->memory, s->stacked);
}
