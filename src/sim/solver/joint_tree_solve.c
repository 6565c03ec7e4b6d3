/* Solves a tree by Gaussian elimination. From the leaves inwards, each branch changes how its inner body
 * answers an impulse. The impulses then follow on the way back out. Bodies that are not dynamic are leaves
 * that do not answer at all.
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
/* A speed that is this share of another is lost in rounding. */
#define ROUNDING 1e-12

// NOLINTBEGIN(bugprone-macro-parentheses): `n` is a name
#define EACH_BRANCH(n, s)                                                                                    \
    for (tree_branch *n = (s)->joints.tree.at, *end_ = n + (s)->joints.tree.count; n < end_; n++)
// NOLINTEND(bugprone-macro-parentheses)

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
    cpVect a = rod ? rod->pin.r1 : lanes_get(&branch->batch->arm_a, branch->lane);
    cpVect b = rod ? rod->pin.r2 : lanes_get(&branch->batch->arm_b, branch->lane);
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
        cpVect n = branch->rod->pin.n;
        tensor along = {n.x * n.x, n.x * n.y, n.y * n.y};
        double below = give.xx * along.xx + 2 * give.xy * along.xy + give.yy * along.yy;
        return (mass_ratio){along, below,
                            below > ROUNDING * (size + branch->rod->weight * branch->rod->fine)};
    }
    const pivot_batch *p = branch->batch;
    size_t i = branch->lane;
    tensor above = {give.yy + p->yield[i], -give.xy, give.xx + p->yield[i]};
    double below = above.xx * above.yy - give.xy * give.xy;
    return (mass_ratio){above, below, below > ROUNDING * size * (size + p->weight[i] * p->fine[i])};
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
    node->x -= (gain_x * inner.x[0] + gain_y * inner.y[0]) * scale;
    node->y -= (gain_x * inner.x[1] + gain_y * inner.y[1]) * scale;
    node->turn -= (gain_x * inner.x[2] + gain_y * inner.y[2]) * scale;
    branch->gain_x = gain_x * scale;
    branch->gain_y = gain_y * scale;
    branch->mass_xx = mass.above.xx * scale;
    branch->mass_xy = mass.above.xy * scale;
    branch->mass_yy = mass.above.yy * scale;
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

void tree_factor(solver *s, double time) {
    joint_set *set = &s->joints;
    if (set->tree.count == 0 || ((!set->yields || set_yields(s, time)) && attach_all(s))) return;
    set->tree.count = 0;
    EACH_PIVOT_BATCH(p, s) p->yield = (lanes){0};
}

LANE_HELPER cpVect anchor_velocity(const solver *s, const sim_rigid *rigid, cpVect arm) {
    return sim_velocity_at(
        rigid->inverse_mass > 0 ? lanes_velocity(&s->slots.at[rigid->slot]) : sim_rigid_velocity(rigid), arm);
}

/* The speed that b lacks. A rod's mass takes no notice of the part that is across it. */
LANE_HELPER cpVect missing_speed(const solver *s, const tree_branch *branch) {
    const joint_row *rod = branch->rod;
    if (!rod) return lanes_get(&branch->batch->change, branch->lane);
    cpVect speed = cpvsub(anchor_velocity(s, joint_rigid_b(rod), rod->pin.r2),
                          anchor_velocity(s, joint_rigid_a(rod), rod->pin.r1));
    return cpvsub(cpvmult(rod->pin.n, rod->aim), speed);
}

LANE_HELPER void go_in(const solver *s, tree_branch *branch) {
    cpVect inner = sim_velocity_at(lanes_velocity(&branch->inner->velocity), branch->inner_arm);
    cpVect outer = sim_velocity_at(lanes_velocity(&branch->outer->velocity), branch->outer_arm);
    cpVect missing = cpvadd(cpvsub(cpvmult(missing_speed(s, branch), branch->sign), inner), outer);
    branch->missing = missing;
    branch->inner->velocity += branch->gain_x * missing.x + branch->gain_y * missing.y;
}

LANE_HELPER double dot(const lanes *a, const lanes *b) {
    return (*a)[0] * (*b)[0] + (*a)[1] * (*b)[1] + (*a)[2] * (*b)[2];
}

LANE_HELPER void go_out(const tree_branch *branch) {
    lanes *inner = &branch->inner->impulse;
    cpVect missing = branch->missing;
    cpVect impulse = {missing.x * branch->mass_xx + missing.y * branch->mass_xy - dot(&branch->gain_x, inner),
                      missing.x * branch->mass_xy + missing.y * branch->mass_yy -
                          dot(&branch->gain_y, inner)};
    *inner += (lanes){impulse.x, impulse.y, cpvcross(branch->inner_arm, impulse), 0};
    branch->outer->impulse = -(lanes){impulse.x, impulse.y, cpvcross(branch->outer_arm, impulse), 0};
    if (branch->rod) {
        branch->rod->pin.jnAcc += cpvdot(impulse, branch->rod->pin.n) * branch->sign;
    } else {
        branch->batch->impulse.x[branch->lane] += impulse.x * branch->sign;
        branch->batch->impulse.y[branch->lane] += impulse.y * branch->sign;
    }
}

LANE_HELPER void let_yield(pivot_batch *p) {
    p->bias.x = p->aim.x - p->yield * (p->impulse.x - p->so_far.x);
    p->bias.y = p->aim.y - p->yield * (p->impulse.y - p->so_far.y);
}

FOR_EACH_CPU(void, solve, (solver * s), (s)) {
    joint_set *set = &s->joints;
    EACH_PIVOT_BATCH(p, s) {
        lane_vectors v = pivot_speed(s, p);
        if (set->yields) let_yield(p);
        p->change = (lane_vectors){p->bias.x - v.x, p->bias.y - v.y};
    }
    EACH_BRANCH(branch, s) go_in(s, branch);
    for (const tree_branch *first = set->tree.at, *branch = first + set->tree.count; branch > first;)
        go_out(--branch);
    lanes *slot = s->slots.at + 1;
    for (tree_node *node = set->nodes.at + 1, *end = node + s->bodies.count; node < end; node++) {
        *slot++ += node->impulse * node->alone;
        node->velocity = node->impulse = (lanes){0};
    }
    if (set->yields) EACH_PIVOT_BATCH(p, s) let_yield(p);
}

void tree_solve(solver *s) {
    solve(s);
}
