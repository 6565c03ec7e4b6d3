#include "geometry/geometry.h"

#include <float.h>
#include <math.h>

/* A piece's corners in the world. */
typedef struct {
    uint32_t count;
    cpVect at[SIM_MAX_PIECE_CORNERS];
} hull;

static void place(hull *out, sim_convex piece, cpTransform pose) {
    out->count = piece.count;
    out->at[0] = cpTransformPoint(pose, piece.corners[0]);
    for (uint32_t i = 1; i < piece.count; i++) out->at[i] = cpTransformPoint(pose, piece.corners[i]);
}

/* A segment has two edges, one for each side. A point has one, of no length. */
static cpVect edge_end(const hull *h, uint32_t edge) {
    return h->at[edge + 1 < h->count ? edge + 1 : 0];
}

sim_convex sim_outline_piece(const sim_outline *outline, uint32_t index) {
    sim_piece piece = outline->pieces[index];
    return (sim_convex){outline->corners + piece.first, piece.count, outline->radius};
}

cpVect sim_turn(double angle) {
    double cosine = 1, sine = 0;
    if (angle != 0) sincos(angle, &sine, &cosine);
    return cpv(cosine, sine);
}

cpTransform sim_turned_pose(cpVect pivot, cpVect position, cpVect turn) {
    cpVect origin = cpvsub(position, cpvrotate(pivot, turn));
    return cpTransformNew(turn.x, turn.y, -turn.y, turn.x, origin.x, origin.y);
}

cpTransform sim_pose(cpVect pivot, cpVect position, double angle) {
    return sim_turned_pose(pivot, position, sim_turn(angle));
}

sim_place sim_path_place(const sim_path *path, double time) {
    return (sim_place){cpvadd(path->from, cpvmult(cpvsub(path->to, path->from), time)),
                       path->from_angle + (path->to_angle - path->from_angle) * time};
}

cpTransform sim_path_pose(const sim_path *path, double time) {
    sim_place place = sim_path_place(path, time);
    return sim_pose(path->pivot, place.position, place.angle);
}

double sim_extent(sim_convex piece, cpTransform pose, cpVect direction) {
    double extent = -INFINITY;
    for (uint32_t i = 0; i < piece.count; i++)
        extent = cpfmax(extent, cpvdot(cpTransformPoint(pose, piece.corners[i]), direction));
    return extent + piece.radius;
}

static cpVect nearest_on_edge(cpVect point, cpVect from, cpVect to) {
    cpVect along = cpvsub(to, from);
    double length_squared = cpvlengthsq(along);
    if (length_squared == 0) return from;
    return cpvadd(from, cpvmult(along, cpfclamp01(cpvdot(cpvsub(point, from), along) / length_squared)));
}

/* Improves `best` with the edge of a that b is furthest outside. `sign` is -1 where a is really the second.
 */
static void try_faces(const hull *a, const hull *b, double sign, sim_separation *best) {
    for (uint32_t i = 0; a->count > 1 && i < a->count; i++) {
        cpVect along = cpvsub(edge_end(a, i), a->at[i]);
        if (cpveql(along, cpvzero)) continue;
        cpVect normal = cpvnormalize(cpvrperp(along)), deepest = b->at[0];
        for (uint32_t j = 1; j < b->count; j++) {
            if (cpvdot(cpvsub(b->at[j], deepest), normal) < 0) deepest = b->at[j];
        }
        double distance = cpvdot(cpvsub(deepest, a->at[i]), normal);
        if (distance <= best->distance) continue;
        cpVect on_edge = nearest_on_edge(deepest, a->at[i], edge_end(a, i));
        *best =
            (sim_separation){distance, cpvmult(normal, sign), cpvadd(on_edge, cpvmult(normal, distance / 2))};
    }
}

/* Improves `best`, whose distance is squared and whose normal is not yet unit, with b's corners and a's
 * edges. */
static void try_corners(const hull *a, const hull *b, double sign, sim_separation *best) {
    for (uint32_t i = 0; i < a->count; i++) {
        for (uint32_t j = 0; j < b->count; j++) {
            cpVect on_edge = nearest_on_edge(b->at[j], a->at[i], edge_end(a, i));
            cpVect between = cpvsub(b->at[j], on_edge);
            if (cpvlengthsq(between) >= best->distance) continue;
            *best = (sim_separation){cpvlengthsq(between), cpvmult(between, sign),
                                     cpvlerp(on_edge, b->at[j], 0.5)};
        }
    }
}

double sim_noise(cpVect point) {
    return 1e3 * DBL_EPSILON * (fabs(point.x) + fabs(point.y)) + DBL_MIN;
}

/* A point on an edge is only as exact as the edge's ends, however near the origin it lies. */
static double noise_of(const hull *h) {
    double noise = 0;
    for (uint32_t i = 0; i < h->count; i++) noise = cpfmax(noise, sim_noise(h->at[i]));
    return noise;
}

static sim_separation separate(const hull *a, const hull *b) {
    double noise = cpfmax(noise_of(a), noise_of(b));
    sim_separation face = {-INFINITY, {1, 0}, a->at[0]};
    try_faces(a, b, 1, &face);
    try_faces(b, a, -1, &face);
    bool has_inside = a->count + b->count > 3 && face.distance > -INFINITY;
    if (has_inside && face.distance < -noise) return face;

    sim_separation near = {INFINITY, {1, 0}, a->at[0]};
    try_corners(a, b, 1, &near);
    try_corners(b, a, -1, &near);
    near.distance = sqrt(near.distance);
    bool by_face = near.distance <= cpfmax(face.distance, 0) + noise;
    near.normal = by_face ? face.normal : cpvmult(near.normal, 1 / near.distance);
    return near;
}

sim_separation sim_gap(sim_convex a, cpTransform pose_a, sim_convex b, cpTransform pose_b) {
    hull hull_a, hull_b;
    place(&hull_a, a, pose_a);
    place(&hull_b, b, pose_b);
    sim_separation gap = separate(&hull_a, &hull_b);
    gap.distance -= a.radius + b.radius;
    gap.point = cpvadd(gap.point, cpvmult(gap.normal, (a.radius - b.radius) / 2));
    return gap;
}
