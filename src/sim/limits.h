/* What one world can hold, and the numbers it can take. Anything past these is refused. */
#ifndef SIM_LIMITS_H
#define SIM_LIMITS_H

#include "base/problem.h"

#define SIM_MAX_BODIES 1000000
#define SIM_MAX_SHAPES 2000000
#define SIM_MAX_JOINTS 1000000
#define SIM_MAX_HANDLERS 1000000
#define SIM_MAX_CONTACTS 2000000
/* Pairs that the filters allow and that are near enough to be tested. */
#define SIM_MAX_NEAR_PAIRS 8000000
/* In a log that is kept. A streamed one has no limit. */
#define SIM_MAX_EVENTS 20000000
#define SIM_MAX_STEPS 2000000000
/* Of each kind of object, ever made in one world. */
#define SIM_MAX_ID 4000000000

/* Lengths, coordinates, speeds and angles that a script gives. */
#define SIM_MAX_LENGTH 1e9
#define SIM_MIN_LENGTH 1e-6
#define SIM_MAX_MASS 1e18
#define SIM_MIN_MASS 1e-12
#define SIM_MAX_FORCE 1e24
/* A body that gets this far or this fast has diverged. */
#define SIM_MAX_STATE 1e12

#endif
