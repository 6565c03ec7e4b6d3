/* What a character can stand on, and which of its contacts it does. Only sim_character_take_off changes
 * anything. */
#ifndef SIM_FOOTING_H
#define SIM_FOOTING_H

#include "sim/character.h"
#include "sim/contact.h"
#include "sim/pair.h"

/* Runs the statement that follows for each collision of a body's contacts, oldest first. */
#define SIM_EACH_TOUCH(collision, of_body)                                                                   \
    SIM_EACH (sim_shape, shape_, (of_body)->shapes, in_body)                                                 \
        SIM_EACH (sim_contact_end, end_, shape_->contacts, node)                                             \
            SIM_EACH (sim_collision, collision, end_->contact->collisions, in_contact)

typedef struct {
    sim_collision *support; /* NULL in the air */
    sim_footing footing;
    bool kept;  /* it was on the ground, and nothing has launched it */
    bool walls; /* something that it cannot stand on pushes it */
} sim_stance;

static inline sim_body *sim_other_body(const sim_collision *collision, const sim_body *body) {
    return collision->bodies[collision->bodies[0] == body];
}

/* The collision's normal, pointing at this body. */
static inline cpVect sim_normal_at(const sim_collision *collision, const sim_body *body) {
    return collision->bodies[1] == body ? collision->manifold.normal : cpvneg(collision->manifold.normal);
}

static inline bool sim_verdict_pushes(uint8_t verdict, const sim_collision *collision, const sim_body *body) {
    return verdict & (collision->bodies[0] == body ? SIM_PUSHES_A : SIM_PUSHES_B);
}

/* The way that a positive speed goes on a surface: to greater x, whether y is up or down. */
static inline cpVect sim_character_forward(const sim_character *character, cpVect normal) {
    cpVect up = character->up;
    return up.y > 0 || (up.y == 0 && up.x < 0) ? cpvrperp(normal) : cpvperp(normal);
}

static inline bool sim_character_can_walk(const sim_character *character, cpVect normal) {
    return cpvdot(normal, character->up) >= character->slope_cosine;
}

/* Whether a collision that has a contact pushes the character now. */
bool sim_character_feels(const sim_character *character, const sim_collision *collision);
/* Whether it can stand there: on a gentle slope, or on the edge of a step. */
bool sim_character_can_stand(const sim_character *character, const sim_collision *collision);
/* The other body's velocity where they touch. */
cpVect sim_velocity_of_other(const sim_collision *collision, const sim_body *body);
sim_footing sim_footing_on(const sim_character *character, const sim_collision *collision);
/* Whether at this velocity it is leaving a surface. */
bool sim_character_leaves(const sim_character *character, cpVect velocity, sim_footing footing);
/* How it stands, if it has this velocity. */
sim_stance sim_stance_of(const sim_character *character, cpVect velocity);
/* Where two steep slopes hold it up between them: one of their collisions. Otherwise NULL. */
const sim_collision *sim_character_wedge(const sim_character *character);
/* It is in the air from now on. */
void sim_character_take_off(sim_character *character);

#endif
