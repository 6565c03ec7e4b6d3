/* The solver's contacts. They are kept in batches of up to four rows that share no dynamic body. */
#ifndef SIM_SOLVER_CONTACTS_H
#define SIM_SOLVER_CONTACTS_H

#include "sim/solver/rows.h"

/* What a pass needs of one point of each of a batch's rows. Where a lane has no such point, all is 0. */
typedef struct contact_point {
    lane_vectors arm_a, arm_b;
    lanes normal_mass, tangent_mass, bounce;
    lanes weight;                 /* turns a change of impulse into one of speed, in units of `fine` */
    lane_vectors impulse, before; /* along the normal, and across it */
} contact_point;

/* The rest. */
typedef struct point_notes {
    lanes gap;
    lanes present;      /* 1 or 0 */
    lane_vectors force; /* as last solved */
    lane_vectors saved; /* the impulse during a push out, or the slip before a wave */
} point_notes;

typedef struct contact_batch {
    lane_slots slots_a, slots_b;
    contact_point *points;
    point_notes *notes;
    size_t count;  /* the most points in any lane */
    size_t filled; /* lanes */
    lane_masses a, b;
    lane_vectors normal, belt; /* the latter is the surface velocity, across the normal */
    lanes friction;
    struct contact_row *rows[LANES];
    lanes fine, slop;
} contact_batch;

typedef struct contact_row {
    solver_contact def;
    uint8_t first, count; /* of the manifold's points */
    uint8_t group;        /* rows are solved in order of this */
    uint8_t lane;
    contact_batch *batch;
} contact_row;

/* These run the statement that follows for each row, and for each batch. */
// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names
#define EACH_CONTACT_ROW(row, s)                                                                             \
    for (contact_row *row = (s)->contacts.rows.at, *end_ = row ? row + (s)->contacts.rows.count : NULL;      \
         row < end_; row++)
#define EACH_CONTACT_BATCH(c, s)                                                                             \
    for (contact_batch *c = (s)->contacts.batches.at, *end_ = c ? c + (s)->contacts.batches.count : NULL;    \
         c < end_; c++)
// NOLINTEND(bugprone-macro-parentheses)

/* The velocity of b's point relative to a's, along the normal and across it, at the velocities in the slots.
 */
LANE_HELPER lane_vectors contact_slip(const solver *s, const contact_batch *c, size_t point) {
    lane_velocities a = lanes_gather(s->slots.at, &c->slots_a), b = lanes_gather(s->slots.at, &c->slots_b);
    lane_vectors v, n = c->normal;
    lanes_relative(&v, &a, &c->points[point].arm_a, &b, &c->points[point].arm_b);
    return (lane_vectors){v.x * n.x + v.y * n.y, (v.y + c->belt.y) * n.x - (v.x + c->belt.x) * n.y};
}

/* Along the normal, and across it. */
static inline cpVect contact_row_impulse(const contact_row *row, int point) {
    return lanes_get(&row->batch->points[point].impulse, row->lane);
}

/* contact_rows.c */
void contact_rows_clear(solver *s);
/* Deals the rows that were added into batches, with no impulses. Clears the slots. */
void contact_rows_prepare(solver *s);
/* Adds the impulses to the manifolds' totals. */
void contact_rows_add_up(solver *s);
/* Keeps this share of the impulses as the manifolds' forces. */
void contact_rows_keep_forces(solver *s, double share);
void contact_rows_free(solver *s);

/* contact_batches.c: what Chipmunk's three arbiter functions do, for all batches. */
/* Sets the points' masses and weights. */
void contact_batches_weigh(solver *s);
/* Applies the present impulses, times `scale`. */
void contact_batches_apply(solver *s, double scale);
/* Passes over the batches from `first` until `end`. */
double contact_batches_pass(solver *s, size_t first, size_t end, double momentum);

/* contact_arbiters.c: the same for one batch, by those functions themselves. */
void contact_arbiters_weigh(solver *s, contact_batch *c);
void contact_arbiters_apply(solver *s, contact_batch *c, double scale);
double contact_arbiters_pass(solver *s, contact_batch *c, double momentum);

/* crush.c */
/* The impulse that would stop all the bodies, and then give them the fastest driver's speed. INFINITY if
 * nothing drives them. */
double crush_momentum_at_stake(solver *s);
/* Takes out the contacts that push far harder than that, and all impulses. Returns whether there were any. */
bool crush_yield(solver *s, double at_stake);

/* stacks.c: changes the impulses, and the velocities in the slots to match. */
void stacks_guess(solver *s);
void stacks_free(solver *s);

#endif
