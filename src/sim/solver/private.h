/* What the engine's files share.
 *
 * The space is put together by hand and holds no shapes or arbiters of its own, so Chipmunk never allocates,
 * never scans on removal, and keeps no pointer that a script could leave dangling. Its spatial index is our
 * pair finder, and its first constraint stands for all the contacts. */
#ifndef SIM_SOLVER_PRIVATE_H
#define SIM_SOLVER_PRIVATE_H

#include "sim/broadphase/tree.h"
#include "sim/contact.h"
#include "sim/solver/engine.h"
#include "sim/solver/schedule.h"
#include "sim/world.h"

#include <chipmunk/chipmunk_private.h>

#define CACHE_LINE 64
/* How many items ahead a loop asks for the memory that it will need. */
#define PREFETCH_DISTANCE 8

static inline void engine_prefetch(const void *start, size_t size) {
#pragma GCC unroll 8
    for (size_t line = 0; line < size + CACHE_LINE / 2; line += CACHE_LINE)
        __builtin_prefetch((const char *)start + line);
}

static inline cpBody *engine_rigid(const sim_body *body) {
    return (cpBody *)&body->rigid;
}

/* One convex piece of a shape. A shape's parts lie in one block.
 *
 * It is really Chipmunk's circle, segment or polygon. Our fields take the place of `massInfo` and of those
 * from `sensor` to `prev`, which only a space's own code reads. That saves memory and cache lines. */
typedef struct engine_part {
    union {
        cpShape cp;
        struct {
            char chipmunks_own[offsetof(cpShape, massInfo)];
            tree_box known; /* while it needs new pairs: a box whose pairs it has already */
            char
                more_of_chipmunks[offsetof(cpShape, sensor) - offsetof(cpShape, massInfo) - sizeof(tree_box)];
            tree_box span; /* holds all of this step's move */
            tree_box box;  /* in the tree: roomier, so that it seldom needs new pairs */
            bool fast, dead, paired, seamed;
            uint32_t review_step; /* the step in which its pairs must be judged again */
            uint32_t moved;       /* its place, from 1, among the parts that need new pairs */
            float skin;           /* the most by which a segment may be thickened */
            struct engine_part *next;
            sim_shape *shape;
            tree_place place;
            uint32_t piece;
        };
    };
} engine_part;

_Static_assert(offsetof(engine_part, piece) + sizeof(uint32_t) <= offsetof(cpShape, hashid),
               "Chipmunk reads hashid");

typedef struct {
    cpVect r1, r2;
    double normal_impulse, tangent_impulse;
    cpHashValue hash;
} engine_point;

/* Where two parts touch, in the order that Chipmunk took them. */
typedef struct engine_manifold {
    sim_body *a, *b;
    cpVect normal;
    uint32_t touch_step, solve_step;
    uint8_t count, pushes;
    bool turned; /* a is the younger shape's */
    bool warm;   /* solved in the step before too */
    bool ghost;  /* with an inner edge */
    bool solving;
    double slop, depth;
    sim_surface surface;
    engine_point points[CP_MAX_CONTACTS_PER_ARBITER];
    cpVect unapplied; /* normal and tangent impulse that the points start with, but that was never applied */
    struct engine_manifold *next;
} engine_manifold;

/* Two parts that may touch in this step, or did lately, and that the filters allow. The list is in order of
 * shapes and then pieces, so the pairs of two shapes form one run, and each of them knows the shapes' contact
 * unless it is new. */
typedef struct {
    uint64_t key;       /* of the two shapes */
    engine_part *a, *b; /* the older shape's first */
    engine_manifold *manifold;
    sim_contact *contact;
    cpCollisionID collision_id;
    uint8_t verdict;
    bool steady;  /* while it goes on touching, nothing need be asked about it */
    bool pressed; /* one slow move could take its body too deep into scenery */
} engine_pair;

/* Two parts whose boxes meet, but whose spans did not when last seen. These are in no order. */
typedef struct {
    engine_part *a, *b;
} engine_near;

/* Shapes whose filters are alike but for the number of their group. The last class takes all that are left.
 */
#define ENGINE_CLASSES 64
typedef struct {
    filter_side side;
    uint64_t meets;
    uint32_t users;
} engine_class;

typedef struct {
    tree trees[2]; /* moving, static */
    SIM_ARRAY(engine_class) classes;
    SIM_ARRAY(engine_part *) moved;
    SIM_ARRAY(engine_pair) pairs, proposed;
    SIM_ARRAY(engine_near) near;
    SIM_ARRAY(engine_part *) dead; /* blocks that the pairs may still point into */
    uint32_t review_step;          /* the step in which some pair must be judged again or dropped */
    double steps_ahead;            /* how far along its way a moving part's box reaches */
    sim_pool manifolds;
} engine_finder;

typedef struct engine_sweeper engine_sweeper;
typedef struct engine_batches engine_batches;

typedef struct {
    cpArbiter arbiter;
    struct cpContact contacts[CP_MAX_CONTACTS_PER_ARBITER];
} engine_arbiter;

typedef struct {
    cpConstraint constraint;
    SIM_ARRAY(engine_manifold *) manifolds; /* this step's, in shape order */
    SIM_ARRAY(engine_arbiter) arbiters;
    engine_batches *batches;
    schedule schedule;
    double bias;
    bool batched;
} engine_solver;

/* A run of the joints' constraints that shares no dynamic body with the others. */
typedef struct {
    uint32_t first, end;
    bool touching; /* one of its bodies has a contact to solve in this step */
} engine_stretch;

