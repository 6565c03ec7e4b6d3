/* Rays and areas, by exact geometry, against shapes as they are now. */
#ifndef SIM_QUERY_H
#define SIM_QUERY_H

#include "filter/filter.h"
#include "geometry/ray.h"
#include "sim/selector.h"

/* Which shapes count. Each pointer is NULL where it is not asked for. */
typedef struct {
    const sim_selector *only, *ignore;
    const filter_side *as;
    bool sensors;
} sim_query;

typedef struct {
    sim_shape *shape;
    sim_ray_hit hit;
    uint32_t piece;
} sim_ray_result;

/* Puts the first hit, or each shape's first, in world->hits: nearest first, and then oldest. */
sim_problem sim_query_ray(sim_world *world, const sim_query *query, cpVect from, cpVect to, double radius,
                          bool all);
/* Puts the shapes that touch the box, widened all round by `radius`, in world->found, oldest first. The box
 * may be a line or a point. */
sim_problem sim_query_area(sim_world *world, const sim_query *query, cpBB box, double radius);

#endif
