/* One body's motion through a step. */
#include "sim/step/stepper.h"

/* The shares that are left after this time: of a velocity, and of what an acceleration adds to it meanwhile.
 */
static void damp(double damping, double time, double *velocity_share, double *acceleration_share) {
    double decay = damping * time;
    *velocity_share = decay > 0 ? exp(-decay) : 1;
    *acceleration_share = decay > 1e-5 ? (1 - *velocity_share) / decay : 1 - decay / 2;
}

static void apply_damping(const sim_drag *drag, double time, sim_velocity *velocity,
                          sim_velocity *acceleration) {
    double kept, gained;
    damp(drag->linear_damping, time, &kept, &gained);
    velocity->linear = cpvmult(velocity->linear, kept);
    acceleration->linear = cpvmult(acceleration->linear, gained);
    damp(drag->angular_damping, time, &kept, &gained);
    velocity->angular *= kept;
    acceleration->angular *= gained;
}

void step_accelerate(const sim_stepper *s, sim_body *body, double time) {
    sim_rigid *rigid = &body->rigid;
    sim_velocity acceleration = {
        cpvadd(cpvmult(s->gravity, body->gravity_scale), cpvmult(rigid->force, rigid->inverse_mass)),
        rigid->torque * rigid->inverse_moment};
    sim_velocity velocity = sim_rigid_velocity(rigid);
    if (body->dragged) apply_damping(&body->drag, time, &velocity, &acceleration);
    if (s->world->def.damping != 1) {
        /* What a force adds is damped too, for half the time on average. */
        double left = pow(s->world->def.damping, time / 2);
        velocity = sim_velocity_times(velocity, left * left);
        time *= left;
    }
    sim_rigid_set_velocity(rigid, sim_velocity_add(velocity, acceleration, time));
}

/* For a body that is in no island. In one, the solver has its ground friction. */
static void accelerate_alone(const sim_stepper *s, sim_body *body, double time) {
    step_accelerate(s, body, time);
    if (body->dragged && body->drag.ground_friction > 0)
        solver_brake_alone(&body->rigid, body->drag.ground_friction * time);
}

void step_plan_leg(sim_body *body, double time, double length, sim_velocity push) {
    sim_velocity gain = sim_velocity_add(sim_rigid_velocity(&body->rigid), body->start, -1);
    body->leg = (sim_leg){time, sim_rigid_place(&body->rigid), sim_velocity_add(body->start, push, 1),
                          sim_velocity_times(gain, 2 / length)};
}

bool step_outruns_width(const sim_body *body, sim_velocity velocity) {
    double dt = body->world->dt, room = body->width / 2 - fabs(velocity.angular) * dt * body->reach;
    return room < 0 || cpvlengthsq(velocity.linear) * dt * dt > room * room;
}

static bool is_fast(const sim_body *body, double length) {
    return body->world->def.continuous &&
           step_outruns_width(body, sim_leg_velocity(&body->leg, body->leg.start + length / 2));
}

void step_plan_flight(sim_stepper *s, sim_body *body) {
    double dt = s->world->dt;
    body->from = sim_rigid_place(&body->rigid);
    body->start = sim_rigid_velocity(&body->rigid);
    if (body->type == FILTER_DYNAMIC) accelerate_alone(s, body, dt / 2);
    step_plan_leg(body, 0, dt, (sim_velocity){0});
    sim_rigid_set_velocity(&body->rigid, body->start);
    body->island = body->bend = 0;
    body->fast = is_fast(body, dt);
}

void step_take_leg(sim_stepper *s, sim_body *body, double length) {
    body->fast = (body->fast && body->leg.start > 0) || is_fast(body, length);
    sim_bend bend = {body->leg.start, body->leg.place, body->bend};
    if (body->fast && bend.time > 0 && STEP_PUSH(s, s->bends, bend)) body->bend = (uint32_t)s->bends.count;
    sim_rigid_move(&body->rigid, sim_leg_place(&body->leg, body->leg.start + length));
}

void step_fly(sim_stepper *s, sim_body *body) {
    double dt = s->world->dt;
    sim_rigid_move(&body->rigid, sim_leg_place(&body->leg, dt));
    sim_rigid_set_velocity(&body->rigid, sim_leg_velocity(&body->leg, dt / 2));
    accelerate_alone(s, body, dt / 2);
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

bool step_check_range(sim_body *body) {
    sim_rigid *rigid = &body->rigid;
    double place = fabs(rigid->position.x) + fabs(rigid->position.y) + fabs(rigid->angle);
    double speed = fabs(rigid->velocity.x) + fabs(rigid->velocity.y) + fabs(rigid->spin);
    if (place <= SIM_MAX_STATE && speed <= SIM_MAX_STATE) return true;
    sim_rigid_move(rigid, body->from);
    sim_rigid_set_velocity(rigid, (sim_velocity){0});
    sim_world *world = body->world;
    if (world->failure) return false;
    sim_world_fail(world, likely_cause(body));
    world->culprit = (sim_label){.body_id = body->object.id, .body_name = body->name};
    if (body->name) body->name->references++;
    return false;
}
