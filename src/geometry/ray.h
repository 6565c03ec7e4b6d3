/* Rays against convex pieces. Nothing here can fail. */
#ifndef GEOMETRY_RAY_H
#define GEOMETRY_RAY_H

#include "geometry/geometry.h"

typedef struct {
    double fraction; /* of the ray's length */
    cpVect point;    /* on the piece's surface, or the ray's start where that is inside */
    cpVect normal;
} sim_ray_hit;

/* Where a circle of `radius` going from `from` to `to` first meets a piece that is in world coordinates. One
 * that starts inside meets it at once; one that starts on the surface and leaves does not. */
bool sim_ray(const sim_convex *piece, cpVect from, cpVect to, double radius, sim_ray_hit *hit);

#endif
