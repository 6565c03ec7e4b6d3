#include "geometry/ray.h"

#include <float.h>
#include <math.h>

typedef struct {
    cpVect from, along;
    double radius; /* the ray's and the piece's together */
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
    if (place >= -slack && place <= length_squared + slack) *best = (sim_ray_hit){fraction, cpvzero, normal};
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
    *best = (sim_ray_hit){fraction, cpvzero, cpvnormalize(outward)};
}

static bool bounds_hold(const sim_convex *piece, cpVect point, double margin) {
    cpBB bounds = cpBBNewForCircle(piece->corners[0], 0);
    for (uint32_t i = 1; i < piece->count; i++) bounds = cpBBExpand(bounds, piece->corners[i]);
    return cpBBIntersects(bounds, cpBBNewForCircle(point, margin));
}

bool sim_ray(const sim_convex *piece, cpVect from, cpVect to, double radius, sim_ray_hit *hit) {
    const cpVect *corners = piece->corners;
    ray r = {from, cpvsub(to, from), radius + piece->radius};
    double skin = sim_noise(from) + sim_noise(corners[0]);
    if (bounds_hold(piece, from, r.radius + skin)) {
        sim_separation gap =
            sim_gap(*piece, cpTransformIdentity, (sim_convex){&from, 1, radius}, cpTransformIdentity);
        if (gap.distance <= skin) {
            bool inside = gap.distance < -skin;
            *hit = (sim_ray_hit){0, from, gap.normal};
            if (inside && !cpveql(r.along, cpvzero)) hit->normal = cpvnormalize(cpvneg(r.along));
            if (!inside) hit->point = cpvsub(from, cpvmult(gap.normal, radius));
            return inside || cpvdot(r.along, gap.normal) < 0;
        }
    }
    hit->fraction = 1 + DBL_EPSILON;
    for (uint32_t i = 0; i < piece->count; i++) {
        try_ray_on_edge(&r, corners[i], corners[i + 1 < piece->count ? i + 1 : 0], hit);
        if (r.radius > 0 || piece->count < 3) try_ray_on_corner(&r, corners[i], hit);
    }
    if (hit->fraction > 1) return false;
    hit->point = cpvsub(cpvadd(from, cpvmult(r.along, hit->fraction)), cpvmult(hit->normal, radius));
    return true;
}
