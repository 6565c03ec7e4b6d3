/* The pair finder. It keeps a list, in shape order, of the pairs that may touch and that the filters allow.
 * Pairs that are only near wait in a second list, which costs one test of two boxes each. Only a part that
 * left its box, or changed its filter, searches the trees. */
#include "sim/solver/private.h"

#include <stdlib.h>

size_t engine_pairs_run(const engine_finder *finder, size_t first) {
    size_t end = first + 1;
    while (end < finder->pairs.count && finder->pairs.at[end].key == finder->pairs.at[first].key) end++;
    return end - first;
}

sim_contact *engine_run_contact(const engine_pair *run, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (run[i].contact) return run[i].contact;
    }
    return NULL;
}

void engine_pair_drop_manifold(engine_finder *finder, engine_pair *pair) {
    if (pair->manifold) sim_pool_give(&finder->manifolds, pair->manifold);
    pair->manifold = NULL;
}

/* A contact that outlives its verdict must still find the pieces that it slides on to. So the shape with
 * fewer of them is paired with all that it comes near from now on, whatever the filters say. */
static void hold_on(const engine_pair *pair) {
    sim_shape *a = pair->a->shape, *b = pair->b->shape;
    sim_shape *shape = a->outline->piece_count < b->outline->piece_count ? a : b;
    if (shape->holding || !(pair->a->seamed || pair->b->seamed)) return;
    shape->holding = true;
    engine_shape_refilter(shape, shape->side.type);
}

/* Judges two shapes again. Returns whether their pairs are still wanted. */
static bool review_run(engine_pair *run, size_t count) {
    uint8_t verdict = sim_verdict(run->a->shape, run->b->shape);
    sim_contact *contact = engine_run_contact(run, count);
    if (contact && !sim_contact_review(contact, verdict)) contact = NULL;
    if (contact && !verdict) hold_on(run);
    for (size_t i = 0; i < count; i++) {
        run[i].verdict = verdict;
        run[i].contact = contact;
        run[i].steady = false;
    }
    return verdict || contact;
}

void engine_pairs_review(sim_world *world) {
    engine_finder *finder = &world->engine->finder;
    if (finder->review_step != world->steps || world->failure) return;
    size_t kept = 0;
    for (size_t first = 0, count; first < finder->pairs.count; first += count) {
        engine_pair *run = &finder->pairs.at[first];
        count = engine_pairs_run(finder, first);
        bool wanted = !run->a->dead && !run->b->dead;
        if (wanted && (run->a->review_step >= world->steps || run->b->review_step >= world->steps))
            wanted = review_run(run, count);
        for (size_t i = 0; i < count; i++) {
            if (wanted)
                finder->pairs.at[kept++] = run[i];
            else
                engine_pair_drop_manifold(finder, &run[i]);
        }
    }
    finder->pairs.count = kept;
}

static void refuse_crowd(sim_world *world) {
    sim_world_fail(world,
                   "over " SIM_TEXT(SIM_MAX_NEAR_PAIRS) " pairs of shapes are near each other, which is "
                                                        "the limit; are many bodies in one place?");
}

void engine_pairs_propose(sim_world *world, engine_part *a, engine_part *b) {
    engine_finder *finder = &world->engine->finder;
    bool in_order = a->shape->object.id < b->shape->object.id;
    engine_pair pair = {.key = sim_pair_key(a->shape->object.id, b->shape->object.id),
                        .a = in_order ? a : b,
                        .b = in_order ? b : a};
    pair.verdict = sim_verdict(pair.a->shape, pair.b->shape);
    if (!pair.verdict && !a->shape->holding && !b->shape->holding) return;
    a->paired = b->paired = true;
    if (finder->proposed.count >= SIM_MAX_NEAR_PAIRS)
        refuse_crowd(world);
    else if (!SIM_PUSH(&world->memory, finder->proposed, pair))
        sim_world_fail(world, SIM_NO_MEMORY);
}

void engine_pairs_set_aside(sim_world *world, engine_part *a, engine_part *b) {
    engine_finder *finder = &world->engine->finder;
    if (!tree_boxes_meet(a->box, b->box)) return;
    a->paired = b->paired = true;
    if (finder->near.count >= SIM_MAX_NEAR_PAIRS)
        refuse_crowd(world);
    else if (!SIM_PUSH(&world->memory, finder->near, ((engine_near){a, b})))
        sim_world_fail(world, SIM_NO_MEMORY);
}

/* A part that knows none of its pairs is about to find them all again. */
static bool is_stale(const engine_part *part) {
    return part->dead || (part->moved && part->known.l > part->known.r);
}

