/* Pivots and rods that form no loop, as in a rope, a bridge or a ragdoll, are solved all at once and in
 * linear time. That gives a pass a guess which it only has to confirm, where passes alone would carry a force
 * along a chain by a link or two each. */
#ifndef SIM_SOLVER_JOINT_TREE_H
#define SIM_SOLVER_JOINT_TREE_H

#include "sim/solver/pivots.h"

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
} tree_branch;

/* joint_tree_order.c: lists the branches from the leaves inwards, or none if there is a loop. */
void tree_find(solver *s);

/* joint_tree_solve.c */
/* For rows that have been prepared, and are to hold for this time. It may find that there can be no tree. */
void tree_factor(solver *s, double time);
/* Changes the impulses and the slots, so that all the branches hold. */
void tree_solve(solver *s);

#endif
