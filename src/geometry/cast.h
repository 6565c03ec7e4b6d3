/* Straight casts of one convex piece against another, solved exactly. Both are in world coordinates, and
 * nothing here can fail. */
#ifndef GEOMETRY_CAST_H
#define GEOMETRY_CAST_H

#include "geometry/geometry.h"

typedef struct {
    double fraction; /* of the move; 0 only where they touch at the start */
    double depth;    /* how far they overlap then */
    cpVect point;    /* on the target's surface */
    cpVect normal;   /* unit, out of the target */
} sim_cast_hit;

/* Where `mover`, going by `along` without turning, first touches `target`. */
bool sim_cast(const sim_convex *mover, cpVect along, const sim_convex *target, sim_cast_hit *hit);

/* A point that lies in both of two pieces that touch or overlap. */
cpVect sim_common_point(const sim_convex *a, const sim_convex *b);

/* The piece at a pose. Its corners go in `corners`. */
sim_convex sim_convex_at(sim_convex piece, cpTransform pose, cpVect corners[SIM_MAX_PIECE_CORNERS]);

static inline cpBB sim_widened(cpBB box, double margin) {
    return cpBBNew(box.l - margin, box.b - margin, box.r + margin, box.t + margin);
}

static inline cpBB sim_convex_bounds(const sim_convex *piece) {
    cpBB bounds = cpBBNewForCircle(piece->corners[0], 0);
    for (uint32_t i = 1; i < piece->count; i++) bounds = cpBBExpand(bounds, piece->corners[i]);
    return sim_widened(bounds, piece->radius);
}

/* The greatest sim_noise in a box. */
static inline double sim_noise_in(cpBB box) {
    return sim_noise(cpv(cpfmax(-box.l, box.r), cpfmax(-box.b, box.t)));
}

#endif
