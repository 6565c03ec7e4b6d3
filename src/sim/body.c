#include "sim/body.h"

#include "sim/history/history.h"
#include "sim/joint.h"
#include "sim/link.h"
#include "sim/mass.h"
#include "sim/solver/engine.h"
#include "sim/world.h"

static const sim_velocity at_rest;

static bool is_at_rest(sim_velocity velocity) {
    return cpveql(velocity.linear, cpvzero) && velocity.angular == 0;
}

static sim_problem check_velocity(filter_body_type type, sim_velocity velocity) {
    if (type == FILTER_STATIC && !is_at_rest(velocity))
        return "a static body cannot have a velocity; make it kinematic";
    double most = cpfmax(cpfmax(fabs(velocity.linear.x), fabs(velocity.linear.y)), fabs(velocity.angular));
    return most <= SIM_MAX_LENGTH ? NULL
                                  : "that would take its speed past the limit of " SIM_TEXT(SIM_MAX_LENGTH);
}

/* The list has room. */
static void start_moving(sim_body *body) {
    sim_world *world = body->world;
    body->moving_index = (uint32_t)world->moving.count;
    world->moving.at[world->moving.count++] = body;
}

static void stop_moving(const sim_body *body) {
    sim_world *world = body->world;
    sim_body *last = world->moving.at[--world->moving.count];
    world->moving.at[body->moving_index] = last;
    last->moving_index = body->moving_index;
}

static bool make_room_to_move(sim_world *world) {
    return SIM_RESERVE(&world->memory, world->moving, world->moving.count + 1);
}

sim_problem sim_body_open(sim_world *world, sim_body *body, const sim_body_def *def) {
    body->world = world;
    sim_problem problem = check_velocity(def->type, def->velocity);
    if (!problem && !make_room_to_move(world)) problem = SIM_NO_MEMORY;
    if (!problem) problem = sim_name_take(&world->names, def->name, &body->name);
    if (!problem) problem = sim_object_open(world, &body->object, SIM_BODY);
    if (problem) {
        sim_name_release(&world->names, body->name);
        return problem;
    }
    body->type = def->type;
    body->gravity_scale = def->gravity_scale;
    body->fixed_rotation = def->fixed_rotation;
    body->teleport_step = world->steps + 1;
    engine_body_open(body);
    engine_body_set_place(body, def->place);
    engine_body_set_velocity(body, def->velocity);
    sim_list_append(&world->bodies, &body->in_world);
    if (body->name) {
        body->name->existed = true;
        body->name->bearers++;
        sim_list_append(&body->name->bodies, &body->in_name);
    }
    if (body->type != FILTER_STATIC) start_moving(body);
    sim_mass_give(body, def->mass, def->moment);
    if (world->history) sim_history_body(world, body);
    return NULL;
}

void sim_body_destroy(sim_body *body) {
    sim_world *world = body->world;
    if (body->object.destroyed) return;
    body->object.destroyed = true;
    for (sim_joint_end *end; (end = SIM_FIRST(body->joints, sim_joint_end, node));)
        sim_joint_destroy(end->joint);
    SIM_EACH (sim_shape, shape, body->shapes, in_body) sim_shape_doom(shape);
    sim_world_remove(world, &body->object);
}

void sim_body_remove(sim_body *body) {
    sim_world *world = body->world;
    sim_mass_settle(body); /* so that its getters keep their last values */
    for (sim_shape *shape; (shape = SIM_FIRST(body->shapes, sim_shape, in_body));) sim_shape_remove(shape);
    sim_body_clear_ignored(body);
    sim_list_remove(&world->bodies, &body->in_world);
    if (body->name) {
        body->name->bearers--;
        sim_list_remove(&body->name->bodies, &body->in_name);
    }
    if (body->type != FILTER_STATIC) stop_moving(body);
    sim_object_bury(world, &body->object);
}

static sim_deferred *deferred_of(const sim_body *body) {
    return body->deferred ? &body->world->deferred.at[body->deferred - 1] : NULL;
}

static sim_deferred *defer(sim_body *body) {
    sim_world *world = body->world;
    if (body->deferred) return deferred_of(body);
    if (!SIM_PUSH(&world->memory, world->deferred, ((sim_deferred){.body = body, .type = body->type})))
        return NULL;
    body->deferred = (uint32_t)world->deferred.count;
    return deferred_of(body);
}

sim_place sim_body_place(const sim_body *body) {
    const sim_deferred *later = deferred_of(body);
    return later && later->moved ? later->place : engine_body_place(body);
}

cpTransform sim_body_pose(const sim_body *body) {
    const sim_deferred *later = deferred_of(body);
    return later && later->moved ? sim_pose(cpvzero, later->place.position, later->place.angle)
                                 : engine_body_pose(body);
}

