/* Has Chipmunk's pivot functions work on the rows of a batch, one after another. */
#include "sim/solver/pivots.h"

/* One lane as Chipmunk sees it. */
typedef struct {
    cpPivotJoint joint;
    sim_rigid a, b;
} lane_pivot;

static cpConstraint *take_lane(lane_pivot *to, const solver *s, const pivot_batch *p, size_t lane) {
    cpConstraint *constraint = &to->joint.constraint;
    constraint->klass = s->joints.classes->of[ROW_PIVOT];
    constraint->a = solver_lane_body(&to->a, &s->slots.at[p->slots_a.at[lane]], &p->a, lane);
    constraint->b = solver_lane_body(&to->b, &s->slots.at[p->slots_b.at[lane]], &p->b, lane);
    constraint->maxForce = p->rows[lane]->most_force;
    constraint->errorBias = 0;
    constraint->maxBias = INFINITY;
    to->joint.r1 = lanes_get(&p->arm_a, lane);
    to->joint.r2 = lanes_get(&p->arm_b, lane);
    return constraint;
}

static void give_velocities(const lane_pivot *from, solver *s, const pivot_batch *p, size_t lane) {
    lanes_set_velocity(&s->slots.at[p->slots_a.at[lane]], sim_rigid_velocity(&from->a));
    lanes_set_velocity(&s->slots.at[p->slots_b.at[lane]], sim_rigid_velocity(&from->b));
}

static void take_place(sim_rigid *to, const sim_rigid *from) {
    to->centre = from->centre;
    to->position = from->position;
    to->pose = from->pose;
}

/* With an errorBias of 0 and a step of 1, Chipmunk leaves minus the whole error in the bias. */
void pivot_constraints_prepare(solver *s, pivot_batch *p) {
    p->arm_a = p->arm_b = p->error = p->mass_x = p->mass_y = (lane_vectors){0};
    for (size_t lane = 0; lane < p->filled; lane++) {
        const pivot_row *row = p->rows[lane];
        lane_pivot one;
        cpConstraint *constraint = take_lane(&one, s, p, lane);
        take_place(&one.a, row->a);
        take_place(&one.b, row->b);
        one.joint.anchorA = row->def->anchor_a;
        one.joint.anchorB = row->def->anchor_b;
        constraint->klass->preStep(constraint, 1);
        lanes_set(&p->arm_a, lane, one.joint.r1);
        lanes_set(&p->arm_b, lane, one.joint.r2);
        lanes_set(&p->error, lane, cpvneg(one.joint.bias));
        lanes_set(&p->mass_x, lane, cpv(one.joint.k.a, one.joint.k.b));
        lanes_set(&p->mass_y, lane, cpv(one.joint.k.c, one.joint.k.d));
    }
}

void pivot_constraints_apply(solver *s, pivot_batch *p) {
    for (size_t lane = 0; lane < p->filled; lane++) {
        lane_pivot one;
        cpConstraint *constraint = take_lane(&one, s, p, lane);
        one.joint.jAcc = lanes_get(&p->change, lane);
        constraint->klass->applyCachedImpulse(constraint, 1);
        give_velocities(&one, s, p, lane);
    }
}

double pivot_constraints_pass(solver *s, pivot_batch *p) {
    double most = 0;
    for (size_t lane = 0; lane < p->filled; lane++) {
        lane_pivot one;
        cpConstraint *constraint = take_lane(&one, s, p, lane);
        cpVect guess = one.joint.jAcc = lanes_get(&p->impulse, lane);
        one.joint.bias = lanes_get(&p->bias, lane);
        one.joint.k = cpMat2x2New(p->mass_x.x[lane], p->mass_x.y[lane], p->mass_y.x[lane], p->mass_y.y[lane]);
        constraint->klass->applyImpulse(constraint, s->joints.time);
        give_velocities(&one, s, p, lane);
        lanes_set(&p->impulse, lane, one.joint.jAcc);
        cpVect change = cpvsub(one.joint.jAcc, guess);
        most = cpfmax(most, (fabs(change.x) + fabs(change.y)) * p->weight[lane]);
    }
    return most;
}
