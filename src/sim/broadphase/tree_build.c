/* Builds the tree afresh, from the top down. */
#include "sim/broadphase/tree.h"

/* A rebuild costs about as much, for each item, as this many visits to a node. */
#define VISITS_PER_ITEM 40
/* A tree that is seldom searched is rebuilt after this many inserts for each item. */
#define INSERTS_PER_ITEM 8
/* One that is not searched at all is taken apart after this many changes for each item. */
#define CHANGES_PER_ITEM 4

static float centre(const tree_entry *entry, bool along_x) {
    const tree_box *box = &entry->summary.box;
    return along_x ? box->l + box->r : box->b + box->t;
}

static bool is_wide(const tree_entry *entries, size_t count) {
    size_t stride = count / 64 + 1;
    cpBB spread = cpBBNew(INFINITY, INFINITY, -INFINITY, -INFINITY);
    for (size_t i = 0; i < count; i += stride)
        spread = cpBBExpand(spread, cpv(centre(&entries[i], true), centre(&entries[i], false)));
    return spread.r - spread.l >= spread.t - spread.b;
}

void tree_divide(tree_entry *entries, size_t count, size_t half) {
    bool along_x = is_wide(entries, count);
    ptrdiff_t low = 0, high = (ptrdiff_t)count - 1, target = (ptrdiff_t)half;
    for (uint64_t random = count; low < high;) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        float pivot =
            centre(&entries[low + (ptrdiff_t)((random >> 32) * (uint64_t)(high - low + 1) >> 32)], along_x);
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (centre(&entries[i], along_x) < pivot) i++;
            while (centre(&entries[j], along_x) > pivot) j--;
            if (i > j) break;
            tree_entry swapped = entries[i];
            entries[i++] = entries[j];
            entries[j--] = swapped;
        }
        if (j < target) low = i;
        if (target < i) high = j;
    }
}

typedef struct {
    tree *tree;
    sim_memory *memory;
} builder;

static tree_node *build(const builder *b, tree_entry *entries, size_t count);

/* Adds the entries to a node as this many branches of about equal size. */
static bool add_branches(const builder *b, tree_node *node, tree_entry *entries, size_t count,
                         size_t branches) {
    if (branches == 1) {
        tree_node *child = build(b, entries, count);
        if (child) tree_node_append(node, &child->place, tree_node_summary(child));
        return child != NULL;
    }
    size_t first = branches / 2, half = count * first / branches;
    tree_divide(entries, count, half);
    return add_branches(b, node, entries, half, first) &&
           add_branches(b, node, entries + half, count - half, branches - first);
}

static tree_node *build(const builder *b, tree_entry *entries, size_t count) {
    tree_node *node = tree_node_new(b->tree, b->memory, count <= TREE_WIDTH);
    if (!node) return NULL;
    if (node->leaf) {
        for (size_t i = 0; i < count; i++) tree_node_append(node, entries[i].place, entries[i].summary);
        return node;
    }
    size_t branch_size = TREE_WIDTH;
    while (branch_size * TREE_WIDTH < count) branch_size *= TREE_WIDTH;
    return add_branches(b, node, entries, count, (count + branch_size - 1) / branch_size) ? node : NULL;
}

/* Lists a branch's items, frees its nodes, and returns the end of the list. */
static tree_entry *take_apart(tree *t, tree_node *node, tree_entry *entries) {
    for (uint32_t slot = 0; slot < node->count; slot++) {
        if (node->leaf)
            *entries++ = (tree_entry){tree_node_slot(node, slot), node->child[slot]};
        else
            entries = take_apart(t, (tree_node *)node->child[slot], entries);
    }
    sim_pool_give(&t->nodes, node);
    return entries;
}

static bool has_degraded(const tree *t) {
    if (t->count <= TREE_WIDTH || t->changes == 0) return false;
    return t->visits > VISITS_PER_ITEM * t->count || t->inserts > INSERTS_PER_ITEM * t->count;
}

static bool make_all_wait(tree *t, sim_memory *memory) {
    if (!SIM_RESERVE(memory, t->waiting, t->waiting.count + t->count)) return false;
    if (t->root) take_apart(t, t->root, t->waiting.at + t->waiting.count);
    t->waiting.count += t->count;
    t->root = NULL;
    t->count = t->inserts = t->changes = t->changes_seen = t->visits = 0;
    return true;
}

static bool rebuild(tree *t, sim_memory *memory) {
    if (!make_all_wait(t, memory)) return false;
    t->root = build(&(builder){t, memory}, t->waiting.at, t->waiting.count);
    if (!t->root) return false;
    t->count = t->waiting.count;
    t->classes = tree_node_summary(t->root).classes;
    SIM_ARRAY_FREE(memory, t->waiting);
    return true;
}

bool tree_tidy(tree *t, sim_memory *memory) {
    if (t->waiting.count > t->count / 2 || has_degraded(t)) return rebuild(t, memory);
    while (t->waiting.count > 0) {
        if (!tree_place_entry(t, memory, t->waiting.at[--t->waiting.count])) return false;
    }
    t->changes_seen = t->changes;
    return true;
}

bool tree_relax(tree *t, sim_memory *memory) {
    if (t->changes - t->changes_seen <= CHANGES_PER_ITEM * t->count) return true;
    if (!make_all_wait(t, memory)) return false;
    for (size_t i = 0; i < t->waiting.count; i++) *t->waiting.at[i].place = (tree_place){NULL, (uint32_t)i};
    return true;
}
