/* All that the rest of the simulation asks of Chipmunk. A function that runs out of memory, and returns no
 * problem, fails the world. */
#ifndef SIM_SOLVER_ENGINE_H
#define SIM_SOLVER_ENGINE_H

#include "geometry/geometry.h"
#include "sim/body.h"

/* Sets world->engine. */
sim_problem engine_open(sim_world *world);
/* After every shape and joint has been freed. */
void engine_close(sim_world *world);
/* Moves, collides and solves, through cpSpaceStep. */
void engine_step(sim_world *world);

void engine_body_open(sim_body *body);
cpTransform engine_body_pose(const sim_body *body);
sim_place engine_body_place(const sim_body *body);
/* This step's move, for a body that has made it. */
sim_path engine_body_path(const sim_body *body);
cpTransform engine_body_pose_before(const sim_body *body);
/* A teleport. */
void engine_body_set_place(sim_body *body, sim_place place);
sim_velocity engine_body_velocity(const sim_body *body);
void engine_body_set_velocity(sim_body *body, sim_velocity velocity);
/* The velocity of the body's point that is at `point` in the world. */
cpVect engine_body_velocity_at(const sim_body *body, sim_velocity velocity, cpVect point);
void engine_body_add_force(sim_body *body, cpVect force, double torque);
/* Drops what its next move would take from its contacts: their push, a held velocity, lost time. */
void engine_body_forget_motion(sim_body *body);
/* Follows the body's type, mass, moment and fixed_rotation. Its origin stays where it is. */
void engine_body_set_mass(sim_body *body, cpVect centre);
/* The first body, by id, that this step took past SIM_MAX_STATE, or NULL. Any such body is put back. */
sim_body *engine_find_diverged(sim_world *world);

sim_problem engine_shape_open(sim_shape *shape);
void engine_shape_close(sim_shape *shape);
/* Frees its parts without tidying up, for a world that is closing. */
void engine_shape_free(sim_shape *shape);
/* Its side changed, from this body type: its pairs are to be found and judged again. */
void engine_shape_refilter(sim_shape *shape, filter_body_type old_type);
/* Something else that bears on its contacts changed. */
void engine_shape_review(sim_shape *shape);
/* Every layer's filter may have changed. Refilter every shape next. */
void engine_layers_changed(sim_world *world);

sim_problem engine_joint_open(sim_joint *joint);
/* Takes up the joint's settings. */
void engine_joint_update(sim_joint *owner);
void engine_joint_free(sim_world *world, sim_joint *joint);
double engine_joint_impulse(const sim_joint *joint);
/* A joint came or went, or one of their bodies changed its mass or type. */
void engine_joints_changed(sim_world *world);

/* Where two parts of a contact touch, as of the last step. */
typedef struct {
    cpVect point, normal; /* from the contact's a to its b */
    cpVect impulse;       /* on b */
    double depth;
    bool solved;
} engine_patch;

/* Reads a manifold, and returns the contact's next or NULL. */
const struct engine_manifold *engine_manifold_read(const struct engine_manifold *manifold,
                                                   engine_patch *patch);

/* Hears of one piece whose bounds may be met; `placed` is that piece in world coordinates. For a ray, it
 * returns the fraction beyond which to stop. */
typedef double engine_visitor(void *user, sim_shape *shape, uint32_t piece, const sim_convex *placed);
void engine_visit_box(sim_world *world, cpBB box, engine_visitor *visit, void *user);
void engine_visit_ray(sim_world *world, cpVect from, cpVect to, double radius, engine_visitor *visit,
                      void *user);
/* For the pieces within `limit` of a box. The visitor returns a new limit. */
void engine_visit_near(sim_world *world, cpBB box, double limit, engine_visitor *visit, void *user);

#endif
