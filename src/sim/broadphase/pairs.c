/* The broad phase's pairs: finding them, and keeping the close ones in order. A pair that is only near costs
 * one test of two boxes a step. Only a proxy that left its box, or was refiled, searches the trees. */
#include "sim/broadphase/broad_phase.h"

#include <stdlib.h>
#include <string.h>

/* How many pairs ahead a loop asks for the memory that it will need. */
#define AHEAD 8

static void push(broad_phase *broad, broad_pairs *list, broad_pair *pair) {
    broad->failed |= !SIM_PUSH(broad->memory, *list, pair);
}

static uint64_t key_of(broad_offer offer) {
    return offer.a->key * 0x9E3779B97F4A7C15U + offer.b->key;
}

static bool is_paired(const broad_phase *broad, broad_offer offer) {
    if (!offer.a->pairs[0].first || !offer.b->pairs[1].first) return false;
    for (sim_entry *entry = NULL; (entry = sim_table_find(&broad->table, key_of(offer), entry));) {
        const broad_pair *pair = SIM_OWNER(entry, broad_pair, entry);
        if (pair->ends[0] == offer.a && pair->ends[1] == offer.b) return true;
    }
    return false;
}

typedef struct {
    broad_phase *broad;
    broad_proxy *proxy;
    bool by_span;
} search;

/* Where both proxies are looking, the one that comes later in the list finds the pair. */
static void found(void *user, tree_place *item) {
    const search *s = user;
    broad_proxy *proxy = s->proxy, *other = SIM_OWNER(item, broad_proxy, place);
    if (other->owner == proxy->owner) return;
    if (s->by_span ? !tree_boxes_meet(proxy->span, other->span) : other->moved >= proxy->moved) return;
    broad_offer offer = proxy->key < other->key ? (broad_offer){proxy, other} : (broad_offer){other, proxy};
    if (!is_paired(s->broad, offer)) s->broad->failed |= !SIM_PUSH(s->broad->memory, s->broad->offers, offer);
}

static void look_around(broad_phase *broad, broad_proxy *proxy, bool by_span) {
    tree_summary wanted = {by_span ? proxy->span : proxy->box, proxy->group,
                           broad_class_meets(&broad->classes, proxy->class_index)};
    for (int i = 0; i < BROAD_TREES; i++) {
        tree *t = broad_tree(broad, i, wanted.classes);
        if (t) tree_search(t, &wanted, found, &(search){broad, proxy, by_span});
    }
}

/* A box that reaches further ahead needs new pairs less often, but has more pairs that come to nothing. This
 * steers towards spending as much on the one as on the other. */
static void tune_reach(broad_phase *broad) {
    const double pairs_per_search = 40, least = 4, most = 48;
    bool crowded = (double)broad->near.count > pairs_per_search * (double)broad->moved.count;
    broad->steps_ahead = cpfclamp(broad->steps_ahead * (crowded ? 0.97 : 1.03), least, most);
}

void broad_find_offers(broad_phase *broad, size_t most) {
    broad->offers.count = 0;
    if (broad->moved.count == 0) return;
    for (size_t i = 0; i < broad->moved.count && broad->offers.count <= most; i++)
        look_around(broad, broad->moved.at[i], false);
    for (size_t i = 0; i < broad->moved.count; i++) broad->moved.at[i]->moved = 0;
    tune_reach(broad);
    broad->moved.count = 0;
    for (int i = 0; i < BROAD_TREES; i++)
        broad->failed = broad->failed || !tree_relax(&broad->trees[i], broad->memory);
}

void broad_find_offers_for(broad_phase *broad, broad_proxy *proxy) {
    broad->offers.count = 0;
    look_around(broad, proxy, true);
}

broad_pair *broad_pair_add(broad_phase *broad, broad_offer offer) {
    broad_pair *pair = sim_pool_take(broad->memory, &broad->pool, sizeof *pair);
    if (pair) pair->entry.key = key_of(offer);
    if (!pair || !sim_table_add(broad->memory, &broad->table, &pair->entry)) {
        broad->failed = true;
        return NULL;
    }
    pair->ends[0] = offer.a;
    pair->ends[1] = offer.b;
    pair->order = (offer.a->key >> 32) << 32 | offer.b->key >> 32;
    for (int end = 0; end < 2; end++) sim_list_append(&pair->ends[end]->pairs[end], &pair->nodes[end]);
    push(broad, &broad->near, pair);
    return pair;
}

/* A pair that is in a list is freed when that is next sifted. */
void broad_pair_remove(broad_phase *broad, broad_pair *pair) {
    sim_table_remove(&broad->table, &pair->entry);
    for (int end = 0; end < 2; end++) sim_list_remove(&pair->ends[end]->pairs[end], &pair->nodes[end]);
    if (pair->state == BROAD_PARKED)
        sim_pool_give(&broad->pool, pair);
    else
        pair->state = BROAD_REMOVED;
}

void broad_unpark(broad_phase *broad, broad_pair *pair) {
    pair->stirred = pair->state == BROAD_CLOSE;
    pair->doubted = false;
    if (pair->state != BROAD_PARKED) return;
    pair->state = BROAD_NEAR;
    push(broad, &broad->near, pair);
}

void broad_make_close(broad_phase *broad, broad_pair *pair) {
    if (pair->state == BROAD_CLOSE) return;
    broad->stale_near |= pair->state == BROAD_NEAR;
    pair->doubted = false;
    pair->state = BROAD_CLOSE;
    push(broad, &broad->arriving, pair);
}

