/* What all queries share: the pieces that they test with, and which shapes they report. */
#ifndef SIM_QUERY_PROBE_H
#define SIM_QUERY_PROBE_H

#include "sim/query/query.h"

/* One convex piece of a probe, in world coordinates. */
typedef struct {
    sim_convex convex;
    const sim_shape *shape; /* or NULL */
    double size;            /* of the whole outline, as sim_outline has it */
} sim_probe_piece;

typedef void sim_probe_visitor(void *user, const sim_probe_piece *piece);
void sim_probe_visit(const sim_probe *probe, sim_probe_visitor *visit, void *user);

/* Whether queries can see the shape at all. */
static inline bool sim_query_sees(const sim_shape *shape) {
    return !shape->object.destroyed && shape->first_step != SIM_NEVER;
}

bool sim_query_counts(const sim_world *world, const sim_query *query, const sim_shape *shape);

#endif
