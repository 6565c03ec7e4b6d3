/* The shapes that a query counts among those that a selector matches, and the search for the nearest of them.
 * That search goes through the world's broad phase, unless the set is gathered into a tree of its own. */
#ifndef SIM_QUERY_SHAPE_SET_H
#define SIM_QUERY_SHAPE_SET_H

#include "sim/broadphase/tree.h"
#include "sim/query/part_search.h"
#include "sim/query/probe.h"

typedef struct {
    tree_place place;
    sim_shape *shape;
    uint32_t index;
} sim_set_piece;

/* Give the first three fields, and zero the rest. */
typedef struct {
    sim_world *world;
    const sim_selector *selector;
    sim_query query;

    SIM_ARRAY(sim_set_piece) pieces;
    tree tree;
    bool gathered, out_of_memory;
} sim_shape_set;

bool sim_shape_set_holds(const sim_shape_set *set, const sim_shape *shape);
/* About how many pieces it has, at most; quick even where that is many. */
size_t sim_shape_set_weight(sim_shape_set *set);
bool sim_shape_set_has_solid(sim_shape_set *set);

/* Fills `pieces`, oldest first. */
void sim_shape_set_list(sim_shape_set *set);
/* Gives it a tree of its own, so that a search passes over no other shape. */
void sim_shape_set_gather(sim_shape_set *set);
/* As sim_visit_near. The visitor may hear of shapes that the set does not hold. */
void sim_shape_set_visit_near(sim_shape_set *set, cpBB box, double limit, sim_visitor *visit, void *user);
/* Frees it, and returns any problem that it has had. */
sim_problem sim_shape_set_close(sim_shape_set *set);

sim_convex sim_set_piece_placed(const sim_set_piece *piece, cpVect corners[SIM_MAX_PIECE_CORNERS]);

#endif
