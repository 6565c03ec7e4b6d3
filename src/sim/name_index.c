#include "sim/name_index.h"

#include "sim/world.h"

#include <stdlib.h>

static sim_shape *shape_at(sim_node *node, sim_name_index_kind kind) {
    return SIM_OWNER(node - kind, sim_shape, in_index);
}

static sim_name *name_of(const sim_shape *shape, sim_name_index_kind kind) {
    if (kind == SIM_AS_NAME) return shape->name;
    return shape->side.layer < 0 ? NULL : shape->body->world->layers.at[shape->side.layer].name;
}

void sim_name_index_join(sim_shape *shape, sim_name_index_kind kind) {
    sim_name *name = name_of(shape, kind);
    if (!name) return;
    sim_name_index *index = &name->indexes[kind];
    sim_node *first = index->shapes.first;
    index->unsorted |= first && shape_at(first->prev, kind)->body->object.id > shape->body->object.id;
    sim_list_append(&index->shapes, &shape->in_index[kind]);
    name->bearers++;
}

void sim_name_index_leave(sim_shape *shape, sim_name_index_kind kind) {
    sim_name *name = name_of(shape, kind);
    if (!name) return;
    sim_list_remove(&name->indexes[kind].shapes, &shape->in_index[kind]);
    name->bearers--;
}

static sim_shape *shape_in(const void *entry) {
    return SIM_OWNER(*(sim_object *const *)entry, sim_shape, object);
}

static int by_body(const void *a, const void *b) {
    return SIM_COMPARE(shape_in(a)->body->object.id, shape_in(b)->body->object.id);
}

/* The room after the end of world->found serves to sort in. */
static bool sort(sim_world *world, sim_name *name, sim_name_index_kind kind) {
    if (!SIM_RESERVE(&world->memory, world->found, world->found.count + name->bearers + 1)) return false;
    sim_name_index *index = &name->indexes[kind];
    sim_object **shapes = world->found.at + world->found.count;
    size_t count = 0;
    for (sim_node *node = index->shapes.first; node; node = node->next)
        shapes[count++] = &shape_at(node, kind)->object;
    qsort(shapes, count, sizeof(sim_object *), by_body);
    *index = (sim_name_index){0};
    for (size_t i = 0; i < count; i++) sim_list_append(&index->shapes, &shape_in(&shapes[i])->in_index[kind]);
    return true;
}

bool sim_name_index_bodies(sim_world *world, sim_name *name, sim_name_index_kind kind, size_t most) {
    if (name->indexes[kind].unsorted && !sort(world, name, kind)) return false;
    sim_body *last = NULL;
    for (sim_node *node = name->indexes[kind].shapes.first; node && most > 0; node = node->next) {
        const sim_shape *shape = shape_at(node, kind);
        if (shape->object.destroyed || shape->body == last) continue;
        last = shape->body;
        if (!SIM_PUSH(&world->memory, world->found, &last->object)) return false;
        most--;
    }
    return true;
}
