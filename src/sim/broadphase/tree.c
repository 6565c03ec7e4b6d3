/* Changes to the tree, one item at a time. */
#include "sim/broadphase/tree.h"

static float least(float a, float b) {
    return a < b ? a : b;
}

static void set_slot(tree_node *node, uint32_t slot, tree_summary summary) {
    node->l[slot] = summary.box.l;
    node->b[slot] = summary.box.b;
    node->r[slot] = summary.box.r;
    node->t[slot] = summary.box.t;
    node->classes[slot] = summary.classes;
    node->group[slot] = summary.group;
}

static void truncate_node(tree_node *node, uint32_t count) {
    const tree_summary nothing = {tree_nowhere, 0, 0};
    for (uint32_t slot = count; slot < node->count; slot++) set_slot(node, slot, nothing);
    node->count = (uint16_t)count;
}

static void set_child(tree_node *node, uint32_t slot, tree_place *child, tree_summary summary) {
    set_slot(node, slot, summary);
    node->child[slot] = child;
    *child = (tree_place){node, slot};
}

tree_node *tree_node_new(tree *t, sim_memory *memory, bool leaf) {
    tree_node *node = sim_pool_take(memory, &t->nodes, sizeof *node);
    if (!node) return NULL;
    node->leaf = leaf;
    node->count = TREE_WIDTH;
    truncate_node(node, 0);
    return node;
}

void tree_node_append(tree_node *node, tree_place *child, tree_summary summary) {
    set_child(node, node->count++, child, summary);
}

tree_summary tree_node_slot(const tree_node *node, uint32_t slot) {
    return (tree_summary){{{node->l[slot], node->b[slot], node->r[slot], node->t[slot]}},
                          node->group[slot],
                          node->classes[slot]};
}

tree_summary tree_node_summary(const tree_node *node) {
    tree_summary all = tree_node_slot(node, 0);
    for (uint32_t slot = 1; slot < node->count; slot++) {
        tree_summary one = tree_node_slot(node, slot);
        all.box = tree_box_union(all.box, one.box);
        all.classes |= one.classes;
        all.group = all.group == one.group ? all.group : 0;
    }
    return all;
}

static bool same(tree_summary x, tree_summary y) {
    return (x.box.l == y.box.l) & (x.box.b == y.box.b) & (x.box.r == y.box.r) & (x.box.t == y.box.t) &
           (x.classes == y.classes) & (x.group == y.group);
}

static void refit(tree_node *node) {
    for (; node->place.parent; node = node->place.parent) {
        tree_summary summary = tree_node_summary(node);
        if (same(summary, tree_node_slot(node->place.parent, node->place.slot))) return;
        set_slot(node->place.parent, node->place.slot, summary);
    }
}

static float half_perimeter(tree_box box) {
    return (box.r - box.l) + (box.t - box.b);
}

/* The child that this box stretches least, and of those the smallest. */
static tree_node *best_child(const tree_node *node, tree_box box) {
    uint32_t best = 0;
    float best_cost = INFINITY;
    for (uint32_t slot = 0; slot < node->count; slot++) {
        tree_box own = tree_node_slot(node, slot).box;
        float cost = half_perimeter(tree_box_union(own, box)) - 0.99F * half_perimeter(own);
        best = cost < best_cost ? slot : best;
        best_cost = least(cost, best_cost);
    }
    return (tree_node *)node->child[best];
}

/* Shares a full node's children with a new neighbour. Its parent has room. */
static bool split(tree *t, sim_memory *memory, tree_node *node) {
    tree_node *neighbour = tree_node_new(t, memory, node->leaf);
    if (!neighbour) return false;
    tree_entry entries[TREE_WIDTH];
    for (uint32_t i = 0; i < TREE_WIDTH; i++)
        entries[i] = (tree_entry){tree_node_slot(node, i), node->child[i]};
    tree_divide(entries, TREE_WIDTH, TREE_WIDTH / 2);
    truncate_node(node, 0);
    for (uint32_t i = 0; i < TREE_WIDTH; i++)
        tree_node_append(i < TREE_WIDTH / 2 ? node : neighbour, entries[i].place, entries[i].summary);
    set_slot(node->place.parent, node->place.slot, tree_node_summary(node));
    tree_node_append(node->place.parent, &neighbour->place, tree_node_summary(neighbour));
    return true;
}

static bool make_room_at_root(tree *t, sim_memory *memory) {
    if (t->root && t->root->count < TREE_WIDTH) return true;
    tree_node *root = tree_node_new(t, memory, !t->root), *old = t->root;
    if (!root) return false;
    t->root = root;
    if (!old) return true;
    tree_node_append(root, &old->place, tree_node_summary(old));
    return split(t, memory, old);
}

/* Full nodes are split on the way down, so the tree stays shallow in whatever order items come. */
bool tree_place_entry(tree *t, sim_memory *memory, tree_entry entry) {
    tree_summary summary = entry.summary;
    if (!make_room_at_root(t, memory)) return false;
    tree_node *node = t->root;
    while (!node->leaf) {
        tree_node *child = best_child(node, summary.box);
        if (child->count == TREE_WIDTH) {
            if (!split(t, memory, child)) return false;
            tree_node *neighbour = (tree_node *)node->child[node->count - 1];
            if (best_child(node, summary.box) == neighbour) child = neighbour;
        }
        node = child;
    }
    tree_node_append(node, entry.place, summary);
    refit(node);
    t->count++;
    t->inserts++;
    t->changes++;
    return true;
}

bool tree_insert(tree *t, sim_memory *memory, tree_place *item, tree_summary summary) {
    t->classes |= summary.classes;
    *item = (tree_place){NULL, (uint32_t)t->waiting.count};
    return SIM_PUSH(memory, t->waiting, ((tree_entry){summary, item}));
}

static void remove_child(tree *t, tree_place place) {
    tree_node *node = place.parent;
    uint32_t last = node->count - 1;
    if (place.slot != last) set_child(node, place.slot, node->child[last], tree_node_slot(node, last));
    truncate_node(node, last);
    if (node->count > 0) {
        refit(node);
        return;
    }
    if (node == t->root)
        t->root = NULL;
    else
        remove_child(t, node->place);
    sim_pool_give(&t->nodes, node);
}

void tree_remove(tree *t, tree_place *item) {
    if (!item->parent) {
        tree_entry last = t->waiting.at[--t->waiting.count];
        t->waiting.at[item->slot] = last;
        last.place->slot = item->slot;
        return;
    }
    remove_child(t, *item);
    t->count--;
    t->changes++;
}

void tree_update(tree *t, tree_place *item, tree_summary summary) {
    t->classes |= summary.classes;
    if (!item->parent) {
        t->waiting.at[item->slot].summary = summary;
        return;
    }
    set_slot(item->parent, item->slot, summary);
    refit(item->parent);
    t->changes++;
}

void tree_free(tree *t, sim_memory *memory) {
    sim_pool_free(memory, &t->nodes);
    SIM_ARRAY_FREE(memory, t->waiting);
    *t = (tree){0};
}
