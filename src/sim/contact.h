/* The life of a contact between two shapes, from first touch to parting. */
#ifndef SIM_CONTACT_H
#define SIM_CONTACT_H

#include "geometry/geometry.h"
#include "sim/handler.h"

/* Why two shapes that touch and that the filters allow are no contact. */
typedef enum { SIM_NOT_PASSING, SIM_PASS_ACCEPT, SIM_PASS_ONE_WAY, SIM_PASS_HELD_VERDICT } sim_passing;

/* A verdict in one byte: sim_pushes, and this bit. 0 is nothing. */
#define SIM_NOTIFY 4U

typedef struct {
    sim_node node;
    sim_shape *shape;
    sim_contact *contact;
    int16_t layer; /* at the begin */
    uint8_t type;  /* its body's, at the begin */
    bool sensor;   /* at the begin */
} sim_contact_end;

struct sim_contact {
    struct engine_manifold *manifolds; /* where its parts touch now */
    sim_surface surface;               /* for this step */
    uint32_t begin_step, weighed_step; /* the latter is the last in which pre_solve had its say */
    uint8_t verdict, passing, reason;
    bool one_way;  /* a one-way side has a say in it */
    bool dropping; /* it is to fall through that side */
    bool skipped;  /* by pre_solve, in weighed_step */
    bool swept, closed;
    bool logged, told;    /* its begin was logged; was delivered */
    bool counted;         /* it is between its enter and its exit */
    double time;          /* of impact within the step that it began in, where swept; otherwise 1 */
    sim_impact impact;    /* the latest that anyone asked for */
    sim_contact_end a, b; /* the older shape first */
    sim_link *link;
    sim_node in_link;
};

/* Where two parts touch. */
typedef struct {
    cpVect point, normal; /* from a to b */
    uint32_t piece_a, piece_b;
    double time; /* within the step */
    bool swept;
} sim_touch;

/* The verdict for two shapes, the older first, as things stand. */
uint8_t sim_verdict(const sim_shape *a, const sim_shape *b);
/* In mid-step: how two pieces stood before their bodies moved. */
sim_separation sim_gap_before_step(const sim_shape *a, uint32_t piece_a, const sim_shape *b,
                                   uint32_t piece_b);

/* Starts a contact in mid-step, asking one-way sides and `accept`. NULL if there is to be none. */
sim_contact *sim_contact_open(sim_shape *a, sim_shape *b, uint8_t verdict, const sim_touch *touch);
/* Notes where it touches in this step. */
void sim_contact_touch(sim_contact *contact, const sim_touch *touch);
/* Whether to solve it in this step. Asks pre_solve, once a step. */
bool sim_contact_weigh(sim_contact *contact);
/* Meets a change to either shape, after which the rule set gives this verdict. False if that closes it. */
bool sim_contact_review(sim_contact *contact, uint8_t verdict);
/* Closes a contact that is `dropping`, and returns one that passes in its place. */
sim_contact *sim_contact_drop(sim_contact *contact);
/* Queues its separate. Its memory lasts until the events are delivered. */
void sim_contact_close(sim_contact *contact, sim_reason reason);
void sim_contact_free(sim_world *world, sim_contact *contact);

/* It is solid, and neither passing nor over. */
bool sim_contact_is_solid(const sim_contact *contact);
sim_event sim_contact_event(const sim_contact *contact, sim_kind kind);
/* Whether a shape of it has been destroyed. */
bool sim_contact_is_gone(const sim_contact *contact);
/* The end of the contact that is not this one. */
const sim_contact_end *sim_contact_far_end(const sim_contact_end *end);

#endif
