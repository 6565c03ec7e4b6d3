#include "sim/selector.h"

#include "sim/name_index.h"
#include "sim/world.h"

#include <stdlib.h>

#define LONGEST_UNSORTED 24

static bool names(const sim_name *name, const sim_label *label) {
    return name == label->body_name || name == label->shape_name || name == label->layer;
}

static uint64_t key_of(const sim_term *term) {
    return sim_log_key(term->name, term->body_id, term->shape_id);
}

static int by_key(const void *a, const void *b) {
    return SIM_COMPARE(key_of(a), key_of(b));
}

void sim_selector_prepare(sim_selector *selector) {
    selector->sorted = selector->count > LONGEST_UNSORTED;
    if (selector->sorted) qsort(selector->terms, selector->count, sizeof(sim_term), by_key);
}

static bool sorted_selects(const sim_selector *selector, const sim_label *label) {
    const sim_term wanted[] = {{.body_id = label->body_id},
                               {.shape_id = label->shape_id},
                               {.name = label->body_name},
                               {.name = label->shape_name},
                               {.name = label->layer}};
    for (const sim_term *term = wanted; term < wanted + sizeof wanted / sizeof *wanted; term++) {
        bool is_set = term->name || term->body_id || term->shape_id;
        if (is_set && bsearch(term, selector->terms, selector->count, sizeof *term, by_key)) return true;
    }
    return false;
}

bool sim_selects(const sim_selector *selector, const sim_label *label) {
    if (selector->any) return true;
    if (selector->sorted) return sorted_selects(selector, label);
    for (size_t i = 0; i < selector->count; i++) {
        const sim_term *term = &selector->terms[i];
        if (term->name
                ? names(term->name, label)
                : term->body_id == label->body_id || (term->shape_id && term->shape_id == label->shape_id))
            return true;
    }
    return false;
}

bool sim_selects_shape(const sim_selector *selector, const sim_shape *shape) {
    sim_label label = sim_shape_label(shape, shape->side.layer);
    return sim_selects(selector, &label);
}

/* By the body itself or by any of its shapes. */
static bool selects_body(const sim_selector *selector, const sim_body *body) {
    sim_label label = {.body_id = body->object.id, .body_name = body->name};
    if (sim_selects(selector, &label)) return true;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        if (!shape->object.destroyed && sim_selects_shape(selector, shape)) return true;
    }
    return false;
}

sim_match sim_selects_pair(const sim_selector *a, const sim_selector *b, const sim_label *x,
                           const sim_label *y) {
    if (sim_selects(a, x) && sim_selects(b, y)) return SIM_MATCH;
    return sim_selects(a, y) && sim_selects(b, x) ? SIM_MATCH_TURNED : SIM_NO_MATCH;
}

static size_t next_with(const sim_log *log, const sim_selector *selector, size_t from) {
    if (selector->any || selector->sorted) return from;
    size_t next = log->records.count;
    for (size_t i = 0; i < selector->count; i++) {
        size_t own = sim_log_index_next(log, key_of(&selector->terms[i]), from);
        if (own < next) next = own;
    }
    return next;
}

size_t sim_skip_events(sim_world *world, const sim_selector *a, const sim_selector *b, size_t from) {
    if (!sim_log_index_miss(&world->memory, &world->log)) return from;
    return next_with(&world->log, b, next_with(&world->log, a, from));
}

static int by_id(const void *a, const void *b) {
    return SIM_COMPARE((*(sim_object *const *)a)->id, (*(sim_object *const *)b)->id);
}

void sim_sort_found(sim_world *world) {
    sim_object **found = world->found.at;
    size_t sorted = 1;
    while (sorted < world->found.count && found[sorted - 1]->id < found[sorted]->id) sorted++;
    if (sorted >= world->found.count) return;
    qsort(found, world->found.count, sizeof(sim_object *), by_id);
    size_t kept = 1;
    for (size_t i = 1; i < world->found.count; i++) {
        if (found[i] != found[kept - 1]) found[kept++] = found[i];
    }
    world->found.count = kept;
}

static bool add(sim_world *world, sim_object *object) {
    return object->destroyed || SIM_PUSH(&world->memory, world->found, object);
}

static sim_body *body_of(const sim_term *term) {
    return term->body_id ? SIM_OWNER(term->object, sim_body, object)
                         : SIM_OWNER(term->object, sim_shape, object)->body;
}

/* A dynamic body is likely to have fewer contacts than the scenery that it touches. */
size_t sim_selector_breadth(const sim_selector *selector) {
    if (selector->any) return SIZE_MAX;
    size_t breadth = 0;
    for (size_t i = 0; i < selector->count; i++) {
        const sim_term *term = &selector->terms[i];
        if (term->name)
            breadth += 2 * (size_t)term->name->bearers;
        else if (term->object)
            breadth += term->object->destroyed || body_of(term)->type == FILTER_DYNAMIC ? 1 : 3;
        else if (term->body_id)
            return SIZE_MAX;
    }
    return breadth;
}

static bool add_term(sim_world *world, const sim_term *term, size_t most) {
    size_t before = world->found.count;
    if (term->name) {
        SIM_EACH (sim_body, body, term->name->bodies, in_name) {
            if (!add(world, &body->object)) return false;
            if (world->found.count - before >= most) break;
        }
        return sim_name_index_bodies(world, term->name, SIM_AS_NAME, most) &&
               sim_name_index_bodies(world, term->name, SIM_AS_LAYER, most);
    }
    return !term->object || term->object->destroyed || add(world, &body_of(term)->object);
}

sim_problem sim_select_bodies(sim_world *world, const sim_selector *selector, size_t most) {
    world->found.count = 0;
    if (sim_selector_breadth(selector) < SIZE_MAX) {
        for (size_t i = 0; i < selector->count; i++) {
            if (!add_term(world, &selector->terms[i], most)) return SIM_NO_MEMORY;
        }
        sim_sort_found(world);
        if (world->found.count > most) world->found.count = most;
        return NULL;
    }
    SIM_EACH (sim_body, body, world->bodies, in_world) {
        if (selects_body(selector, body) && !add(world, &body->object)) return SIM_NO_MEMORY;
        if (world->found.count >= most) break;
    }
    return NULL;
}

sim_problem sim_select_shapes(sim_world *world, const sim_selector *selector) {
    sim_problem problem = sim_select_bodies(world, selector, SIZE_MAX);
    size_t bodies = world->found.count;
    if (problem) return problem;
    for (size_t i = 0; i < bodies; i++) {
        const sim_body *body = SIM_OWNER(world->found.at[i], sim_body, object);
        SIM_EACH (sim_shape, shape, body->shapes, in_body) {
            if (sim_selects_shape(selector, shape) && !add(world, &shape->object)) return SIM_NO_MEMORY;
        }
    }
    world->found.count -= bodies;
    for (size_t i = 0; i < world->found.count; i++) world->found.at[i] = world->found.at[bodies + i];
    sim_sort_found(world);
    return NULL;
}
