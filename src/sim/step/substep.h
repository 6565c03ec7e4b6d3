/* What the parts of one sub-step share. */
#ifndef SIM_STEP_SUBSTEP_H
#define SIM_STEP_SUBSTEP_H

#include "sim/step/stepper.h"

typedef struct {
    sim_stepper *s;
    island *is;
    island_pace pace;
    double length, usual;
    double need;              /* the most of its contacts' */
    const sim_collision *hit; /* the first that has an impact now, or NULL */
    bool rings;               /* it may have a ring of one-sided pushes, or has had one */
} substep;

/* solver_input.c. Gives the solver the island for the sub-step, and sets `need`, `hit` and `watched`. */
void substep_give_island(substep *u);
/* Gives it the island for an impact instead: only the points that touch now. */
void substep_give_touches(const substep *u);
/* Adds the ground friction of its bodies, once the impacts are over. */
void substep_give_ground_friction(const substep *u);

/* impacts.c: solves those of this moment, and leaves the solver with the island for the sub-step. */
void substep_solve_impacts(substep *u);

#endif
