/* Bodies. Positions are of the body's origin, wherever its centre of gravity lies. */
#ifndef SIM_BODY_H
#define SIM_BODY_H

#include "filter/filter.h"
#include "sim/collision/rigid.h"
#include "sim/log/names.h"
#include "sim/object.h"

#include <chipmunk/chipmunk.h>

typedef struct {
    double mass, moment;
    cpVect centre;
} sim_mass;

/* How long a body has been nearly at rest, and its top speeds in this spell of calm and in the one before. */
typedef struct {
    uint32_t steps;
    float peak, earlier_peak;
} sim_calm;

/* What slows a dynamic body down by itself. */
typedef struct {
    double linear_damping, angular_damping; /* per second */
    double ground_friction;                 /* a deceleration */
} sim_drag;

/* Ordered so that what every step reads lies together. */
struct sim_body {
    sim_rigid rigid; /* its mass and moment are as it would have them if it were dynamic and free to turn */
    uint8_t type;    /* filter_body_type */
    bool awake;
    bool fast;     /* in this step, it has moved at over half its width a step */
    bool jolted;   /* a script has changed its velocity or its joints since it was last solved */
    bool coasting; /* it flies alone and undisturbed, with no leg or room: see step/spans.c */
    bool dragged;  /* its `drag` is not all 0 */
    bool fixed_rotation : 1, mass_given : 1, moment_given : 1, centre_given : 1;
    bool spared : 1;    /* a blow is being undone: see blows.c */
    bool disabled : 1;  /* as a script sees it */
    bool withdrawn : 1; /* from the step and the broad phase, which follows `disabled` by the end of the step
                         */
    bool reported;      /* as being in an island that could not be solved */
    uint32_t island;    /* from 1, in this step */
    uint32_t bend;      /* the latest of its path's in this step, from 1 */
    uint32_t teleport_step; /* the step before which a script last moved it */
    sim_calm calm;          /* its island's */
    float error;            /* its island's, added up while it has been wrong */
    uint32_t list_index;    /* among the world's moving or sleeping bodies */
    sim_world *world;
    struct sim_part *only_part; /* or NULL, if it has none or several */
    double width, reach;        /* its thinnest shape's width; the furthest of its parts' reaches */
    double gravity_scale;
    sim_place from;     /* its centre of mass and its angle as the step began */
    sim_velocity start; /* its own velocity as its leg began, without any push out of an overlap */
    sim_leg leg;        /* the latest of its motion */
    struct sim_character *character; /* or NULL */
    cpBB room;                       /* its parts stay in their spans while its centre stays in this, */
    double least_angle, most_angle;  /* and its angle between these */
    struct sim_collision *supports;  /* those of its touches that may lie flush with others */

    sim_object object;
    sim_name *name;
    sim_drag drag;
    sim_list shapes, links, joints;
    sim_body *welded_to; /* leads to the root of its group of welded bodies: see step/welds.c */
    uint32_t joint_count, part_count, block_count;
    uint32_t deferred;  /* its place in the world's deferred changes, from 1 */
    uint32_t unsettled; /* its place, from 1, among the bodies whose mass is out of date */
    float retype_time;  /* of the impact whose handler last changed its type */
    sim_node in_world, in_name;
};

typedef SIM_ARRAY(sim_body *) sim_bodies;

/* A corner in a fast body's path. */
typedef struct {
    double time;
    sim_place place;
    uint32_t before; /* the body's bend before this one, from 1 */
} sim_bend;

typedef SIM_ARRAY(sim_bend) sim_bends;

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
    sim_drag drag;
    bool fixed_rotation;
} sim_body_def;

/* Changes that must wait for the end of the step, when the body also wakes. Getters show them at once. */
typedef struct {
    sim_body *body;
    sim_place place;
    sim_velocity velocity; /* the new one where the type changes, and otherwise what is added to it */
    cpVect force;
    double torque;
    filter_body_type type;
    cpVect centre;
    bool moved, retyped, recentred;
    bool disabled; /* at any time in this step */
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
sim_problem sim_body_set_velocity(sim_body *body, sim_velocity velocity);
void sim_body_set_gravity_scale(sim_body *body, double scale);
void sim_body_set_drag(sim_body *body, sim_drag drag);
/* The velocity of its point at this place in the world. */
cpVect sim_body_velocity_at(sim_body *body, cpVect point);
/* Fixing it stops any turning. */
sim_problem sim_body_set_fixed_rotation(sim_body *body, bool fixed);
/* `point` is in world coordinates, or NULL for the centre of gravity. Only dynamic bodies respond. */
sim_problem sim_body_apply_impulse(sim_body *body, cpVect impulse, const cpVect *point);
void sim_body_apply_force(sim_body *body, cpVect force, const cpVect *point, double torque);

/* These three leave out any change that is waiting for the end of the step. The place is the origin's. */
sim_place sim_body_stepped_place(const sim_body *body);
/* From where it began the last step that moved it, as if in a straight line. */
sim_path sim_body_path(const sim_body *body);
cpTransform sim_body_pose_before(const sim_body *body);

/* Gives it a leg and a path that stay where it is. */
void sim_body_hold_still(sim_body *body);
/* Moves its centre of mass to this point of its own, and leaves its origin where it is. */
void sim_body_set_centre(sim_body *body, cpVect centre);

/* Its entry among the deferred changes, or NULL. */
sim_deferred *sim_body_deferred(const sim_body *body);
/* The same, made if need be. NULL if out of memory. */
sim_deferred *sim_body_defer(sim_body *body);
/* Makes the changes that were asked for in mid-step. */
void sim_bodies_catch_up(sim_world *world);
/* Takes a destroyed body, with its shapes, out of the world. */
void sim_body_remove(sim_body *body);

#endif
