#include "sim/enabled.h"

#include "sim/contact.h"
#include "sim/joint.h"
#include "sim/part.h"
#include "sim/sleep.h"
#include "sim/world.h"

static void follow_with_joints(const sim_body *body) {
    SIM_EACH (sim_joint_end, end, body->joints, node) sim_joint_follow_bodies(end->joint);
}

static void withdraw(sim_body *body) {
    sim_world *world = body->world;
    size_t first = world->events.destroyed.count;
    body->withdrawn = true;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        for (sim_contact_end *end; (end = SIM_FIRST(shape->contacts, sim_contact_end, node));)
            sim_contact_close(end->contact, shape->object.destroyed ? SIM_DESTROYED : SIM_FILTERED);
        sim_parts_withdraw(shape);
    }
    sim_events_sort_destroyed(world, first);
    follow_with_joints(body);
    if (body->type != FILTER_STATIC) sim_body_stop_moving(body);
    sim_body_hold_still(body);
    body->rigid.force = cpvzero;
    body->rigid.torque = 0;
}

static void restore(sim_body *body) {
    sim_world *world = body->world;
    if (body->type != FILTER_STATIC && !sim_body_start_moving(body)) {
        sim_world_fail(world, SIM_NO_MEMORY);
        return;
    }
    body->withdrawn = false;
    body->teleport_step = world->steps + 1;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) sim_parts_enter(shape);
    follow_with_joints(body);
    if (world->observer) world->observer->body(world, body);
}

void sim_body_follow_enabled(sim_body *body, bool disabled) {
    if (body->object.destroyed) return;
    if (disabled && !body->withdrawn) withdraw(body);
    if (!body->disabled && body->withdrawn) restore(body);
}

sim_problem sim_body_set_enabled(sim_body *body, bool enabled) {
    sim_world *world = body->world;
    if (body->disabled != enabled) return NULL;
    sim_deferred *later = NULL;
    if (world->phase == SIM_SOLVING && !(later = sim_body_defer(body))) return SIM_NO_MEMORY;
    body->disabled = !enabled;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) sim_shape_follow_enabled(shape);
    if (later)
        later->disabled |= !enabled;
    else
        sim_body_follow_enabled(body, !enabled);
    return world->failure;
}
