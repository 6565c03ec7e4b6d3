/* Has Chipmunk's arbiter functions work on the rows of a batch, one after another. */
#include "sim/solver/contacts.h"

/* One lane as Chipmunk sees it. It has only the fields that those functions read. A body that is not pushed
 * has an infinite mass here. */
typedef struct {
    cpArbiter arbiter;
    sim_rigid a, b;
    struct cpContact points[SIM_MANIFOLD_POINTS];
} lane_arbiter;

static inline cpArbiter *take_lane(lane_arbiter *to, const solver *s, const contact_batch *c, size_t lane) {
    cpArbiter *arbiter = &to->arbiter;
    arbiter->e = 0;
    arbiter->u = s->contacts.frictionless ? 0 : c->friction[lane];
    arbiter->surface_vr = lanes_get(&c->belt, lane);
    arbiter->body_a = solver_lane_body(&to->a, &s->slots.at[c->slots_a.at[lane]], &c->a, lane);
    arbiter->body_b = solver_lane_body(&to->b, &s->slots.at[c->slots_b.at[lane]], &c->b, lane);
    arbiter->count = (int)c->count;
    arbiter->contacts = to->points;
    arbiter->n = lanes_get(&c->normal, lane);
    arbiter->state = CP_ARBITER_STATE_NORMAL;
    for (size_t i = 0; i < c->count; i++) {
        to->points[i].r1 = lanes_get(&c->points[i].arm_a, lane);
        to->points[i].r2 = lanes_get(&c->points[i].arm_b, lane);
        to->points[i].jnAcc = c->points[i].impulse.x[lane];
        to->points[i].jtAcc = c->points[i].impulse.y[lane];
    }
    return arbiter;
}

static inline void give_velocities(const lane_arbiter *from, solver *s, const contact_batch *c, size_t lane) {
    lanes_set_velocity(&s->slots.at[c->slots_a.at[lane]], sim_rigid_velocity(&from->a));
    lanes_set_velocity(&s->slots.at[c->slots_b.at[lane]], sim_rigid_velocity(&from->b));
}

void contact_arbiters_weigh(solver *s, contact_batch *c) {
    for (size_t i = 0; i < c->count; i++) c->points[i].normal_mass = c->points[i].tangent_mass = (lanes){0};
    for (size_t lane = 0; lane < c->filled; lane++) {
        lane_arbiter one;
        cpArbiterPreStep(take_lane(&one, s, c, lane), 1, 0, 0);
        for (int i = 0; i < c->rows[lane]->count; i++) {
            c->points[i].normal_mass[lane] = one.points[i].nMass;
            c->points[i].tangent_mass[lane] = one.points[i].tMass;
        }
    }
}

void contact_arbiters_apply(solver *s, contact_batch *c, double scale) {
    for (size_t lane = 0; lane < c->filled; lane++) {
        lane_arbiter one;
        cpArbiterApplyCachedImpulse(take_lane(&one, s, c, lane), scale);
        give_velocities(&one, s, c, lane);
    }
}

static void extrapolate(contact_point *p, size_t lane, double momentum) {
    cpVect now = lanes_get(&p->impulse, lane), before = lanes_get(&p->before, lane);
    lanes_set(
        &p->impulse, lane,
        cpv(solver_extrapolate(now.x, &before.x, momentum), solver_extrapolate(now.y, &before.y, momentum)));
    lanes_set(&p->before, lane, before);
}

static double pass_lane(solver *s, contact_batch *c, size_t lane, double momentum) {
    lane_arbiter one;
    for (size_t i = 0; i < c->count; i++) extrapolate(&c->points[i], lane, momentum);
    cpArbiter *arbiter = take_lane(&one, s, c, lane);
    for (size_t i = 0; i < c->count; i++) {
        one.points[i].nMass = c->points[i].normal_mass[lane];
        one.points[i].tMass = c->points[i].tangent_mass[lane];
        one.points[i].bounce = c->points[i].bounce[lane];
        one.points[i].bias = one.points[i].jBias = 0;
    }
    cpArbiterApplyImpulse(arbiter);
    give_velocities(&one, s, c, lane);
    double most = 0;
    for (size_t i = 0; i < c->count; i++) {
        contact_point *p = &c->points[i];
        cpVect impulse = cpv(one.points[i].jnAcc, one.points[i].jtAcc);
        cpVect change = cpvsub(impulse, lanes_get(&p->impulse, lane));
        lanes_set(&p->impulse, lane, impulse);
        most = cpfmax(most, (fabs(change.x) + fabs(change.y)) * p->weight[lane]);
    }
    return most;
}

double contact_arbiters_pass(solver *s, contact_batch *c, double momentum) {
    double most = 0;
    for (size_t lane = 0; lane < c->filled; lane++) most = cpfmax(most, pass_lane(s, c, lane, momentum));
    return most;
}
