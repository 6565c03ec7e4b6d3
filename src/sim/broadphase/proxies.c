/* Proxies in their trees, and the search for those that have come to meet. */
#include "sim/broadphase/broad_phase.h"

/* A moving proxy's box is wider by this share of its size, and reaches ahead by up to so many times its size.
 * These only tune the speed. */
#define MARGIN 0.1
#define SIZES_AHEAD 16

static tree_summary summary_of(const broad_proxy *proxy) {
    return (tree_summary){proxy->box, proxy->group, broad_class_bit(proxy->class_index)};
}

static tree_box roomy_box(const broad_phase *broad, const broad_proxy *proxy, cpVect heading) {
    if (proxy->tree_index == BROAD_FIXED_TREE) return proxy->span;
    cpBB span = cpBBNew(proxy->span.l, proxy->span.b, proxy->span.r, proxy->span.t);
    double size = cpfmin(span.r - span.l, span.t - span.b), margin = MARGIN * size;
    cpVect ahead = cpvclamp(cpvmult(heading, broad->steps_ahead), SIZES_AHEAD * size);
    cpBB box = cpBBMerge(span, cpBBOffset(span, ahead));
    return tree_box_of(cpBBNew(box.l - margin, box.b - margin, box.r + margin, box.t + margin));
}

static void want_pairs(broad_phase *broad, broad_proxy *proxy) {
    if (proxy->moved) return;
    if (SIM_PUSH(broad->memory, broad->moved, proxy))
        proxy->moved = (uint32_t)broad->moved.count;
    else
        broad->failed = true;
}

static void insert(broad_phase *broad, broad_proxy *proxy) {
    broad->failed |=
        !tree_insert(&broad->trees[proxy->tree_index], broad->memory, &proxy->place, summary_of(proxy));
}

static uint8_t tree_for(const broad_phase *broad, const broad_proxy *proxy, bool fixed) {
    uint8_t class = proxy->class_index;
    if (fixed) return BROAD_FIXED_TREE;
    if (broad_class_meets(&broad->classes, class) & broad_class_bit(class)) return BROAD_COMMON_TREE;
    return BROAD_FIRST_APART + class % (BROAD_TREES - BROAD_FIRST_APART);
}

void broad_add(broad_phase *broad, broad_proxy *proxy, cpBB bounds, bool fixed) {
    if (broad->failed) return;
    proxy->tree_index = tree_for(broad, proxy, fixed);
    proxy->span = tree_box_of(bounds);
    proxy->box = roomy_box(broad, proxy, cpvzero);
    insert(broad, proxy);
    want_pairs(broad, proxy);
}

void broad_remove(broad_phase *broad, broad_proxy *proxy) {
    if (broad->failed) return;
    tree_remove(&broad->trees[proxy->tree_index], &proxy->place);
    if (!proxy->moved) return;
    broad_proxy *last = broad->moved.at[--broad->moved.count];
    broad->moved.at[proxy->moved - 1] = last;
    last->moved = proxy->moved;
}

static void file(broad_phase *broad, broad_proxy *proxy, tree_box box, uint8_t tree_index) {
    if (broad->failed) return;
    bool nearby = tree_index == proxy->tree_index && tree_boxes_meet(proxy->box, box);
    tree *old = &broad->trees[proxy->tree_index];
    proxy->box = box;
    proxy->tree_index = tree_index;
    if (nearby) {
        tree_update(old, &proxy->place, summary_of(proxy));
    } else {
        tree_remove(old, &proxy->place);
        insert(broad, proxy);
    }
    want_pairs(broad, proxy);
}

static double girth(tree_box box) {
    return (double)(box.r - box.l) + (box.t - box.b);
}

__attribute__((noinline)) void broad_move(broad_phase *broad, broad_proxy *proxy, tree_box span,
                                          cpVect heading) {
    proxy->span = span;
    tree_box box = roomy_box(broad, proxy, heading);
    if (!tree_box_holds(proxy->box, span) || girth(proxy->box) > 1.25 * girth(box))
        file(broad, proxy, box, proxy->tree_index);
}

void broad_place(broad_phase *broad, broad_proxy *proxy, tree_box span) {
    proxy->span = span;
    if (!tree_box_holds(proxy->box, span))
        file(broad, proxy, roomy_box(broad, proxy, cpvzero), proxy->tree_index);
}

void broad_refile(broad_phase *broad, broad_proxy *proxy, bool fixed) {
    file(broad, proxy, proxy->box, tree_for(broad, proxy, fixed));
}
