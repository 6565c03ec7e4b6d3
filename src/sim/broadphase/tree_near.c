/* The search of the tree for what lies nearest to a box. */
#include "sim/broadphase/tree.h"

/* The square of the gap between the box and a slot's. */
static double gap_squared(cpBB box, const tree_node *node, uint32_t slot) {
    double x = cpfmax(cpfmax(node->l[slot] - box.r, box.l - node->r[slot]), 0);
    double y = cpfmax(cpfmax(node->b[slot] - box.t, box.b - node->t[slot]), 0);
    return x * x + y * y;
}

/* A tie with the best so far must still be seen, whichever came first. */
static bool is_within(const tree_nearby *search, double gap) {
    return gap <= search->limit * search->limit * (1 + 1e-9);
}

static void search_node(tree *t, tree_nearby *search, const tree_node *node) {
    struct {
        double gap;
        tree_place *child;
    } near[TREE_WIDTH];
    int count = 0;
    t->visits++;
    for (uint32_t slot = 0; slot < node->count; slot++) {
        double gap = gap_squared(search->box, node, slot);
        if (!is_within(search, gap)) continue;
        int i = count++;
        for (; i > 0 && near[i - 1].gap > gap; i--) near[i] = near[i - 1];
        near[i].gap = gap;
        near[i].child = node->child[slot];
    }
    for (int i = 0; i < count && is_within(search, near[i].gap); i++) {
        if (node->leaf)
            search->limit = search->found(search->user, near[i].child);
        else
            search_node(t, search, (const tree_node *)near[i].child);
    }
}

void tree_search_near(tree *t, tree_nearby *search) {
    if (t->root) search_node(t, search, t->root);
}
