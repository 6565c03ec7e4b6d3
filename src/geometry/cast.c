/* A cast is a ray from the mover's first corner against the Minkowski difference of the two pieces. */
#include "geometry/cast.h"

#include "geometry/ray.h"

sim_convex sim_convex_at(sim_convex piece, cpTransform pose, cpVect corners[SIM_MAX_PIECE_CORNERS]) {
    for (uint32_t i = 0; i < piece.count; i++) corners[i] = cpTransformPoint(pose, piece.corners[i]);
    return (sim_convex){corners, piece.count, piece.radius};
}

/* Goes once round a piece, or round its reflection in the origin where `sign` is -1, from the lowest corner.
 */
typedef struct {
    const sim_convex *piece;
    double sign;
    uint32_t corner, edges_left;
} walk;

static bool points_down(cpVect v) {
    return v.y < 0 || (v.y == 0 && v.x < 0);
}

static walk walk_of(const sim_convex *piece, double sign) {
    uint32_t lowest = 0;
    for (uint32_t i = 1; i < piece->count; i++) {
        if (points_down(cpvmult(cpvsub(piece->corners[i], piece->corners[lowest]), sign))) lowest = i;
    }
    return (walk){piece, sign, lowest, piece->count > 1 ? piece->count : 0};
}

static uint32_t next_corner(const walk *w) {
    return w->corner + 1 < w->piece->count ? w->corner + 1 : 0;
}

static cpVect next_edge(const walk *w) {
    return cpvmult(cpvsub(w->piece->corners[next_corner(w)], w->piece->corners[w->corner]), w->sign);
}

static void advance(walk *w) {
    w->corner = next_corner(w);
    w->edges_left--;
}

/* Above 0 where a's next edge comes before b's, going anticlockwise from the x axis; 0 where they are
 * parallel. */
static double precedence(const walk *a, const walk *b) {
    if (!a->edges_left || !b->edges_left) return a->edges_left ? 1 : -1;
    cpVect edge_a = next_edge(a), edge_b = next_edge(b);
    if (points_down(edge_a) != points_down(edge_b)) return points_down(edge_b) ? 1 : -1;
    return cpvcross(edge_a, edge_b);
}

/* All the places of the mover's first corner at which the mover touches the target. */
static sim_convex obstacle(const sim_convex *mover, const sim_convex *target, cpVect *corners) {
    double radius = mover->radius + target->radius;
    if (mover->count == 1) return (sim_convex){target->corners, target->count, radius};
    walk a = walk_of(target, 1), b = walk_of(mover, -1);
    uint32_t count = 0;
    while (a.edges_left || b.edges_left) {
        corners[count++] =
            cpvadd(target->corners[a.corner], cpvsub(mover->corners[0], mover->corners[b.corner]));
        double order = precedence(&a, &b);
        if (order >= 0) advance(&a);
        if (order <= 0) advance(&b);
    }
    return (sim_convex){corners, count, radius};
}

/* The corner or edge of a piece that faces one way: how far out it lies, and its span across that way. */
typedef struct {
    double level, low, high;
} feature;

static feature feature_of(const sim_convex *piece, cpVect outward, cpVect across, double noise) {
    feature f = {-INFINITY, INFINITY, -INFINITY};
    for (uint32_t i = 0; i < piece->count; i++) f.level = cpfmax(f.level, cpvdot(piece->corners[i], outward));
    for (uint32_t i = 0; i < piece->count; i++) {
        if (cpvdot(piece->corners[i], outward) < f.level - noise) continue;
        f.low = cpfmin(f.low, cpvdot(piece->corners[i], across));
        f.high = cpfmax(f.high, cpvdot(piece->corners[i], across));
    }
    return f;
}

/* Where two edges meet flat on, it is the middle of the stretch that they share. */
static cpVect touching_point(const sim_convex *mover, cpVect moved, const sim_convex *target, cpVect normal,
                             double noise) {
    if (mover->count == 1) return cpvsub(cpvadd(mover->corners[0], moved), cpvmult(normal, mover->radius));
    cpVect across = cpvperp(normal);
    feature own = feature_of(mover, cpvneg(normal), across, noise);
    feature other = feature_of(target, normal, across, noise);
    double shift = cpvdot(moved, across);
    double middle = (cpfmax(own.low + shift, other.low) + cpfmin(own.high + shift, other.high)) / 2;
    return cpvadd(cpvmult(normal, other.level + target->radius),
                  cpvmult(across, cpfclamp(middle, other.low, other.high)));
}

bool sim_cast(const sim_convex *mover, cpVect along, const sim_convex *target, sim_cast_hit *hit) {
    cpBB own = sim_convex_bounds(mover), other = sim_convex_bounds(target);
    double noise = sim_noise_in(cpBBMerge(own, other));
    other = sim_widened(other, noise);
    if (cpBBIntersects(own, other)) {
        sim_separation gap = sim_gap(*target, cpTransformIdentity, *mover, cpTransformIdentity);
        if (gap.distance <= noise) {
            cpVect point =
                touching_point(mover, cpvmult(gap.normal, -gap.distance), target, gap.normal, noise);
            *hit = (sim_cast_hit){0, gap.distance < -noise ? -gap.distance : 0, point, gap.normal};
            return true;
        }
    }
    if (!cpBBIntersects(cpBBMerge(own, cpBBOffset(own, along)), other)) return false;

    cpVect corners[2 * SIM_MAX_PIECE_CORNERS];
    sim_convex difference = obstacle(mover, target, corners);
    sim_ray_hit entry;
    if (!sim_ray(&difference, mover->corners[0], along, &entry)) return false;
    cpVect point = touching_point(mover, cpvmult(along, entry.fraction), target, entry.normal, noise);
    *hit = (sim_cast_hit){entry.fraction, 0, point, entry.normal};
    return true;
}

cpVect sim_common_point(const sim_convex *a, const sim_convex *b) {
    sim_convex core_a = {a->corners, a->count, 0}, core_b = {b->corners, b->count, 0};
    sim_separation gap = sim_gap(core_a, cpTransformIdentity, core_b, cpTransformIdentity);
    if (gap.distance >= 0)
        return cpvadd(gap.point, cpvmult(gap.normal, cpfmin(a->radius, gap.distance) - gap.distance / 2));
    for (uint32_t i = 0; i < a->count; i++) {
        cpVect edge = cpvsub(a->corners[(i + 1) % a->count], a->corners[i]);
        sim_cast_hit hit;
        if (sim_cast(&(sim_convex){&a->corners[i], 1, 0}, edge, &core_b, &hit))
            return cpvadd(a->corners[i], cpvmult(edge, hit.fraction));
    }
    return b->corners[0]; /* no edge of a meets b, so b lies within a */
}
