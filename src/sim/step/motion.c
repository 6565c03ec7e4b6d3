/* One body's motion through a step. */
#include "sim/step/stepper.h"

/* The shares that are left after this time: of a velocity, and of what an acceleration adds to it meanwhile.
 */
static void damp(double damping, double time, double *velocity_share, double *acceleration_share) {
    double decay = damping * time;
    *velocity_share = decay > 0 ? exp(-decay) : 1;
    *acceleration_share = decay > 1e-5 ? (1 - *velocity_share) / decay : 1 - decay / 2;
}

static inline sim_velocity acceleration_of(const sim_stepper *s, const sim_body *body) {
    const sim_rigid *rigid = &body->rigid;
    return (sim_velocity){
        cpvadd(cpvmult(s->gravity, body->gravity_scale), cpvmult(rigid->force, rigid->inverse_mass)),
        rigid->torque * rigid->inverse_moment};
}

static bool is_slowed(const sim_stepper *s, const sim_body *body) {
    return body->dragged || s->world->def.damping != 1;
}

static __attribute__((noinline)) void accelerate_with_damping(const sim_stepper *s, sim_body *body,
                                                              double time) {
    sim_velocity velocity = sim_rigid_velocity(&body->rigid), acceleration = acceleration_of(s, body);
    double kept, gained;
    damp(body->drag.linear_damping, time, &kept, &gained);
    velocity.linear = cpvmult(velocity.linear, kept);
    acceleration.linear = cpvmult(acceleration.linear, gained);
    damp(body->drag.angular_damping, time, &kept, &gained);
    velocity.angular *= kept;
    acceleration.angular *= gained;
    if (s->world->def.damping != 1) {
        /* What a force adds is damped too, for half the time on average. */
        double left = pow(s->world->def.damping, time / 2);
        velocity = sim_velocity_times(velocity, left * left);
        time *= left;
    }
    sim_rigid_set_velocity(&body->rigid, sim_velocity_add(velocity, acceleration, time));
}

void step_accelerate(const sim_stepper *s, sim_body *body, double time) {
    sim_rigid *rigid = &body->rigid;
    if (is_slowed(s, body))
        accelerate_with_damping(s, body, time);
    else
        sim_rigid_set_velocity(rigid,
                               sim_velocity_add(sim_rigid_velocity(rigid), acceleration_of(s, body), time));
}

/* What a velocity becomes in this time, for a body that is in no island. In one, the solver has its ground
 * friction. */
static inline sim_velocity velocity_alone(const sim_stepper *s, sim_body *body, sim_velocity velocity,
                                          double time) {
    if (!is_slowed(s, body)) return sim_velocity_add(velocity, acceleration_of(s, body), time);
    sim_velocity own = sim_rigid_velocity(&body->rigid);
    sim_rigid_set_velocity(&body->rigid, velocity);
    accelerate_with_damping(s, body, time);
    if (body->drag.ground_friction > 0) solver_brake_alone(&body->rigid, body->drag.ground_friction * time);
    velocity = sim_rigid_velocity(&body->rigid);
    sim_rigid_set_velocity(&body->rigid, own);
    return velocity;
}

/* The acceleration that takes one velocity to another in half this time. */
static inline sim_velocity rate_of_change(sim_velocity from, sim_velocity to, double length) {
    return sim_velocity_times(sim_velocity_add(to, from, -1), 2 / length);
}

void step_plan_leg(sim_body *body, double time, double length, sim_velocity push) {
    body->leg = (sim_leg){time, sim_rigid_place(&body->rigid), sim_velocity_add(body->start, push, 1),
                          rate_of_change(body->start, sim_rigid_velocity(&body->rigid), length)};
}

bool step_outruns_width(const sim_body *body, sim_velocity velocity) {
    double dt = body->world->dt, room = body->width / 2 - fabs(velocity.angular) * dt * body->reach;
    return room < 0 || cpvlengthsq(velocity.linear) * dt * dt > room * room;
}

