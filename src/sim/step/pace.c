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

/* What gravity gives in one step is no impact, or nothing would ever stop bouncing. */
double step_impact_speed(const sim_stepper *s, island_pace pace, const sim_collision *c, double elasticity) {
    double dt = s->world->dt, fines = elasticity > 0 ? 0.01
                                      : pace.crowded ? FAST_IN_CROWD * looseness(c)
                                                     : 0.5;
    return cpfmax(step_acceleration_of(s, c->bodies[0]), step_acceleration_of(s, c->bodies[1])) * dt +
           fines * c->fine / dt;
}

/* The square of the sub-steps a second that a contact needs. */
static double contact_need(const sim_collision *c, island_pace pace) {
    const sim_collider *a = sim_collider_at(c, 0), *b = sim_collider_at(c, 1);
    sim_velocity va = sim_rigid_velocity(&c->bodies[0]->rigid), vb = sim_rigid_velocity(&c->bodies[1]->rigid);
    double spin =
        cpfmax(a->reach > 0 ? fabs(va.angular) : 0, b->reach > 0 ? fabs(vb.angular) : 0) / MOST_TURN;
    double curve = (pace.crowded ? CURVE_IN_CROWD * looseness(c) : 1) * c->fine;
    return cpfmax(spin * spin / (pace.crowded ? looseness(c) : 1),
                  sim_gap_curvature(a, va, b, vb) / (2 * curve));
}

double step_usual_length(const sim_stepper *s, const island *is, island_pace pace) {
    double dt = s->world->dt, joint_rate = is->joints.count > 0 ? solver_joint_rate(s->solver) : 0;
    double need = joint_rate * joint_rate;
    ISLAND_EACH(sim_collision, c, s, is, collisions) {
        if (c->contact && (c->bodies[0]->rigid.spin != 0 || c->bodies[1]->rigid.spin != 0) &&
            sim_collision_blocks(c))
            need = cpfmax(need, contact_need(c, pace));
    }
    if (!(need * dt * dt > 1)) return dt;
    double most =
        cpfclamp(floor(affordable(is, pace.hurried ? 0 : WORK_ON_SUBSTEPS)), LEAST_SUBSTEPS, MOST_SUBSTEPS);
    return dt / cpfmin(ceil(sqrt(need) * dt), most);
}
