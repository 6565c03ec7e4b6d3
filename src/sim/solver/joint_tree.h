/* Pivots and rods that form no loop, as in a rope, a bridge or a ragdoll, are solved all at once and in
 * linear time, along with the rows that hold the angles between the same bodies. That gives a pass a guess
 * which it only has to confirm, where passes alone would carry a force along a chain by a link or two each.
 */
#ifndef SIM_SOLVER_JOINT_TREE_H
#define SIM_SOLVER_JOINT_TREE_H

#include "sim/solver/pivots.h"

/* A speed that is this share of another is lost in rounding. */
#define TREE_ROUNDING 1e-12

/* What is kept of a body. A slot's number leads to it, and 0 stands for all that are not dynamic. The lanes
 * are laid out as a slot is. */
typedef struct tree_node {
    lanes x, y, turn;      /* the velocities that unit impulses give it, with its branches attached */
    lanes alone;           /* its inverse mass, twice, and its inverse moment */
    lanes velocity;        /* that it gains on the way in */
    lanes impulse;         /* that it gets on the way out */
    double tautness;       /* the sum of its pivots' forces, times their arms */
    double inverse_moment; /* the one of its two that it does not have now, if it is steadied */
    uint32_t degree,
        links;        /* to other bodies, that are left: their number, and their indexes' exclusive or */
    uint32_t grounds; /* the links that hold its tree to bodies that are not dynamic */
    /* Lists of its branches that have no angle yet: that of which it is the outer body, and those to bodies
     * that are not dynamic. */
    struct tree_branch *inward, *to_ground;
    bool outermost;
} tree_node;

/* A pivot or a rod, which attaches its outer body to its inner one. Its impulse and speed are the inner
 * one's. */
typedef struct tree_branch {
    lanes gain_x, gain_y; /* turn a speed into the inner body's change of velocity */
    tree_node *inner, *outer;
    joint_row *rod; /* or NULL */
    pivot_batch *batch;
    size_t lane;
    double sign; /* 1 if the inner body is b, and otherwise -1 */
    cpVect inner_arm, outer_arm;
    double mass_xx, mass_xy, mass_yy; /* turn a speed into an impulse */
    cpVect missing;                   /* the speed that it lacks once the branches further out hold */
    cpVect impulse;                   /* that a solve has given */
    struct tree_branch *next;         /* in a node's list */

    /* A row that holds its angle too, or NULL. The rest is for such a row. A twist is an angular impulse,
     * together with the impulse that keeps the pivot or rod whole against it. */
    joint_row *angle;
    double angle_sign;    /* as `sign` */
    lanes twist_gain;     /* turns a spin into the inner body's change of velocity */
    double twist_mass;    /* turns a spin into a twist */
    cpVect twist_support; /* the impulse that goes with a unit twist */
    double missing_spin, twist;
} tree_branch;

// NOLINTBEGIN(bugprone-macro-parentheses): `n` is a name
#define EACH_BRANCH(n, s)                                                                                    \
    for (tree_branch *n = (s)->joints.tree.at, *end_ = n + (s)->joints.tree.count; n < end_; n++)
// NOLINTEND(bugprone-macro-parentheses)

LANE_HELPER cpVect tree_impulse_for(const tree_branch *branch, cpVect speed) {
    return cpv(speed.x * branch->mass_xx + speed.y * branch->mass_xy,
               speed.x * branch->mass_xy + speed.y * branch->mass_yy);
}

/* What a solve has given a branch's rod, as its row counts it. */
static inline double tree_rod_impulse(const tree_branch *branch) {
    return cpvdot(branch->impulse, joint_line_of(branch->rod).normal) * branch->sign;
}

/* joint_tree_order.c: lists the branches from the leaves inwards, or none if there is a loop. */
void tree_find(solver *s);

/* joint_tree_rows.c */
/* Sets each row's `holds`, and returns whether any has changed. */
bool tree_review_rows(solver *s);
/* After that: sets each branch's `angle`. */
void tree_give_angles(solver *s);
/* The share of a solve's impulses, which the rows have been given, at which the first reaches a bound. */
double tree_share_in_bounds(solver *s);

/* joint_tree_factor.c */
/* For rows that have been prepared, and are to hold for this time. It may find that there can be no tree. */
void tree_factor(solver *s, double time);
/* Once a row's `holds` has changed. */
void tree_factor_again(solver *s);

/* joint_tree_solve.c: changes the impulses and the slots, so that all the branches hold. */
void tree_solve(solver *s);

#endif
