/* Pivots that form no loop, as in a rope, a bridge or a ragdoll, are solved all at once and in linear time.
 * That gives each pass a guess which it only has to confirm, where passes alone would carry a force along a
 * chain by a link or two each.
 *
 * It is Gaussian elimination from the leaves inwards. Each pivot attaches a branch to a body, which changes
 * how that body answers an impulse. The impulses then follow on the way back out. Bodies that are not dynamic
 * are leaves that do not answer at all.
 *
 * A tree that is held in two places can be pulled straight, and no force would then hold it across its line.
 * So its pivots yield, each like a very stiff spring with a damper, which can only take energy out. */
#include "sim/solver/pivots.h"

/* Such a pivot opens by as far as its force would move its bodies at an acceleration for this many square
 * seconds. Once that is `fine`, it stiffens, by up to so many times. */
#define YIELD 2e-8
#define MOST_STIFFENING 1e3
/* In units of `fine`: one that is open by more is being torn apart, or was made so. It is left to the passes.
 */
#define TORN 8
/* A speed that is this share of what one pivot alone would give is lost in rounding. */
#define ROUNDING 1e-12

/* One pivot's place in the order. Its impulse and its speed are those of its inner body. */
typedef struct pivot_branch {
    pivot_batch *batch;
    pivot_node *inner, *outer;
    uint32_t lane;
    bool inner_is_b;
    cpVect inner_arm, outer_arm;
    double mass_xx, mass_xy, mass_yy; /* turns a speed into an impulse */
    cpVect gain_x, gain_y, gain_w;    /* turns a speed into the inner body's change of velocity */
    cpVect impulse;                   /* if there were none further in */
} pivot_branch;

static void add_branch(solver *s, const pivot_row *row, uint32_t inner, uint32_t outer) {
    joint_set *set = &s->joints;
    pivot_branch *branch = &set->tree.at[set->tree.count++];
    branch->batch = pivot_batch_of(s, row);
    branch->lane = row->lane % LANES;
    branch->inner = &set->nodes.at[inner];
    branch->outer = &set->nodes.at[outer];
    branch->inner_is_b = inner == pivot_node_of(row->b);
    branch->inner->grounds += outer == 0 ? 1 : branch->outer->grounds;
}

/* Adds the branches to the ground, and returns how many other pivots there are. */
static size_t count_pivots(solver *s) {
    pivot_node *nodes = s->joints.nodes.at;
    size_t count = 0;
    for (size_t i = 0; i <= s->bodies.count; i++) nodes[i].degree = nodes[i].pivots = nodes[i].grounds = 0;
    EACH_PIVOT_ROW(row, s) {
        uint32_t a = pivot_node_of(row->a), b = pivot_node_of(row->b),
                 index = (uint32_t)(row - s->joints.pivots.at);
        if (row->most_force < INFINITY) continue;
        if (a == 0 || b == 0) {
            add_branch(s, row, a + b, 0);
            continue;
        }
        nodes[a].degree++;
        nodes[b].degree++;
        nodes[a].pivots ^= index;
        nodes[b].pivots ^= index;
        count++;
    }
    return count;
}

static void take_if_leaf(solver *s, uint32_t outer) {
    pivot_node *nodes = s->joints.nodes.at;
    if (nodes[outer].degree != 1) return;
    const pivot_row *row = &s->joints.pivots.at[nodes[outer].pivots];
    uint32_t inner = row->a->slot + row->b->slot - outer;
    nodes[outer].degree = 0;
    nodes[inner].degree--;
    nodes[inner].pivots ^= nodes[outer].pivots;
    add_branch(s, row, inner, outer);
}

