/* The broad phase: which boxes may meet in this step.
 *
 * Each proxy has a span, which holds all that it may cover in the step, and a roomier box in a tree. Two
 * proxies whose boxes meet are offered to the caller, who may make them a pair. A pair is close while its
 * spans meet. Only spans decide that, so the boxes and the trees affect speed and nothing else.
 *
 * A lack of memory sets `failed`, after which the broad phase may only be freed. */
#ifndef SIM_BROADPHASE_BROAD_PHASE_H
#define SIM_BROADPHASE_BROAD_PHASE_H

#include "base/list.h"
#include "base/table.h"
#include "sim/broadphase/classes.h"
#include "sim/broadphase/tree.h"

/* The first tree is for what seldom moves, and the second for the classes that meet themselves. The other
 * classes are spread over the rest, so that a swarm of bullets does not search through itself. */
enum { BROAD_FIXED_TREE, BROAD_COMMON_TREE, BROAD_FIRST_APART, BROAD_TREES = BROAD_FIRST_APART + 3 };

typedef struct {
    tree_box span, box;
    uint64_t key;   /* pairs are in order of both upper halves, and then of both lower ones */
    void *owner;    /* proxies of one owner are never paired */
    uint32_t group; /* as in tree_summary */
    uint8_t class_index;
    uint8_t tree_index;
    bool awake; /* a pair with no proxy awake is parked, and costs nothing */
    tree_place place;
    uint32_t moved;    /* its place, from 1, among the proxies that must look for new pairs */
    sim_list pairs[2]; /* those of which it is the first, and the second */
} broad_proxy;

typedef enum { BROAD_NEAR, BROAD_CLOSE, BROAD_PARKED, BROAD_REMOVED } broad_state;

typedef struct {
    broad_proxy *ends[2]; /* the lower key first */
    void *data;           /* the caller's, and so is `tag` */
    uint8_t tag;
    uint8_t state;  /* broad_state */
    bool held;      /* the caller keeps it close, wherever its spans are */
    bool stirred;   /* it is not to be parked at the next sifting */
    bool doubted;   /* it is close only once broad_confirm has said so again */
    uint64_t order; /* the upper halves of both keys */
    sim_entry entry;
    sim_node nodes[2];
} broad_pair;

typedef SIM_ARRAY(broad_pair *) broad_pairs;

typedef struct {
    broad_proxy *a, *b; /* the lower key first */
} broad_offer;

/* All zero is empty, but for `memory`. */
typedef struct {
    sim_memory *memory;
    bool failed;
    broad_classes classes;
    tree trees[BROAD_TREES];
    SIM_ARRAY(broad_proxy *) moved;
    double steps_ahead; /* how far along its way a moving proxy's box reaches */

    sim_table table;
    sim_pool pool;
    broad_pairs near;     /* in no order */
    broad_pairs close;    /* in order of keys */
    broad_pairs arriving; /* close, but not yet in that list */
    bool stale_near;      /* some of those are still in `near` */

    SIM_ARRAY(broad_offer) offers; /* results: see broad_find_offers and broad_sift */
    broad_pairs left;
} broad_phase;

void broad_free(broad_phase *broad);

/* The caller has set the proxy's key, owner, group, class and `awake`. It is `fixed` if it seldom moves. */
void broad_add(broad_phase *broad, broad_proxy *proxy, cpBB bounds, bool fixed);
/* It has no pairs left. */
void broad_remove(broad_phase *broad, broad_proxy *proxy);
/* Sets its span. While its box holds that, the caller may just as well set the field. */
void broad_place(broad_phase *broad, broad_proxy *proxy, tree_box span);
/* The same, for one that goes as far as `heading` in a step. A box that is far too big is drawn in. */
void broad_move(broad_phase *broad, broad_proxy *proxy, tree_box span, cpVect heading);
/* Takes up a new group and class, and has it look for new pairs. */
void broad_refile(broad_phase *broad, broad_proxy *proxy, bool fixed);
/* One of the trees, ready to be searched for these classes. NULL if it has none of them, or the broad phase
 * has failed. */
static inline tree *broad_tree(broad_phase *broad, int index, uint32_t classes) {
    tree *t = &broad->trees[index];
    if (!(t->classes & classes)) return NULL;
    broad->failed = broad->failed || !tree_tidy(t, broad->memory);
    return broad->failed ? NULL : t;
}

/* Sets `offers` to the proxies whose boxes have come to meet and that are no pair. Stops once past `most`. */
void broad_find_offers(broad_phase *broad, size_t most);
/* Sets `offers` to the proxies whose spans meet this one's and that are no pair with it. */
void broad_find_offers_for(broad_phase *broad, broad_proxy *proxy);
/* NULL if out of memory. */
broad_pair *broad_pair_add(broad_phase *broad, broad_offer offer);
void broad_pair_remove(broad_phase *broad, broad_pair *pair);
/* Has the pair listed in the next step if it is close, though neither proxy is awake. */
void broad_unpark(broad_phase *broad, broad_pair *pair);
/* Makes a pair close at once. Call broad_merge before any pair is removed. */
void broad_make_close(broad_phase *broad, broad_pair *pair);

/* Drops the close pairs whose spans have parted, and finds those whose spans have met, for broad_merge. Sets
 * `left` to the pairs that have `data` but are no longer close. */
void broad_sift(broad_phase *broad);
/* The same, but it drops none. */
void broad_sift_near(broad_phase *broad);
/* Asks again about each pair that sifting has found. The function may draw spans in. */
void broad_confirm(broad_phase *broad, bool (*is_close)(void *user, broad_pair *pair), void *user);
/* Adds the pairs that were found or made close. */
void broad_merge(broad_phase *broad);
/* For qsort, on pointers to pairs. */
int broad_compare(const void *left, const void *right);

static inline bool broad_is_close(const broad_pair *pair) {
    return pair->held || tree_boxes_meet(pair->ends[0]->span, pair->ends[1]->span);
}

/* The proxy's pair after `pair`, or its first where that is NULL. Their order is of no meaning. */
static inline broad_pair *broad_next_pair(const broad_proxy *proxy, const broad_pair *pair) {
    int end = pair && pair->ends[1] == proxy;
    sim_node *node = pair ? pair->nodes[end].next : proxy->pairs[0].first;
    if (!node && end == 0) node = proxy->pairs[end = 1].first;
    return node ? SIM_OWNER(node - end, broad_pair, nodes) : NULL;
}

#endif
