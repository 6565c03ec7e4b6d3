/* The solver's pivots. They are kept in batches of up to four that share no dynamic body. */
#ifndef SIM_SOLVER_PIVOTS_H
#define SIM_SOLVER_PIVOTS_H

#include "sim/solver/joints.h"

typedef struct pivot_row {
    sim_rigid *a, *b;
    const sim_joint_def *def;
    sim_joint_state *state;
    cpVect *force; /* in the state */
    double fine, weight, most_force;
} pivot_row;

/* A row's place among the others. */
typedef struct pivot_link {
    uint32_t a, b; /* the bodies' slots, or 0 where they are not dynamic */
    uint32_t lane; /* counted through all batches */
    bool limited;  /* it has a most force */
} pivot_link;

/* A lane with no row has bodies that cannot be moved. */
typedef struct pivot_batch {
    lane_slots slots_a, slots_b;
    size_t filled; /* lanes */
    bool limited;  /* one has a most force */
    const pivot_row *rows[LANES];

    /* What a pass needs. */
    lane_masses a, b;
    lane_vectors arm_a, arm_b, bias;
    lane_vectors mass_x, mass_y; /* the rows of the matrix that turns a speed into an impulse */
    lane_vectors impulse, before;
    lanes weight; /* as a contact point's */

    lane_vectors change;             /* that is about to be made: of the impulse, or in a tree of the speed */
    lane_vectors so_far;             /* the impulse of the first half, once that is over */
    lane_vectors saved;              /* the impulse, during a push out */
    lane_vectors error;              /* from a's anchor to b's */
    lane_vectors aim;                /* the speed at which that is to change */
    lanes yield;                     /* how much faster it opens for each unit of impulse in this half */
    lane_vectors anchor_a, anchor_b; /* from the centres of mass, in the bodies' own coordinates */
    lanes reach_a, reach_b;          /* their lengths */
    lane_vectors force;              /* as last solved */
    lanes load;                      /* its size */
    lanes fine, per_fine;
    lanes present; /* 1 or 0 */
} pivot_batch;

/* These run the statement that follows for each row, for each batch, and for each lane. The last is left a
 * loop, which the compiler then does four at a time. */
// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names
#define EACH_PIVOT_ROW(row, s)                                                                               \
    for (pivot_row *row = (s)->joints.pivots.at, *end_ = row ? row + (s)->joints.pivots.count : NULL;        \
         row < end_; row++)
#define EACH_PIVOT_BATCH(p, s)                                                                               \
    for (pivot_batch *p = (s)->joints.batches.at, *end_ = p ? p + (s)->joints.batches.count : NULL;          \
         p < end_; p++)
#define EACH_LANE(i) _Pragma("GCC unroll 1") for (size_t i = 0; i < LANES; i++)
// NOLINTEND(bugprone-macro-parentheses)

static inline pivot_link *pivot_link_of(const solver *s, const pivot_row *row) {
    return &s->joints.layout.links.at[row - s->joints.pivots.at];
}

static inline pivot_batch *pivot_batch_of(const solver *s, const pivot_link *link) {
    return &s->joints.batches.at[link->lane / LANES];
}

static inline uint32_t joint_end_of(const sim_rigid *rigid) {
    return rigid->inverse_mass > 0 ? rigid->slot : 0;
}

/* The velocity of b's anchor relative to a's, at the velocities in the slots. */
LANE_HELPER lane_vectors pivot_speed(const solver *s, const pivot_batch *p) {
    lane_velocities a = lanes_gather(s->slots.at, &p->slots_a), b = lanes_gather(s->slots.at, &p->slots_b);
    lane_vectors v;
    lanes_relative(&v, &a, &p->arm_a, &b, &p->arm_b);
    return v;
}

/* pivot_rows.c: takes pivots into batches, and gives the results back. */
/* Deals the rows into batches, with no impulses. Leaves the layout `known` only if it is the last group's. */
void pivot_rows_deal(solver *s);
/* Finds their slots, and reads their bodies' inverse moments. */
void pivot_rows_take_bodies(solver *s);
void pivot_rows_keep_forces(solver *s);
void pivot_rows_add_up(solver *s, double length);

/* pivot_aims.c: as joint_aims.c, but on the slots. */
double pivots_stiffness(solver *s);
double pivots_curve(solver *s);
/* Returns the most that an aim has changed, in units of `fine` a second. */
double pivots_aim(solver *s, joint_steering steering);
double pivots_aimed_work(solver *s);
double pivots_stray_work(solver *s);
/* Damps the relative spin at each pivot by its tautness, times `strength`, which is in square seconds. No
 * more than the share `most` is taken. */
void pivots_damp(solver *s, double strength, double most);

/* pivot_batches.c: what Chipmunk's three pivot functions do, for all batches. */
/* Sets the arms, masses and errors. */
void pivot_batches_prepare(solver *s);
/* Adds each `change` to its impulse, and applies it. */
void pivot_batches_apply(solver *s);
double pivot_batches_pass(solver *s);

/* pivot_constraints.c: the same for one batch, by those functions themselves. */
void pivot_constraints_prepare(solver *s, pivot_batch *p);
void pivot_constraints_apply(solver *s, pivot_batch *p);
double pivot_constraints_pass(solver *s, pivot_batch *p);

#endif
