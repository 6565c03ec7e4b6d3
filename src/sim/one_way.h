/* One-way sides. They decide once for two bodies, and by the whole of the one that arrives. */
#ifndef SIM_ONE_WAY_H
#define SIM_ONE_WAY_H

#include "sim/contact.h"

bool sim_shape_is_one_way(const sim_shape *shape);
/* Whether a normal that points out of a one-way shape is on the side that blocks. */
bool sim_one_way_bears(const sim_shape *ledge, cpVect normal);
/* For a new contact that has a one-way shape. */
bool sim_one_way_lets_pass(const sim_contact *contact, const sim_touch *touch);
/* Whether a push along this normal, from a to b, comes from the side that blocks. */
bool sim_one_way_faces(const sim_contact *contact, cpVect normal);
/* From the next step, the body passes through the one-way sides that now block it. */
void sim_body_drop_through(sim_body *body);

#endif
