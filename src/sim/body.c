#include "sim/body.h"

#include "sim/character.h"
#include "sim/enabled.h"
#include "sim/joint.h"
#include "sim/link.h"
#include "sim/mass.h"
#include "sim/part.h"
#include "sim/sleep.h"
#include "sim/world.h"

static const sim_velocity at_rest;

static sim_problem check_velocity(filter_body_type type, sim_velocity velocity) {
    if (type == FILTER_STATIC && !sim_velocity_is_zero(velocity))
        return "a static body cannot have a velocity; make it kinematic";
    double most = cpfmax(cpfmax(fabs(velocity.linear.x), fabs(velocity.linear.y)), fabs(velocity.angular));
    return most <= SIM_MAX_LENGTH ? NULL
                                  : "that would take its speed past the limit of " SIM_TEXT(SIM_MAX_LENGTH);
}

void sim_body_hold_still(sim_body *body) {
    body->from = sim_rigid_place(&body->rigid);
    body->leg = (sim_leg){.place = body->from};
    body->start = at_rest;
    body->fast = body->coasting = false;
    body->bend = body->island = 0;
}

/* The origin is stored as given, so that a script reads back what it set. */
static void put(sim_body *body, sim_place place) {
    sim_rigid *rigid = &body->rigid;
    sim_rigid_move(rigid, place);
    rigid->pose.tx = place.position.x;
    rigid->pose.ty = place.position.y;
    rigid->position = cpTransformPoint(rigid->pose, rigid->centre);
    sim_body_hold_still(body);
}

void sim_body_set_centre(sim_body *body, cpVect centre) {
    if (cpveql(centre, body->rigid.centre)) return;
    body->rigid.centre = centre;
    put(body, sim_body_stepped_place(body));
}

sim_place sim_body_stepped_place(const sim_body *body) {
    return (sim_place){{body->rigid.pose.tx, body->rigid.pose.ty}, body->rigid.angle};
}

sim_path sim_body_path(const sim_body *body) {
    const sim_rigid *rigid = &body->rigid;
    return (sim_path){rigid->centre, body->from.position, rigid->position, body->from.angle, rigid->angle};
}

cpTransform sim_body_pose_before(const sim_body *body) {
    return sim_pose(body->rigid.centre, body->from.position, body->from.angle);
}

sim_problem sim_body_open(sim_world *world, sim_body *body, const sim_body_def *def) {
    body->world = world;
    sim_problem problem = check_velocity(def->type, def->velocity);
    if (problem) return problem;
    if (def->type != FILTER_STATIC && !sim_body_start_moving(body)) return SIM_NO_MEMORY;
    problem = sim_name_take(&world->names, def->name, &body->name);
    if (!problem) problem = sim_object_open(world, &body->object, SIM_BODY);
    if (problem) {
        sim_name_release(&world->names, body->name);
        if (def->type != FILTER_STATIC) sim_body_stop_moving(body);
        return problem;
    }
    body->type = def->type;
    body->gravity_scale = def->gravity_scale;
    body->fixed_rotation = def->fixed_rotation;
    body->teleport_step = world->steps + 1;
    body->rigid.pose = cpTransformIdentity;
    put(body, def->place);
    sim_rigid_set_velocity(&body->rigid, def->velocity);
    sim_list_append(&world->bodies, &body->in_world);
    if (body->name) {
        body->name->existed = true;
        body->name->bearers++;
        sim_list_append(&body->name->bodies, &body->in_name);
    }
    sim_mass_give(body, def->mass, def->moment);
    sim_body_set_drag(body, def->drag);
    if (world->observer) world->observer->body(world, body);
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
    sim_character_close(body);
    sim_list_remove(&world->bodies, &body->in_world);
    if (body->name) {
        body->name->bearers--;
        sim_list_remove(&body->name->bodies, &body->in_name);
    }
    if (body->type != FILTER_STATIC && !body->withdrawn) sim_body_stop_moving(body);
    sim_object_bury(world, &body->object);
}

sim_deferred *sim_body_deferred(const sim_body *body) {
    const sim_world *world = body->world;
    if (world->deferred.count == 0) return NULL; /* this spares a getter one more cache line of the body */
    return body->deferred ? &world->deferred.at[body->deferred - 1] : NULL;
}

