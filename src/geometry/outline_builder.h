/* What the makers of outlines share. */
#ifndef GEOMETRY_OUTLINE_BUILDER_H
#define GEOMETRY_OUTLINE_BUILDER_H

#include "geometry/outline.h"

/* A zeroed outline with one reference and room for its arrays, or NULL. With a `point_count` of 0 it has no
 * `points`. A lone piece is filled in already. */
sim_outline *sim_outline_new(sim_memory *memory, sim_outline_kind kind, size_t piece_count,
                             size_t corner_count, size_t point_count);

/* An outline of one piece, whose corners are also its points, or NULL. Its mass values are left at 0. */
sim_outline *sim_outline_whole(sim_memory *memory, sim_outline_kind kind, const cpVect *corners, size_t count,
                               double radius);

/* Sums the mass values of several parts. All zero is empty. */
typedef struct {
    double weight, moment;
    cpVect centroid;
} sim_mass_sum;

/* `unit_moment` is about the part's own centroid. */
void sim_mass_add(sim_mass_sum *sum, double weight, cpVect centroid, double unit_moment);

#endif
