/* The solver's joints. Each is made of rows. A row that holds two points together is a pivot (pivots.h).
 * Every other acts along one line or on one angle, and is one of Chipmunk's constraints. */
#ifndef SIM_SOLVER_JOINTS_H
#define SIM_SOLVER_JOINTS_H

#include "sim/solver/rows.h"

#include <float.h>

typedef enum {
    ROW_PIVOT,
    ROW_PIN,
    ROW_SLIDE,
    ROW_SPRING,
    ROW_ROTARY_SPRING, /* it and those that follow are angular */
    ROW_RATCHET,
    ROW_GEAR,
    ROW_MOTOR,
    ROW_KINDS
} row_kind;

typedef struct joint_row {
    union {
        cpConstraint base;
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
    cpVect *force; /* in the state. Its y is 0 */
    const struct joint_recipe *recipe;
    double error;              /* how far it is from holding */
    double aim;                /* the speed at which that is to change */
    cpVect before;             /* its impulse and a spring's target speed, after the pass before the last */
    double side;               /* the sign of the only impulses that it can give, or 0 */
    double speed;              /* at which a motor along a line is to drive */
    double dt;                 /* of the step */
    double fine;               /* of its error */
    double weight;             /* as a contact point's */
    double first;              /* a spring's impulse in the first half */
    double saved;              /* its impulse, during a push out */
    cpVect axis;               /* in a's coordinates, if its line is fixed there */
    double stiffness, damping; /* a spring's */
    double reach_a, reach_b, length; /* of its arms, and between its anchors */
    unsigned neighbours;
    row_kind kind;
    bool holds; /* as a tree last saw it: its impulse is between its bounds */
} joint_row;

/* Chipmunk keeps its classes to itself, so they are read from one constraint of each kind. */
typedef struct joint_classes {
    const cpConstraintClass *of[ROW_KINDS];
    cpDampedSpringForceFunc spring_force;
    cpDampedRotarySpringTorqueFunc spring_torque;
} joint_classes;

// NOLINTBEGIN(bugprone-macro-parentheses): `row` is a name
#define EACH_JOINT_ROW(row, s)                                                                               \
    for (joint_row *row = (s)->joints.rows.at, *end_ = row ? row + (s)->joints.rows.count : NULL;            \
         row < end_; row++)
// NOLINTEND(bugprone-macro-parentheses)

static inline sim_rigid *joint_rigid_a(const joint_row *row) {
    return (sim_rigid *)row->base.a;
}

static inline sim_rigid *joint_rigid_b(const joint_row *row) {
    return (sim_rigid *)row->base.b;
}

static inline bool joint_is_angular(row_kind kind) {
    return kind >= ROW_ROTARY_SPRING;
}

static inline bool joint_is_spring(const joint_row *row) {
    return row->kind == ROW_SPRING || row->kind == ROW_ROTARY_SPRING;
}

/* Springs and motors are meant to do work. */
static inline bool joint_drives(const joint_row *row) {
    return joint_is_spring(row) || row->kind == ROW_MOTOR || row->speed != 0;
}

/* What drives has no part in a push out. */
static inline bool joint_takes_part(const solver *s, const joint_row *row) {
    return !s->joints.pushing_out || !joint_drives(row);
}

static inline double *joint_impulse(joint_row *row) {
    static const size_t offsets[ROW_KINDS] = {[ROW_PIN] = offsetof(cpPinJoint, jnAcc),
                                              [ROW_SLIDE] = offsetof(cpSlideJoint, jnAcc),
                                              [ROW_SPRING] = offsetof(cpDampedSpring, jAcc),
                                              [ROW_ROTARY_SPRING] = offsetof(cpDampedRotarySpring, jAcc),
                                              [ROW_RATCHET] = offsetof(cpRatchetJoint, jAcc),
                                              [ROW_GEAR] = offsetof(cpGearJoint, jAcc),
                                              [ROW_MOTOR] = offsetof(cpSimpleMotor, jAcc)};
    return (double *)((char *)&row->base + offsets[row->kind]);
}

/* With `on_bodies` false, a dynamic body's is read from its slot. */
static inline double joint_relative_spin(const solver *s, const joint_row *row, bool on_bodies) {
    const sim_rigid *a = joint_rigid_a(row), *b = joint_rigid_b(row);
    return (on_bodies || b->inverse_mass == 0 ? b->spin : s->slots.at[b->slot][2]) -
           (on_bodies || a->inverse_mass == 0 ? a->spin : s->slots.at[a->slot][2]);
}

/* Adds impulses that were given over this time to a joint's totals. */
static inline void joint_add_load(sim_joint_state *state, sim_joint_load impulse, double length) {
    double rate = 1 / length;
    state->impulse.linear += impulse.linear;
    state->impulse.angular += impulse.angular;
    state->force.linear += impulse.linear * rate;
    state->force.angular += impulse.angular * rate;
}

/* The geometry of a row that is not angular. */
typedef struct {
    cpVect arm_a, arm_b, normal;
} joint_line;

static inline joint_line joint_line_of(const joint_row *row) {
    if (row->kind == ROW_PIN) return (joint_line){row->pin.r1, row->pin.r2, row->pin.n};
    if (row->kind == ROW_SLIDE) return (joint_line){row->slide.r1, row->slide.r2, row->slide.n};
    return (joint_line){row->spring.r1, row->spring.r2, row->spring.n};
}

/* The share of a joint's error that is mended in a second, were it kept up. Much more would feed energy into
 * a loaded rope. */
#define PULL_RATE 15
/* A row is let be out by as far as its force would move its bodies at an acceleration for this many square
 * seconds, but by no more than so many times `fine`. */
#define JOINT_GIVE 1e-6
#define JOINT_MOST_GIVE 3
/* A taut chain is a stiff spring to any link that is turned aside. This weighs the sub-steps that it takes to
 * follow. */
#define JOINT_TAUT 0.7

static inline double joint_pull_rate(const solver *s) {
    return cpfmin(PULL_RATE, 0.5 / s->usual);
}

/* The share of a row's error that is to be mended. A loaded row is let give a little, or a rope that is
 * pulled straight would take an endless force. */
static inline double joint_excess(double error, double force, double fine, double weight) {
    double over = error - fine * cpfmin(JOINT_MOST_GIVE, JOINT_GIVE * force * weight);
    return cpfmax(over, 0) / (error + DBL_MIN);
}

/* The mean speed at which the end of an arm leaves its tangent, as it turns for this time. */
static inline cpVect joint_bend(cpVect arm, double spin, double time) {
    double turn = spin * time, square = turn * turn;
    cpVect series = cpv(0.5 - square * (1.0 / 24), turn * (1.0 / 6 - square * (1.0 / 120)));
    return cpvmult(cpvrotate(arm, series), -spin * turn);
}

/* What rows aim at, besides holding as they are. */
typedef struct {
    double room_time;  /* within which a limit may use up its room */
    double curve_time; /* for which they are steered round the curves that the bodies follow */
    bool pull;         /* they are drawn in */
} joint_steering;

/* joints.c: once all are added, deals the pivots into batches and finds the tree. */
void joints_arrange(solver *s);

/* joint_pace.c, once solver_joint_rate has been asked. */
/* In units of `fine`: how far a joint may curve away from its line in a sub-step. */
double joints_allowed_curve(const solver *s);
/* If the bodies are `steadied`: works out their raised moments; gives them those, or takes them back. */
void joints_weigh_moments(solver *s);
void joints_swap_moments(solver *s);
void joints_damp_shaking(solver *s);

/* joint_recipes.c: what each type of joint is made of. */
typedef struct joint_recipe {
    row_kind kind;
    /* Has Chipmunk prepare the row where the bodies are now, and sets its `error` and `side`. A spring
     * applies its force for `time`. NULL for a pivot. */
    void (*prepare)(joint_row *row, double time);
    bool along_a; /* its line is fixed in a, and does not run between two anchors */
    bool (*wanted)(const sim_joint_settings *settings); /* NULL for always */
} joint_recipe;

/* It keeps two anchors at a distance, or within one. */
static inline bool joint_is_rod(const joint_row *row) {
    return (row->kind == ROW_PIN || row->kind == ROW_SLIDE) && !row->recipe->along_a;
}

/* Up to the first NULL. */
const joint_recipe *const *joint_recipes_of(const sim_joint_def *def);

/* Works out what stays the same through a sub-step, and prepares the row. */
void joint_recipe_start(joint_row *row);

/* joint_rows.c: the rows' impulses. The pass works on the slots, and the others on the bodies themselves. */
/* Applies half of the last forces over the sub-step, and the springs' own. */
void joint_rows_start_half(solver *s, bool second);
/* Leaves out the rows that can do nothing in an instant, and takes the others' impulses away. */
void joint_rows_for_impact(solver *s);
void joint_rows_extrapolate(solver *s, double momentum);
double joint_rows_pass(solver *s, double momentum);
void joint_rows_undo(solver *s);
void joint_rows_keep_forces(solver *s);
void joint_rows_add_up(solver *s, double length);

/* joint_aims.c: how the rows move. These too work on the bodies themselves. */
/* The square of the sub-steps a second that their springs and tensions need. */
double joint_rows_stiffness(solver *s);
/* After that: the greatest acceleration of an anchor off its tangent, in units of `fine`. */
double joint_rows_curve(const solver *s);
void joint_rows_aim(solver *s, joint_steering steering);
/* Sets the impulses aside, and aims as if no body moved. The dynamic ones are at rest. Returns the fastest
 * pull, in units of `fine` a second. */
double joint_rows_aim_push_out(solver *s, joint_steering steering);
/* The work that their impulses do at the speeds aimed at; and at any speed that they have beyond those. */
double joint_rows_aimed_work(solver *s);
double joint_rows_stray_work(solver *s);

#endif
