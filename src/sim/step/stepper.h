/* What the phases of a step share. Times are in seconds since the step began. A function here that runs out
 * of memory fails the world, and none does anything once the world has failed. */
#ifndef SIM_STEP_STEPPER_H
#define SIM_STEP_STEPPER_H

#include "sim/contact.h"
#include "sim/joint.h"
#include "sim/pair.h"
#include "sim/solver/solver.h"
#include "sim/world.h"

/* In units of a pair's `fine`: the gaps at which parts come to touch, and at which they part again. */
#define TOUCHING_GAP 0.02
#define PARTING_GAP 0.5
/* Likewise: how far a piece may stand proud of a face and still be flush with it. */
#define FLUSH 0.5

/* How many steps ahead the span of a coasting body reaches, and so how often it is renewed. */
#define COASTING_STEPS 4

/* A run of one of the stepper's lists. */
typedef struct {
    uint32_t first, count;
} slice;

/* Dynamic bodies that may meet in this step or are joined, with the collisions and joints that they have. */
typedef struct {
    slice bodies, collisions, joints;
    double time;                 /* that it has reached */
    double error;                /* the worst that any solve left, as in solver_trouble */
    uint32_t substeps, failures; /* the latter of solves */
    uint32_t merges;             /* in a row, that have made it in this step */
    bool has_rings, runs_away;   /* of one-sided pushes: now; that have sped a pusher up in this step */
    bool has_blows;
    bool merged; /* into another */
} island;

typedef struct {
    double time;
    uint32_t island;
} island_turn;

/* Parts that are going to touch, and their manifold then. */
typedef struct {
    sim_collision *collision;
    double time;
    sim_manifold manifold;
    bool bearable; /* the parts could be left to overlap */
} coming_touch;

/* Where a fast body met something that it passes through. */
typedef struct {
    broad_pair *pair;
    sim_touch touch;
    sim_place places[2];
} passing_touch;

typedef SIM_ARRAY(sim_collision *) collision_list;

typedef struct sim_stepper {
    sim_world *world;
    solver *solver;
    cpVect gravity;
    bool sifted;           /* the close pairs have been, in this step */
    bool watched_sleepers; /* pre_solve or post_solve was run for sleeping contacts in the last step */

    collision_list solid;          /* of the close pairs that push */
    SIM_ARRAY(sim_joint *) joints; /* those that are awake, oldest first */
    sim_contact_queue asleep;      /* solid contacts that wait for pre_solve, the next one last */

    SIM_ARRAY(island) islands;
    sim_bodies island_bodies;
    collision_list island_collisions;
    SIM_ARRAY(sim_joint *) island_joints;
    SIM_ARRAY(island_turn) turns; /* a heap, the earliest first */
    sim_bends bends;
    sim_bodies unsolved; /* to be reported */
    sim_bodies attended; /* kinematic, forced or nearly asleep: those that need more than to be moved */

    /* Each of these is used within one call. */
    SIM_ARRAY(uint32_t) groups;
    sim_bodies found;
    SIM_ARRAY(coming_touch) coming;
    SIM_ARRAY(passing_touch) passing;
    collision_list suspects, watched;
    broad_pairs pending, sensing;
    sim_contact_queue contacts;
} sim_stepper;

/* Adds an item to one of the stepper's lists. */
#define STEP_PUSH(s, list, item) step_check_memory(s, SIM_PUSH(&(s)->world->memory, list, item))

/* Fails the world unless a request for memory was granted, and returns whether it was. */
static inline bool step_check_memory(sim_stepper *s, bool granted) {
    if (!granted) sim_world_fail(s->world, SIM_NO_MEMORY);
    return granted;
}

/* Runs the statement that follows for each of an island's bodies, collisions or joints. */
// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names
#define ISLAND_EACH(type, item, s, is, list)                                                                 \
    for (type **at_ = (s)->island_##list.at + (is)->list.first, **end_ = at_ + (is)->list.count, *item;      \
         at_ < end_ && (item = *at_); at_++)
// NOLINTEND(bugprone-macro-parentheses)

/* A loop over many bodies asks for the memory of the one that is this far ahead. */
#define STEP_AHEAD 12

/* What a handler makes in mid-step waits for the next. */
static inline bool step_moves(const sim_stepper *s, const sim_body *body) {
    return body->teleport_step <= s->world->steps;
}

static inline bool step_is_between_dynamics(const sim_collision *collision) {
    return collision->bodies[0]->type == FILTER_DYNAMIC && collision->bodies[1]->type == FILTER_DYNAMIC;
}

