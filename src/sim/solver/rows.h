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
    union {
        cpConstraint base;
        cpPivotJoint pivot;
        cpPinJoint pin;
        cpSlideJoint slide;
        cpDampedSpring spring;
        cpDampedRotarySpring rotary_spring;
        cpRatchetJoint ratchet;
        cpGearJoint gear;
        cpSimpleMotor motor;
    };
    const sim_joint_def *def;
    sim_joint_state *state;
    cpVect *force; /* in the state */
    const struct joint_recipe *recipe;
    cpVect error;  /* how far it is from holding. Here and in an impulse, y is 0 but in a pivot */
    cpVect before; /* its state after the pass before the last */
    double side;   /* the sign of the only impulses that it can give, or 0 */
    double speed;  /* at which a motor along a line is to drive */
    double dt;     /* of the step */
    double fine;   /* of its error */
    double weight; /* as a contact point's */
    double first;  /* a spring's impulse in the first half */
    unsigned neighbours;
    bool batched; /* it is in the pivot set */
} joint_row;

typedef struct {
    SIM_ARRAY(struct pivot_batch) batches;
    size_t row_count;
    bool scheduled;
} pivot_set;

typedef enum {
    ROW_PIVOT,
    ROW_PIN,
    ROW_SLIDE,
    ROW_SPRING,
    ROW_ROTARY_SPRING,
    ROW_RATCHET,
    ROW_GEAR,
    ROW_MOTOR,
    ROW_KINDS
} row_kind;

/* Friction that is not along a contact. With the ground, `a` is `nobody`. */
typedef struct {
    sim_rigid *a, *b;
    double give_a, give_b; /* inverse moments, or 0 for a body that it does not act on */
    double most_force, most_torque;
    sim_velocity impulse, before; /* on b, in this half; after the pass before the last */
    float *torque;                /* where it is kept between solves, or NULL */
} brake_row;

struct solver {
    sim_memory *memory;
    solver_options options;
    const char *problem;
    double length, usual; /* of the sub-step */
    double joint_time;    /* for which the joints may apply their most force */
    bool driven;          /* a contact is SOLVER_DRIVEN */
    bool one_sided; /* a dynamic body pushes and is not pushed back, so there is no energy for momentum to go
                       by */
    size_t point_count;
    solver_trouble trouble;
    bool hurried, avx2;
    double wall_error; /* of the last pass */

    SIM_ARRAY(solver_body) bodies;
    /* In a solve, passes read and change the velocities here. Slot 0 is for lanes that have no row, and after
     * the dynamic bodies' there is one for each row's end on any other body. */
    solver_slots slots;
    solver_slots aside; /* the velocities before a wave; or, if its count is not 0, those of a push out */
    SIM_SCRATCH(body_trend) trends;
    SIM_ARRAY(joint_row) joints;
    pivot_set pivots;
    SIM_ARRAY(brake_row) brakes;
    contact_set contacts;
    SIM_ARRAY(solver_contact) touches;
    schedule schedule;
    sim_rigid nobody; /* the other end of ground friction */
    struct joint_classes *classes;
};

/* The share of a joint's error that is mended in a second, were it kept up. Much more would feed energy into
 * a loaded rope. */
#define PULL_RATE 15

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

static inline void solver_schedule_begin(solver *s) {
    s->schedule.count = 0;
    for (size_t i = 0; i < s->bodies.count; i++) s->bodies.at[i].rigid->next_batch = 0;
}

/* Finds the next row on these bodies a lane. False if out of memory. */
static inline bool solver_schedule(solver *s, sim_rigid *a, sim_rigid *b, uint32_t *lane) {
    if (!SIM_RESERVE(s->memory, s->schedule, s->schedule.count + 1)) return false;
    uint32_t ready_a = a->inverse_mass > 0 ? a->next_batch : 0,
             ready_b = b->inverse_mass > 0 ? b->next_batch : 0;
    *lane = (uint32_t)schedule_job(&s->schedule, &ready_a, &ready_b);
    a->next_batch = b->next_batch = ready_a;
    return true;
}

