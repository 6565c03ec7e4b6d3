/* Bodies. Positions are of the body's origin, wherever its centre of gravity lies. */
#ifndef SIM_BODY_H
#define SIM_BODY_H

#include "filter/filter.h"
#include "geometry/geometry.h"
#include "sim/log/names.h"
#include "sim/object.h"

#include <chipmunk/chipmunk.h>

/* Room for Chipmunk's body, whose fields only sim/engine may see. */
typedef struct {
    double words[34];
} sim_rigid;

typedef struct {
    cpVect linear;
    double angular;
} sim_velocity;

typedef struct {
    double mass, moment;
    cpVect centre;
} sim_mass;

/* Ordered so that what every step reads lies together. */
struct sim_body {
    union {
        sim_rigid rigid;
        struct { /* in the place of fields of Chipmunk's that its step never reads */
            double functions[2];
            double mass; /* this and `moment`: as it would have them if it were dynamic and free to turn */
            double inverse_mass;
            double moment;
            double motion[18];
            sim_name *name;
            double bias[3];
            sim_world *world;
            sim_list shapes, links, joints;
        };
    };
    sim_place from;      /* its centre of gravity and angle before this step's move */
    double width, reach; /* its thinnest shape's width; its furthest corner from the centre of gravity */
    double gravity_scale;
    double lag; /* how much of a step a sweep held it back by; the next step makes that up */
    uint32_t slot,
        slot_step; /* the solver's; the latter is the last step in which it solved a contact of it */
    uint32_t joint_count;
    float made_up; /* the lag that this step's move made up */
    uint8_t type;  /* filter_body_type */
    bool fast;     /* swept in this step */
    bool held;     /* its next move takes `solved`, since a script has changed its velocity */
    bool fixed_rotation, mass_given, moment_given;
    bool far_moved; /* by a script since the last step, so its contacts no longer say what it touches */

    sim_object object;
    sim_velocity solved;
    cpVect carried; /* how far a sweep moved it along with something that it cannot push */
    cpVect way_out; /* while fast: the move that would take it out of the scenery that it began the step in */
    double stop;    /* the time at which this step's sweep halted it */
    uint32_t round; /* the sweep's */
    float sunk;     /* in a world with one-way sides: how deep it stood in whatever pushed it in sunk_step */
    uint32_t sunk_step;
    uint32_t moving_index, part_count, block_count, solid_count;
    uint32_t teleport_step; /* the step before which a script last moved it */
    uint32_t deferred;      /* its place in the world's deferred changes, from 1 */
    uint32_t unsettled;     /* its place, from 1, among the bodies whose mass is out of date */
    sim_node in_world, in_name;
};

/* The storage that a body needs. Only one with a name is in that name's list. */
static inline size_t sim_body_size(bool named) {
    return named ? sizeof(sim_body) : offsetof(sim_body, in_name);
}

typedef struct {
    sim_text name;
    filter_body_type type;
    sim_place place;
    sim_velocity velocity;
    double mass, moment; /* 0 to work them out */
    double gravity_scale;
    bool fixed_rotation;
} sim_body_def;

/* A change that Chipmunk cannot take in mid-step. Getters show it at once. */
typedef struct {
    sim_body *body;
    sim_place place;
    sim_velocity velocity; /* counts where the type changes */
    filter_body_type type;
    bool moved, retyped;
} sim_deferred;

/* The setters want a live body, and numbers within sim/limits.h. */
sim_problem sim_body_open(sim_world *world, sim_body *body, const sim_body_def *def);
/* Destroys its shapes and joints too. Call sim_world_deliver afterwards. */
void sim_body_destroy(sim_body *body);

sim_place sim_body_place(const sim_body *body);
cpTransform sim_body_pose(const sim_body *body);
sim_problem sim_body_set_place(sim_body *body, sim_place place);
filter_body_type sim_body_type(const sim_body *body);
/* A body that stops being dynamic, or becomes static, comes to rest. */
sim_problem sim_body_set_type(sim_body *body, filter_body_type type);
sim_velocity sim_body_velocity(const sim_body *body);
/* As the last step took it, and as it would have it if it were dynamic. */
double sim_body_mass(const sim_body *body);
sim_problem sim_body_set_velocity(sim_body *body, sim_velocity velocity);
/* Fixing it stops any turning. */
sim_problem sim_body_set_fixed_rotation(sim_body *body, bool fixed);
/* `point` is in world coordinates, or NULL for the centre of gravity. Only dynamic bodies respond. */
sim_problem sim_body_apply_impulse(sim_body *body, cpVect impulse, const cpVect *point);
void sim_body_apply_force(sim_body *body, cpVect force, const cpVect *point, double torque);

/* Makes the changes that were asked for in mid-step. */
void sim_bodies_catch_up(sim_world *world);
/* Takes a destroyed body, with its shapes, out of the world. */
void sim_body_remove(sim_body *body);

#endif