/* For one that has a contact: whether a dynamic body pushes another, and is not pushed back. */
static inline bool step_is_one_sided(const sim_collision *collision) {
    return (collision->contact->verdict & SIM_PUSHES_BOTH) != SIM_PUSHES_BOTH &&
           step_is_between_dynamics(collision);
}

/* `groups` is a forest over the places in world->moving. */
static inline uint32_t step_root_of(uint32_t *groups, uint32_t place) {
    while (groups[place] != place) place = groups[place] = groups[groups[place]];
    return place;
}

static inline void step_unite(uint32_t *groups, const sim_body *a, const sim_body *b) {
    if (a->type == FILTER_DYNAMIC && b->type == FILTER_DYNAMIC)
        groups[step_root_of(groups, b->list_index)] = step_root_of(groups, a->list_index);
}

/* motion.c: one body at a time. */
/* Changes its velocity as gravity, forces and damping do in this time. */
void step_accelerate(const sim_stepper *s, sim_body *body, double time);
/* Gives it the leg that it would follow to the end of the step if it met nothing, and returns that. */
sim_leg step_plan_flight(sim_stepper *s, sim_body *body);
/* Whether at this velocity it would go over half its width in a step. */
bool step_outruns_width(const sim_body *body, sim_velocity velocity);
/* Gives it a leg from where it is, which has its present velocity half way, and `push` besides. */
void step_plan_leg(sim_body *body, double time, double length, sim_velocity push);
/* It sets out on its leg, which is then part of its path. */
void step_take_leg(sim_stepper *s, sim_body *body, double length);
/* Takes a body that is in no island to the end of the step. */
void step_fly(sim_stepper *s, sim_body *body);
/* Takes it back along a leg that it has followed until `end`. */
void step_rewind(sim_body *body, double time, double end);
/* Puts a kinematic body where it is at this time. */
static inline void step_pose(sim_body *body, double time) {
    if (body->type == FILTER_KINEMATIC && body->awake)
        sim_rigid_move(&body->rigid, sim_leg_place(&body->leg, time));
}
/* Fails the world if the body has gone too far or too fast, and puts it back. */
bool step_check_range(sim_body *body);

/* spans.c: what each body may reach, and so which pairs are close. */
void step_find_pairs(sim_stepper *s);
/* For a lone body that has just flown, with no force on it: lets it coast for COASTING_STEPS, if it can. */
void step_coast(sim_stepper *s, sim_body *body);
/* Plans a coasting body in full, in mid-step too. It does nothing to any other. */
void step_stop_coasting(sim_stepper *s, sim_body *body);
/* Widens the spans of a body whose leg leaves them, and adds the pairs that this makes close to `pending`. */
void step_widen_spans(sim_stepper *s, sim_body *body, double end);
/* If a close pair is solid, adds its collision to `solid` and returns it. */
sim_collision *step_list_pair(sim_stepper *s, broad_pair *pair);

/* touch.c: the contacts of solid pairs. */
typedef enum { AT_START, ON_THE_WAY, AT_END } touch_moment;
/* Brings collisions up to date with their bodies, and opens and closes their contacts. */
void step_touch(sim_stepper *s, sim_collision *const *collisions, size_t count, double time,
                touch_moment moment);
/* Closes those of `contacts` that have no parts left touching. */
void step_close_parted(sim_stepper *s);
/* Finds its manifold anew. */
void step_collide(sim_collision *collision);
/* Brings it up to date. Returns the gap between the parts, or something less where they are not near
 * touching. */
double step_update_gap(sim_collision *collision);
/* Gives it its shapes' contact, which is opened if they have none. */
void step_join(sim_stepper *s, sim_collision *collision, double time);

/* sleepers.c */
/* Sets `asleep`, if there are handlers to run. */
void step_list_sleepers(sim_stepper *s);
/* Runs pre_solve for those of `asleep` that come before a collision, or for all if that is NULL, and has
 * post_solve run. One that pre_solve changes wakes. */
void step_watch_sleepers(sim_stepper *s, const sim_collision *next);

/* seams.c */
/* For a manifold that has just been found: makes a normal that is nearly that of a face of the ground exactly
 * so. */
void step_square_to_ground(sim_collision *collision);
/* Lists a collision that touches among the supports of its dynamic bodies. */
void step_add_support(sim_collision *collision);
/* Whether a support may make its normal a false one. */
bool step_may_be_at_seam(const sim_collision *collision);
/* Mends its manifold if it is at a seam. Returns whether the part that it has met is hidden. */
bool step_mend_seam(sim_collision *collision);
/* For one that has just been admitted: lists it as a support, and mends the manifolds of those admitted that
 * are at a seam. */
void step_admit_support(sim_collision *collision);
/* Whether what is nearest of a static or kinematic part is no flat face, so that a body may head for it along
 * the normal and yet pass it by. */
