/* A ray against a convex piece. */
#ifndef GEOMETRY_RAY_H
#define GEOMETRY_RAY_H

#include "geometry/geometry.h"

typedef struct {
    double fraction; /* of the ray's length */
    cpVect normal;   /* unit, out of the piece */
} sim_ray_hit;

/* Where a ray that starts outside the piece first meets it. The piece may have any number of corners. */
bool sim_ray(const sim_convex *piece, cpVect from, cpVect along, sim_ray_hit *hit);

#endif
