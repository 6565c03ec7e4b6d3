/* What the solver's files share. A row is one of Chipmunk's arbiters or constraints, with what iteration
 * needs. */
#ifndef SIM_SOLVER_ROWS_H
#define SIM_SOLVER_ROWS_H

#include "sim/solver/lanes.h"
#include "sim/solver/solver.h"

#include <chipmunk/chipmunk_private.h>

/* A dynamic body. The one added at index i has slot i + 1. */
typedef struct {
    sim_rigid *rigid;
    double mass, moment, radius, per_fine;
    uint64_t colours; /* a bit for each that one of its contact rows has */
} solver_body;

/* What the passes keep of a dynamic body, laid out as a slot is. */
typedef struct {
    lanes before, guess; /* its velocity after the pass before the last; at the start of the last */
    lanes inertia;       /* its mass, twice, and its moment */
} body_trend;

typedef SIM_SCRATCH(lanes) solver_slots;

typedef struct {
    SIM_ARRAY(struct contact_row) rows;
    SIM_SCRATCH(struct contact_batch) batches;
    SIM_SCRATCH(struct contact_point) points;
    SIM_SCRATCH(struct point_notes) notes; /* one for each of `points` */
    size_t first_wall;                     /* among the batches */
    bool frictionless;
} contact_set;

typedef struct {
    size_t count; /* of rows and pivots */
    SIM_ARRAY(struct joint_row) rows;
    SIM_ARRAY(struct pivot_row) pivots;
    SIM_SCRATCH(struct pivot_batch) batches;
    SIM_SCRATCH(struct tree_branch) tree; /* empty if all is left to the passes */
    SIM_SCRATCH(struct tree_node) nodes;
    schedule schedule;
    /* As the last group had them: its bodies, and the branches of its tree of pivots alone. */
    struct {
        SIM_ARRAY(struct pivot_link) links;
        size_t bodies, branches;
        bool known;
    } layout;
    struct joint_classes *classes;
    double time;      /* for which they may apply their most force */
    double tautness;  /* the square of the sub-steps a second that would follow the pivots' shaking */
    double stiffness; /* the same for all that the sub-steps have to follow */
    double energy;    /* kinetic, before the first half */
    size_t rods;      /* rows that run between two anchors */
    unsigned passes;  /* since the aims were set */
    bool arranged;    /* in batches and as a tree */
    bool welded;      /* a row holds an angle fixed */
    bool yields;      /* the tree is held in more than one place */
    bool steadied;    /* moments are raised while a half is solved */
    bool unsteered;   /* in the first half, so that the push out has to draw them in */
    bool
        watched; /* for a tension that outlasts its load. `aside` has the velocities before the second half */
    bool pushing_out;
} joint_set;

/* Friction that is not along a contact. With the ground, `a` is `nobody`. */
typedef struct {
    sim_rigid *a, *b;
    double give_a, give_b;          /* inverse moments, or 0 for a body that it does not act on */
    double most_force, most_torque; /* with the ground */
    size_t contact;                 /* for rolling: its row, */
    double arm, pressed;            /* and its normal impulse before this half */
    sim_velocity impulse, before;   /* on b, in this half; after the pass before the last */
    float *torque;                  /* where it is kept between solves, or NULL */
} brake_row;

struct solver {
    sim_memory *memory;
    solver_options options;
    const char *problem;
    double length, usual; /* of the sub-step */
    double warm_time;     /* for which a half starts by applying the last forces */
    bool one_sided; /* a dynamic body pushes and is not pushed back, so there is no energy for momentum to go
                       by */
    size_t point_count;
    solver_trouble trouble;
    bool hurried, avx2;
    double wall_error; /* of the last pass */
    double roughness;

    SIM_ARRAY(solver_body) bodies;
    /* In a solve, passes read and change the velocities here. Slot 0 is for lanes that have no row, and after
     * the dynamic bodies' there is one for each row's end on any other body. */
    solver_slots slots;
    solver_slots aside; /* the velocities before a wave; or, if its count is not 0, those of a push out */
    SIM_SCRATCH(body_trend) trends;
    joint_set joints;
    SIM_ARRAY(brake_row) brakes;
    contact_set contacts;
    SIM_ARRAY(const struct contact_row *) driven; /* the rows that are SOLVER_DRIVEN */
    SIM_ARRAY(struct stacked) stacked;            /* one for each body */
    SIM_ARRAY(solver_contact) touches;
    sim_rigid nobody; /* the other end of ground friction */
};

#define SOLVER_NO_MEMORY "not enough memory"

static inline cpBody *solver_chipmunk_body(sim_rigid *rigid) {
    return (cpBody *)rigid;
}

/* As a pass's momentum: it goes on from the last, as part of the same round. */
#define SAME_ROUND (-1.0)