bool step_faces_corner(const sim_collision *collision);
/* Whether a support hides the part that it is about to meet. */
bool step_is_hidden(const sim_collision *collision);

/* graze.c: for a manifold that has just been found. If the parts are going to slip past each other, turns its
 * normal across their path, and returns true. Its clearance stays true, but only for the moment. */
bool step_let_graze(sim_collision *collision);

/* buried.c: for parts that touch. If one is buried in the other's shape, turns the manifold to the way out.
 */
void step_dig_out(sim_collision *collision);
/* Gives it one point, which pushes the middle of one shape out of a plane of the other, the `ground`. */
void step_push_through_middle(sim_collision *collision, int ground, cpVect out, double level);
/* Whether it is with another piece of a shape that a body is being pushed out of, and would hinder that. */
bool step_bars_way_out(const sim_collision *collision);

/* welds.c: groups the island's welded bodies, and sets its joints' `redundant`. If it returns true, there are
 * groups, which must be ungrouped before anything else runs. */
bool step_group_welds(const sim_stepper *s, const island *is);
/* Whether its bodies are in one group. */
bool step_is_welded(const sim_collision *collision);
void step_ungroup_welds(const sim_stepper *s, const island *is);
/* locked.c: while welds are grouped, whether joints leave it nothing to push. */
bool step_is_locked(const sim_collision *collision);

/* sides.c: for a contact's manifold that has just been found. Turns it back if a body that crushes, or that a
 * script has moved, has gone so deep that it faces another way. */
void step_hold_side(sim_collision *collision, cpVect old_normal);
/* For one that is yielding: ends that if the body that crushes no longer pushes on. */
void step_review_crush(sim_collision *collision);

/* sensors.c: the contacts of pairs that do not push, once all has moved. */
void step_sense(sim_stepper *s);

/* islands.c */
void step_build_islands(sim_stepper *s);
/* merge.c: gives the island the `pending` pairs, and all that their other bodies are in an island with.
 * Returns whether it gained a body. */
bool step_take_pending(sim_stepper *s, island *is);
/* schedule.c: takes every body to the end of the step. */
void step_advance(sim_stepper *s);
/* substep.c: takes an island on by one sub-step. */
void step_substep(sim_stepper *s, island *is);

/* rings.c: before a solve, sets the `ring` of each of the island's collisions. */
void step_find_rings(sim_stepper *s, island *is);
/* After a solve that took this time: notes the pushers that it has sped up. */
void step_watch_rings(const sim_stepper *s, island *is, double time);

/* pace.c: how an island's step is divided. */
typedef struct {
    bool crowded;    /* it has too many pairs to stop for every touch */
    bool hurried;    /* so many of its solves have failed in this step that it gets no more care */
    double shortest; /* a touch that comes sooner than this is taken to be now */
} island_pace;
island_pace step_pace(const sim_stepper *s, const island *is);
/* At least the size of what gravity and forces give it. */
double step_acceleration_of(const sim_stepper *s, const sim_body *body);
/* How far a gap must close in a step to be an impact, which is dealt with in an instant, if no force acts. */
double step_impact_travel(island_pace pace, const sim_collision *collision, double elasticity);
/* The least closing speed that is an impact, with the forces that do act. */
double step_impact_speed(const sim_stepper *s, island_pace pace, const sim_collision *collision,
                         double elasticity);
/* The square of the sub-steps a second that a contact needs. */
double step_contact_need(const sim_collision *collision, island_pace pace);
/* The length of the island's sub-steps, where nothing cuts them short. The solver has its joints, and `need`
 * is the most of its contacts'. */
double step_usual_length(const sim_stepper *s, const island *is, island_pace pace, double need);
/* In units of `fine`: the error in a gap that a crowd puts up with, or 0 for another island. It is no finer
 * than its last solve was. */
double step_leeway(const sim_stepper *s, island_pace pace);

/* look_ahead.c: the touches that come within a sub-step. */
/* Before solving, for a crowded island: lets in those that its velocities will bring about. */
void step_admit_likely(sim_stepper *s, island *is, island_pace pace, double length);
/* Once the bodies have their legs, and `watched` has the collisions that are not being solved in full:
 * returns how long they may follow them. If `may_admit`, sets `coming` to the touches that are to be let in
 * instead of stopping for them. */
double step_look_ahead(sim_stepper *s, island *is, island_pace pace, double length, bool may_admit);
/* Opens their contacts. The bodies have the velocities with which the sub-step began. */
void step_admit_coming(sim_stepper *s);

/* rest.c: puts what has come to rest to sleep, and notes the islands that could not be solved. */
void step_rest(sim_stepper *s);

#endif