/* The leaves take turns, so that the processor can work on both ends of a chain at once. */
void pivot_tree_find(solver *s) {
    joint_set *set = &s->joints;
    if (s->hurried) return;
    if (!SIM_RESERVE(s->memory, set->tree, set->pivots.count) ||
        !SIM_RESERVE(s->memory, set->nodes, s->bodies.count + 1)) {
        s->problem = SOLVER_NO_MEMORY;
        return;
    }
    size_t between = count_pivots(s), grounds = set->tree.count;
    for (uint32_t i = 1; i <= s->bodies.count; i++) set->nodes.at[i].outermost = set->nodes.at[i].degree == 1;
    for (uint32_t i = 1; i <= s->bodies.count; i++) {
        if (set->nodes.at[i].outermost) take_if_leaf(s, i);
    }
    for (size_t i = grounds; i < set->tree.count; i++)
        take_if_leaf(s, (uint32_t)(set->tree.at[i].inner - set->nodes.at));
    if (set->tree.count < grounds + between) set->tree.count = 0;
    set->yields = grounds > 1;
}

/* Returns false if a pivot is torn. */
static bool set_yields(solver *s, double time) {
    joint_set *set = &s->joints;
    double rate = joint_pull_rate(s) / time;
    for (pivot_branch *branch = set->tree.at + set->tree.count; branch-- > set->tree.at;) {
        branch->outer->grounds = branch->inner->grounds;
        if (branch->inner->grounds < 2) continue;
        pivot_batch *p = branch->batch;
        size_t i = branch->lane;
        if (cpvlengthsq(lanes_get(&p->error, i)) > TORN * TORN * p->fine[i] * p->fine[i]) return false;
        double softest = YIELD * p->weight[i];
        p->yield[i] = rate * p->fine[i] * softest / cpfclamp(softest * p->load[i], 1, MOST_STIFFENING);
    }
    return true;
}

/* The velocity that an impulse of 1 along each axis, at an arm, gives a body. */
typedef struct {
    cpVect x, y, w;
} answer;

static inline answer answer_at(const pivot_node *n, cpVect arm) {
    return (answer){{n->xx - arm.y * n->xw, n->xy + arm.x * n->xw},
                    {n->xy - arm.y * n->yw, n->yy + arm.x * n->yw},
                    {n->xw - arm.y * n->ww, n->yw + arm.x * n->ww}};
}

static inline cpVect times_mass(const pivot_branch *branch, cpVect v) {
    return cpv(v.x * branch->mass_xx + v.y * branch->mass_xy, v.x * branch->mass_xy + v.y * branch->mass_yy);
}

/* Returns false if too much is lost in rounding. */
static inline bool attach(pivot_branch *branch) {
    const pivot_batch *p = branch->batch;
    size_t i = branch->lane;
    cpVect in = branch->inner_arm = lanes_get(branch->inner_is_b ? &p->arm_b : &p->arm_a, i);
    cpVect out = branch->outer_arm = lanes_get(branch->inner_is_b ? &p->arm_a : &p->arm_b, i);
    pivot_node *n = branch->inner;
    answer u = answer_at(n, in), v = answer_at(branch->outer, out);
    double xx = (u.x.x - in.y * u.w.x + p->yield[i]) + (v.x.x - out.y * v.w.x);
    double xy = (u.x.y - in.y * u.w.y) + (v.x.y - out.y * v.w.y);
    double yy = (u.y.y + in.x * u.w.y + p->yield[i]) + (v.y.y + out.x * v.w.y);
    double determinant = xx * yy - xy * xy, scale = 1 / determinant;
    branch->mass_xx = yy * scale;
    branch->mass_xy = -xy * scale;
    branch->mass_yy = xx * scale;
    branch->gain_x = times_mass(branch, u.x);
    branch->gain_y = times_mass(branch, u.y);
    branch->gain_w = times_mass(branch, u.w);
    n->xx -= cpvdot(branch->gain_x, u.x);
    n->xy -= cpvdot(branch->gain_x, u.y);
    n->xw -= cpvdot(branch->gain_x, u.w);
    n->yy -= cpvdot(branch->gain_y, u.y);
    n->yw -= cpvdot(branch->gain_y, u.w);
    n->ww -= cpvdot(branch->gain_w, u.w);
    double alone = p->weight[i] * p->fine[i] + n->ww * cpvlengthsq(in);
    return determinant > ROUNDING * alone * fabs(xx + yy);
}

