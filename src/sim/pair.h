/* Pairs of parts that the filters allow. A broad phase pair's `tag` is its shapes' verdict, and its `data` is
 * its collision, if it has one. A function here that runs out of memory fails the world. */
#ifndef SIM_PAIR_H
#define SIM_PAIR_H

#include "sim/part.h"

/* Whether a one-sided push leads back to the body that gives it, and if so whether it acts on both. */
typedef enum { SIM_NO_RING, SIM_WATCHED_RING, SIM_MUTUAL_RING } sim_ring;

/* How two parts stand to each other. A solid pair has one while it is close, and any other while it overlaps.
 */
typedef struct sim_collision {
    sim_body *bodies[2];  /* the older shape's first, as are the manifold's a and b */
    sim_contact *contact; /* while the parts touch */
    double fine;          /* a length that is small beside both */
    bool stale;           /* its manifold must be found anew */
    bool touching;        /* as last seen, whether or not it has a contact yet */
    bool hidden;          /* by a flush neighbour, so that it pushes nothing */
    bool suspect;         /* it may be at a seam */
    bool admitted;        /* it is about to touch, and its manifold is that of the touch */
    bool refused;         /* it can have no contact in this step */
    bool seamed;          /* one of its parts may be one of several that lie flush */
    bool awaited;         /* a point is on its way to an impact, and is not being solved */
    uint8_t solved;       /* a bit for each point that is being solved */
    uint8_t ring;         /* sim_ring */
    float pusher_speed;   /* in a ring, before the latest solve */
    float leeway; /* in a crowd: how far its parts may move on each other before they are collided anew */
    float rolling_torque; /* on b, as last solved: the next solve starts there */
    sim_manifold manifold;
    double slop;
    double skin; /* keeps apart two pieces that are too thin to stop each other */
    broad_pair *pair;
    struct sim_collision *next_support[2]; /* in each body's `supports` */
    sim_node in_contact;
} sim_collision;

static inline bool sim_pair_is_solid(const broad_pair *pair) {
    return pair->tag & SIM_PUSHES_BOTH;
}

static inline const sim_collider *sim_collider_at(const sim_collision *collision, int end) {
    return &sim_part_at(collision->pair, end)->collider;
}

static inline sim_shape *sim_shape_at(const broad_pair *pair, int end) {
    return sim_part_at(pair, end)->shape;
}

/* Of its shapes that are on dynamic bodies. */
double sim_collision_least_width(const sim_collision *collision);
/* The pair's collision, made if need be. NULL if out of memory. */
sim_collision *sim_collision_of(sim_world *world, broad_pair *pair);
/* It has no contact. Takes a pair without one too. */
void sim_collision_free(sim_world *world, broad_pair *pair);

/* Makes pairs of the broad phase's offers, where the filters allow. */
void sim_pairs_take_offers(sim_world *world);
/* Has the shape's pairs judged again before the next step. */
void sim_pairs_want_review(sim_shape *shape);
/* The same, where its filter or its body's type has changed, so that it may have new ones too. */
void sim_pairs_want_refilter(sim_shape *shape);
/* Does that for all that wanted it. Contacts that can no longer hold are closed. */
void sim_pairs_review(sim_world *world);
/* The shape has jumped or changed: its pairs are collided anew, and what it touches wakes. */
void sim_pairs_disturb(sim_shape *shape);
/* Wakes what the shape touches, and no more. It may be called in mid-step. */
void sim_pairs_wake(sim_shape *shape);
/* Removes the pairs of a part that its shape has replaced. Those that touch pass to the new parts, so that
 * each contact keeps at least one collision, and lasts if any parts touch in the next step. */
void sim_pairs_hand_over(sim_part *old);
void sim_pairs_forget_review(sim_shape *shape);
/* Its contacts have been closed. What it was near wakes. */
void sim_pairs_remove(sim_shape *shape);

#endif