sim_deferred *sim_body_defer(sim_body *body) {
    sim_world *world = body->world;
    if (body->deferred) return sim_body_deferred(body);
    if (!SIM_PUSH(&world->memory, world->deferred, ((sim_deferred){.body = body, .type = body->type})))
        return NULL;
    body->deferred = (uint32_t)world->deferred.count;
    return sim_body_deferred(body);
}

sim_place sim_body_place(const sim_body *body) {
    const sim_deferred *later = sim_body_deferred(body);
    return later && later->moved ? later->place : sim_body_stepped_place(body);
}

cpTransform sim_body_pose(const sim_body *body) {
    const sim_deferred *later = sim_body_deferred(body);
    return later && later->moved ? sim_pose(cpvzero, later->place.position, later->place.angle)
                                 : body->rigid.pose;
}

sim_problem sim_body_set_place(sim_body *body, sim_place place) {
    sim_world *world = body->world;
    if (world->phase == SIM_SOLVING) {
        sim_deferred *later = sim_body_defer(body);
        if (!later) return SIM_NO_MEMORY;
        later->place = place;
        later->moved = true;
        return NULL;
    }
    sim_place old = sim_body_stepped_place(body);
    if (cpveql(old.position, place.position) && old.angle == place.angle) return NULL;
    body->teleport_step = world->steps + 1;
    put(body, place);
    sim_body_wake(body);
    sim_parts_jump(body);
    if (world->observer) world->observer->body(world, body);
    return NULL;
}

filter_body_type sim_body_type(const sim_body *body) {
    const sim_deferred *later = sim_body_deferred(body);
    return later ? later->type : body->type;
}

static sim_problem change_type(sim_body *body, filter_body_type type) {
    sim_world *world = body->world;
    sim_body_wake(body);
    if (body->type == FILTER_STATIC && !body->withdrawn && !sim_body_start_moving(body)) return SIM_NO_MEMORY;
    if (type == FILTER_STATIC && !body->withdrawn) sim_body_stop_moving(body);
    body->type = type;
    if (type != FILTER_DYNAMIC) sim_rigid_set_velocity(&body->rigid, at_rest);
    world->joints_changed |= body->joint_count > 0;
    world->islands_changed = true;
    sim_body_hold_still(body);
    sim_mass_unsettle(body);
    if (world->observer) world->observer->body(world, body);
    SIM_EACH (sim_shape, shape, body->shapes, in_body) sim_shape_refresh(shape);
    return NULL;
}

sim_problem sim_body_set_type(sim_body *body, filter_body_type type) {
    if (type == sim_body_type(body)) return NULL;
    body->retype_time = (float)body->world->events.time;
    if (body->world->phase != SIM_SOLVING) return change_type(body, type);
    sim_velocity velocity = type == FILTER_DYNAMIC ? sim_body_velocity(body) : at_rest;
    sim_deferred *later = sim_body_defer(body);
    if (!later) return SIM_NO_MEMORY;
    later->type = type;
    later->velocity = velocity;
    later->retyped = true;
    return NULL;
}

sim_velocity sim_body_velocity(const sim_body *body) {
    const sim_deferred *later = sim_body_deferred(body);
    if (later && later->retyped) return later->velocity;
    if (body->type == FILTER_STATIC) return at_rest;
    sim_velocity velocity = sim_rigid_velocity(&body->rigid);
    return later ? sim_velocity_add(velocity, later->velocity, 1) : velocity;
}

/* While the step moves bodies, only those of the island whose handlers are running are at the present. */
static bool is_at_hand(const sim_body *body) {
    return !body->world->advancing || (body->type == FILTER_DYNAMIC && body->island == body->world->island);
}

