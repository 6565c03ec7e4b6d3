/* Casts, overlaps and distances, by exact geometry, against shapes as they are now. */
#ifndef SIM_QUERY_QUERY_H
#define SIM_QUERY_QUERY_H

#include "sim/world.h"

/* Which shapes count. Each pointer is NULL where it is not asked for. */
typedef struct {
    const sim_selector *only, *ignore;
    const filter_side *as;
    bool sensors;
} sim_query;

/* What is cast, or tested for overlap: some shapes of a body, or else an outline that belongs to no shape. */
typedef struct {
    const sim_body *body;       /* none of its shapes is ever reported */
    const sim_selector *shapes; /* the body's solid shapes that match, or its sensors if no solid one does */
    const sim_outline *outline;
    cpTransform pose; /* the outline's */
    double margin;    /* thickens it all round */
} sim_probe;

/* Two shapes, and the point of each that is nearest the other. Where they overlap, the distance is 0 and both
 * points are one that they share. */
typedef struct {
    sim_shape *a, *b; /* b is NULL where nothing was found */
    cpVect on_a, on_b;
    double distance;
} sim_nearest;

/* Both put the first hit, or each shape's first, in world->hits: nearest first, and then oldest. One that
 * starts inside a shape hits it at once. One that starts at rest on a surface hits it only by heading in. */
sim_problem sim_query_ray(sim_world *world, const sim_query *query, cpVect from, cpVect to, double radius,
                          bool all);
sim_problem sim_query_cast(sim_world *world, const sim_query *query, const sim_probe *probe, cpVect along);

/* Both put the shapes that they touch in world->found, oldest first. The box, which is widened all round by
 * `radius`, may be a line or a point. */
sim_problem sim_query_area(sim_world *world, const sim_query *query, cpBB box, double radius);
sim_problem sim_query_overlap(sim_world *world, const sim_query *query, const sim_probe *probe);

/* Both look no further than `limit`, and give a tie to the oldest. The first leaves `a` NULL. */
sim_problem sim_query_nearest(sim_world *world, const sim_query *query, cpVect point, double limit,
                              sim_nearest *nearest);
/* The query's `only` and `as` narrow b alone. A selector that matches only sensors counts them. Two shapes of
 * one body are a pair only if neither matches both selectors. */
sim_problem sim_query_distance(sim_world *world, const sim_query *query, const sim_selector *a,
                               const sim_selector *b, double limit, sim_nearest *nearest);

#endif
