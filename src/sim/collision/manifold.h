/* A manifold: the one or two points at which two convex pieces are nearest or deepest. Nothing here can fail.
 */
#ifndef SIM_COLLISION_MANIFOLD_H
#define SIM_COLLISION_MANIFOLD_H

#include "sim/collision/rigid.h"

#define SIM_MANIFOLD_POINTS 2

/* A convex piece of a body. */
typedef struct {
    sim_convex piece;
    double reach; /* from the body's centre of mass to the piece's furthest corner; 0 for a centred circle */
} sim_collider;

typedef struct {
    cpVect arm_a, arm_b; /* from each centre of mass to its own surface, along the world's axes */
    double gap;          /* below 0 where they overlap */
    cpVect force; /* on b, along the normal and across it, as last solved: the next solve starts there */
} sim_manifold_point;

typedef struct {
    cpVect normal; /* from a to b */
    cpVect offset; /* with the angles: b's centre less a's, when the gaps were last brought up to date */
    double angle_a, angle_b;
    double reach_a, reach_b; /* the pieces' */
    double clearance;        /* the pieces are at least this far apart */
    double drift;            /* how far they have moved on each other since they were collided */
    uint32_t cache;          /* where Chipmunk's next search starts */
    uint8_t count;
    bool yielding; /* it would crush a body, so it is left unsolved */
    bool urgent;   /* its overlap is undone at once, and not little by little */
    sim_manifold_point points[SIM_MANIFOLD_POINTS];
    cpVect impulse; /* on b, in this step so far */
} sim_manifold;

/* Collides the pieces where their bodies are, however far apart. `skin` is taken off every gap. Each point
 * takes the force of the old points nearest to it. */
void sim_collide(sim_manifold *manifold, const sim_collider *a, const sim_rigid *rigid_a,
                 const sim_collider *b, const sim_rigid *rigid_b, double skin);
/* Whether they overlap. Only then is the manifold set. */
bool sim_overlap(sim_manifold *manifold, const sim_collider *a, const sim_rigid *rigid_a,
                 const sim_collider *b, const sim_rigid *rigid_b);

/* Points that have been found, in world coordinates. */
typedef struct {
    cpVect normal;
    int count;
    cpVect on_a[SIM_MANIFOLD_POINTS], on_b[SIM_MANIFOLD_POINTS];
} sim_found_points;

/* Gives the manifold these points, in the way of sim_collide. */
void sim_manifold_set(sim_manifold *manifold, const sim_found_points *found, const sim_rigid *a,
                      const sim_rigid *b, double skin);
/* Gives it one point, where a piece of one body lies deepest behind a plane of the other, the `ground` (0 for
 * a). The plane lies at `level` along its normal, in world coordinates. */
void sim_manifold_set_on_plane(sim_manifold *manifold, const sim_rigid *a, const sim_rigid *b, int ground,
                               const sim_convex *piece, cpVect normal, double level);

static inline double sim_manifold_gap(const sim_manifold *manifold) {
    return cpfmin(manifold->points[0].gap, manifold->points[manifold->count - 1].gap);
}

/* How fast a point's gap grows at these velocities. Given accelerations, it gives that of the gap. */
static inline double sim_manifold_speed(const sim_manifold *manifold, int index, sim_velocity a,
                                        sim_velocity b) {
    const sim_manifold_point *point = &manifold->points[index];
    return cpvdot(cpvsub(sim_velocity_at(b, point->arm_b), sim_velocity_at(a, point->arm_a)),
                  manifold->normal);
}

/* Brings the gaps up to date without colliding, as if the surfaces were flat and the arms had not turned. */
static inline void sim_manifold_follow(sim_manifold *manifold, const sim_rigid *a, const sim_rigid *b) {
    cpVect offset = cpvsub(b->position, a->position);
    if (a->angle == manifold->angle_a && b->angle == manifold->angle_b && cpveql(offset, manifold->offset))
        return;
    sim_velocity move_a = {cpvzero, a->angle - manifold->angle_a};
    sim_velocity move_b = {cpvsub(offset, manifold->offset), b->angle - manifold->angle_b};
    double turning = manifold->reach_a * fabs(move_a.angular) + manifold->reach_b * fabs(move_b.angular);
    for (int i = 0; i < SIM_MANIFOLD_POINTS; i++)
        manifold->points[i].gap += sim_manifold_speed(manifold, i, move_a, move_b);
    manifold->clearance += cpvdot(move_b.linear, manifold->normal) - turning;
    manifold->drift += fabs(move_b.linear.x) + fabs(move_b.linear.y) + turning;
    manifold->offset = offset;
    manifold->angle_a = a->angle;
    manifold->angle_b = b->angle;
}

/* The middle of the points that are within `tolerance` of touching, or of the nearest, in world coordinates.
 */
cpVect sim_manifold_middle(const sim_manifold *manifold, const sim_rigid *a, const sim_rigid *b,
                           double tolerance);

#endif
