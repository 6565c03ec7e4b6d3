#include "sim/sleep.h"

#include "sim/joint.h"
#include "sim/pair.h"
#include "sim/world.h"

static void leave(sim_bodies *list, const sim_body *body) {
    sim_body *last = list->at[--list->count];
    list->at[body->list_index] = last;
    last->list_index = body->list_index;
    body->world->islands_changed = true;
}

/* The list has room. */
static void enter(sim_body *body, bool awake) {
    sim_world *world = body->world;
    sim_bodies *list = awake ? &world->moving : &world->sleeping;
    body->list_index = (uint32_t)list->count;
    list->at[list->count++] = body;
    body->awake = awake;
    body->calm = (sim_calm){0};
    world->joints_changed |= body->joint_count > 0;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        SIM_EACH_PART(part, shape) part->proxy.awake = awake;
    }
}

bool sim_body_start_moving(sim_body *body) {
    sim_world *world = body->world;
    if (!SIM_RESERVE(&world->memory, world->moving, world->moving.count + world->sleeping.count + 1))
        return false;
    enter(body, true);
    return true;
}

void sim_body_stop_moving(sim_body *body) {
    leave(body->awake ? &body->world->moving : &body->world->sleeping, body);
    body->awake = body->coasting = false;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        SIM_EACH_PART(part, shape) part->proxy.awake = false;
    }
}

void sim_body_sleep(sim_body *body) {
    sim_world *world = body->world;
    if (!SIM_RESERVE(&world->memory, world->sleeping, world->sleeping.count + 1)) return; /* it stays awake */
    leave(&world->moving, body);
    enter(body, false);
    sim_rigid_set_velocity(&body->rigid, (sim_velocity){0});
    sim_body_hold_still(body);
}

static void rouse(sim_body *body) {
    if (body->awake || body->withdrawn) return;
    leave(&body->world->sleeping, body);
    enter(body, true);
}

static void rouse_joined(const sim_body *body) {
    SIM_EACH (sim_joint_end, end, body->joints, node) {
        sim_body *other = sim_joint_other(end->joint, body);
        if (other->type == FILTER_DYNAMIC) rouse(other);
    }
}

static void rouse_neighbours(const sim_body *body) {
    rouse_joined(body);
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        SIM_EACH_PART(part, shape) {
            for (broad_pair *pair = NULL; (pair = broad_next_pair(&part->proxy, pair));) {
                sim_body *other = pair->ends[pair->ends[0] == &part->proxy]->owner;
                broad_unpark(&body->world->broad, pair);
                if (other->type == FILTER_DYNAMIC && sim_pair_is_solid(pair) && broad_is_close(pair))
                    rouse(other);
            }
        }
    }
}

void sim_body_wake_now(sim_body *body) {
    sim_world *world = body->world;
    size_t first = world->moving.count;
    body->calm = (sim_calm){0};
    body->coasting = false;
    if (body->type != FILTER_STATIC) rouse(body);
    if (body->type != FILTER_DYNAMIC) rouse_joined(body);
    for (size_t i = first; i < world->moving.count; i++) rouse_neighbours(world->moving.at[i]);
}

void sim_body_wake(sim_body *body) {
    if (body->object.destroyed) return;
    body->world->jolted = true;
    if (!body->world->advancing) {
        sim_body_wake_now(body);
    } else if (!sim_body_defer(body)) {
        sim_world_fail(body->world, SIM_NO_MEMORY);
    }
}

void sim_world_wake(sim_world *world) {
    for (size_t i = 0; i < world->moving.count; i++) world->moving.at[i]->calm = (sim_calm){0};
    while (world->sleeping.count > 0) sim_body_wake_now(world->sleeping.at[0]);
}
