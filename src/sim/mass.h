/* What a body takes from its shapes. It is worked out only when needed, so adding many shapes stays linear.
 */
#ifndef SIM_MASS_H
#define SIM_MASS_H

#include "sim/body.h"

/* Call after any change to the body's shapes, type or fixed_rotation. */
void sim_mass_unsettle(sim_body *body);
/* 0 has it worked out from the shapes, and below 0 leaves it as it is. */
void sim_mass_give(sim_body *body, double mass, double moment);
/* In the body's coordinates. NULL has it worked out again. */
sim_problem sim_mass_give_centre(sim_body *body, const cpVect *centre);
/* NULL unless one was given. */
const cpVect *sim_mass_given_centre(const sim_body *body);
sim_mass sim_mass_of(sim_body *body);
/* Brings one body up to date, unless it is in mid-step. */
void sim_mass_settle(sim_body *body);
/* Not in mid-step. */
void sim_mass_settle_all(sim_world *world);

#endif
