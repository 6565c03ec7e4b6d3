#include "sim/query.h"

#include "sim/solver/engine.h"
#include "sim/world.h"

#include <stdlib.h>

typedef struct {
    sim_world *world;
    const sim_query *query;
    bool out_of_memory;

    cpVect from, to;
    double radius;
    bool all;

    sim_convex area;
} search;

static bool counts(const search *s, const sim_shape *shape) {
    const sim_query *query = s->query;
    if (shape->object.destroyed || (shape->side.sensor && !query->sensors)) return false;
    if (query->only && !sim_selects_shape(query->only, shape)) return false;
    if (query->ignore && sim_selects_shape(query->ignore, shape)) return false;
    if (!query->as) return true;
    filter_verdict verdict = filter_judge(&s->world->filters, query->as, &shape->side, FILTER_LINK_NONE);
    return filter_meets(verdict);
}

static int by_distance(const void *left, const void *right) {
    const sim_ray_result *x = left, *y = right;
    if (x->hit.fraction != y->hit.fraction) return SIM_COMPARE(x->hit.fraction, y->hit.fraction);
    return x->shape != y->shape ? SIM_COMPARE(x->shape->object.id, y->shape->object.id)
                                : SIM_COMPARE(x->piece, y->piece);
}

static int by_shape(const void *left, const void *right) {
    const sim_ray_result *x = left, *y = right;
    return x->shape != y->shape ? SIM_COMPARE(x->shape->object.id, y->shape->object.id) : by_distance(x, y);
}

static double try_ray(void *user, sim_shape *shape, uint32_t piece, const sim_convex *placed) {
    search *s = user;
    sim_world *world = s->world;
    sim_ray_result result = {.shape = shape, .piece = piece};
    if (sim_ray(placed, s->from, s->to, s->radius, &result.hit) && counts(s, shape)) {
        if (s->all || world->hits.count == 0)
            s->out_of_memory |= !SIM_PUSH(&world->memory, world->hits, result);
        else if (by_distance(&result, &world->hits.at[0]) < 0)
            world->hits.at[0] = result;
    }
    return s->all || world->hits.count == 0 ? 1 : world->hits.at[0].hit.fraction;
}

static void keep_first_of_each_shape(sim_world *world) {
    sim_ray_result *hits = world->hits.at;
    qsort(hits, world->hits.count, sizeof *hits, by_shape);
    size_t kept = 1;
    for (size_t i = 1; i < world->hits.count; i++) {
        if (hits[i].shape != hits[kept - 1].shape) hits[kept++] = hits[i];
    }
    world->hits.count = kept;
    qsort(hits, kept, sizeof *hits, by_distance);
}

sim_problem sim_query_ray(sim_world *world, const sim_query *query, cpVect from, cpVect to, double radius,
                          bool all) {
    search s = {.world = world, .query = query, .from = from, .to = to, .radius = radius, .all = all};
    world->hits.count = 0;
    engine_visit_ray(world, from, to, radius, try_ray, &s);
    if (world->hits.count > 1) keep_first_of_each_shape(world);
    return s.out_of_memory ? SIM_NO_MEMORY : world->failure;
}

static double try_area(void *user, sim_shape *shape, uint32_t piece, const sim_convex *placed) {
    (void)piece;
    search *s = user;
    if (!counts(s, shape)) return 1;
    sim_separation gap = sim_gap(s->area, cpTransformIdentity, *placed, cpTransformIdentity);
    double noise = 1e-13 * (fabs(gap.point.x) + fabs(gap.point.y)); /* a point on an edge is in the shape */
    if (gap.distance <= noise)
        s->out_of_memory |= !SIM_PUSH(&s->world->memory, s->world->found, &shape->object);
    return 1;
}

sim_problem sim_query_area(sim_world *world, const sim_query *query, cpBB box, double radius) {
    cpVect corners[] = {{box.l, box.b}, {box.r, box.b}, {box.r, box.t}, {box.l, box.t}};
    int flat = (box.l == box.r) + (box.b == box.t);
    if (flat == 1) corners[1] = corners[2];
    search s = {.world = world, .query = query, .area = {corners, flat ? 3U - (uint32_t)flat : 4, radius}};
    world->found.count = 0;
    engine_visit_box(world, cpBBNew(box.l - radius, box.b - radius, box.r + radius, box.t + radius), try_area,
                     &s);
    sim_sort_found(world);
    return s.out_of_memory ? SIM_NO_MEMORY : world->failure;
}
