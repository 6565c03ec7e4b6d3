/* The points of a polygon or chain, without those that add nothing. */
#ifndef GEOMETRY_CONTOUR_H
#define GEOMETRY_CONTOUR_H

#include "geometry/outline.h"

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

/* Unit vectors from a point of a closed contour towards the point before it and the point after. */
typedef struct {
    cpVect back, forth;
} sim_corner_edges;

sim_corner_edges sim_contour_edges(const sim_contour *contour, size_t index);

#endif
