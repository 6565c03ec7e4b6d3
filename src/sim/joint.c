#include "sim/joint.h"

#include "sim/link.h"
#include "sim/sleep.h"
#include "sim/world.h"

const char *const sim_joint_type_names[] = {
    "pivot", "weld",          "pin",          "slide",   "spring", "groove", "prismatic",
    "wheel", "rotary_spring", "rotary_limit", "ratchet", "gear",   "motor",  NULL};

static sim_world *world_of(const sim_joint *joint) {
    return joint->def.a->world;
}

static sim_problem check_settings(const sim_joint_def *def, const sim_joint_settings *settings) {
    if (!settings->collide && !def->a->world->def.rules->joint_may_block)
        return "collide = false is not in this world's rule set; put the bodies in one group, or use ignore";
    if (settings->min > settings->max) return "min must not be above max";
    if (def->type == SIM_SLIDE && settings->min < 0) return "min is a distance, and must be at least 0";
    if (def->type == SIM_GEAR && fabs(settings->ratio) < SIM_MIN_LENGTH) return "ratio must not be 0";
    if (def->type == SIM_RATCHET && fabs(settings->ratchet) < SIM_MIN_LENGTH) return "ratchet must not be 0";
    return NULL;
}

static bool can_turn(const sim_body *body) {
    return sim_body_type(body) == FILTER_DYNAMIC && !body->fixed_rotation;
}

static sim_problem check(const sim_joint_def *def) {
    if (def->a == def->b) return "a and b are the same body";
    if (sim_body_type(def->a) != FILTER_DYNAMIC && sim_body_type(def->b) != FILTER_DYNAMIC &&
        !def->a->world->def.rules->joins_any_types)
        return "neither body is dynamic, so it could move nothing";
    if (sim_joint_is_angular(def->type) && !can_turn(def->a) && !can_turn(def->b))
        return "neither body can turn; one must be dynamic, without fixed_rotation";
    if (def->type == SIM_GROOVE && cpvdist(def->groove[0], def->groove[1]) < SIM_MIN_LENGTH)
        return "groove has no length; give two different points";
    return check_settings(def, &def->settings);
}

static void attach(sim_joint *joint, sim_joint_end *end, sim_body *body) {
    end->joint = joint;
    sim_list_append(&body->joints, &end->node);
    body->joint_count++;
}

static void detach(sim_joint_end *end, sim_body *body) {
    sim_list_remove(&body->joints, &end->node);
    body->joint_count--;
}

static void jolt(const sim_joint *joint) {
    sim_body *ends[] = {joint->def.a, joint->def.b};
    for (int i = 0; i < 2; i++) {
        if (ends[i]->type != FILTER_DYNAMIC) continue;
        ends[i]->jolted = true;
        sim_body_wake(ends[i]);
    }
}

sim_problem sim_joint_open(sim_joint *joint, const sim_joint_def *def, sim_text name) {
    sim_world *world = def->a->world;
    joint->def = *def;
    joint->def.settings.collide = true;
    joint->def.settings.break_force = joint->def.settings.break_torque = INFINITY;
    sim_problem problem = check(def);
    if (!problem) problem = sim_object_open(world, &joint->object, SIM_JOINT);
    if (problem) return problem;
    sim_list_append(&world->joints, &joint->in_world);
    attach(joint, &joint->ends[0], def->a);
    attach(joint, &joint->ends[1], def->b);
    joint->first_step = world->steps + 1;
    joint->state.angle = sim_body_place(def->b).angle - sim_body_place(def->a).angle;
    world->joints_changed = true;
    problem = sim_name_take(&world->names, name, &joint->name);
    if (!problem) problem = sim_joint_set(joint, &def->settings);
    if (problem)
        sim_joint_destroy(joint);
    else if (world->observer && sim_joint_is_enabled(joint))
        world->observer->joint(world, joint);
    return problem;
}

sim_problem sim_joint_set(sim_joint *joint, const sim_joint_settings *settings) {
    sim_joint_def *def = &joint->def;
    sim_problem problem = check_settings(def, settings);
    if (!problem && settings->collide != def->settings.collide)
        problem = sim_link_block(def->a, def->b, !settings->collide);
    if (problem) return problem;
    world_of(joint)->breakable += sim_joint_is_breakable(settings) - sim_joint_is_breakable(&def->settings);
    def->settings = *settings;
    jolt(joint);
    return NULL;
}

bool sim_joint_is_enabled(const sim_joint *joint) {
    return !joint->def.a->withdrawn && !joint->def.b->withdrawn;
}

void sim_joint_follow_bodies(sim_joint *joint) {
    sim_world *world = world_of(joint);
    joint->state = (sim_joint_state){.angle = joint->state.angle};
    world->joints_changed = true;
    jolt(joint);
    if (world->observer && sim_joint_is_enabled(joint))
        world->observer->joint(world, joint);
    else if (world->observer)
        world->observer->end(world, &joint->object);
}

sim_joint_load sim_joint_last_load(const sim_joint *joint) {
    if (joint->object.destroyed) return joint->last_load;
    const sim_joint_load *impulse = &joint->state.impulse;
    double hz = world_of(joint)->def.hz;
    return (sim_joint_load){(sim_joint_is_angular(joint->def.type) ? impulse->angular : impulse->linear) * hz,
                            impulse->angular * hz};
}

static bool is_overloaded(const sim_joint *joint) {
    sim_joint_load load = sim_joint_last_load(joint);
    return load.linear > joint->def.settings.break_force || load.angular > joint->def.settings.break_torque;
}

void sim_joint_destroy(sim_joint *joint) {
    sim_world *world = world_of(joint);
    if (joint->object.destroyed) return;
    joint->last_load = sim_joint_last_load(joint);
    if (!joint->def.settings.collide) sim_link_block(joint->def.a, joint->def.b, false); /* the link exists */
    world->breakable -= sim_joint_is_breakable(&joint->def.settings);
    sim_list_remove(&world->joints, &joint->in_world);
    detach(&joint->ends[0], joint->def.a);
    detach(&joint->ends[1], joint->def.b);
    world->joints_changed = true;
    jolt(joint);
    sim_object_bury(world, &joint->object);
}

void sim_joints_break(sim_world *world) {
    world->broken.count = 0;
    if (world->breakable == 0) return;
    SIM_EACH (sim_joint, joint, world->joints, in_world) {
        if (!sim_joint_is_breakable(&joint->def.settings) || !is_overloaded(joint)) continue;
        if (!SIM_PUSH(&world->memory, world->broken, joint)) sim_world_fail(world, SIM_NO_MEMORY);
    }
    for (size_t i = 0; i < world->broken.count; i++) {
        world->broken.at[i]->broken = true;
        sim_joint_destroy(world->broken.at[i]);
    }
}
