/* Rays and shape casts. A ray is the cast of a point or a circle. */
#include "sim/query/part_search.h"
#include "sim/query/support.h"

#include <stdlib.h>

typedef struct {
    sim_world *world;
    const sim_query *query;
    const sim_probe_piece *ray_start; /* either this or the probe is given */
    const sim_probe *probe;
    const sim_probe_piece *mover; /* the piece under way */
    sim_supports supports;
    bool all, supports_known, out_of_memory;
} search;

static int by_distance(const void *left, const void *right) {
    const sim_cast_result *x = left, *y = right;
    if (x->hit.fraction != y->hit.fraction) return SIM_COMPARE(x->hit.fraction, y->hit.fraction);
    return x->shape != y->shape ? SIM_COMPARE(x->shape->object.id, y->shape->object.id)
                                : SIM_COMPARE(x->piece, y->piece);
}

static int by_shape(const void *left, const void *right) {
    const sim_cast_result *x = left, *y = right;
    return x->shape != y->shape ? SIM_COMPARE(x->shape->object.id, y->shape->object.id) : by_distance(x, y);
}

/* A cast from inside a shape crosses no surface, so its normal opposes the move. */
static void hit_from_inside(const search *s, const sim_convex *piece, sim_cast_hit *hit) {
    const sim_convex *mover = &s->mover->convex;
    hit->depth = INFINITY;
    hit->point = s->probe ? sim_common_point(mover, piece) : mover->corners[0];
    if (!cpveql(s->supports.along, cpvzero)) hit->normal = cpvnormalize(cpvneg(s->supports.along));
}

/* A body that has sunk into its floor also touches the corner of the next piece, but less deeply. */
static bool comes_first(const sim_cast_result *x, const sim_cast_result *y) {
    double deeper = x->hit.depth - y->hit.depth;
    bool both_sunk = x->hit.depth > 0 && y->hit.depth > 0 && x->hit.depth != y->hit.depth;
    return both_sunk && fabs(deeper) > sim_noise(x->hit.point) ? deeper > 0 : by_distance(x, y) < 0;
}

static void offer(search *s, sim_cast_result *result, const sim_convex *piece) {
    sim_world *world = s->world;
    sim_cast_hit *hit = &result->hit;
    if (!s->supports_known && hit->fraction == 0)
        s->out_of_memory |= !sim_supports_add(&s->supports, s->mover, result->shape, piece, hit);
    if (!sim_query_counts(world, s->query, result->shape)) return;
    if (s->supports_known && !sim_supports_review(&s->supports, &s->mover->convex, piece, hit)) return;
    if (hit->depth > 0 && (!s->probe || hit->depth > sim_rest_allowance(s->mover, result->shape)))
        hit_from_inside(s, piece, hit);
    if (s->all || world->hits.count == 0)
        s->out_of_memory |= !SIM_PUSH(&world->memory, world->hits, *result);
    else if (comes_first(result, &world->hits.at[0]))
        world->hits.at[0] = *result;
}

static double try_piece(void *user, sim_shape *shape, uint32_t piece, const sim_convex *placed) {
    search *s = user;
    sim_cast_result result = {.shape = shape, .piece = piece};
    bool is_own = s->probe && shape->body == s->probe->body;
    if (!is_own && sim_cast(&s->mover->convex, s->supports.along, placed, &result.hit) &&
        sim_query_sees(shape))
        offer(s, &result, placed);
    return s->all || s->world->hits.count == 0 ? 1 : s->world->hits.at[0].hit.fraction;
}

static void cast_piece(void *user, const sim_probe_piece *mover) {
    search *s = user;
    cpBB bounds = sim_convex_bounds(&mover->convex);
    cpVect centre = cpBBCenter(bounds);
    double half_width = cpfmax(bounds.r - bounds.l, bounds.t - bounds.b) / 2 + sim_noise_in(bounds);
    s->mover = mover;
    sim_visit_ray(s->world, centre, cpvadd(centre, s->supports.along), half_width, try_piece, s);
}

static void cast_once(search *s) {
    s->world->hits.count = 0;
    if (s->ray_start)
        cast_piece(s, s->ray_start);
    else
        sim_probe_visit(s->probe, cast_piece, s);
}

static void keep_first_of_each_shape(sim_world *world) {
    sim_cast_result *hits = world->hits.at;
    qsort(hits, world->hits.count, sizeof *hits, by_shape);
    size_t kept = 1;
    for (size_t i = 1; i < world->hits.count; i++) {
        if (hits[i].shape != hits[kept - 1].shape) hits[kept++] = hits[i];
    }
    world->hits.count = kept;
    qsort(hits, kept, sizeof *hits, by_distance);
}

/* The first pass also finds the supports. Most casts have none, and need no second. */
static sim_problem cast(search *s) {
    sim_world *world = s->world;
    cast_once(s);
    if (s->supports.lines.count > 0) {
        sim_supports_finish(&s->supports, s->ray_start && s->ray_start->size == 0);
        s->supports_known = true;
        cast_once(s);
        SIM_ARRAY_FREE(&world->memory, s->supports.lines);
    }
    if (world->hits.count > 1) keep_first_of_each_shape(world);
    return s->out_of_memory ? SIM_NO_MEMORY : world->failure;
}

sim_problem sim_query_ray(sim_world *world, const sim_query *query, cpVect from, cpVect to, double radius,
                          bool all) {
    sim_probe_piece start = {{&from, 1, radius}, NULL, 2 * radius};
    return cast(&(search){.world = world,
                          .query = query,
                          .ray_start = &start,
                          .supports = {.along = cpvsub(to, from), .is_ray = true},
                          .all = all});
}

sim_problem sim_query_cast(sim_world *world, const sim_query *query, const sim_probe *probe, cpVect along) {
    return cast(&(search){.world = world, .query = query, .probe = probe, .supports.along = along});
}