static void sift_near(sim_world *world) {
    engine_finder *finder = &world->engine->finder;
    engine_near *near = finder->near.at;
    size_t kept = 0, count = finder->near.count;
    for (size_t i = 0; i < count; i++) {
        if (i + 2 * PREFETCH_DISTANCE < count) {
            __builtin_prefetch(&near[i + 2 * PREFETCH_DISTANCE].a->box);
            __builtin_prefetch(&near[i + 2 * PREFETCH_DISTANCE].b->box);
        }
        engine_part *a = near[i].a, *b = near[i].b;
        if ((a->moved | b->moved | a->dead | b->dead) &&
            (is_stale(a) || is_stale(b) || !tree_boxes_meet(a->box, b->box)))
            continue;
        if (tree_boxes_meet(a->span, b->span))
            engine_pairs_propose(world, a, b);
        else
            near[kept++] = near[i];
    }
    finder->near.count = kept;
}

/* Where both parts are looking, the one that comes later in the list finds the pair. */
static void found(void *user, tree_place *item) {
    engine_part *part = user, *other = SIM_OWNER(item, engine_part, place);
    if (other->moved >= part->moved || other->cp.body == part->cp.body) return;
    if (tree_boxes_meet(part->known, other->moved ? other->known : other->box)) return;
    sim_world *world = ((sim_body *)part->cp.body)->world;
    (tree_boxes_meet(part->span, other->span) ? engine_pairs_propose : engine_pairs_set_aside)(world, part,
                                                                                               other);
}

static void look_around(sim_world *world, engine_part *part) {
    tree_summary wanted = engine_part_summary(part);
    wanted.classes = engine_class_meets(part->shape);
    tree *trees = world->engine->finder.trees;
    for (int i = 0; i < 2 && engine_tree_ready(world, &trees[i]); i++)
        tree_search(&trees[i], &wanted, found, part);
}

static inline int compare_pairs(const void *left, const void *right) {
    const engine_pair *x = left, *y = right;
    if (x->key != y->key) return SIM_COMPARE(x->key, y->key);
    return x->a != y->a ? SIM_COMPARE(x->a->piece, y->a->piece) : SIM_COMPARE(x->b->piece, y->b->piece);
}

/* Sorts the proposed pairs, and keeps those that are not yet listed. */
static void keep_new(engine_finder *finder) {
    engine_pair *proposed = finder->proposed.at;
    qsort(proposed, finder->proposed.count, sizeof *proposed, compare_pairs);
    size_t kept = 0, old = 0;
    for (size_t i = 0; i < finder->proposed.count; i++) {
        int order = 1;
        while (old < finder->pairs.count && (order = compare_pairs(&finder->pairs.at[old], &proposed[i])) < 0)
            old++;
        if (order == 0 || (kept > 0 && compare_pairs(&proposed[kept - 1], &proposed[i]) == 0)) continue;
        proposed[kept++] = proposed[i];
    }
    finder->proposed.count = kept;
}

static void merge(sim_world *world) {
    engine_finder *finder = &world->engine->finder;
    keep_new(finder);
    size_t old = finder->pairs.count, fresh = finder->proposed.count;
    if (old + fresh > SIM_MAX_NEAR_PAIRS) refuse_crowd(world);
    if (!world->failure && !SIM_RESERVE(&world->memory, finder->pairs, old + fresh))
        sim_world_fail(world, SIM_NO_MEMORY);
    if (world->failure) return;
    engine_pair *pairs = finder->pairs.at;
    const engine_pair *proposed = finder->proposed.at;
    finder->pairs.count = old + fresh;
    while (fresh > 0) {
        size_t last = old + fresh - 1;
        bool old_is_later = old > 0 && compare_pairs(&pairs[old - 1], &proposed[fresh - 1]) > 0;
        pairs[last] = old_is_later ? pairs[--old] : proposed[--fresh];
    }
}

/* A box that reaches further ahead needs new pairs less often, but has more pairs that come to nothing. This
 * steers towards spending as much on the one as on the other. */
static void tune_reach(engine_finder *finder) {
    const double pairs_per_search = 80, least = 1, most = 48;
    bool crowded = (double)finder->near.count > pairs_per_search * (double)finder->moved.count;
    if (finder->moved.count > 0)
        finder->steps_ahead = cpfclamp(finder->steps_ahead * (crowded ? 0.97 : 1.03), least, most);
}

void engine_pairs_find(sim_world *world) {
    engine_finder *finder = &world->engine->finder;
    if (world->failure) return;
    sift_near(world);
    engine_parts_free_dead(world);
    for (size_t i = 0; i < finder->moved.count && !world->failure; i++)
        look_around(world, finder->moved.at[i]);
    if (world->failure) return;
    for (size_t i = 0; i < finder->moved.count; i++) finder->moved.at[i]->moved = 0;
    if (finder->proposed.count > 0) merge(world);
    tune_reach(finder);
    finder->moved.count = finder->proposed.count = 0;
}
