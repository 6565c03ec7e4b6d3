#include "sim/query/support.h"

#include <stdlib.h>

/* A cast that heads into a surface by no more than this slope, as the velocity of a sliding body may, still
 * runs along it. */
#define LEVEL_SLOPE 1e-4
#define OPPOSITE (-1 + 1e-9)
/* A lift clears a surface by so many times the rounding in its coordinates. */
#define CLEARANCE 64

/* A solver holds a body near the slop, on either side of it, so a fine length is allowed on top. A mover that
 * is no shape is allowed what a dynamic shape of its size would be. */
double sim_rest_allowance(const sim_probe_piece *mover, const sim_shape *shape) {
    sim_outline outline = {.size = mover->size};
    sim_shape stand_in = {.outline = &outline, .side.type = FILTER_DYNAMIC};
    const sim_shape *own = mover->shape ? mover->shape : &stand_in;
    return cpfmin(sim_slop(shape, own) + sim_fine_length(shape, own), mover->size / 2);
}

static double reach(const sim_convex *piece, cpVect direction) {
    return sim_extent(*piece, cpTransformIdentity, direction);
}

static double depth_behind(const sim_support *line, const sim_convex *mover) {
    return line->level + reach(mover, cpvneg(line->normal));
}

static double noise_between(const sim_convex *mover, cpVect along, const sim_convex *piece) {
    cpBB start = sim_convex_bounds(mover);
    return sim_noise_in(cpBBMerge(cpBBMerge(start, cpBBOffset(start, along)), sim_convex_bounds(piece)));
}

/* The gap's normal is not enough: over a seam, the shortest way out of a piece is through its hidden side. */
bool sim_supports_add(sim_supports *supports, const sim_probe_piece *mover, const sim_shape *shape,
                      const sim_convex *piece, const sim_cast_hit *hit) {
    double allowance = sim_rest_allowance(mover, shape);
    if (hit->depth > allowance) return true;
    double noise = noise_between(&mover->convex, supports->along, piece);
    double most_drift = cpfmin(allowance, LEVEL_SLOPE * cpvlength(supports->along)) + noise;
    uint32_t edges = piece->count > 1 ? piece->count : 0;
    for (uint32_t i = 0; i <= edges; i++) {
        cpVect normal = hit->normal;
        if (i < edges)
            normal = cpvnormalize(cpvrperp(cpvsub(piece->corners[(i + 1) % edges], piece->corners[i])));
        if (i < edges && (cpveql(normal, hit->normal) || cpveql(normal, cpvzero))) continue;
        double rise = cpvdot(supports->along, normal);
        if (rise < -most_drift) continue;
        double most_depth = supports->is_ray && rise > most_drift ? noise : allowance + noise;
        sim_support line = {normal, reach(piece, normal), most_depth, piece->count > 2 ? shape : NULL};
        if (depth_behind(&line, &mover->convex) > line.allowance) continue;
        if (!SIM_PUSH(&shape->body->world->memory, supports->lines, line)) return false;
    }
    return true;
}

static int by_place(const void *left, const void *right) {
    const sim_support *a = left, *b = right;
    if (a->normal.x != b->normal.x) return SIM_COMPARE(a->normal.x, b->normal.x);
    return a->normal.y != b->normal.y ? SIM_COMPARE(a->normal.y, b->normal.y)
                                      : SIM_COMPARE(a->level, b->level);
}

/* A point with one shape on both sides is on an inner edge, which is no surface. */
static void cancel_inner_edges(sim_support *lines, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i && lines[i].solid; j++) {
            if (lines[i].solid == lines[j].solid && cpvdot(lines[i].normal, lines[j].normal) < OPPOSITE)
                lines[i].allowance = lines[j].allowance = -INFINITY;
        }
    }
}

/* Sorted, so that the order in which the broad phase found them has no effect. */
void sim_supports_finish(sim_supports *supports, bool is_point) {
    qsort(supports->lines.at, supports->lines.count, sizeof(sim_support), by_place);
    if (is_point) cancel_inner_edges(supports->lines.at, supports->lines.count);
}

bool sim_supports_review(const sim_supports *supports, const sim_convex *mover, const sim_convex *piece,
                         sim_cast_hit *hit) {
    const sim_cast_hit first = *hit;
    cpVect along = supports->along, corners[SIM_MAX_PIECE_CORNERS];
    double clearance = CLEARANCE * noise_between(mover, along, piece);
    for (size_t i = 0; i < supports->lines.count; i++) {
        const sim_support *line = &supports->lines.at[i];
        if (first.fraction > 0 && cpvdot(first.point, line->normal) > line->level + clearance) continue;
        double depth = depth_behind(line, mover);
        if (depth > line->allowance) continue;
        double lift = cpfmax(depth, 0) + cpfmax(-cpvdot(along, line->normal), 0) + clearance;
        sim_convex lifted = sim_convex_at(*mover, cpTransformTranslate(cpvmult(line->normal, lift)), corners);
        sim_cast_hit again;
        if (!sim_cast(&lifted, along, piece, &again)) return false;
        bool is_new_face = cpvdot(again.normal, first.normal) < -OPPOSITE;
        if (is_new_face && again.fraction > 0 && again.fraction >= hit->fraction) *hit = again;
    }
    return true;
}