static bool is_awake(const broad_pair *pair) {
    return pair->ends[0]->awake | pair->ends[1]->awake;
}

static void look_ahead(const broad_pairs *list, size_t i) {
    if (i + 2 * AHEAD >= list->count) return;
    __builtin_prefetch(list->at[i + 2 * AHEAD]);
    __builtin_prefetch(list->at[i + AHEAD]->ends[0]);
    __builtin_prefetch(list->at[i + AHEAD]->ends[1]);
}

/* Returns whether the pair stays in the near list. */
static bool sift_one(broad_phase *broad, broad_pair *pair) {
    if (pair->state == BROAD_CLOSE) return false;
    if (pair->state == BROAD_REMOVED) {
        sim_pool_give(&broad->pool, pair);
    } else if (pair->doubted && !pair->data && !is_awake(pair)) {
        pair->state = BROAD_PARKED;
    } else if (broad_is_close(pair)) {
        pair->state = BROAD_CLOSE;
        push(broad, &broad->arriving, pair);
    } else if (pair->data) {
        push(broad, &broad->left, pair);
        return true;
    } else {
        bool near = tree_boxes_meet(pair->ends[0]->box, pair->ends[1]->box);
        if (near && is_awake(pair)) return true;
        pair->state = BROAD_PARKED;
        if (!near) broad_pair_remove(broad, pair);
    }
    return false;
}

void broad_sift_near(broad_phase *broad) {
    size_t kept = 0;
    broad->left.count = 0;
    for (size_t i = 0; i < broad->near.count; i++) {
        look_ahead(&broad->near, i);
        if (sift_one(broad, broad->near.at[i])) broad->near.at[kept++] = broad->near.at[i];
    }
    broad->near.count = kept;
}

void broad_confirm(broad_phase *broad, bool (*is_close)(void *user, broad_pair *pair), void *user) {
    size_t kept = 0;
    for (size_t i = 0; i < broad->arriving.count; i++) {
        broad_pair *pair = broad->arriving.at[i];
        pair->doubted = !is_close(user, pair);
        if (!pair->doubted) {
            broad->arriving.at[kept++] = pair;
        } else {
            pair->state = BROAD_NEAR;
            push(broad, &broad->near, pair);
        }
    }
    broad->arriving.count = kept;
}

void broad_sift(broad_phase *broad) {
    size_t kept = 0;
    for (size_t i = 0; i < broad->close.count; i++) {
        broad_pair *pair = broad->close.at[i];
        look_ahead(&broad->close, i);
        if (pair->state == BROAD_REMOVED) {
            sim_pool_give(&broad->pool, pair);
        } else if (!broad_is_close(pair) || (pair->doubted && is_awake(pair))) {
            pair->state = BROAD_NEAR;
            push(broad, &broad->near, pair);
        } else if (is_awake(pair) || pair->stirred) {
            pair->stirred = false;
            broad->close.at[kept++] = pair;
        } else {
            pair->state = BROAD_PARKED;
        }
    }
    broad->close.count = kept;
    broad_sift_near(broad);
}

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static inline int compare_pairs(const broad_pair *x, const broad_pair *y) {
    if (x->order != y->order) return compare(x->order, y->order);
    int end = x->ends[0]->key == y->ends[0]->key;
    return compare(x->ends[end]->key, y->ends[end]->key);
}

int broad_compare(const void *left, const void *right) {
    return compare_pairs(*(broad_pair *const *)left, *(broad_pair *const *)right);
}

/* How many of these sorted pairs come before another. */
static size_t count_before(broad_pair *const *pairs, size_t count, const broad_pair *pair) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (compare_pairs(pairs[middle], pair) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static void drop_close_from_near(broad_phase *broad) {
    size_t kept = 0;
    for (size_t i = 0; i < broad->near.count; i++) {
        if (broad->near.at[i]->state != BROAD_CLOSE) broad->near.at[kept++] = broad->near.at[i];
    }
    broad->near.count = kept;
    broad->stale_near = false;
}

void broad_merge(broad_phase *broad) {
    size_t old = broad->close.count, fresh = broad->arriving.count;
    if (fresh == 0) return;
    if (broad->stale_near) drop_close_from_near(broad);
    broad->arriving.count = 0;
    broad->failed |= !SIM_RESERVE(broad->memory, broad->close, old + fresh);
    if (broad->failed) return;
    broad_pair **close = broad->close.at, **arriving = broad->arriving.at;
    qsort(arriving, fresh, sizeof *arriving, broad_compare);
    broad->close.count = old + fresh;
    for (; fresh > 0; fresh--) {
        size_t before = count_before(close, old, arriving[fresh - 1]);
        memmove(close + before + fresh, close + before, (old - before) * sizeof *close);
        close[before + fresh - 1] = arriving[fresh - 1];
        old = before;
    }
}

void broad_free(broad_phase *broad) {
    sim_memory *memory = broad->memory;
    broad_pairs *lists[] = {&broad->near, &broad->close, &broad->arriving, &broad->left};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) SIM_ARRAY_FREE(memory, *lists[i]);
    for (int i = 0; i < BROAD_TREES; i++) tree_free(&broad->trees[i], memory);
    SIM_ARRAY_FREE(memory, broad->classes);
    SIM_ARRAY_FREE(memory, broad->moved);
    SIM_ARRAY_FREE(memory, broad->offers);
    sim_table_free(memory, &broad->table, NULL);
    sim_pool_free(memory, &broad->pool);
}
