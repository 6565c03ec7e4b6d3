#include "sim/history/tree.h"

static double centre(const sim_tree_item *item, bool by_x) {
    return by_x ? item->bounds.l + item->bounds.r : item->bounds.b + item->bounds.t;
}

/* Puts the median item in the middle, with none greater before it and none less after it. */
static void split(sim_tree_item *items, ptrdiff_t count, bool by_x) {
    ptrdiff_t middle = count / 2, low = 0, high = count - 1;
    while (low < high) {
        double pivot = centre(&items[middle], by_x);
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (centre(&items[i], by_x) < pivot) i++;
            while (centre(&items[j], by_x) > pivot) j--;
            if (i > j) break;
            sim_tree_item swapped = items[i];
            items[i++] = items[j];
            items[j--] = swapped;
        }
        if (j < middle) low = i;
        if (i > middle) high = j;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the run
static void build(sim_tree_item *items, size_t count) {
    if (count == 0) return;
    cpBB all = items[0].bounds, centres = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        all = cpBBMerge(all, items[i].bounds);
        centres = cpBBExpand(centres, cpBBCenter(items[i].bounds));
    }
    split(items, (ptrdiff_t)count, centres.r - centres.l > centres.t - centres.b);
    size_t middle = count / 2;
    items[middle].below = all;
    build(items, middle);
    build(items + middle + 1, count - middle - 1);
}

void sim_tree_build(sim_tree *tree) {
    build(tree->at, tree->count);
}

static bool in_reach(const sim_tree_query *query, cpBB box) {
    double x = cpfmax(0, cpfmax(box.l - query->box.r, query->box.l - box.r));
    double y = cpfmax(0, cpfmax(box.b - query->box.t, query->box.b - box.t));
    double reach = *query->reach;
    return reach >= 0 && x * x + y * y <= reach * reach;
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the run
static void search(const sim_tree_item *items, size_t count, const sim_tree_query *query) {
    size_t middle = count / 2;
    if (count == 0 || !in_reach(query, items[middle].below)) return;
    if (in_reach(query, items[middle].bounds)) query->visit(query->user, items[middle].index);
    search(items, middle, query);
    search(items + middle + 1, count - middle - 1, query);
}

void sim_tree_search(const sim_tree *tree, const sim_tree_query *query) {
    search(tree->at, tree->count, query);
}
