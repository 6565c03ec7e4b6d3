/* Joints. One whose bodies can no longer move as it needs rests until they can again. */
#ifndef SIM_JOINT_H
#define SIM_JOINT_H

#include "sim/log/names.h"
#include "sim/object.h"

#include <chipmunk/chipmunk.h>

typedef enum {
    SIM_PIVOT,
    SIM_WELD,
    SIM_PIN,
    SIM_SLIDE,
    SIM_SPRING,
    SIM_GROOVE,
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

/* By value; ends in NULL. */
extern const char *const sim_joint_type_names[];

/* All that can change while it runs. Each type reads its own. Forces are torques in the angular types. */
typedef struct {
    double max_force, break_force; /* INFINITY for none */
    double length, min, max, stiffness, damping, angle, phase, ratchet, ratio, rate;
    bool collide;
} sim_joint_settings;

/* The points are in the bodies' own coordinates. */
typedef struct {
    sim_joint_type type;
    sim_body *a, *b;
    cpVect anchor_a, anchor_b, groove[2];
    sim_joint_settings settings;
} sim_joint_def;

typedef struct {
    sim_node node;
    sim_joint *joint;
} sim_joint_end;

struct sim_joint {
    sim_object object;
    sim_joint_def def;
    sim_name *name;
    struct engine_joint *engine;
    sim_node in_world;
    sim_joint_end ends[2];
    double last_force; /* once destroyed */
    bool broken;
};

/* Its bodies are live and of one world. */
sim_problem sim_joint_open(sim_joint *joint, const sim_joint_def *def, sim_text name);
void sim_joint_destroy(sim_joint *joint);
sim_problem sim_joint_set(sim_joint *joint, const sim_joint_settings *settings);
/* The size of the force that it applied in the last step. */
double sim_joint_force(const sim_joint *joint);
/* Destroys the joints that this step strained too far, and lists them in world->broken. */
void sim_joints_break(sim_world *world);

#endif
