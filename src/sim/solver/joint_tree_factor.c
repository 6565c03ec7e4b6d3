/* Readies a tree for Gaussian elimination. From the leaves inwards, each branch changes how its inner body
 * answers an impulse. Bodies that are not dynamic are leaves that do not answer at all.
 *
 * A tree that is held in two places can be pulled straight, and no force would then hold it across its line.
 * So its pivots yield, each like a very stiff spring with a damper, which can only take energy out. */
#include "sim/solver/joint_tree.h"

/* Such a pivot opens by as far as its force would move its bodies at an acceleration for this many square
 * seconds. Once that is `fine`, it stiffens, by up to so many times. */
#define YIELD 2e-8
#define MOST_STIFFENING 1e3
/* In units of `fine`: one that is open by more is being torn apart, or was made so. It is left to the passes.
 */
#define TORN 8
/* In such a tree, more angles may be held than are needed. Each is left with this share of what its twist
 * would do to two free bodies, so that they all share the load. */
#define SLIP 1e-6

/* Returns false if a pivot is torn. */
static bool set_yields(solver *s, double time) {
    double rate = joint_pull_rate(s) / time;
    EACH_BRANCH(branch, s) {
        if (branch->inner->grounds < 2) continue;
        pivot_batch *p = branch->batch;
        size_t i = branch->lane;
        if (cpvlengthsq(lanes_get(&p->error, i)) > TORN * TORN * p->fine[i] * p->fine[i]) return false;
        double softest = YIELD * p->weight[i];
        p->yield[i] = rate * p->fine[i] * softest / cpfclamp(softest * p->load[i], 1, MOST_STIFFENING);
    }
    return true;
}

LANE_HELPER void take_arms(tree_branch *branch) {
    const joint_row *rod = branch->rod;
    cpVect a = rod ? joint_line_of(rod).arm_a : lanes_get(&branch->batch->arm_a, branch->lane);
    cpVect b = rod ? joint_line_of(rod).arm_b : lanes_get(&branch->batch->arm_b, branch->lane);
    branch->inner_arm = branch->sign > 0 ? b : a;
    branch->outer_arm = branch->sign > 0 ? a : b;
}

/* The velocities that a unit impulse along each axis, at an arm, gives a body. */
LANE_HELPER lane_vectors answer_at(const tree_node *node, cpVect arm) {
    return (lane_vectors){node->x - arm.y * node->turn, node->y + arm.x * node->turn};
}

/* A symmetric matrix. */
typedef struct {
    double xx, xy, yy;
} tensor;

/* The speeds that the end of that arm gets. */
LANE_HELPER tensor give_at(const lane_vectors *answer, cpVect arm) {
    return (tensor){answer->x[0] - arm.y * answer->x[2], answer->y[0] - arm.y * answer->y[2],
                    answer->y[1] + arm.x * answer->y[2]};
}

/* A mass, before the division that takes longest. */
typedef struct {
    tensor above;
    double below;
    bool sound; /* it is not lost in rounding */
} mass_ratio;

LANE_HELPER mass_ratio mass_of(const tree_branch *branch, tensor give) {
    double size = fabs(give.xx + give.yy);
    if (branch->rod) {
        if (!branch->rod->holds) return (mass_ratio){{0, 0, 0}, 1, true};
        cpVect n = joint_line_of(branch->rod).normal;
        tensor along = {n.x * n.x, n.x * n.y, n.y * n.y};
        double below = give.xx * along.xx + 2 * give.xy * along.xy + give.yy * along.yy;
        return (mass_ratio){along, below,
                            below > TREE_ROUNDING * (size + branch->rod->weight * branch->rod->fine)};
    }
    const pivot_batch *p = branch->batch;
    size_t i = branch->lane;
    tensor above = {give.yy + p->yield[i], -give.xy, give.xx + p->yield[i]};
    double below = above.xx * above.yy - give.xy * give.xy;
    return (mass_ratio){above, below, below > TREE_ROUNDING * size * (size + p->weight[i] * p->fine[i])};
}

