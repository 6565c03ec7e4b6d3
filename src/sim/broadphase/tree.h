/* A tree of bounding boxes, eight to a node. Each branch knows which filter classes lie under it, and whether
 * they all share one excluding group, so a search never enters a branch that it cannot meet.
 *
 * Moving an item only stretches the boxes above it. The tree counts the work that this costs its searches,
 * and rebuilds itself when that exceeds the cost of doing so. One that is not being searched is taken apart,
 * and then costs nothing to keep. Its form never affects a result. */
#ifndef SIM_BROADPHASE_TREE_H
#define SIM_BROADPHASE_TREE_H

#include "base/memory.h"
#include "sim/broadphase/box.h"

#define TREE_WIDTH 8

/* What is known of an item or a branch. In a search: where to look, for which classes, from which group. */
typedef struct {
    tree_box box;
    uint32_t group;   /* 0 for none */
    uint32_t classes; /* a bit for each, which some may share */
} tree_summary;

/* Lies inside each item and each node. It is packed, so that they can use the bytes after it. */
#pragma pack(push, 4)
typedef struct {
    struct tree_node *parent;
    uint32_t slot;
} tree_place;
#pragma pack(pop)

typedef struct tree_node {
    tree_place place;
    uint16_t count;
    bool leaf;
    float l[TREE_WIDTH], b[TREE_WIDTH], r[TREE_WIDTH], t[TREE_WIDTH]; /* inside out past `count` */
    uint32_t classes[TREE_WIDTH];
    uint32_t group[TREE_WIDTH];
    tree_place *child[TREE_WIDTH];
} tree_node;

typedef struct {
    tree_summary summary;
    tree_place *place;
} tree_entry;

/* All zero is empty. */
typedef struct {
    tree_node *root;
    sim_pool nodes;
    SIM_ARRAY(tree_entry) waiting; /* new items, which have no parent yet: many are quicker to take at once */
    size_t count;                  /* of the items under the root */
    size_t inserts, changes, visits; /* since it was built */
    size_t changes_seen;             /* by the last search */
    uint32_t classes;                /* those of all its items, and perhaps more */
} tree;

/* Those that return false ran out of memory, and the tree may then only be freed. */
bool tree_insert(tree *t, sim_memory *memory, tree_place *item, tree_summary summary);
/* Call before a search. */
bool tree_tidy(tree *t, sim_memory *memory);
/* Call now and then. It takes the tree apart if that has changed much with no search. */
bool tree_relax(tree *t, sim_memory *memory);
void tree_remove(tree *t, tree_place *item);
/* For an item that has not gone far. */
void tree_update(tree *t, tree_place *item, tree_summary summary);
void tree_free(tree *t, sim_memory *memory);

void tree_search(tree *t, const tree_summary *wanted, void (*found)(void *user, tree_place *item),
                 void *user);

typedef struct {
    cpVect from, to;
    double radius;
    double limit; /* the fraction beyond which nothing is wanted; each call of `found` gives a new one */
    double (*found)(void *user, tree_place *item);
    void *user;
} tree_ray;

void tree_cast(tree *t, tree_ray *ray);

typedef struct {
    cpBB box;
    double limit; /* the distance beyond which nothing is wanted; each call of `found` gives a new one */
    double (*found)(void *user, tree_place *item);
    void *user;
} tree_nearby;

/* Tries nearer branches first. A limit below 0 ends the search. */
void tree_search_near(tree *t, tree_nearby *search);
/* The same, among the items that are of one of these classes and not of this group. */
void tree_search_near_among(tree *t, tree_nearby *search, uint32_t classes, uint32_t group);

/* Shared by the tree's own files. */
bool tree_place_entry(tree *t, sim_memory *memory, tree_entry entry);
tree_node *tree_node_new(tree *t, sim_memory *memory, bool leaf);
void tree_node_append(tree_node *node, tree_place *child, tree_summary summary);
tree_summary tree_node_slot(const tree_node *node, uint32_t slot);
tree_summary tree_node_summary(const tree_node *node);

/* Reorders entries so that the first `half` lie to one side of the rest, along their longer axis. */
void tree_divide(tree_entry *entries, size_t count, size_t half);

#endif
