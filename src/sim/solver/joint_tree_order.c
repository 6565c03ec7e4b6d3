/* Finds whether the pivots and rods of unlimited force form trees, by taking off one leaf after another.
 * These links are numbered: first the pivots, and then the other rows. */
#include "sim/solver/joint_tree.h"

/* Passes are as quick for fewer. */
#define LEAST_RODS 3

typedef struct {
    uint32_t a, b;
} link_ends;

static inline link_ends ends_of(const joint_set *set, size_t link) {
    if (link < set->pivots.count)
        return (link_ends){set->layout.links.at[link].a, set->layout.links.at[link].b};
    const joint_row *rod = &set->rows.at[link - set->pivots.count];
    return (link_ends){joint_end_of(joint_rigid_a(rod)), joint_end_of(joint_rigid_b(rod))};
}

/* The rods that may be branches. A slide with a least length has two rows, of which the first is its rope. */
typedef enum { NO_RODS, PINS, PINS_AND_ROPES } rod_choice;

static inline bool can_be_branch(const joint_set *set, size_t link, rod_choice rods) {
    if (link < set->pivots.count) return !set->layout.links.at[link].limited;
    const joint_row *row = &set->rows.at[link - set->pivots.count];
    if (!joint_is_rod(row) || row->base.maxForce < INFINITY) return false;
    return row->kind == ROW_PIN || (rods == PINS_AND_ROPES && row->force == row->state->forces);
}

static inline void add_branch(solver *s, size_t link, link_ends ends, uint32_t outer) {
    joint_set *set = &s->joints;
    tree_branch *branch = &set->tree.at[set->tree.count++];
    branch->inner = &set->nodes.at[ends.a + ends.b - outer];
    branch->outer = &set->nodes.at[outer];
    branch->sign = outer == ends.a ? 1 : -1;
    branch->inner->grounds += outer == 0 ? 1 : branch->outer->grounds;
    branch->rod = link < set->pivots.count ? NULL : &set->rows.at[link - set->pivots.count];
    if (branch->rod) return;
    branch->batch = pivot_batch_of(s, &set->layout.links.at[link]);
    branch->lane = set->layout.links.at[link].lane % LANES;
}

/* Adds the branches to the ground among the links, and returns how many others there are to be. */
static size_t count_links(solver *s, rod_choice rods) {
    tree_node *nodes = s->joints.nodes.at;
    size_t count = 0, links = rods == NO_RODS ? s->joints.pivots.count : s->joints.count;
    for (size_t i = 0; i <= s->bodies.count; i++) nodes[i].degree = nodes[i].links = nodes[i].grounds = 0;
    for (uint32_t link = 0; link < links; link++) {
        if (!can_be_branch(&s->joints, link, rods)) continue;
        link_ends ends = ends_of(&s->joints, link);
        if (ends.a == 0 || ends.b == 0) {
            add_branch(s, link, ends, 0);
            continue;
        }
        nodes[ends.a].degree++;
        nodes[ends.b].degree++;
        nodes[ends.a].links ^= link;
        nodes[ends.b].links ^= link;
        count++;
    }
    return count;
}

static inline void take_if_leaf(solver *s, tree_node *outer) {
    tree_node *nodes = s->joints.nodes.at;
    if (outer->degree != 1) return;
    uint32_t link = outer->links;
    add_branch(s, link, ends_of(&s->joints, link), (uint32_t)(outer - nodes));
    tree_node *inner = s->joints.tree.at[s->joints.tree.count - 1].inner;
    outer->degree = 0;
    inner->degree--;
    inner->links ^= link;
}

/* The leaves take turns, so that the processor can work on both ends of a chain at once. Returns whether
 * there is no loop. */
static bool take_leaves(solver *s, rod_choice rods) {
    joint_set *set = &s->joints;
    tree_node *first = set->nodes.at + 1, *end = first + s->bodies.count;
    set->tree.count = 0;
    size_t between = count_links(s, rods), grounds = set->tree.count;
    for (tree_node *node = first; node < end; node++) node->outermost = node->degree == 1;
    for (tree_node *node = first; node < end; node++) {
        if (node->outermost) take_if_leaf(s, node);
    }
    for (size_t i = grounds; i < set->tree.count; i++) take_if_leaf(s, set->tree.at[i].inner);
    if (set->tree.count < grounds + between) set->tree.count = 0;

    set->yields = false;
    for (size_t i = set->tree.count; grounds > 1 && i-- > 0;) {
        tree_branch *branch = &set->tree.at[i];
        branch->outer->grounds = branch->inner->grounds;
        set->yields |= branch->inner->grounds > 1;
    }
    return set->tree.count > 0;
}

/* Rods cannot yield, so they are left out where anything has to. */
void tree_find(solver *s) {
    joint_set *set = &s->joints;
    bool rods = set->rods >= LEAST_RODS;
    if (s->hurried || (set->pivots.count == 0 && !rods)) {
        set->layout.known = false;
        return;
    }
    if (set->layout.known && !rods) {
        set->tree.count = set->layout.branches;
        return;
    }
    if (!SIM_SCRATCH_RESERVE(s->memory, set->tree, set->pivots.count + set->rods) ||
        !SIM_SCRATCH_RESERVE(s->memory, set->nodes, s->bodies.count + 1)) {
        s->problem = SOLVER_NO_MEMORY;
        return;
    }
    rod_choice choice = rods ? PINS_AND_ROPES : NO_RODS;
    while ((!take_leaves(s, choice) || set->yields) && choice != NO_RODS) choice--;
    set->layout.branches = set->tree.count;
    set->layout.known = !rods;
}
