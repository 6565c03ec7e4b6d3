/* How objects come into a world and leave it. */
#include "sim/object.h"

#include "sim/joint.h"
#include "sim/world.h"

#define LIMIT(count, things)                                                                                 \
    { count, "a world holds at most " SIM_TEXT(count) " " things " at once" }

static const struct {
    uint32_t most;
    sim_problem refusal;
} limits[SIM_OBJECT_TYPES] = {LIMIT(SIM_MAX_BODIES, "bodies"), LIMIT(SIM_MAX_SHAPES, "shapes"),
                              LIMIT(SIM_MAX_JOINTS, "joints"), LIMIT(SIM_MAX_HANDLERS, "handlers")};

sim_problem sim_object_open(sim_world *world, sim_object *object, sim_object_type type) {
    if (world->live[type] >= limits[type].most) return limits[type].refusal;
    if (world->last_id[type] >= SIM_MAX_ID)
        return "a world makes at most " SIM_TEXT(SIM_MAX_ID) " of these in all";
    world->live[type]++;
    object->type = type;
    object->id = ++world->last_id[type];
    return NULL;
}

void sim_object_bury(sim_world *world, sim_object *object) {
    world->live[object->type]--;
    object->destroyed = true;
    object->next_dead = world->dead;
    world->dead = object;
    if (world->observer && object->type != SIM_HANDLER) world->observer->end(world, object);
}

void sim_world_remove(sim_world *world, sim_object *object) {
    if (world->phase == SIM_SOLVING) {
        if (!SIM_PUSH(&world->memory, world->doomed, object)) sim_world_fail(world, SIM_NO_MEMORY);
        return;
    }
    size_t first = world->events.destroyed.count;
    if (object->type == SIM_BODY)
        sim_body_remove(SIM_OWNER(object, sim_body, object));
    else
        sim_shape_remove(SIM_OWNER(object, sim_shape, object));
    sim_events_sort_destroyed(world, first);
}

static void release_name(sim_world *world, sim_name **name) {
    sim_name_release(&world->names, *name);
    *name = NULL;
}

sim_object *sim_world_reap(sim_world *world) {
    sim_object *object = world->dead;
    if (!object || world->phase != SIM_IDLE) return NULL;
    world->dead = object->next_dead;
    object->reaped = true;
    sim_handlers_forget(world, object);
    if (object->type == SIM_BODY) release_name(world, &SIM_OWNER(object, sim_body, object)->name);
    if (object->type == SIM_SHAPE) release_name(world, &SIM_OWNER(object, sim_shape, object)->name);
    if (object->type == SIM_HANDLER) sim_handler_release_names(world, SIM_OWNER(object, sim_handler, object));
    if (object->type == SIM_JOINT) release_name(world, &SIM_OWNER(object, sim_joint, object)->name);
    return object;
}
