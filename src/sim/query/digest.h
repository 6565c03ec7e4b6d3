#ifndef SIM_QUERY_DIGEST_H
#define SIM_QUERY_DIGEST_H

#include "sim/object.h"

/* A hash of the log and of all that bears on later steps: settings, bodies, shapes, joints and contacts. */
uint64_t sim_world_digest(sim_world *world);

#endif
