/* Which rows take part in a tree's solve. A rope may be slack, a limit may be idle and a motor may be at its
 * most torque, so a row takes part only while its impulse is between its bounds. The passes bring a row in,
 * and a solve stops short where it would take one out. */
#include "sim/solver/joint_tree.h"

typedef struct {
    double least, most;
} impulse_bounds;

static impulse_bounds bounds_of(const solver *s, const joint_row *row) {
    double most = row->base.maxForce * s->joints.time;
    return (impulse_bounds){row->side > 0 ? 0 : -most, row->side < 0 ? 0 : most};
}

static bool holds(const solver *s, joint_row *row) {
    if (joint_is_spring(row) || (row->kind == ROW_GEAR && row->gear.ratio != 1)) return false;
    if (!joint_takes_part(s, row)) return false;
    impulse_bounds bounds = bounds_of(s, row);
    return *joint_impulse(row) > bounds.least && *joint_impulse(row) < bounds.most;
}

bool tree_review_rows(solver *s) {
    bool changed = false;
    EACH_JOINT_ROW(row, s) {
        bool now = holds(s, row);
        changed |= now != row->holds;
        row->holds = now;
    }
    return changed;
}

static void list_branches(solver *s) {
    tree_node *nodes = s->joints.nodes.at;
    for (size_t i = 0; i <= s->bodies.count; i++) nodes[i].inward = nodes[i].to_ground = NULL;
    EACH_BRANCH(branch, s) {
        tree_branch **list = branch->outer == nodes ? &branch->inner->to_ground : &branch->outer->inward;
        branch->next = *list;
        *list = branch;
    }
}

/* Takes a branch between these bodies off its list. NULL if none is left. */
static tree_branch *take_branch(const tree_node *ground, tree_node *inner, tree_node *outer) {
    tree_branch **list = outer == ground ? &inner->to_ground : &outer->inward, *branch = *list;
    if (!branch || branch->inner != inner) return NULL;
    *list = branch->next;
    return branch;
}

static void give_angle(tree_node *nodes, joint_row *row) {
    tree_node *a = &nodes[joint_end_of(joint_rigid_a(row))], *b = &nodes[joint_end_of(joint_rigid_b(row))];
    tree_branch *to_b = take_branch(nodes, b, a), *branch = to_b ? to_b : take_branch(nodes, a, b);
    if (!branch) return;
    branch->angle = row;
    branch->angle_sign = to_b ? 1 : -1;
}

void tree_give_angles(solver *s) {
    EACH_BRANCH(branch, s) branch->angle = NULL;
    if (s->joints.rows.count > 0) list_branches(s);
    EACH_JOINT_ROW(row, s) {
        if (row->holds && joint_is_angular(row->kind)) give_angle(s->joints.nodes.at, row);
    }
}

/* Of a change that has been made to a row's impulse: the share that brings it to its bound, and by a hair
 * past it, so that it no longer holds. */
static double share_for(const solver *s, joint_row *row, double change) {
    impulse_bounds bounds = bounds_of(s, row);
    double now = *joint_impulse(row), over = now - cpfclamp(now, bounds.least, bounds.most);
    return over == 0 || change == 0 ? 1 : cpfclamp01(1 - over / change + TREE_ROUNDING);
}

double tree_share_in_bounds(solver *s) {
    double share = 1;
    EACH_BRANCH(branch, s) {
        if (branch->rod) share = cpfmin(share, share_for(s, branch->rod, tree_rod_impulse(branch)));
        if (branch->angle)
            share = cpfmin(share, share_for(s, branch->angle, branch->twist * branch->angle_sign));
    }
    return share;
}
