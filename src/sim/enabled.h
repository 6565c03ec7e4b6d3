/* Switching a body off and on. While it is off it keeps its state, but is out of the step and the broad
 * phase, so it costs nothing. To its contacts, switching it off is like destroying it, but for their
 * `reason`. */
#ifndef SIM_ENABLED_H
#define SIM_ENABLED_H

#include "sim/object.h"

/* Call sim_world_deliver afterwards. A body that is switched on takes part from the next step on. */
sim_problem sim_body_set_enabled(sim_body *body, bool enabled);
/* Not in mid-step: takes the body out if it has been `disabled` since the last call, and puts it back unless
 * it still is. */
void sim_body_follow_enabled(sim_body *body, bool disabled);

#endif
