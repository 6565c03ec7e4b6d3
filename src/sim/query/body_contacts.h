/* What a body touches now, from its open contacts. */
#ifndef SIM_QUERY_BODY_CONTACTS_H
#define SIM_QUERY_BODY_CONTACTS_H

#include "sim/selector.h"

typedef struct {
    sim_shape *own, *other;
    cpVect point, normal; /* from the body's own shape to the other */
    double depth, impulse;
    double speed; /* at which they close */
    bool solid;
    bool pushes;  /* this body, in the last step */
    bool skipped; /* pre_solve let the two pass in the last step */
} sim_body_contact;

/* Visits each distinct normal of each contact, oldest first. `visit` must not change the world. */
void sim_body_visit_contacts(const sim_body *body, void (*visit)(void *user, const sim_body_contact *touch),
                             void *user);
/* The body that holds this one up against gravity, on a slope of at most this angle, or NULL. */
sim_body *sim_body_ground(const sim_body *body, double max_slope);
sim_problem sim_touching(sim_world *world, const sim_selector *a, const sim_selector *b, bool *touching);

#endif
