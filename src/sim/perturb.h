/* Changes that should not matter to a sound test: tiny nudges to where bodies start and how fast. */
#ifndef SIM_PERTURB_H
#define SIM_PERTURB_H

#include "sim/object.h"

typedef struct {
    uint32_t seed;      /* 0 for none */
    uint32_t last_body; /* the id of the newest body dealt with */
} sim_perturbation;

/* Between steps, nudges each dynamic body made since the last call. The seed and its id decide how. */
void sim_perturb(sim_world *world);

#endif
