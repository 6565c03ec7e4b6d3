/* Searches of the tree, by box, by ray and by distance. */
#include "sim/broadphase/tree.h"

#include <string.h>

static four_ints load(const void *from) {
    four_ints loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

static four_ints four_meet(const tree_node *node, int first, tree_box box) {
    return ((four_floats)load(node->l + first) <= box.r) & ((four_floats)load(node->r + first) >= box.l) &
           ((four_floats)load(node->b + first) <= box.t) & ((four_floats)load(node->t + first) >= box.b);
}

static four_ints four_wanted(const tree_node *node, int first, const tree_summary *wanted) {
    four_ints group = load(node->group + first), refused = (group == (int32_t)wanted->group) & (group != 0);
    refused |= (load(node->classes + first) & (int32_t)wanted->classes) == 0;
    return four_meet(node, first, wanted->box) & ~refused;
}

/* A bit for each slot that passed. */
static inline unsigned slots_of(four_ints first, four_ints last) {
#ifdef __SSE2__
    return (unsigned)(__builtin_ia32_movmskps((four_floats)first) | __builtin_ia32_movmskps((four_floats)last)
                                                                        << 4);
#else
    const four_ints low = {1, 2, 4, 8}, high = {16, 32, 64, 128};
    two_words halves = (two_words)((first & low) | (last & high));
    uint64_t both = halves[0] | halves[1];
    return (unsigned)(both | both >> 32);
#endif
}

static inline unsigned slots_wanted(const tree_node *node, const tree_summary *wanted) {
    return slots_of(four_wanted(node, 0, wanted), four_wanted(node, 4, wanted));
}

static inline unsigned slots_meeting(const tree_node *node, tree_box box) {
    return slots_of(four_meet(node, 0, box), four_meet(node, 4, box));
}

/* How many nodes a search may have yet to visit before it calls itself for the next. */
#define MOST_PENDING 64

static void search_branch(tree *t, const tree_node *node, tree_summary wanted,
                          void (*found)(void *user, tree_place *item), void *user) {
    const tree_node *pending[MOST_PENDING];
    size_t count = 0;
    for (;; node = pending[--count]) {
        t->visits++;
        for (unsigned slots = slots_wanted(node, &wanted); slots; slots &= slots - 1) {
            tree_place *child = node->child[__builtin_ctz(slots)];
            if (node->leaf)
                found(user, child);
            else if (count == MOST_PENDING)
                search_branch(t, (const tree_node *)child, wanted, found, user);
            else
                sim_prefetch(pending[count++] = (const tree_node *)child, sizeof *node);
        }
        if (count == 0) return;
    }
}

void tree_search(tree *t, const tree_summary *wanted, void (*found)(void *user, tree_place *item),
                 void *user) {
    if (t->root) search_branch(t, t->root, *wanted, found, user);
}

typedef struct {
    double distance;
    tree_place *child;
} ranked_child;

/* Inserts into a list of `count` children that is sorted by distance. */
static inline void rank(ranked_child *list, int count, ranked_child added) {
    for (; count > 0 && list[count - 1].distance > added.distance; count--) list[count] = list[count - 1];
    list[count] = added;
}

typedef struct {
    tree_ray *ray;
    tree_box bounds;
    cpVect inverse; /* of the ray's extent on each axis; 0 where it has none */
    size_t visits;
} cast;

/* Narrows a span of the ray to where it lies between two lines across one axis. */
static void clip(double from, double inverse, double low, double high, double span[2]) {
    if (inverse == 0) return; /* the ray's bounds have settled it */
    double a = (low - from) * inverse, b = (high - from) * inverse;
    span[0] = cpfmax(span[0], cpfmin(a, b));
    span[1] = cpfmin(span[1], cpfmax(a, b));
}

/* The fraction at which the ray enters a slot's box, or INFINITY. */
static double entry_of(const cast *c, const tree_node *node, int slot) {
    const tree_ray *ray = c->ray;
    double span[2] = {0, ray->limit};
    clip(ray->from.x, c->inverse.x, node->l[slot] - ray->radius, node->r[slot] + ray->radius, span);
    clip(ray->from.y, c->inverse.y, node->b[slot] - ray->radius, node->t[slot] + ray->radius, span);
    span[0] -= 1e-9; /* a tie with the best so far must still be seen, whichever came first */
    return span[0] <= span[1] ? span[0] : INFINITY;
}

static void cast_node(cast *c, const tree_node *node) {
    ranked_child near[TREE_WIDTH];
    int count = 0;
    unsigned slots = slots_meeting(node, c->bounds);
    /* A short ray mostly has one way down, and then there is nothing to put in order. */
    for (c->visits++; slots && !(slots & (slots - 1)) && !node->leaf; c->visits++) {
        node = (const tree_node *)node->child[__builtin_ctz(slots)];
        sim_prefetch(node, sizeof *node);
        slots = slots_meeting(node, c->bounds);
    }
    for (; slots; slots &= slots - 1) {
        int slot = __builtin_ctz(slots);
        double entry = entry_of(c, node, slot);
        if (entry == INFINITY) continue;
        if (!node->leaf) sim_prefetch(node->child[slot], sizeof *node);
        rank(near, count++, (ranked_child){entry, node->child[slot]});
    }
    for (int i = 0; i < count && near[i].distance <= c->ray->limit; i++) {
        if (node->leaf)
            c->ray->limit = c->ray->found(c->ray->user, near[i].child);
        else
            cast_node(c, (const tree_node *)near[i].child);
    }
}

static double inverse_of(double extent) {
    return fabs(extent) < 1e-100 ? 0 : 1 / extent;
}

void tree_cast(tree *t, tree_ray *ray) {
    if (!t->root) return;
    cpBB bounds = cpBBMerge(cpBBNewForCircle(ray->from, ray->radius), cpBBNewForCircle(ray->to, ray->radius));
    cpVect along = cpvsub(ray->to, ray->from);
    cast c = {ray, tree_box_of(bounds), {inverse_of(along.x), inverse_of(along.y)}, 0};
    cast_node(&c, t->root);
    t->visits += c.visits;
}

static double distance_to(const tree_node *node, int slot, cpBB box) {
    double x = cpfmax(0, cpfmax(node->l[slot] - box.r, box.l - node->r[slot]));
    double y = cpfmax(0, cpfmax(node->b[slot] - box.t, box.b - node->t[slot]));
    return sqrt(x * x + y * y) * (1 - 1e-9); /* as for rays, a tie must still be seen */
}

/* `among` gives the classes and the group to look for. It is NULL for all. */
static void search_node_near(tree *t, tree_nearby *s, tree_summary *among, const tree_node *node) {
    tree_box around = tree_box_of(
        cpBBNew(s->box.l - s->limit, s->box.b - s->limit, s->box.r + s->limit, s->box.t + s->limit));
    if (among) among->box = around;
    /* An infinite limit meets even the empty slots. */
    unsigned slots =
        (among ? slots_wanted(node, among) : slots_meeting(node, around)) & ((1U << node->count) - 1);
    ranked_child near[TREE_WIDTH];
    int count = 0;
    for (t->visits++; slots; slots &= slots - 1) {
        int slot = __builtin_ctz(slots);
        rank(near, count++, (ranked_child){distance_to(node, slot, s->box), node->child[slot]});
    }
    for (int i = 0; i < count && near[i].distance <= s->limit; i++) {
        if (node->leaf)
            s->limit = s->found(s->user, near[i].child);
        else
            search_node_near(t, s, among, (const tree_node *)near[i].child);
    }
}

void tree_search_near(tree *t, tree_nearby *search) {
    if (t->root) search_node_near(t, search, NULL, t->root);
}

void tree_search_near_among(tree *t, tree_nearby *search, uint32_t classes, uint32_t group) {
    if (t->root) search_node_near(t, search, &(tree_summary){.group = group, .classes = classes}, t->root);
}
