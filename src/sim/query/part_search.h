/* Finds the pieces that a query may meet. */
#ifndef SIM_QUERY_PART_SEARCH_H
#define SIM_QUERY_PART_SEARCH_H

#include "sim/part.h"

/* Hears of one piece whose bounds may be met; `placed` is that piece in world coordinates. For a ray, it
 * returns the fraction beyond which to stop. */
typedef double sim_visitor(void *user, sim_shape *shape, uint32_t piece, const sim_convex *placed);
void sim_visit_box(sim_world *world, cpBB box, sim_visitor *visit, void *user);
void sim_visit_ray(sim_world *world, cpVect from, cpVect to, double radius, sim_visitor *visit, void *user);
/* For the pieces within `limit` of a box. The visitor returns a new limit. */
void sim_visit_near(sim_world *world, cpBB box, double limit, sim_visitor *visit, void *user);

#endif