sim_problem sim_body_set_velocity(sim_body *body, sim_velocity velocity) {
    sim_problem problem = check_velocity(sim_body_type(body), velocity);
    if (problem) return problem;
    sim_deferred *later = sim_body_deferred(body);
    if (later && later->retyped) {
        later->velocity = velocity;
        return NULL;
    }
    if (sim_velocity_is_zero(sim_velocity_add(velocity, sim_body_velocity(body), -1))) return NULL;
    if (is_at_hand(body)) {
        if (later) later->velocity = at_rest;
        sim_rigid_set_velocity(&body->rigid, velocity);
        body->jolted = true;
        sim_body_wake(body);
        return NULL;
    }
    later = sim_body_defer(body);
    if (!later) return SIM_NO_MEMORY;
    later->velocity = sim_velocity_add(velocity, sim_rigid_velocity(&body->rigid), -1);
    return NULL;
}

void sim_body_set_gravity_scale(sim_body *body, double scale) {
    if (scale != body->gravity_scale) sim_body_wake(body);
    body->gravity_scale = scale;
}

void sim_body_set_drag(sim_body *body, sim_drag drag) {
    if (body->coasting || drag.ground_friction < body->drag.ground_friction) sim_body_wake(body);
    body->drag = drag;
    body->dragged = drag.linear_damping > 0 || drag.angular_damping > 0 || drag.ground_friction > 0;
    body->world->has_brakes |= drag.ground_friction > 0;
}

sim_problem sim_body_set_fixed_rotation(sim_body *body, bool fixed) {
    if (!fixed && body->character) return "a character stays upright; call set_character(false) first";
    body->fixed_rotation = fixed;
    sim_mass_unsettle(body);
    return fixed ? sim_body_set_velocity(body, (sim_velocity){sim_body_velocity(body).linear, 0}) : NULL;
}

/* From its centre of mass to a point of the world. */
static cpVect arm_to(sim_body *body, cpVect point) {
    cpVect centre = sim_mass_of(body).centre;
    return cpvsub(point, cpTransformPoint(sim_body_pose(body), centre));
}

cpVect sim_body_velocity_at(sim_body *body, cpVect point) {
    return sim_velocity_at(sim_body_velocity(body), arm_to(body, point));
}

/* The turning effect of a force or an impulse at a point, or at the centre of gravity where that is NULL. */
static double leverage(sim_body *body, cpVect push, const cpVect *point) {
    return point ? cpvcross(arm_to(body, *point), push) : 0;
}

sim_problem sim_body_apply_impulse(sim_body *body, cpVect impulse, const cpVect *point) {
    if (sim_body_type(body) != FILTER_DYNAMIC) return NULL;
    sim_mass mass = sim_mass_of(body);
    sim_velocity velocity = sim_body_velocity(body);
    velocity.linear = cpvadd(velocity.linear, cpvmult(impulse, 1 / mass.mass));
    if (!body->fixed_rotation) velocity.angular += 1 / mass.moment * leverage(body, impulse, point);
    return sim_body_set_velocity(body, velocity);
}

static void add_force(sim_body *body, cpVect force, double torque) {
    body->rigid.force = cpvadd(body->rigid.force, force);
    body->rigid.torque += torque;
    sim_body_wake(body);
}

void sim_body_apply_force(sim_body *body, cpVect force, const cpVect *point, double torque) {
    if (sim_body_type(body) != FILTER_DYNAMIC || body->disabled) return;
    torque += leverage(body, force, point);
    if (cpveql(force, cpvzero) && torque == 0) return;
    if (!body->world->advancing) {
        add_force(body, force, torque);
        return;
    }
    sim_deferred *later = sim_body_defer(body);
    if (!later) {
        sim_world_fail(body->world, SIM_NO_MEMORY);
        return;
    }
    later->force = cpvadd(later->force, force);
    later->torque += torque;
}

void sim_bodies_catch_up(sim_world *world) {
    for (size_t i = 0; i < world->deferred.count; i++) {
        const sim_deferred *later = &world->deferred.at[i];
        sim_body *body = later->body;
        sim_velocity velocity = sim_body_velocity(body);
        body->deferred = 0;
        if (later->moved) sim_world_fail(world, sim_body_set_place(body, later->place));
        if (later->retyped && later->type != body->type)
            sim_world_fail(world, change_type(body, later->type));
        sim_world_fail(world, sim_body_set_velocity(body, velocity));
        if (later->recentred) sim_mass_give_centre(body, &later->centre);
        add_force(body, later->force, later->torque);
        sim_body_follow_enabled(body, later->disabled);
    }
    world->deferred.count = 0;
}
