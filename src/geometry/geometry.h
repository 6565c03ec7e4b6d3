/* Distances and times of impact for convex pieces at any pose. Chipmunk only tells how two shapes that
 * overlap now should part; sweeps, queries and explanations need the rest. Nothing here can fail. */
#ifndef GEOMETRY_GEOMETRY_H
#define GEOMETRY_GEOMETRY_H

#include "geometry/outline.h"

/* Everything within `radius` of a point, a segment or an anticlockwise convex polygon. */
typedef struct {
    const cpVect *corners;
    uint32_t count; /* 1 to SIM_MAX_PIECE_CORNERS */
    double radius;
} sim_convex;

typedef struct {
    double distance; /* below 0 where they overlap: minus the depth */
    cpVect normal;   /* unit, from a to b */
    cpVect point;    /* midway between the two surfaces */
} sim_separation;

typedef struct {
    cpVect position;
    double angle;
} sim_place;

/* A steady motion as time goes from 0 to 1: the body's point `pivot` goes from `from` to `to` while it turns.
 */
typedef struct {
    cpVect pivot, from, to;
    double from_angle, to_angle;
} sim_path;

sim_convex sim_outline_piece(const sim_outline *outline, uint32_t index);

/* The pose that turns by `angle` and puts the body's point `pivot` at `position`. */
cpTransform sim_pose(cpVect pivot, cpVect position, double angle);
/* The same, from the cosine and sine that sim_turn gives. */
cpTransform sim_turned_pose(cpVect pivot, cpVect position, cpVect turn);
cpVect sim_turn(double angle);
/* Where the pivot is at that time, and the angle. */
sim_place sim_path_place(const sim_path *path, double time);
cpTransform sim_path_pose(const sim_path *path, double time);

/* Rounding in coordinates of this size can make up a length as great as this. */
double sim_noise(cpVect point);

/* How far the piece reaches along a unit direction. */
double sim_extent(sim_convex piece, cpTransform pose, cpVect direction);

sim_separation sim_gap(sim_convex a, cpTransform pose_a, sim_convex b, cpTransform pose_b);

/* From a piece to a point in the same coordinates. Below 0 inside it. */
static inline double sim_gap_to_point(sim_convex piece, cpVect point) {
    return sim_gap(piece, cpTransformIdentity, (sim_convex){&point, 1, 0}, cpTransformIdentity).distance;
}

/* Advances *time to the first moment when the distance is within `tolerance` of `target` or below it, and
 * gives the separation then. False if there is none up to time 1, or none in some hundreds of turns of two
 * pieces that mesh like gears. `tolerance` is above 0. */
bool sim_first_touch(sim_convex a, const sim_path *path_a, sim_convex b, const sim_path *path_b,
                     double target, double tolerance, double *time, sim_separation *separation);

#endif
