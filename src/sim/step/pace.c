/* How an island's step is divided. A small island stops for every touch, and takes it at its very moment. A
 * crowded one cannot afford that, so it stops only for bounces and for fast bodies, and has the solver close
 * other gaps. */
#include "sim/collision/time_of_impact.h"
#include "sim/step/stepper.h"

#define MOST_PAIRS_UNCROWDED 64
/* Stops in a step, times pairs; but any island may make a few. */
#define WORK_ON_STOPS 8192
#define LEAST_STOPS 8
/* Sub-steps in a step, times pairs and joints, within these bounds. */
#define WORK_ON_SUBSTEPS 0x40000
#define LEAST_SUBSTEPS 32
#define MOST_SUBSTEPS 1024
/* In a crowd, and in units of `fine`: how far a body goes in a step if its touch is an impact, and how far a
 * contact may curve away from its line in a sub-step. */
#define FAST_IN_CROWD 150
#define CURVE_IN_CROWD 8
/* Both are so many times looser between two bodies of the crowd than against what holds it in, and a turn by
 * the root of that. */
#define WITHIN_CROWD 4
/* In a crowd, and in units of `fine`. */
#define LEAST_LEEWAY 2
#define MOST_LEEWAY 12
/* Solves in a step that may fail before an island is hurried. */
#define MOST_FAILURES 16
/* Radians in a sub-step. Any more, and a corner that the manifold does not have could come round. */
#define MOST_TURN 0.4

static double affordable(const island *is, double work) {
    return work / (is->collisions.count + is->joints.count + 1.0);
}

island_pace step_pace(const sim_stepper *s, const island *is) {
    bool hurried = is->failures > MOST_FAILURES;
    double stops = cpfmax(LEAST_STOPS, affordable(is, hurried ? 0 : WORK_ON_STOPS));
    return (island_pace){is->collisions.count > MOST_PAIRS_UNCROWDED, hurried, s->world->dt / stops};
}

double step_acceleration_of(const sim_stepper *s, const sim_body *body) {
    if (body->type != FILTER_DYNAMIC) return 0;
    cpVect total = cpvadd(cpvmult(s->gravity, body->gravity_scale),
                          cpvmult(body->rigid.force, body->rigid.inverse_mass));
    return fabs(total.x) + fabs(total.y);
}

static double looseness(const sim_collision *c) {
    return step_is_between_dynamics(c) ? WITHIN_CROWD : 1;
}

double step_impact_travel(island_pace pace, const sim_collision *c, double elasticity) {
    return (elasticity > 0 ? 0.01 : pace.crowded ? FAST_IN_CROWD * looseness(c) : 0.5) * c->fine;
}

/* What gravity gives in one step is no impact, or nothing would ever stop bouncing. */
double step_impact_speed(const sim_stepper *s, island_pace pace, const sim_collision *c, double elasticity) {
    double dt = s->world->dt;
    return cpfmax(step_acceleration_of(s, c->bodies[0]), step_acceleration_of(s, c->bodies[1])) * dt +
           step_impact_travel(pace, c, elasticity) / dt;
}

double step_contact_need(const sim_collision *c, island_pace pace) {
    const sim_rigid *a = &c->bodies[0]->rigid, *b = &c->bodies[1]->rigid;
    double spin =
        cpfmax(c->manifold.reach_a > 0 ? fabs(a->spin) : 0, c->manifold.reach_b > 0 ? fabs(b->spin) : 0);
    if (spin == 0) return 0;
    double loose = pace.crowded ? looseness(c) : 1, curve = (pace.crowded ? CURVE_IN_CROWD : 1) * c->fine;
    double curvature = sim_gap_curvature(&c->manifold, sim_rigid_velocity(a), sim_rigid_velocity(b));
    return cpfmax(spin * spin * (1 / (MOST_TURN * MOST_TURN)) * curve, curvature / 2) / (curve * loose);
}

double step_leeway(const sim_stepper *s, island_pace pace) {
    return pace.crowded ? cpfmin(LEAST_LEEWAY + 2 * solver_roughness(s->solver), MOST_LEEWAY) : 0;
}

double step_usual_length(const sim_stepper *s, const island *is, island_pace pace, double need) {
    double dt = s->world->dt, joint_rate = is->joints.count > 0 ? solver_joint_rate(s->solver) : 0;
    need = cpfmax(need, joint_rate * joint_rate);
    if (!(need * dt * dt > 1)) return dt;
    double most =
        cpfclamp(floor(affordable(is, pace.hurried ? 0 : WORK_ON_SUBSTEPS)), LEAST_SUBSTEPS, MOST_SUBSTEPS);
    return dt / cpfmin(ceil(sqrt(need) * dt), most);
}
