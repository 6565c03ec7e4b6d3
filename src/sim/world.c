#include "sim/world.h"

#include "base/hash.h"
#include "sim/history/history.h"
#include "sim/joint.h"
#include "sim/mass.h"
#include "sim/solver/engine.h"
#include "sim/world_log.h"

#include <string.h>

sim_problem sim_world_open(sim_world *world, const sim_world_def *def, sim_memory memory) {
    world->def = *def;
    world->dt = 1 / def->hz;
    world->memory = memory;
    world->names = (sim_names){.memory = &world->memory, .keep_all = def->keep_log};
    world->filters.rules = def->rules;
    sim_problem problem = engine_open(world);
    return problem || !def->keep_log ? problem : sim_history_open(world);
}

static void free_objects(sim_world *world) {
    sim_mass_settle_all(world); /* so that getters keep their last values */
    SIM_EACH (sim_joint, joint, world->joints, in_world) {
        joint->last_force = sim_joint_force(joint);
        engine_joint_free(world, joint);
    }
    for (sim_object *object = world->dead; object; object = object->next_dead) {
        if (object->type == SIM_JOINT) engine_joint_free(world, SIM_OWNER(object, sim_joint, object));
    }
    SIM_EACH (sim_body, body, world->bodies, in_world) {
        SIM_EACH (sim_shape, shape, body->shapes, in_body) {
            engine_shape_free(shape);
            sim_shape_drop_outline(shape);
        }
    }
    sim_outline_release(&world->memory, world->last_outline);
    world->dead = NULL;
    world->bodies = world->joints = (sim_list){0};
}

static void free_lists(sim_world *world) {
    sim_memory *memory = &world->memory;
    SIM_ARRAY_FREE(memory, world->layers);
    SIM_ARRAY_FREE(memory, world->relations);
    SIM_ARRAY_FREE(memory, world->moving);
    SIM_ARRAY_FREE(memory, world->unsettled);
    SIM_ARRAY_FREE(memory, world->deferred);
    SIM_ARRAY_FREE(memory, world->doomed);
    SIM_ARRAY_FREE(memory, world->broken);
    SIM_ARRAY_FREE(memory, world->running);
    SIM_ARRAY_FREE(memory, world->hits);
    SIM_ARRAY_FREE(memory, world->found);
    sim_table_free(memory, &world->links, NULL);
    sim_pool_free(memory, &world->link_pool);
    sim_pool_free(memory, &world->contact_pool);
}

void sim_world_close(sim_world *world) {
    if (world->phase == SIM_CLOSED) return;
    world->phase = SIM_CLOSED;
    if (world->streams) sim_streams_free(world);
    if (world->history) sim_history_free(world);
    world->streams = NULL;
    world->history = NULL;
    free_objects(world);
    engine_close(world);
    sim_series_free(&world->memory, &world->series);
    sim_events_free(world);
    sim_log_free(&world->memory, &world->log);
    free_lists(world);
    sim_names_free(&world->names);
}

void sim_world_fail(sim_world *world, sim_problem problem) {
    if (!world->failure) world->failure = problem;
}

static sim_problem add_layer(sim_world *world, const sim_layer_def *def) {
    sim_layer layer = {.side = def->side};
    sim_problem problem = sim_name_take(&world->names, def->name, &layer.name);
    if (problem) return problem;
    layer.name->existed = true;
    if (!SIM_PUSH(&world->memory, world->layers, layer)) return SIM_NO_MEMORY;
    layer.name->layer = (uint16_t)world->layers.count;
    return NULL;
}

static sim_problem store_layers(sim_world *world, const sim_layer_def *layers, size_t count,
                                const uint8_t *relations) {
    if (relations && !SIM_RESERVE(&world->memory, world->relations, count * count + 1)) return SIM_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        sim_problem problem = i < world->layers.count ? NULL : add_layer(world, &layers[i]);
        if (problem) return problem;
        world->layers.at[i].side = layers[i].side;
    }
    if (relations) memcpy(world->relations.at, relations, count * count);
    world->filters.layer_count = (int)count;
    world->filters.relations = relations ? world->relations.at : NULL;
    return NULL;
}

sim_problem sim_world_set_layers(sim_world *world, const sim_layer_def *layers, size_t count,
                                 const uint8_t *relations) {
    sim_world_fail(world, store_layers(world, layers, count, relations));
    if (world->failure) return world->failure;
    engine_layers_changed(world);
    SIM_EACH (sim_body, body, world->bodies, in_world) {
        SIM_EACH (sim_shape, shape, body->shapes, in_body) {
            sim_shape_refresh(shape);
            if (relations) engine_shape_refilter(shape, shape->side.type);
        }
    }
    if (world->history) sim_history_layers(world);
    return world->failure;
}

uint64_t sim_world_digest(const sim_world *world) {
    uint64_t hash = sim_hash(world->log.hash, &world->steps, sizeof world->steps);
    SIM_EACH (sim_body, body, world->bodies, in_world) {
        sim_place place = sim_body_place(body);
        sim_velocity velocity = sim_body_velocity(body);
        double state[] = {body->object.id, sim_body_type(body), place.position.x,  place.position.y,
                          place.angle,     velocity.linear.x,   velocity.linear.y, velocity.angular};
        for (size_t i = 0; i < sizeof state / sizeof *state; i++) state[i] += 0.0; /* minus zero is zero */
        hash = sim_hash(hash, state, sizeof state);
    }
    return hash;
}
