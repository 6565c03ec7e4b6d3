/* The shape nearest to a point, and the nearest pair from two sets of shapes. */
#include "sim/query/shape_set.h"

/* So few pieces are quicker to gather than to look for among all the others. */
#define FEW_PIECES 64

/* Each piece of one set in turn looks for the nearest piece of the other, the targets. */
typedef struct {
    sim_shape_set *movers, *targets; /* no movers for a point */
    bool turned;                     /* the movers are the caller's b */
    const sim_set_piece *mover;
    sim_convex placed;

    sim_nearest best;
    uint64_t best_ids, best_pieces;
} search;

/* In distance(body, "*") a body's shapes are on both sides, and are not what was asked about. */
static bool is_pair(const search *s, const sim_shape *target) {
    const sim_shape *mover = s->mover->shape;
    if (!mover || mover->body != target->body) return true;
    return !sim_selects_shape(s->targets->selector, mover) && !sim_selects_shape(s->movers->selector, target);
}

static void offer(search *s, const sim_set_piece *a, const sim_convex *placed_a, const sim_set_piece *b,
                  const sim_convex *placed_b) {
    sim_separation gap = sim_gap(*placed_a, cpTransformIdentity, *placed_b, cpTransformIdentity);
    double distance = gap.distance > sim_noise(gap.point) ? gap.distance : 0;
    uint64_t ids = (a->shape ? (uint64_t)a->shape->object.id << 32 : 0) | b->shape->object.id;
    uint64_t pieces = (uint64_t)a->index << 32 | b->index;
    bool is_older = ids != s->best_ids ? ids < s->best_ids : pieces < s->best_pieces;
    if (distance > s->best.distance || (distance == s->best.distance && !is_older)) return;

    cpVect middle = distance > 0 ? gap.point : sim_common_point(placed_a, placed_b);
    cpVect half = cpvmult(gap.normal, distance / 2);
    s->best = (sim_nearest){a->shape, b->shape, cpvsub(middle, half), cpvadd(middle, half), distance};
    s->best_ids = ids;
    s->best_pieces = pieces;
}

static double try_piece(void *user, sim_shape *shape, uint32_t index, const sim_convex *placed) {
    search *s = user;
    if (!sim_shape_set_holds(s->targets, shape) || !is_pair(s, shape)) return s->best.distance;
    sim_set_piece target = {.shape = shape, .index = index};
    if (s->turned)
        offer(s, &target, placed, s->mover, &s->placed);
    else
        offer(s, s->mover, &s->placed, &target, placed);
    return s->best.distance;
}

static void search_from(search *s, const sim_set_piece *mover, sim_convex placed) {
    s->mover = mover;
    s->placed = placed;
    cpBB bounds = sim_convex_bounds(&placed);
    sim_shape_set_visit_near(s->targets, sim_widened(bounds, sim_noise_in(bounds)), s->best.distance,
                             try_piece, s);
}

sim_problem sim_query_nearest(sim_world *world, const sim_query *query, cpVect point, double limit,
                              sim_nearest *nearest) {
    sim_shape_set targets = {.world = world, .selector = &(sim_selector){.any = true}, .query = *query};
    size_t weight = sim_shape_set_weight(&targets);
    if (weight <= FEW_PIECES) sim_shape_set_gather(&targets);
    search s = {.targets = &targets, .best.distance = limit, .best_ids = UINT64_MAX};
    search_from(&s, &(sim_set_piece){0}, (sim_convex){&point, 1, 0});
    *nearest = s.best;
    if (nearest->distance == 0) nearest->on_b = point;
    return sim_shape_set_close(&targets);
}

sim_problem sim_query_distance(sim_world *world, const sim_query *query, const sim_selector *a,
                               const sim_selector *b, double limit, sim_nearest *nearest) {
    sim_shape_set sets[] = {{.world = world, .selector = a, .query.ignore = query->ignore},
                            {.world = world, .selector = b, .query = *query}};
    double weights[2];
    for (int i = 0; i < 2; i++) {
        sets[i].query.sensors = query->sensors || !sim_shape_set_has_solid(&sets[i]);
        weights[i] = (double)sim_shape_set_weight(&sets[i]);
    }
    bool turned = weights[1] < weights[0];
    search s = {&sets[turned], &sets[!turned], turned, .best.distance = limit, .best_ids = UINT64_MAX};
    /* In the world's broad phase, each mover may have to pass over all the other movers. */
    if (weights[!turned] <= cpfmax(FEW_PIECES, weights[turned] * weights[turned]))
        sim_shape_set_gather(s.targets);
    sim_shape_set_list(s.movers);
    cpVect corners[SIM_MAX_PIECE_CORNERS];
    for (size_t i = 0; i < s.movers->pieces.count; i++)
        search_from(&s, &s.movers->pieces.at[i], sim_set_piece_placed(&s.movers->pieces.at[i], corners));
    *nearest = s.best;
    sim_problem first = sim_shape_set_close(&sets[0]), second = sim_shape_set_close(&sets[1]);
    return first ? first : second;
}
