/* A tree of boxes over recorded pieces, built in one go. */
#ifndef SIM_HISTORY_TREE_H
#define SIM_HISTORY_TREE_H

#include "sim/history/swept_piece.h"

typedef struct {
    cpBB below; /* the tree's: bounds of this item and of all under it */
    cpBB bounds;
    uint32_t index; /* the caller's */
} sim_tree_item;

/* The middle item of any run is that run's root. All zero is empty. */
typedef SIM_ARRAY(sim_tree_item) sim_tree;

/* Call it once the items are in. */
void sim_tree_build(sim_tree *tree);

typedef struct {
    cpBB box;
    const double *reach; /* the visitor may lower it; below 0 ends the search */
    void (*visit)(void *user, uint32_t index);
    void *user;
} sim_tree_query;

/* Visits the items whose bounds are within reach of the box. */
void sim_tree_search(const sim_tree *tree, const sim_tree_query *query);

#endif