sim_problem sim_body_set_place(sim_body *body, sim_place place) {
    sim_world *world = body->world;
    if (world->phase == SIM_SOLVING) {
        sim_deferred *later = defer(body);
        if (!later) return SIM_NO_MEMORY;
        later->place = place;
        later->moved = true;
        return NULL;
    }
    sim_place old = engine_body_place(body);
    if (cpveql(old.position, place.position) && old.angle == place.angle) return NULL;
    if (!cpvnear(old.position, place.position, body->width / 2) && !cpveql(old.position, place.position)) {
        engine_body_forget_motion(body);
        body->far_moved = true;
    }
    body->teleport_step = world->steps + 1;
    engine_body_set_place(body, place);
    if (world->history) sim_history_body(world, body);
    return NULL;
}

filter_body_type sim_body_type(const sim_body *body) {
    return body->deferred ? deferred_of(body)->type : body->type;
}

static sim_problem change_type(sim_body *body, filter_body_type type) {
    sim_world *world = body->world;
    if (!make_room_to_move(world)) return SIM_NO_MEMORY;
    if (body->type == FILTER_STATIC) start_moving(body);
    if (type == FILTER_STATIC) stop_moving(body);
    body->type = type;
    if (type != FILTER_DYNAMIC) engine_body_set_velocity(body, at_rest);
    engine_body_forget_motion(body);
    engine_body_set_place(body, engine_body_place(body)); /* it has no last move to sweep */
    sim_mass_unsettle(body);
    if (world->history) sim_history_body(world, body);
    SIM_EACH (sim_shape, shape, body->shapes, in_body) sim_shape_refresh(shape);
    return NULL;
}

sim_problem sim_body_set_type(sim_body *body, filter_body_type type) {
    if (type == sim_body_type(body)) return NULL;
    if (body->world->phase != SIM_SOLVING) return change_type(body, type);
    sim_velocity velocity = type == FILTER_DYNAMIC ? sim_body_velocity(body) : at_rest;
    sim_deferred *later = defer(body);
    if (!later) return SIM_NO_MEMORY;
    later->type = type;
    later->velocity = velocity;
    later->retyped = true;
    return NULL;
}

sim_velocity sim_body_velocity(const sim_body *body) {
    const sim_deferred *later = deferred_of(body);
    if (later && later->retyped) return later->velocity;
    return body->type == FILTER_STATIC ? at_rest : engine_body_velocity(body);
}

double sim_body_mass(const sim_body *body) {
    return body->mass;
}

/* A step moves bodies before it solves their contacts. So a body in solid contact makes its next move at the
 * velocity that the solver last gave it, and the new one goes through the solver first. */
sim_problem sim_body_set_velocity(sim_body *body, sim_velocity velocity) {
    sim_problem problem = check_velocity(sim_body_type(body), velocity);
    if (problem) return problem;
    sim_deferred *later = deferred_of(body);
    if (later && later->retyped) {
        later->velocity = velocity;
        return NULL;
    }
    bool pushed = body->type == FILTER_DYNAMIC && body->solid_count > 0 && !body->far_moved;
    if (pushed && !body->held && body->world->phase != SIM_SOLVING) {
        body->solved = engine_body_velocity(body);
        body->held = true;
    }
    engine_body_set_velocity(body, velocity);
    return NULL;
}

sim_problem sim_body_set_fixed_rotation(sim_body *body, bool fixed) {
    body->fixed_rotation = fixed;
    sim_mass_unsettle(body);
    if (!fixed) return NULL;
    sim_problem problem = sim_body_set_velocity(body, (sim_velocity){sim_body_velocity(body).linear, 0});
    body->solved.angular = 0;
    return problem;
}

/* The turning effect of a force or an impulse at a point, or at the centre of gravity where that is NULL. */
static double leverage(sim_body *body, cpVect push, const cpVect *point) {
    if (!point) return 0;
    cpVect centre = cpTransformPoint(sim_body_pose(body), sim_mass_of(body).centre);
    return cpvcross(cpvsub(*point, centre), push);
}

sim_problem sim_body_apply_impulse(sim_body *body, cpVect impulse, const cpVect *point) {
    if (sim_body_type(body) != FILTER_DYNAMIC) return NULL;
    sim_mass mass = sim_mass_of(body);
    sim_velocity velocity = sim_body_velocity(body);
    velocity.linear = cpvadd(velocity.linear, cpvmult(impulse, 1 / mass.mass));
    if (!body->fixed_rotation) velocity.angular += 1 / mass.moment * leverage(body, impulse, point);
    return sim_body_set_velocity(body, velocity);
}

void sim_body_apply_force(sim_body *body, cpVect force, const cpVect *point, double torque) {
    if (sim_body_type(body) == FILTER_DYNAMIC)
        engine_body_add_force(body, force, torque + leverage(body, force, point));
}

void sim_bodies_catch_up(sim_world *world) {
    for (size_t i = 0; i < world->deferred.count; i++) {
        const sim_deferred *later = &world->deferred.at[i];
        sim_body *body = later->body;
        body->deferred = 0;
        if (later->moved) sim_world_fail(world, sim_body_set_place(body, later->place));
        if (!later->retyped) continue;
        sim_world_fail(world, sim_body_set_type(body, later->type));
        sim_world_fail(world, sim_body_set_velocity(body, later->velocity));
    }
    world->deferred.count = 0;
}
