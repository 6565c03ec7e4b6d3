/* The surfaces that a cast starts at rest on, and slides along or leaves.
 *
 * A resting body touches its floor, or has sunk into it by the slop. So by bare geometry its cast would hit
 * that floor, and the hidden side of each piece that lies flush with it. Whatever a cast meets at or behind
 * such a surface is therefore tried again, with the mover lifted clear of the surface. */
#ifndef SIM_QUERY_SUPPORT_H
#define SIM_QUERY_SUPPORT_H

#include "sim/query/probe.h"

/* A line that has all of one piece behind it. */
typedef struct {
    cpVect normal;
    double level;           /* along the normal */
    double allowance;       /* how far behind it a mover at rest may reach */
    const sim_shape *solid; /* the piece's shape, where the piece is a polygon */
} sim_support;

/* Give the first two fields, and zero the rest. Free `lines` with SIM_ARRAY_FREE. */
typedef struct {
    cpVect along; /* the cast's move */
    bool is_ray; /* one that starts inside a shape, however little, may run along its surface but not leave it
                  */
    SIM_ARRAY(sim_support) lines;
} sim_supports;

/* The deepest that a mover at rest may be in the shape. */
double sim_rest_allowance(const sim_probe_piece *mover, const sim_shape *shape);

/* Takes what supports there are in a piece that `hit` found at the start. False if out of memory. */
bool sim_supports_add(sim_supports *supports, const sim_probe_piece *mover, const sim_shape *shape,
                      const sim_convex *piece, const sim_cast_hit *hit);
/* Call once they are all added. `is_point` is for a ray with no thickness. */
void sim_supports_finish(sim_supports *supports, bool is_point);

/* Whether the hit stands. It may be moved later: from the buried foot of a ramp to its face. */
bool sim_supports_review(const sim_supports *supports, const sim_convex *mover, const sim_convex *piece,
                         sim_cast_hit *hit);

#endif