/* slots.c: these copy the dynamic bodies' velocities to their slots, and back. */
void solver_load_velocities(solver *s);
void solver_store_velocities(solver *s);
/* Leaves only the dynamic bodies' slots, with room for those of the rows that have been added. */
void solver_clear_slots(solver *s);
/* The slot for a row's end on this body. */
static inline uint32_t solver_slot_of(solver *s, const sim_rigid *rigid) {
    if (rigid->inverse_mass > 0) return rigid->slot;
    lanes_set_velocity(&s->slots.at[s->slots.count], sim_rigid_velocity(rigid));
    return (uint32_t)s->slots.count++;
}
/* The most that a body's point moves in a second, in units of `fine`, at the velocities in the slots. */
double solver_top_speed(const solver *s);

/* solver.c: scales every row's impulses, and leaves the velocities as they are. */
void solver_scale_impulses(solver *s, double scale);

/* iterate.c */
typedef enum { SOLVE_HALF, SOLVE_IMPACT, SOLVE_PUSH_OUT } solve_kind;
/* Makes passes over the slots, from the rows' present impulses, until they hold. Returns their error if they
 * are still wrong, else 0. */
double solver_solve(solver *s, solve_kind kind);

/* A pass returns the most that it changed a speed, in units of `fine` a second. Those over contacts and over
 * batches of pivots work on the slots, and the others on the bodies themselves. */

/* brake_rows.c */
void brake_rows_start_half(solver *s);
double brake_rows_pass(solver *s, double momentum);
/* Keeps the impulses of the second half as torques. */
void brake_rows_keep_torques(solver *s);

/* pivot_batches.c: the joint rows that can be passed over four at a time. Clear it when the rows change. */
void pivot_batches_clear(solver *s);
void pivot_batches_load(solver *s);
double pivot_batches_pass(solver *s, double momentum);
void pivot_batches_store(solver *s);
void pivot_batches_free(solver *s);

/* joint_recipes.c: what each type of joint is made of. */
typedef struct joint_recipe {
    row_kind kind;
    /* Has Chipmunk prepare the row where the bodies are now, and sets its `error` and `side`. A spring
     * applies its force for `time`. */
    void (*prepare)(joint_row *row, double time);
    bool along_a; /* its line is fixed in a, and does not run between two anchors */
    bool (*wanted)(const sim_joint_settings *settings); /* NULL for always */
} joint_recipe;
/* Up to the first NULL. */
const joint_recipe *const *joint_recipes_of(const sim_joint_def *def);

typedef struct {
    double stiffness, damping;
} joint_spring;
joint_spring joint_spring_of(const joint_row *row);

/* joint_rows.c */
void joint_rows_first_half(solver *s);
/* Sets the speeds that the first half aims at, with or without allowing for the curves that the bodies
 * follow. */
void joint_rows_aim(solver *s, bool round_curves);
void joint_rows_second_half(solver *s);
void joint_rows_for_impact(solver *s);
double joint_row_pass(const solver *s, joint_row *row, double momentum);
double joint_rows_pass(solver *s, double momentum);
/* Scales the impulses, and leaves the velocities as they are. */
void joint_rows_scale(solver *s, double scale);
/* Takes the impulses back from the bodies, and leaves the rows with none. */
void joint_rows_undo(solver *s);
/* Keeps the impulses as the forces of a sub-step of this length. */
void joint_rows_keep_forces(solver *s, double length);
/* Adds the impulses, which were given over this time, to the joints' totals. */
void joint_rows_add_up(solver *s, double length);
void joint_rows_free(solver *s);

/* The force to start the next solve with. An impulse given in a sub-step that was cut short may well be a
 * blow and not a load, so it counts only for the time that it lasted. */
static inline cpVect solver_next_force(const solver *s, cpVect force, cpVect impulse, double length) {
    double whole = cpfmax(length, s->usual);
    return cpvmult(cpvadd(impulse, cpvmult(force, whole - length)), 1 / whole);
}

#endif
