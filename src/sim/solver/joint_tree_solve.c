/* Solves a tree that has been factored. The speeds that are missing are gathered from the leaves inwards, and
 * the impulses follow on the way back out. */
#include "sim/solver/joint_tree.h"

/* How often a solve that has stopped at a row's bound goes on without that row. */
#define MOST_RESTARTS 3

LANE_HELPER cpVect anchor_velocity(const solver *s, const sim_rigid *rigid, cpVect arm) {
    return sim_velocity_at(
        rigid->inverse_mass > 0 ? lanes_velocity(&s->slots.at[rigid->slot]) : sim_rigid_velocity(rigid), arm);
}

/* The speed that b lacks. A rod's mass takes no notice of the part that is across it. */
LANE_HELPER cpVect missing_speed(const solver *s, const tree_branch *branch) {
    const joint_row *rod = branch->rod;
    if (!rod) return lanes_get(&branch->batch->change, branch->lane);
    joint_line line = joint_line_of(rod);
    cpVect speed = cpvsub(anchor_velocity(s, joint_rigid_b(rod), line.arm_b),
                          anchor_velocity(s, joint_rigid_a(rod), line.arm_a));
    return rod->holds ? cpvsub(cpvmult(line.normal, rod->aim), speed) : cpvzero;
}

LANE_HELPER void go_in(const solver *s, tree_branch *branch) {
    cpVect inner = sim_velocity_at(lanes_velocity(&branch->inner->velocity), branch->inner_arm);
    cpVect outer = sim_velocity_at(lanes_velocity(&branch->outer->velocity), branch->outer_arm);
    cpVect missing = cpvadd(cpvsub(cpvmult(missing_speed(s, branch), branch->sign), inner), outer);
    branch->missing = missing;
    if (branch->angle) {
        const joint_row *row = branch->angle;
        double aim = row->kind == ROW_MOTOR ? -row->motor.rate : row->aim;
        branch->missing_spin = (aim - joint_relative_spin(s, row, false)) * branch->angle_sign -
                               branch->inner->velocity[2] + branch->outer->velocity[2] +
                               cpvdot(branch->twist_support, missing);
        branch->inner->velocity += branch->twist_gain * branch->missing_spin;
    }
    branch->inner->velocity += branch->gain_x * missing.x + branch->gain_y * missing.y;
}

LANE_HELPER double dot(const lanes *a, const lanes *b) {
    return (*a)[0] * (*b)[0] + (*a)[1] * (*b)[1] + (*a)[2] * (*b)[2];
}

/* Adds this share of a branch's impulses to its rows'. */
LANE_HELPER void credit_rows(const tree_branch *branch, double share) {
    if (branch->angle) *joint_impulse(branch->angle) += branch->twist * branch->angle_sign * share;
    if (branch->rod) {
        *joint_impulse(branch->rod) += tree_rod_impulse(branch) * share;
    } else {
        branch->batch->impulse.x[branch->lane] += branch->impulse.x * branch->sign * share;
        branch->batch->impulse.y[branch->lane] += branch->impulse.y * branch->sign * share;
    }
}

LANE_HELPER void go_out(tree_branch *branch) {
    lanes *inner = &branch->inner->impulse;
    cpVect impulse = cpvsub(tree_impulse_for(branch, branch->missing),
                            cpv(dot(&branch->gain_x, inner), dot(&branch->gain_y, inner)));
    double twist = 0;
    if (branch->angle) {
        twist = branch->twist = branch->missing_spin * branch->twist_mass - dot(&branch->twist_gain, inner);
        impulse = cpvadd(impulse, cpvmult(branch->twist_support, twist));
    }
    branch->impulse = impulse;
    *inner += (lanes){impulse.x, impulse.y, cpvcross(branch->inner_arm, impulse) + twist, 0};
    branch->outer->impulse = -(lanes){impulse.x, impulse.y, cpvcross(branch->outer_arm, impulse) + twist, 0};
    credit_rows(branch, 1);
}

LANE_HELPER void let_yield(pivot_batch *p) {
    p->bias.x = p->aim.x - p->yield * (p->impulse.x - p->so_far.x);
    p->bias.y = p->aim.y - p->yield * (p->impulse.y - p->so_far.y);
}

/* Returns whether it went all the way, and did not stop at a bound. */
FOR_EACH_CPU(bool, solve, (solver * s), (s)) {
    joint_set *set = &s->joints;
    EACH_PIVOT_BATCH(p, s) {
        lane_vectors v = pivot_speed(s, p);
        if (set->yields) let_yield(p);
        p->change = (lane_vectors){p->bias.x - v.x, p->bias.y - v.y};
    }
    EACH_BRANCH(branch, s) go_in(s, branch);
    for (tree_branch *first = set->tree.at, *branch = first + set->tree.count; branch > first;)
        go_out(--branch);
    double share = set->rows.count > 0 ? tree_share_in_bounds(s) : 1;
    if (share < 1) EACH_BRANCH(branch, s) credit_rows(branch, share - 1);
    lanes *slot = s->slots.at + 1;
    for (tree_node *node = set->nodes.at + 1, *end = node + s->bodies.count; node < end; node++) {
        *slot++ += node->impulse * node->alone * share;
        node->velocity = node->impulse = (lanes){0};
    }
    if (set->yields) EACH_PIVOT_BATCH(p, s) let_yield(p);
    return share == 1;
}

void tree_solve(solver *s) {
    for (int restarts = 0; restarts <= MOST_RESTARTS; restarts++) {
        if (tree_review_rows(s)) tree_factor_again(s);
        if (s->joints.tree.count == 0 || solve(s)) return;
    }
}
