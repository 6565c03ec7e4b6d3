/* Moving a world on in time. */
#ifndef SIM_STEP_STEP_H
#define SIM_STEP_STEP_H

#include "sim/object.h"
#include "sim/solver/cpu.h"

/* One step of an idle world. See its `failure` and `stream_error` afterwards. */
void sim_world_step(sim_world *world);
/* Delivers what a destroy caused, unless a step or a delivery under way will do so. */
void sim_world_deliver(sim_world *world);

static inline bool sim_step_uses_avx2(void) {
    return SOLVER_USES_AVX2;
}

#endif
