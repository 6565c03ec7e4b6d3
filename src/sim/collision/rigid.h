/* A body as the collision code and the solver see it: its mass, where it is, and how it moves. */
#ifndef SIM_COLLISION_RIGID_H
#define SIM_COLLISION_RIGID_H

#include "geometry/geometry.h"

typedef struct {
    cpVect linear;
    double angular;
} sim_velocity;

/* The start of Chipmunk's cpBody, which is as much as its contact and joint functions read. The first two
 * fields, `next_batch` and `slot` take the place of fields that those never use. */
typedef struct __attribute__((may_alias)) {
    double fine;   /* a length that is small beside the body: the unit of every tolerance */
    double radius; /* from its centre of mass to its furthest point */
    double mass, inverse_mass, moment, inverse_moment; /* an inverse is 0 where it cannot be moved that way */
    cpVect centre;                                     /* of mass, in its own coordinates */
    cpVect position;                                   /* of its centre of mass */
    cpVect velocity, force;
    double angle, spin, torque;
    cpTransform pose;
    uint32_t next_batch; /* the first of the solver's batches that may take another row of it */
    uint32_t slot;       /* of its velocity in the solver */
    double bias[3];      /* Chipmunk's own way out of an overlap, which stays 0 */
} sim_rigid;

/* A stretch of motion at constant acceleration. Times are in seconds since the step began. */
typedef struct {
    double start;
    sim_place place; /* of the centre of mass, at the start */
    sim_velocity velocity, acceleration;
} sim_leg;

static inline sim_place sim_rigid_place(const sim_rigid *rigid) {
    return (sim_place){rigid->position, rigid->angle};
}

static inline sim_velocity sim_rigid_velocity(const sim_rigid *rigid) {
    return (sim_velocity){rigid->velocity, rigid->spin};
}

static inline void sim_rigid_set_velocity(sim_rigid *rigid, sim_velocity velocity) {
    rigid->velocity = velocity.linear;
    rigid->spin = velocity.angular;
}

/* Sets its centre of mass and its angle. */
static inline void sim_rigid_move(sim_rigid *rigid, sim_place place) {
    cpVect turn = place.angle == rigid->angle ? cpv(rigid->pose.a, rigid->pose.b) : sim_turn(place.angle);
    rigid->position = place.position;
    rigid->angle = place.angle;
    rigid->pose = sim_turned_pose(rigid->centre, place.position, turn);
}

/* a + b * scale */
static inline sim_velocity sim_velocity_add(sim_velocity a, sim_velocity b, double scale) {
    return (sim_velocity){cpvadd(a.linear, cpvmult(b.linear, scale)), a.angular + b.angular * scale};
}

static inline sim_velocity sim_velocity_times(sim_velocity velocity, double scale) {
    return (sim_velocity){cpvmult(velocity.linear, scale), velocity.angular * scale};
}

static inline bool sim_velocity_is_zero(sim_velocity velocity) {
    return cpveql(velocity.linear, cpvzero) && velocity.angular == 0;
}

/* At least the speed of any point of the body, at this velocity. */
static inline double sim_rigid_speed(const sim_rigid *rigid, sim_velocity velocity) {
    return fabs(velocity.linear.x) + fabs(velocity.linear.y) + rigid->radius * fabs(velocity.angular);
}

/* The velocity of the point at `arm` from the centre of mass. */
static inline cpVect sim_velocity_at(sim_velocity velocity, cpVect arm) {
    return cpvadd(velocity.linear, cpvmult(cpvperp(arm), velocity.angular));
}

static inline sim_velocity sim_leg_velocity(const sim_leg *leg, double time) {
    return sim_velocity_add(leg->velocity, leg->acceleration, time - leg->start);
}

static inline sim_place sim_leg_place(const sim_leg *leg, double time) {
    double elapsed = time - leg->start;
    sim_velocity mean = sim_velocity_add(leg->velocity, leg->acceleration, elapsed / 2);
    return (sim_place){cpvadd(leg->place.position, cpvmult(mean.linear, elapsed)),
                       leg->place.angle + mean.angular * elapsed};
}

#endif
