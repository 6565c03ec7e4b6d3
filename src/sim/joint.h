/* Joints. One whose bodies can no longer move as it needs rests until they can again. */
#ifndef SIM_JOINT_H
#define SIM_JOINT_H

#include "sim/log/names.h"
#include "sim/object.h"

#include "sim/solver/joint_def.h"

/* By value; ends in NULL. */
extern const char *const sim_joint_type_names[];

typedef struct {
    sim_node node;
    sim_joint *joint;
} sim_joint_end;

struct sim_joint {
    sim_object object;
    sim_joint_def def;
    sim_name *name;
    sim_joint_state state;
    sim_node in_world;
    sim_joint_end ends[2];
    sim_joint_load last_load; /* once destroyed */
    uint32_t first_step;      /* that it takes part in */
    uint32_t island_step;     /* the last in which it was given to an island */
    bool broken;
    bool redundant; /* a weld that closes a loop of welds, and is not solved */
};

static inline sim_body *sim_joint_other(const sim_joint *joint, const sim_body *body) {
    return joint->def.a == body ? joint->def.b : joint->def.a;
}

/* Whether neither body is withdrawn. */
bool sim_joint_is_enabled(const sim_joint *joint);
/* Follows a change to that. */
void sim_joint_follow_bodies(sim_joint *joint);

/* Its bodies are live and of one world. */
sim_problem sim_joint_open(sim_joint *joint, const sim_joint_def *def, sim_text name);
void sim_joint_destroy(sim_joint *joint);
sim_problem sim_joint_set(sim_joint *joint, const sim_joint_settings *settings);
/* The sizes of the force and the torque that it applied in the last step. An angular type gives its torque as
 * both. */
sim_joint_load sim_joint_last_load(const sim_joint *joint);
/* Destroys the joints that this step strained too far, and lists them in world->broken. */
void sim_joints_break(sim_world *world);

#endif