/* Once the branch's mass is known, and before its inner body has been changed. An angle that other rows
 * already hold is left to the passes. */
LANE_HELPER void attach_angle(tree_branch *branch, const lane_vectors *inner, const lane_vectors *outer) {
    cpVect opening = {inner->x[2] + outer->x[2], inner->y[2] + outer->y[2]};
    cpVect support = cpvneg(tree_impulse_for(branch, opening));
    double alone = branch->angle->weight * branch->angle->fine;
    double give = branch->inner->turn[2] + branch->outer->turn[2] + cpvdot(opening, support);
    if (branch->inner->grounds > 1) give += SLIP * alone;
    lanes answer = branch->inner->turn + inner->x * support.x + inner->y * support.y;
    branch->twist_support = support;
    branch->twist_mass = give > TREE_ROUNDING * alone ? 1 / give : 0;
    branch->twist_gain = answer * branch->twist_mass;
    branch->inner->x -= branch->twist_gain * answer[0];
    branch->inner->y -= branch->twist_gain * answer[1];
    branch->inner->turn -= branch->twist_gain * answer[2];
}

LANE_HELPER bool attach(tree_branch *branch) {
    take_arms(branch);
    tree_node *node = branch->inner;
    lane_vectors inner = answer_at(node, branch->inner_arm),
                 outer = answer_at(branch->outer, branch->outer_arm);
    tensor in = give_at(&inner, branch->inner_arm), out = give_at(&outer, branch->outer_arm);
    mass_ratio mass = mass_of(branch, (tensor){in.xx + out.xx, in.xy + out.xy, in.yy + out.yy});
    double scale = 1 / mass.below;
    lanes gain_x = inner.x * mass.above.xx + inner.y * mass.above.xy;
    lanes gain_y = inner.x * mass.above.xy + inner.y * mass.above.yy;
    branch->gain_x = gain_x * scale;
    branch->gain_y = gain_y * scale;
    branch->mass_xx = mass.above.xx * scale;
    branch->mass_xy = mass.above.xy * scale;
    branch->mass_yy = mass.above.yy * scale;
    if (branch->angle) attach_angle(branch, &inner, &outer);
    node->x -= (gain_x * inner.x[0] + gain_y * inner.y[0]) * scale;
    node->y -= (gain_x * inner.x[1] + gain_y * inner.y[1]) * scale;
    node->turn -= (gain_x * inner.x[2] + gain_y * inner.y[2]) * scale;
    return mass.sound;
}

FOR_EACH_CPU(bool, attach_all, (solver * s), (s)) {
    for (size_t i = 0; i <= s->bodies.count; i++) {
        const sim_rigid *rigid = i > 0 ? s->bodies.at[i - 1].rigid : &s->nobody;
        tree_node *node = &s->joints.nodes.at[i];
        node->x = rigid->inverse_mass * (lanes){1, 0, 0, 0};
        node->y = rigid->inverse_mass * (lanes){0, 1, 0, 0};
        node->turn = rigid->inverse_moment * (lanes){0, 0, 1, 0};
        node->alone = node->x + node->y + node->turn;
        node->velocity = node->impulse = (lanes){0};
    }
    bool sound = true;
    EACH_BRANCH(branch, s) sound &= attach(branch);
    return sound;
}

static void give_up(solver *s) {
    s->joints.tree.count = 0;
    EACH_PIVOT_BATCH(p, s) p->yield = (lanes){0};
}

void tree_factor_again(solver *s) {
    tree_give_angles(s);
    if (!attach_all(s)) give_up(s);
}

void tree_factor(solver *s, double time) {
    joint_set *set = &s->joints;
    if (set->tree.count == 0) return;
    tree_review_rows(s);
    if (!set->yields || set_yields(s, time))
        tree_factor_again(s);
    else
        give_up(s);
}
