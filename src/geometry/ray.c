#include "geometry/ray.h"

#include <float.h>
#include <math.h>

typedef struct {
    cpVect from, along;
    double radius; /* the piece's */
} ray;

static void try_ray_on_edge(const ray *r, cpVect from, cpVect to, sim_ray_hit *best) {
    cpVect edge = cpvsub(to, from), outward = cpvrperp(edge);
    if (cpvdot(r->along, outward) >= 0) return;
    cpVect normal = cpvnormalize(outward), start = cpvsub(r->from, from);
    double fraction = (cpvdot(start, normal) - r->radius) / -cpvdot(r->along, normal);
    if (fraction < 0 || fraction >= best->fraction) return;
    double place = cpvdot(cpvadd(start, cpvmult(r->along, fraction)), edge),
           length_squared = cpvlengthsq(edge);
    double slack = 1e-12 * length_squared; /* so that no ray slips between two edges at a corner */
    if (place >= -slack && place <= length_squared + slack) *best = (sim_ray_hit){fraction, normal};
}

static void try_ray_on_corner(const ray *r, cpVect corner, sim_ray_hit *best) {
    cpVect start = cpvsub(r->from, corner);
    double length_squared = cpvlengthsq(r->along), approach = -cpvdot(start, r->along);
    if (approach <= 0) return;
    double side = cpvcross(start, r->along), room = r->radius * r->radius * length_squared - side * side;
    if (room < 0) return;
    double fraction = (approach - sqrt(room)) / length_squared;
    if (fraction < 0 || fraction >= best->fraction) return;
    cpVect outward = r->radius > 0 ? cpvadd(start, cpvmult(r->along, fraction)) : cpvneg(r->along);
    *best = (sim_ray_hit){fraction, cpvnormalize(outward)};
}

bool sim_ray(const sim_convex *piece, cpVect from, cpVect along, sim_ray_hit *hit) {
    const cpVect *corners = piece->corners;
    ray r = {from, along, piece->radius};
    hit->fraction = 1 + DBL_EPSILON;
    for (uint32_t i = 0; i < piece->count; i++) {
        try_ray_on_edge(&r, corners[i], corners[i + 1 < piece->count ? i + 1 : 0], hit);
        if (r.radius > 0 || piece->count < 3) try_ray_on_corner(&r, corners[i], hit);
    }
    return hit->fraction <= 1;
}
