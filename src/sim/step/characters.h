/* The parts of a step that move characters. */
#ifndef SIM_STEP_CHARACTERS_H
#define SIM_STEP_CHARACTERS_H

#include "sim/footing.h"
#include "sim/step/stepper.h"

/* The body's character, if this step steers it. */
static inline sim_character *step_character_of(const sim_body *body) {
    sim_character *character = body->character;
    return character && body->type == FILTER_DYNAMIC && character->first_step <= body->world->steps
               ? character
               : NULL;
}

/* steer.c: their velocities. */
/* Before any flight is planned: steers those that are in the air. */
void step_steer_in_air(sim_stepper *s);
/* Before each solve: gives the island's characters the velocities at which they walk. */
void step_steer(sim_stepper *s, const island *is);
/* Gives a contact that has a character at either end its friction and surface velocity. */
void step_grip(const sim_collision *collision, solver_contact *contact);
/* Carries a grounded character's speed over to this support. */
void step_change_support(sim_character *character, sim_collision *support);

/* terrain.c: their places. */
/* Widens a span to all the ground that the character may step up or down to. */
cpBB step_character_span(const sim_character *character, cpBB span);
/* Before each solve: lifts the characters that have walked into a step onto it. Returns whether any moved. */
bool step_climb(sim_stepper *s, const island *is);
/* After a sub-step of this length: brings those that the ground has dropped away from back onto it. */
void step_follow_ground(sim_stepper *s, const island *is, double length);

#endif
