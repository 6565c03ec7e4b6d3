/* Keeps a manifold from one collision to the next. */
#include "sim/collision/manifold.h"

/* The cosine of the most that a normal may turn for the old forces still to be a good guess. */
#define SAME_WAY 0.7

static sim_manifold_point *nearest_point(sim_manifold *manifold, cpVect arm_b) {
    sim_manifold_point *first = manifold->points, *last = first + manifold->count - 1;
    return cpvdistsq(first->arm_b, arm_b) <= cpvdistsq(last->arm_b, arm_b) ? first : last;
}

static void inherit_forces(sim_manifold *manifold, const sim_manifold_point *old, int count) {
    if (count == 2 && manifold->count == 2) {
        sim_manifold_point *points = manifold->points;
        bool crossed =
            cpvdot(cpvsub(old[1].arm_b, old[0].arm_b), cpvsub(points[1].arm_b, points[0].arm_b)) < 0;
        for (int i = 0; i < 2; i++) points[i].force = old[i ^ crossed].force;
        return;
    }
    for (int i = 0; i < count; i++) {
        sim_manifold_point *heir = nearest_point(manifold, old[i].arm_b);
        heir->force = cpvadd(heir->force, old[i].force);
    }
}

void sim_manifold_set(sim_manifold *manifold, const sim_found_points *found, const sim_rigid *a,
                      const sim_rigid *b, double skin) {
    sim_manifold_point old[] = {manifold->points[0], manifold->points[1]};
    int old_count = cpvdot(manifold->normal, found->normal) > SAME_WAY ? manifold->count : 0;
    manifold->normal = found->normal;
    manifold->count = (uint8_t)found->count;
    for (int i = 0; i < found->count; i++) {
        manifold->points[i] = (sim_manifold_point){
            cpvsub(found->on_a[i], a->position), cpvsub(found->on_b[i], b->position),
            cpvdot(cpvsub(found->on_b[i], found->on_a[i]), found->normal) - skin, cpvzero};
    }
    inherit_forces(manifold, old, old_count);
    manifold->offset = cpvsub(b->position, a->position);
    manifold->angle_a = a->angle;
    manifold->angle_b = b->angle;
    manifold->clearance = sim_manifold_gap(manifold);
    manifold->drift = 0;
}

void sim_manifold_set_on_plane(sim_manifold *manifold, const sim_rigid *a, const sim_rigid *b, int ground,
                               const sim_convex *piece, cpVect normal, double level) {
    cpTransform pose = (ground == 0 ? b : a)->pose;
    cpVect deepest = cpTransformPoint(pose, piece->corners[0]);
    for (uint32_t i = 1; i < piece->count; i++) {
        cpVect corner = cpTransformPoint(pose, piece->corners[i]);
        if (cpvdot(cpvsub(corner, deepest), normal) < 0) deepest = corner;
    }
    deepest = cpvsub(deepest, cpvmult(normal, piece->radius));
    cpVect on_plane = cpvadd(deepest, cpvmult(normal, level - cpvdot(deepest, normal)));
    sim_found_points found = ground == 0 ? (sim_found_points){normal, 1, {on_plane}, {deepest}}
                                         : (sim_found_points){cpvneg(normal), 1, {deepest}, {on_plane}};
    sim_manifold_set(manifold, &found, a, b, 0);
}

cpVect sim_manifold_middle(const sim_manifold *manifold, const sim_rigid *a, const sim_rigid *b,
                           double tolerance) {
    double furthest = cpfmax(0, sim_manifold_gap(manifold)) + tolerance;
    cpVect arms = cpvzero;
    int count = 0;
    for (int i = 0; i < manifold->count; i++) {
        const sim_manifold_point *point = &manifold->points[i];
        if (point->gap > furthest) continue;
        arms = cpvadd(arms, cpvadd(point->arm_a, point->arm_b));
        count++;
    }
    return cpvmult(cpvadd(cpvadd(a->position, b->position), cpvmult(arms, count ? 1.0 / count : 0)), 0.5);
}
