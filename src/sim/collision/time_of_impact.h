/* When two pieces that follow their bodies' legs first touch. */
#ifndef SIM_COLLISION_TIME_OF_IMPACT_H
#define SIM_COLLISION_TIME_OF_IMPACT_H

#include "sim/collision/manifold.h"

typedef struct {
    const sim_collider *collider;
    const sim_rigid *rigid;
    const sim_leg *leg;
} sim_mover;

typedef struct {
    sim_mover a, b;
    double from, until;
    double skin;      /* as in sim_collide */
    double tolerance; /* a gap of this size or less, either way, is a touch */
    double graze;     /* a turning piece may pass through the other unnoticed by this much */
} sim_sweep;

/* How long a gap takes to close if it grows at this speed and acceleration. INFINITY if it never does. */
double sim_time_to_close(double gap, double speed, double acceleration);

/* The earliest that the pieces could touch, going by their manifold at the sweep's start. */
double sim_earliest_touch(const sim_sweep *sweep, const sim_manifold *manifold);

/* Takes the pieces' manifold at the sweep's start, freshly collided, and moves it on to their first touch.
 * Returns the time of that, or INFINITY if there is none in the sweep. */
double sim_time_of_impact(const sim_sweep *sweep, sim_manifold *manifold);

/* The most by which a gap's acceleration may differ from what the manifold's fixed arms and normal give. */
static inline double sim_gap_curvature(const sim_manifold *manifold, sim_velocity va, sim_velocity vb) {
    double spin_a = manifold->reach_a > 0 ? fabs(va.angular) : 0,
           spin_b = manifold->reach_b > 0 ? fabs(vb.angular) : 0;
    cpVect sliding = cpvsub(vb.linear, va.linear);
    return manifold->reach_a * spin_a * spin_a + manifold->reach_b * spin_b * spin_b +
           cpfmax(spin_a, spin_b) * (fabs(sliding.x) + fabs(sliding.y));
}

#endif