/* The next guess, from the results of the last two rounds of passes. */
static inline double solver_extrapolate(double now, double *before, double momentum) {
    if (momentum == SAME_ROUND) return now;
    double guess = now + (now - *before) * momentum;
    *before = now;
    return guess;
}

/* One lane's body, with only the fields that Chipmunk's passes read. */
static inline cpBody *solver_lane_body(sim_rigid *rigid, const lanes *slot, const lane_masses *bodies,
                                       size_t lane) {
    rigid->inverse_mass = bodies->inverse_mass[lane];
    rigid->inverse_moment = bodies->inverse_moment[lane];
    rigid->position = cpvzero;
    rigid->bias[0] = rigid->bias[1] = rigid->bias[2] = 0;
    sim_rigid_set_velocity(rigid, lanes_velocity(slot));
    return solver_chipmunk_body(rigid);
}

/* slots.c: these copy the dynamic bodies' velocities to their slots, and back. */
void solver_load_velocities(solver *s);
void solver_store_velocities(solver *s);
/* Makes a pass over rows that work on the bodies themselves. */
double solver_pass_on_bodies(solver *s, double (*rows_pass)(solver *s, double momentum), double momentum);
/* Leaves only the dynamic bodies' slots, with room for those of the rows that have been added. */
void solver_clear_slots(solver *s);
/* The slot for a row's end on this body. */
static inline uint32_t solver_slot_of(solver *s, const sim_rigid *rigid) {
    if (rigid->inverse_mass > 0) return rigid->slot;
    lanes_set_velocity(&s->slots.at[s->slots.count], sim_rigid_velocity(rigid));
    return (uint32_t)s->slots.count++;
}
/* The most that a body's point moves in a second, in units of `fine`, at the velocities in the slots, as seen
 * by one who moves at `frame`. */
double solver_top_speed(const solver *s, cpVect frame);

/* solver.c: scales every row's impulses, and leaves the velocities as they are. */
void solver_scale_impulses(solver *s, double scale);

/* push_out.c */
bool push_out_is_needed(solver *s);

/* iterate.c */
typedef enum { SOLVE_HALF, SOLVE_IMPACT, SOLVE_PUSH_OUT } solve_kind;
/* Takes the impulses of the contacts and joints back from the slots. */
void solver_start_cold(solver *s);
/* Makes passes over the slots, from the rows' present impulses, until they hold. Returns their error if they
 * are still wrong, else 0. */
double solver_solve(solver *s, solve_kind kind);

/* A pass returns the most that it changed a speed, in units of `fine` a second. That over brakes works on the
 * bodies themselves, and the others on the slots. */

/* brake_rows.c */
void brake_rows_start_half(solver *s);
double brake_rows_pass(solver *s, double momentum);
/* Keeps the impulses of the second half as torques. */
void brake_rows_keep_torques(solver *s);

/* joints.c */
void joints_clear(solver *s);
/* Once the slots are loaded: readies the joints for a wave, with no impulses. */
void joints_for_impact(solver *s);
double joints_pass(solver *s, double momentum);
/* Scales the impulses, and leaves the velocities as they are. */
void joints_scale(solver *s, double scale);
/* Takes the impulses back from the slots, and leaves the rows with none. */
void joints_undo(solver *s);
/* Keeps the impulses as the forces with which the next solve starts. */
void joints_keep_forces(solver *s);
/* Adds the impulses, which were given over this time, to the joints' totals. */
void joints_add_up(solver *s, double length);
void joints_free(solver *s);

/* joint_halves.c. Each half of a sub-step is begun before anything else reads the bodies' moments. It
 * is solved once the slots are loaded and all else has its starting impulses. That returns as solver_solve
 * does.
 */
void joints_begin_half(solver *s, bool second);
double joints_solve_half(solver *s, bool second);
/* Around a push out, which keeps the joints whole. The first wants slots of 0, and returns the fastest that
 * one is to be drawn in, in units of `fine` a second. The second wants the true velocities in them again. */
double joints_begin_push_out(solver *s);
/* Once it is solved: takes back any of the move that would tear a joint. */
void joints_have_last_word(solver *s);
void joints_end_push_out(solver *s);
/* After the second half: the share of all impulses with which the next solve is to start. */
double joints_share_to_keep(solver *s);

/* The force to start the next solve with. An impulse given in a sub-step that was cut short may well be a
 * blow and not a load, so it counts only for the time that it lasted. */
static inline cpVect solver_next_force(const solver *s, cpVect force, cpVect impulse, double length) {
    double whole = cpfmax(length, s->usual);
    return cpvmult(cpvadd(impulse, cpvmult(force, whole - length)), 1 / whole);
}

#endif
