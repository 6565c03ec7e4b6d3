/* What a joint is, and what the solver remembers of it. */
#ifndef SIM_SOLVER_JOINT_DEF_H
#define SIM_SOLVER_JOINT_DEF_H

#include <chipmunk/chipmunk.h>
#include <stdbool.h>

typedef enum {
    SIM_PIVOT,
    SIM_WELD,
    SIM_PIN,
    SIM_SLIDE,
    SIM_SPRING,
    SIM_GROOVE,
    SIM_PRISMATIC,
    SIM_WHEEL,
    SIM_ROTARY_SPRING,
    SIM_ROTARY_LIMIT,
    SIM_RATCHET,
    SIM_GEAR,
    SIM_MOTOR,
    SIM_JOINT_TYPES
} sim_joint_type;

static inline bool sim_joint_is_angular(sim_joint_type type) {
    return type >= SIM_ROTARY_SPRING;
}

static inline bool sim_joint_is_sprung(sim_joint_type type) {
    return type == SIM_SPRING || type == SIM_ROTARY_SPRING || type == SIM_WHEEL;
}

/* Whether it has limits and a motor, each of which may be left out. */
static inline bool sim_joint_is_drivable(sim_joint_type type) {
    return type == SIM_PIVOT || type == SIM_PRISMATIC || type == SIM_WHEEL;
}

/* All that can change while it runs. Each type reads its own. Forces are torques in the angular types. */
typedef struct {
    double max_force, break_force, max_torque, break_torque; /* INFINITY for none */
    double min, max, rate;                                   /* NAN for none, in a drivable type */
    double stiffness, frequency, damping, damping_ratio;     /* one of each two is NAN */
    double length, angle, phase, ratchet, ratio;
    bool collide;
} sim_joint_settings;

static inline bool sim_joint_is_breakable(const sim_joint_settings *settings) {
    return settings->break_force < INFINITY || settings->break_torque < INFINITY;
}

static inline sim_joint_settings sim_joint_defaults(void) {
    return (sim_joint_settings){.max_force = INFINITY,
                                .break_force = INFINITY,
                                .max_torque = INFINITY,
                                .break_torque = INFINITY,
                                .min = NAN,
                                .max = NAN,
                                .rate = NAN,
                                .frequency = NAN,
                                .damping_ratio = NAN,
                                .ratio = 1};
}

/* The points are in the bodies' own coordinates. The axis of a prismatic or wheel joint is a groove from
 * `anchor_a`. */
typedef struct {
    sim_joint_type type;
    struct sim_body *a, *b;
    cpVect anchor_a, anchor_b, groove[2];
    sim_joint_settings settings;
} sim_joint_def;

/* The most constraints that one joint is made of. */
#define SIM_JOINT_ROWS 5

/* The sizes of a joint's force and torque, or of their impulses. */
typedef struct {
    double linear, angular;
} sim_joint_load;

/* It starts as zero, but for `angle`. */
typedef struct {
    double angle;                  /* b's less a's: as the joint was made, or at a ratchet's last click */
    sim_joint_load impulse;        /* in this step so far */
    sim_joint_load force;          /* in the last sub-step */
    cpVect forces[SIM_JOINT_ROWS]; /* of each constraint, as last solved: the next solve starts there */
} sim_joint_state;

#endif
