/* Walks the pairs in shape order: tests each, tells the contacts, and lists the manifolds to solve. */
#include "sim/solver/private.h"

#include "sim/one_way.h"

/* How many steps a manifold's impulses are kept after its parts last touched, as in Chipmunk. */
#define PERSISTENCE 3

static bool touches(const sim_world *world, const engine_pair *pair) {
    return pair->manifold && pair->manifold->touch_step == world->steps;
}

static void solve(sim_world *world, engine_manifold *manifold) {
    manifold->solve_step = world->steps;
    if (!SIM_PUSH(&world->memory, world->engine->solver.manifolds, manifold))
        sim_world_fail(world, SIM_NO_MEMORY);
}

/* Of two that touch, the one that better stands for the contact: the deeper, but of ghosts the shallower. */
static bool is_better(const engine_manifold *manifold, const engine_manifold *other) {
    if (manifold->ghost != other->ghost) return other->ghost;
    return manifold->ghost ? manifold->depth < other->depth : manifold->depth > other->depth;
}

/* Links the manifolds that count, and returns the best one's pair, or NULL if nothing touches. Shapes that
 * overlap must push somehow, so where there are only ghosts, the best of them counts. */
static engine_pair *link_manifolds(const sim_world *world, engine_pair *run, size_t count,
                                   engine_manifold **list) {
    engine_pair *best = NULL;
    *list = NULL;
    for (size_t i = count; i-- > 0;) {
        if (!touches(world, &run[i])) continue;
        engine_manifold *manifold = run[i].manifold;
        manifold->solving = false;
        if ((run->a->seamed || run->b->seamed) && engine_dig_out(&run[i])) {
            manifold->next = NULL;
            *list = manifold;
            return &run[i];
        }
        if (!best || !is_better(best->manifold, manifold)) best = &run[i];
        manifold->next = manifold->ghost ? NULL : *list;
        if (!manifold->ghost) *list = manifold;
    }
    if (best && !*list) *list = best->manifold;
    return best;
}

static sim_touch touch_of(const engine_pair *pair) {
    engine_patch patch;
    engine_manifold_read(pair->manifold, &patch);
    return (sim_touch){
        patch.point, patch.normal, pair->a->piece, pair->b->piece, 1, pair->a->fast || pair->b->fast};
}

/* A one-way side goes by the pieces that met first, which are taken to be those that were nearest. */
static void choose_first_pieces(const sim_world *world, const engine_pair *run, size_t count,
                                sim_touch *touch) {
    double nearest = INFINITY;
    for (const engine_pair *pair = run; pair < run + count; pair++) {
        if (!touches(world, pair)) continue;
        double gap =
            sim_gap_before_step(pair->a->shape, pair->a->piece, pair->b->shape, pair->b->piece).distance;
        if (gap >= nearest) continue;
        nearest = gap;
        touch->piece_a = pair->a->piece;
        touch->piece_b = pair->b->piece;
    }
}

static void solve_contact(sim_world *world, sim_contact *contact) {
    double slop = sim_slop(contact->a.shape, contact->b.shape);
    uint8_t pushes = contact->verdict & SIM_PUSHES_BOTH;
    bool any = false;
    for (engine_manifold *manifold = contact->manifolds; manifold; manifold = manifold->next) {
        bool turned = manifold->turned;
        if (contact->one_way &&
            !sim_one_way_faces(contact, turned ? cpvneg(manifold->normal) : manifold->normal))
            continue;
        manifold->slop = slop;
        manifold->pushes = turned ? sim_pushes_turned(pushes) : pushes;
        manifold->surface = contact->surface;
        if (turned) manifold->surface.surface_velocity = cpvneg(contact->surface.surface_velocity);
        manifold->solving = any = true;
        solve(world, manifold);
    }
    if (any && contact->verdict & SIM_NOTIFY) sim_events_push(world, &world->events.solved, contact);
}

/* Returns the shapes' contact as it is after this step's tests, or NULL. */
static sim_contact *meet(sim_world *world, engine_pair *run, size_t count) {
    sim_contact *contact = engine_run_contact(run, count);
    engine_manifold *manifolds;
    engine_pair *best = link_manifolds(world, run, count, &manifolds);
    if (!best) {
        if (contact) sim_contact_close(contact, SIM_MOVED);
        return NULL;
    }
    sim_touch touch = touch_of(best);
    if (!contact && count > 1 && (sim_shape_is_one_way(run->a->shape) || sim_shape_is_one_way(run->b->shape)))
        choose_first_pieces(world, run, count, &touch);
    if (!contact)
        contact =
            best->verdict ? sim_contact_open(best->a->shape, best->b->shape, best->verdict, &touch) : NULL;
    else if (contact->dropping)
        contact = sim_contact_drop(contact);
    else
        sim_contact_touch(contact, &touch);
    if (!contact) return NULL;
    contact->manifolds = manifolds;
    if (sim_contact_weigh(contact)) solve_contact(world, contact);
    return contact;
}

static bool is_watched(const sim_world *world) {
    return world->handler_count[SIM_PRE_SOLVE] || world->handler_count[SIM_POST_SOLVE];
}

static void test_run(sim_world *world, engine_pair *run, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++) any |= engine_collide(world, &run[i]) || run[i].contact;
    if (!any) return;
    bool watched = is_watched(world);
    if (run->steady && !watched && touches(world, run)) {
        if (run->manifold->solving) solve(world, run->manifold);
        return;
    }
    sim_contact *contact = meet(world, run, count);
    for (size_t i = 0; i < count; i++) run[i].contact = contact;
    run->steady = contact && !watched && !is_watched(world) && !contact->one_way && !contact->skipped &&
                  contact->begin_step != world->steps && !run->a->seamed && !run->b->seamed;
}

static void prefetch(const engine_pair *pair) {
    __builtin_prefetch(&pair->b->cp.bb);
    if (pair->manifold) engine_prefetch(pair->manifold, offsetof(engine_manifold, unapplied));
}

static bool is_solved_with_scenery(const sim_world *world, const engine_manifold *manifold) {
    return manifold && manifold->solve_step == world->steps &&
           (engine_rigid(manifold->a)->m_inv == 0 || engine_rigid(manifold->b)->m_inv == 0);
}

static bool is_wanted(sim_world *world, engine_pair *pair) {
    pair->pressed = false;
    if (world->def.continuous && is_solved_with_scenery(world, pair->manifold))
        engine_press_note(world, pair);
    if (pair->manifold && world->steps - pair->manifold->touch_step >= PERSISTENCE)
        engine_pair_drop_manifold(&world->engine->finder, pair);
    if (pair->manifold || tree_boxes_meet(pair->a->span, pair->b->span)) return true;
    engine_pairs_set_aside(world, pair->a, pair->b);
    return false;
}

void engine_touch_pairs(sim_world *world) {
    engine_finder *finder = &world->engine->finder;
    engine_pair *pairs = finder->pairs.at;
    size_t kept = 0, total = finder->pairs.count;
    world->engine->solver.manifolds.count = 0;
    world->engine->any_pressed = false;
    for (size_t first = 0; first < total && !world->failure;) {
        if (first + PREFETCH_DISTANCE < total) prefetch(&pairs[first + PREFETCH_DISTANCE]);
        size_t end = first + engine_pairs_run(finder, first);
        test_run(world, &pairs[first], end - first);
        for (; first < end; first++) {
            if (!is_wanted(world, &pairs[first])) continue;
            if (kept != first) pairs[kept] = pairs[first];
            kept++;
        }
    }
    finder->pairs.count = kept;
}
