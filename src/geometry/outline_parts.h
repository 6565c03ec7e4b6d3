/* What the makers of outlines share. */
#ifndef GEOMETRY_OUTLINE_PARTS_H
#define GEOMETRY_OUTLINE_PARTS_H

#include "geometry/outline.h"

/* A zeroed outline with one reference and room for its arrays, or NULL. With a `point_count` of 0 it has no
 * `points`. A lone piece is filled in already. */
sim_outline *sim_outline_new(sim_memory *memory, sim_outline_kind kind, size_t piece_count,
                             size_t corner_count, size_t point_count);

/* An outline of one piece, whose corners are also its points, or NULL. Its mass values are left at 0. */
sim_outline *sim_outline_whole(sim_memory *memory, sim_outline_kind kind, const cpVect *corners, size_t count,
                               double radius);

/* The points of a polygon or chain, without those that add nothing. */
typedef struct {
    cpVect *at;
    size_t count, capacity;
    cpBB bounds;
    double tolerance; /* lengths up to this are rounding noise */
} sim_contour;

typedef enum { SIM_CONTOUR_OPEN, SIM_CONTOUR_LOOP, SIM_CONTOUR_SOLID } sim_contour_kind;

/* Copies the points, dropping repeated and collinear ones. A loop or a solid does not repeat its first point.
 * Fails as the makers of outlines do. */
bool sim_contour_init(sim_memory *memory, sim_contour *contour, const cpVect *points, size_t count,
                      sim_contour_kind kind, const char **problem);
void sim_contour_free(sim_memory *memory, sim_contour *contour);

/* 1 where a, b, c turn left, -1 where they turn right, 0 where they lie on a line, within the tolerance. */
int sim_contour_turn(const sim_contour *contour, cpVect a, cpVect b, cpVect c);

/* The seam at a point of a closed contour. */
sim_seam sim_contour_seam(const sim_contour *contour, size_t index);

/* Sums the mass values of several parts. All zero is empty. */
typedef struct {
    double weight, moment;
    cpVect centroid;
} sim_mass_sum;

/* `unit_moment` is about the part's own centroid. */
void sim_mass_add(sim_mass_sum *sum, double weight, cpVect centroid, double unit_moment);

#endif