FOR_EACH_CPU(bool, attach_all, (solver * s), (s)) {
    joint_set *set = &s->joints;
    for (size_t i = 0; i <= s->bodies.count; i++) {
        const sim_rigid *rigid = i > 0 ? s->bodies.at[i - 1].rigid : &s->nobody;
        pivot_node *n = &set->nodes.at[i];
        n->xx = n->yy = rigid->inverse_mass;
        n->ww = rigid->inverse_moment;
        n->xy = n->xw = n->yw = 0;
    }
    bool sound = true;
    for (size_t i = 0; i < set->tree.count; i++) sound &= attach(&set->tree.at[i]);
    return sound;
}

void pivot_tree_factor(solver *s, double time) {
    joint_set *set = &s->joints;
    if (set->tree.count == 0 || ((!set->yields || set_yields(s, time)) && attach_all(s))) return;
    set->tree.count = 0;
    EACH_PIVOT_BATCH(p, s) p->yield = (lanes){0};
}

static inline cpVect speed_at(const pivot_node *n, cpVect arm) {
    return sim_velocity_at((sim_velocity){{n->x, n->y}, n->w}, arm);
}

static inline void go_in(pivot_branch *branch) {
    pivot_node *n = branch->inner;
    cpVect missing = cpvmult(lanes_get(&branch->batch->change, branch->lane), branch->inner_is_b ? 1 : -1);
    missing =
        cpvadd(cpvsub(missing, speed_at(n, branch->inner_arm)), speed_at(branch->outer, branch->outer_arm));
    branch->impulse = times_mass(branch, missing);
    n->x += cpvdot(branch->gain_x, missing);
    n->y += cpvdot(branch->gain_y, missing);
    n->w += cpvdot(branch->gain_w, missing);
}

static inline void go_out(const pivot_branch *branch) {
    pivot_node *n = branch->inner, *outer = branch->outer;
    cpVect impulse = cpvsub(cpvsub(branch->impulse, cpvmult(branch->gain_w, n->w)),
                            cpvadd(cpvmult(branch->gain_x, n->x), cpvmult(branch->gain_y, n->y)));
    n->x += impulse.x;
    n->y += impulse.y;
    n->w += cpvcross(branch->inner_arm, impulse);
    outer->x = -impulse.x;
    outer->y = -impulse.y;
    outer->w = cpvcross(impulse, branch->outer_arm);
    lanes_set(&branch->batch->change, branch->lane, cpvmult(impulse, branch->inner_is_b ? 1 : -1));
}

static inline void clear_nodes(solver *s) {
    for (pivot_node *n = s->joints.nodes.at; n <= s->joints.nodes.at + s->bodies.count; n++)
        n->x = n->y = n->w = 0;
}

LANE_HELPER void let_yield(pivot_batch *p) {
    p->bias.x = p->aim.x - p->yield * (p->impulse.x - p->so_far.x);
    p->bias.y = p->aim.y - p->yield * (p->impulse.y - p->so_far.y);
}

/* Until the way out, each `change` is the speed that its pivot lacks. */
FOR_EACH_CPU(void, solve, (solver * s), (s)) {
    joint_set *set = &s->joints;
    EACH_PIVOT_BATCH(p, s) {
        lane_vectors v = pivot_speed(s, p);
        if (set->yields) let_yield(p);
        p->change = (lane_vectors){p->bias.x - v.x, p->bias.y - v.y};
        for (size_t i = 0; p->limited && i < p->filled; i++) {
            if (p->rows[i]->most_force < INFINITY) lanes_set(&p->change, i, cpvzero);
        }
    }
    clear_nodes(s);
    for (size_t i = 0; i < set->tree.count; i++) go_in(&set->tree.at[i]);
    clear_nodes(s);
    for (size_t i = set->tree.count; i-- > 0;) go_out(&set->tree.at[i]);
    pivot_batches_apply(s);
    if (set->yields) EACH_PIVOT_BATCH(p, s) let_yield(p);
}

void pivot_tree_solve(solver *s) {
    solve(s);
}

void pivot_tree_free(solver *s) {
    SIM_ARRAY_FREE(s->memory, s->joints.tree);
    SIM_ARRAY_FREE(s->memory, s->joints.nodes);
}