typedef struct engine {
    cpSpatialIndex index;
    sim_world *world;
    cpSpace space;
    cpArray bodies, constraints, nothing;
    void *empty_set[16];    /* stands in for a cpHashSet of no buckets */
    void *empty_buffers[4]; /* stands in for a ring of one contact buffer, which is never filled */

    engine_finder finder;
    engine_sweeper *sweeper;
    engine_solver solver;
    SIM_ARRAY(cpConstraint *) order; /* the solver's own, then the joints' */
    SIM_ARRAY(engine_stretch) stretches;
    bool joints_changed, any_fast, any_pressed;
    bool any_force; /* has been applied since velocities were last updated */
    bool any_wild;  /* a body has been seen out of range in this step */
    size_t moves;   /* how many bodies have moved in this step */
    cpHashValue part_count;
} engine;

/* guard.c: runs `work`, and returns false if one of Chipmunk's assertions failed in it. */
bool engine_guard(void (*work)(engine *e), engine *e);

/* motion.c: sets the centre of gravity and the angle in mid-step. */
void engine_body_put(sim_body *body, sim_place centre);
/* The same, but its parts stay where they are, so it must be put back before anything tests them. */
void engine_body_show_at(sim_body *body, sim_place centre);
/* Makes a second, fast move in mid-step, from where it is. */
void engine_body_move_on(sim_body *body, sim_place centre);
void engine_body_fall(sim_body *body, double steps);

/* parts.c */
typedef struct {
    cpVect by;
    double stray; /* how far a sweep may find a corner outside its bounds before and after */
} engine_move;
/* Updates the parts after a step's move. */
void engine_parts_follow(sim_body *body, engine_move move);
/* Updates the parts after any other move. */
void engine_parts_jump(sim_body *body);
void engine_parts_free_dead(sim_world *world);
/* Call before a search. False if the world has failed. */
bool engine_tree_ready(sim_world *world, tree *t);
tree_summary engine_part_summary(const engine_part *part);

/* classes.c */
void engine_class_join(sim_shape *shape);
void engine_class_leave(sim_shape *shape);
/* As the tree has them: class n is bit n % 32. */
uint32_t engine_class_meets(const sim_shape *shape);

/* pairs.c */
void engine_pairs_review(sim_world *world);
void engine_pairs_find(sim_world *world);
/* Offers two parts as a pair to the next engine_pairs_find. */
void engine_pairs_propose(sim_world *world, engine_part *a, engine_part *b);
/* Notes two parts that no longer need testing, in case they come close again. */
void engine_pairs_set_aside(sim_world *world, engine_part *a, engine_part *b);
/* The length of the run of pairs that starts at `first`. */
size_t engine_pairs_run(const engine_finder *finder, size_t first);
sim_contact *engine_run_contact(const engine_pair *run, size_t count);
void engine_pair_drop_manifold(engine_finder *finder, engine_pair *pair);

/* sweep.c: returns whether a body was taken off its own path, and so may need new pairs. */
bool engine_sweep(sim_world *world);
/* How far a fast body is taken to be raised, when it is swept against what it does not yet touch. */
cpVect engine_sweep_lift(const sim_body *body);
void engine_sweeper_free(sim_world *world);

/* press.c: the depth past which the parts might come out on the wrong side of each other. */
double engine_pair_deepest(const engine_pair *pair);
/* For a pair of a dynamic body and scenery that is about to be solved. */
void engine_press_note(sim_world *world, engine_pair *pair);
/* Returns whether a body was moved, and so may need new pairs. */
bool engine_press_hold_back(sim_world *world);

/* touch.c: tests every pair, keeps the contacts up to date, and lists the manifolds to solve. */
void engine_touch_pairs(sim_world *world);

/* collide.c */
typedef struct {
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER]; /* in world coordinates */
    cpVect normal;
    int count;
    bool turned; /* the points and the normal are as from b to a */
} engine_overlap;
void engine_overlap_of(cpShape *a, cpShape *b, cpCollisionID *id, engine_overlap *overlap);
/* Whether the pair touches. If so its manifold is up to date. */
bool engine_collide(sim_world *world, engine_pair *pair);
/* Has one of its bodies push the other along `normal`, at one point of its own, given in the world. */
void engine_manifold_redirect(engine_manifold *manifold, const sim_body *pusher, cpVect normal, cpVect point,
                              double depth);
/* How much to thicken two segments that are too thin to stop each other. */
double engine_pair_skin(const engine_pair *pair);

/* seams.c: whether the overlap is with an inner edge. It may instead be replaced by one with the surface. */
bool engine_is_ghost(const engine_pair *pair, engine_overlap *overlap);

/* buried.c: for a pair that touches. If a body is buried in the other shape, turns the manifold to the way
 * out and returns true. */
bool engine_dig_out(engine_pair *pair);

/* flush.c: mends the manifolds that are about to be solved with the hidden sides of tiles. */
void engine_mend_flush_tiles(sim_world *world);

/* solver.c */
void engine_solver_open(engine *e);
void engine_solver_iterate(engine *e);
void engine_solver_finish(engine *e);
void engine_solver_free(engine *e);
/* Has Chipmunk prepare a manifold for solving. */
void engine_prepare(const engine *e, const engine_manifold *manifold, engine_arbiter *prepared);

/* batch.c: the same four phases as the plain loop. The first returns false if out of memory. */
bool engine_batches_prepare(engine *e);
void engine_batches_warm_start(engine *e);
void engine_batches_iterate(engine *e);
void engine_batches_finish(engine *e);
void engine_batches_free(engine *e);

/* constraints.c */
bool engine_order_constraints(engine *e);
/* The iterations over contacts and joints, which cpSpaceStep is told to leave out. */
void engine_iterate(engine *e);

#endif
