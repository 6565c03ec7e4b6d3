/* The life of a contact between two shapes, from first touch to parting. */
#ifndef SIM_CONTACT_H
#define SIM_CONTACT_H

#include "base/table.h"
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

struct sim_collision;

struct sim_contact {
    sim_list collisions;                /* of the parts that touch now */
    sim_surface surface;                /* for this step */
    uint32_t begin_step, prepared_step; /* the latter is the last in which pre_solve had its say */
    uint8_t verdict, passing, reason;
    bool one_way;          /* a one-way side has a say in it */
    bool dropping;         /* it is to fall through that side */
    bool skipped;          /* by pre_solve, in prepared_step */
    bool asked;            /* pre_solve may have changed its surface */
    bool outlives_verdict; /* the rule set would give another now */
    bool certain;          /* its shapes have touched or pushed, and were not only expected to */
    bool swept, closed;
    bool ended;                    /* its separate has been dealt with */
    bool logged, told;             /* its begin was logged; was delivered */
    bool counted;                  /* it is between its enter and its exit */
    double time;                   /* of impact within the step that it began in, where swept; otherwise 1 */
    sim_impact impact;             /* the latest that anyone asked for */
    double depth;                  /* of the overlap then */
    sim_contact_end a, b;          /* the older shape first */
    struct sim_collision *way_out; /* the one that pushes a buried shape out from inside the other, or NULL */
    cpVect spent;                  /* the impulse on b, in this step, of parts that touch no longer */
    sim_contact *earlier;          /* the same shapes' last, if that ended in the step that this began in */
    sim_entry entry;               /* in the world's table, while it is the latest of its shapes */
    sim_link *link;
    sim_node in_link;
};

/* Where two parts touch. */
typedef struct {
    cpVect point, normal; /* from a to b */
    double speed, depth;  /* the first is that at which they close */
    uint32_t piece_a, piece_b;
    double time; /* as a share of the step */
    bool swept;
} sim_touch;

/* The verdict for two shapes, the older first, as things stand. */
uint8_t sim_verdict(const sim_shape *a, const sim_shape *b);
/* The open contact of two shapes, or NULL. */
sim_contact *sim_contact_between(const sim_shape *a, const sim_shape *b);

/* Starts a contact in mid-step, asking one-way sides and `accept`. NULL if there is to be none. */
sim_contact *sim_contact_open(sim_shape *a, sim_shape *b, uint8_t verdict, const sim_touch *touch);
/* Adds parts that have come to touch, or takes away those that have parted. */
void sim_contact_add(sim_contact *contact, struct sim_collision *collision);
void sim_contact_take_away(struct sim_collision *collision);
/* Where a collision's parts touch, as its bodies are now. It leaves out the time. */
sim_touch sim_touch_of(const struct sim_collision *collision);
/* Once in each step of a solid contact: settles its surface, and asks pre_solve. `collision` is one of its
 * own. */
void sim_contact_prepare(sim_contact *contact, const struct sim_collision *collision);
/* The surface that two shapes have between them, unless pre_solve changes it. */
sim_surface sim_surface_between(const sim_shape *a, const sim_shape *b);
/* Whether the collision's parts may push each other in this step. */
bool sim_collision_blocks(const struct sim_collision *collision);
/* On b, in this step so far. */
cpVect sim_contact_impulse(const sim_contact *contact);
/* Meets a change to either shape, after which the rule set gives this verdict. False if that closes it. */
bool sim_contact_review(sim_contact *contact, uint8_t verdict);
/* Queues its separate. Its memory lasts until the events are delivered. */
void sim_contact_close(sim_contact *contact, sim_reason reason);
void sim_contact_free(sim_world *world, sim_contact *contact);

/* It is solid, and neither passing nor over. */
bool sim_contact_is_solid(const sim_contact *contact);
sim_event sim_contact_event(const sim_contact *contact, sim_kind kind);
/* Whether a shape of it has been destroyed or disabled. */
bool sim_contact_is_gone(const sim_contact *contact);
/* The end of the contact that is not this one. */
const sim_contact_end *sim_contact_far_end(const sim_contact_end *end);

#endif
