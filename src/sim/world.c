#include "sim/world.h"

#include "sim/joint.h"
#include "sim/mass.h"
#include "sim/pair.h"
#include "sim/world_log.h"

#include <string.h>

void sim_world_open(sim_world *world, const sim_world_def *def, sim_memory memory) {
    world->def = *def;
    world->dt = 1 / def->hz;
    world->memory = memory;
    world->names = (sim_names){.memory = &world->memory, .keep_all = def->keep_log};
    world->filters.rules = def->rules;
    world->broad.memory = &world->memory;
}

static void free_objects(sim_world *world) {
    sim_mass_settle_all(world); /* so that getters keep their last values */
    SIM_EACH (sim_body, body, world->bodies, in_world) {
        SIM_EACH (sim_shape, shape, body->shapes, in_body) {
            sim_parts_free(shape);
            sim_shape_drop_outline(shape);
        }
    }
    for (size_t i = 0; i < sizeof world->recent_outlines / sizeof(sim_outline *); i++)
        sim_outline_release(&world->memory, world->recent_outlines[i]);
    world->dead = NULL;
    world->bodies = world->joints = (sim_list){0};
}

static void free_lists(sim_world *world) {
    sim_memory *memory = &world->memory;
    SIM_ARRAY_FREE(memory, world->layers);
    SIM_ARRAY_FREE(memory, world->relations);
    SIM_ARRAY_FREE(memory, world->moving);
    SIM_ARRAY_FREE(memory, world->sleeping);
    SIM_ARRAY_FREE(memory, world->reviews);
    SIM_ARRAY_FREE(memory, world->unsettled);
    SIM_ARRAY_FREE(memory, world->deferred);
    SIM_ARRAY_FREE(memory, world->reshapings);
    SIM_ARRAY_FREE(memory, world->doomed);
    SIM_ARRAY_FREE(memory, world->broken);
    SIM_ARRAY_FREE(memory, world->blows);
    SIM_ARRAY_FREE(memory, world->running);
    SIM_ARRAY_FREE(memory, world->hits);
    SIM_ARRAY_FREE(memory, world->found);
    sim_table_free(memory, &world->links, NULL);
    sim_table_free(memory, &world->contacts, NULL);
    sim_pool_free(memory, &world->collision_pool);
    sim_pool_free(memory, &world->link_pool);
    sim_pool_free(memory, &world->contact_pool);
}

void sim_world_close(sim_world *world) {
    if (world->phase == SIM_CLOSED) return;
    world->phase = SIM_CLOSED;
    if (world->streams) sim_streams_free(world);
    if (world->observer) world->observer->close(world);
    world->streams = NULL;
    world->observer = NULL;
    free_objects(world);
    if (world->stepper) world->free_stepper(world->stepper);
    broad_free(&world->broad);
    sim_series_free(&world->memory, &world->series);
    sim_events_free(world);
    sim_log_free(&world->memory, &world->log);
    free_lists(world);
    sim_names_free(&world->names);
}

void sim_world_fail(sim_world *world, sim_problem problem) {
    if (!world->failure) world->failure = problem;
}

void sim_world_set_gravity(sim_world *world, cpVect gravity) {
    world->gravity_changed |= !cpveql(gravity, world->def.gravity);
    world->def.gravity = gravity;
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
        world->layers.at[i].side.layer = (int16_t)i;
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
    broad_classes_judge(&world->broad.classes, &world->filters);
    SIM_EACH (sim_body, body, world->bodies, in_world) {
        SIM_EACH (sim_shape, shape, body->shapes, in_body) {
            sim_shape_refresh(shape);
            if (relations) sim_pairs_want_refilter(shape);
        }
    }
    if (world->observer) world->observer->layers(world);
    return world->failure;
}
