/* The solver: finds the impulses that keep a group of bodies' contacts and joints through one sub-step, or
 * through one impact. It is given bodies, manifolds and joints, and changes only those.
 *
 * A sub-step is solved in two halves. The first gives the velocities at which the bodies then move, and may
 * steer them to close a gap or mend a joint. The second gives the velocities with which they end, and takes
 * that steering out again, so that it adds no energy. The caller applies gravity before each half. */
#ifndef SIM_SOLVER_SOLVER_H
#define SIM_SOLVER_SOLVER_H

#include "base/memory.h"
#include "sim/collision/manifold.h"
#include "sim/solver/joint_def.h"

/* The most passes in one solve, in a small group of bodies. A large one gets fewer, down to SOLVER_LEAST_CAP.
 */
#define SOLVER_MOST_PASSES 2048
#define SOLVER_LEAST_CAP 256

typedef struct solver solver;

typedef struct {
    double dt;
    int iterations;   /* the fewest passes in a step */
    bool never_batch; /* results are the same either way */
} solver_options;

/* What a contact has on its other side: a body that is pushed back, one that is not, or one that is static.
 */
typedef enum { SOLVER_FREE, SOLVER_DRIVEN, SOLVER_WALL } solver_ground;

typedef struct {
    sim_rigid *a, *b;
    sim_manifold *manifold;
    cpVect surface_velocity; /* of b's surface on a's */
    double friction, elasticity;
    double fine, slop;
    double least_bounce; /* a slower approach does not bounce */
    uint8_t points;      /* a bit for each of the manifold's that is to be solved */
    uint8_t ground;      /* solver_ground */
    bool push_a, push_b;
} solver_contact;

/* NULL if out of memory. */
solver *solver_new(sim_memory *memory, solver_options options);
/* Takes NULL too. */
void solver_free(solver *s);
/* NULL, or why it can solve nothing more. */
const char *solver_problem(const solver *s);

/* Of the solves that were still wrong after the most passes allowed. */
typedef struct {
    uint32_t count;
    double error; /* the worst with which a sub-step ended, in units of `fine` a step */
} solver_trouble;

/* Since the last call. */
solver_trouble solver_take_trouble(solver *s);

/* Starts on a new group of bodies. Add the dynamic ones. `hurried` is for a group that has proved impossible
 * to solve, on which many passes would be wasted. */
void solver_begin(solver *s, bool hurried);
void solver_add_body(solver *s, sim_rigid *rigid);
/* `neighbours` is the most joints that either of its dynamic bodies has. */
void solver_add_joint(solver *s, const sim_joint_def *def, sim_joint_state *state, sim_rigid *a, sim_rigid *b,
                      unsigned neighbours);
/* For a sub-step. The caller fills it in. NULL if out of memory. */
solver_contact *solver_add_contact(solver *s);
/* For a sub-step: resists the bodies' turning on each other at the contact that was added last, by up to
 * `arm` times its normal force. */
void solver_add_rolling_resistance(solver *s, double arm, float *torque);
/* For a sub-step: slows a body by up to this deceleration, and its spin by as much at its radius of gyration.
 */
void solver_add_ground_friction(solver *s, sim_rigid *rigid, double deceleration);
/* The same for a body that meets nothing, which loses up to this speed. */
void solver_brake_alone(sim_rigid *rigid, double speed);
/* For an impact: a contact that touches now. */
void solver_add_touch(solver *s, const solver_contact *contact);

/* Changes the velocities in an instant, so that no touch closes and every joint of unlimited force holds. A
 * bounce is passed on from pair to pair, up to `most_waves` times. */
void solver_impact(solver *s, int most_waves);
/* `length` is the sub-step's. `usual` is the length of one that nothing cuts short. */
void solver_first_half(solver *s, double length, double usual);
/* Once the bodies have moved. It adds the sub-step's impulses to the manifolds and joints. */
void solver_second_half(solver *s);

/* Before the first half: how many sub-steps a second the joints need. */
double solver_joint_rate(solver *s);

/* The error that the latest half was left with, in units of `fine` a step, or 0 if that is of no account. */
double solver_roughness(const solver *s);

/* The rest are for between the two halves. */

/* Works out how to move bodies that overlap by more than the slop apart, without giving them any speed. */
void solver_push_out(solver *s);
/* The velocity of that move, for the body added at this place. */
sim_velocity solver_push_of(const solver *s, size_t index);
/* Ends the sub-step after this length, which may be less than it was solved for. The bodies have the
 * velocities at which they move. */
void solver_end_at(solver *s, double length);
/* Gives the sub-step up, but keeps the forces found as the start of the next try. */
void solver_give_up(solver *s);

#endif