static inline bool is_fast(const sim_body *body, const sim_leg *leg, double length) {
    return body->world->def.continuous &&
           step_outruns_width(body, sim_leg_velocity(leg, leg->start + length / 2));
}

static inline sim_leg begin_flight(sim_stepper *s, sim_body *body) {
    double dt = s->world->dt;
    sim_velocity start = sim_rigid_velocity(&body->rigid);
    sim_velocity middle = body->type == FILTER_DYNAMIC ? velocity_alone(s, body, start, dt / 2) : start;
    sim_leg leg = {0, sim_rigid_place(&body->rigid), start, rate_of_change(start, middle, dt)};
    body->from = leg.place;
    body->start = start;
    body->fast = is_fast(body, &leg, dt);
    return leg;
}

static inline void end_flight(sim_stepper *s, sim_body *body, const sim_leg *leg) {
    double dt = s->world->dt;
    sim_velocity velocity = velocity_alone(s, body, sim_leg_velocity(leg, dt / 2), dt / 2);
    sim_rigid_move(&body->rigid, sim_leg_place(leg, dt));
    sim_rigid_set_velocity(&body->rigid, velocity);
}

sim_leg step_plan_flight(sim_stepper *s, sim_body *body) {
    body->island = body->bend = 0;
    return body->leg = begin_flight(s, body);
}

void step_fly(sim_stepper *s, sim_body *body) {
    sim_leg leg = body->coasting ? begin_flight(s, body) : body->leg;
    end_flight(s, body, &leg);
}

void step_take_leg(sim_stepper *s, sim_body *body, double length) {
    body->fast = (body->fast && body->leg.start > 0) || is_fast(body, &body->leg, length);
    sim_bend bend = {body->leg.start, body->leg.place, body->bend};
    if (body->fast && bend.time > 0 && STEP_PUSH(s, s->bends, bend)) body->bend = (uint32_t)s->bends.count;
    sim_rigid_move(&body->rigid, sim_leg_place(&body->leg, body->leg.start + length));
}

void step_rewind(sim_body *body, double time, double end) {
    sim_velocity gain = sim_velocity_add(sim_rigid_velocity(&body->rigid), body->start, -1);
    double share = (time - body->leg.start) / (end - body->leg.start);
    sim_rigid_move(&body->rigid, sim_leg_place(&body->leg, time));
    sim_rigid_set_velocity(&body->rigid, sim_velocity_add(body->start, gain, share));
}

static sim_problem likely_cause(const sim_body *body) {
    SIM_EACH (sim_joint_end, end, body->joints, node) {
        if (sim_joint_is_sprung(end->joint->def.type))
            return "a spring on it is probably too stiff for its mass at this hz; "
                   "lower the stiffness, or raise the mass, the damping or hz";
    }
    if (body->joint_count > 0)
        return "its joints probably cannot all hold, or join masses that differ too much";
    return "a force, gravity, damping or an elasticity above 1 probably kept speeding it up";
}

static __attribute__((cold)) void diverge(sim_body *body) {
    sim_rigid_move(&body->rigid, body->from);
    sim_rigid_set_velocity(&body->rigid, (sim_velocity){0});
    sim_world *world = body->world;
    if (world->failure) return;
    sim_world_fail(world, likely_cause(body));
    world->culprit = (sim_label){.body_id = body->object.id, .body_name = body->name};
    if (body->name) body->name->references++;
}

bool step_check_range(sim_body *body) {
    const sim_rigid *rigid = &body->rigid;
    double place = fabs(rigid->position.x) + fabs(rigid->position.y) + fabs(rigid->angle);
    double speed = fabs(rigid->velocity.x) + fabs(rigid->velocity.y) + fabs(rigid->spin);
    if (place <= SIM_MAX_STATE && speed <= SIM_MAX_STATE) return true;
    diverge(body);
    return false;
}
