#include "sim/shape.h"

#include "sim/contact.h"
#include "sim/mass.h"
#include "sim/name_index.h"
#include "sim/pair.h"
#include "sim/world.h"

#include <string.h>

filter_side sim_side_of(const sim_world *world, int layer, const filter_patch *patch) {
    if (layer < 0)
        return filter_patched((filter_side){.bits = world->def.rules->defaults, .layer = -1}, patch);
    return patch->parts ? filter_patched(world->layers.at[layer].side, patch) : world->layers.at[layer].side;
}

static bool is_same_piece(const sim_outline *a, const sim_outline *b) {
    return a->kind == b->kind && a->piece_count == 1 && b->piece_count == 1 && a->radius == b->radius &&
           a->corner_count == b->corner_count &&
           memcmp(a->corners, b->corners, a->corner_count * sizeof(cpVect)) == 0;
}

/* Scripts make shapes in a few sizes, and those of one size can share an outline. */
static sim_outline *shared(sim_world *world, sim_outline *outline) {
    sim_outline **recent = world->recent_outlines;
    size_t last = sizeof world->recent_outlines / sizeof(sim_outline *) - 1, i = 0;
    if (outline->piece_count > 1) return outline;
    while (i < last && recent[i] && !is_same_piece(recent[i], outline)) i++;
    bool same = recent[i] && is_same_piece(recent[i], outline);
    sim_outline *kept = same ? recent[i] : outline;
    sim_outline_release(&world->memory, same ? outline : recent[i]);
    for (; i > 0; i--) recent[i] = recent[i - 1];
    return sim_outline_retain(recent[0] = kept);
}

static void note_change(sim_shape *shape) {
    sim_world *world = shape->body->world;
    if (world->observer) world->observer->shape(world, shape);
}

static void count_parts(sim_body *body, uint32_t gained, uint32_t lost) {
    body->part_count += gained - lost;
    body->only_part = body->part_count == 1 ? SIM_FIRST(body->shapes, sim_shape, in_body)->parts : NULL;
}

static uint32_t next_step_of(const sim_body *body) {
    return body->disabled ? SIM_NEVER : body->world->steps + 1;
}

sim_problem sim_shape_open(sim_body *body, sim_shape *shape, const sim_shape_def *def, sim_outline *outline) {
    sim_world *world = body->world;
    shape->body = body;
    shape->outline = shared(world, outline);
    shape->side = sim_side_of(world, def->layer, &def->filter);
    shape->side.type = body->type;
    shape->own_parts = def->filter.parts;
    shape->material = def->material;
    shape->first_step = next_step_of(body);
    world->has_brakes |= def->material.rolling_resistance > 0;
    sim_problem problem = sim_name_take(&world->names, def->name, &shape->name);
    if (!problem) problem = sim_parts_open(shape, world->last_id[SIM_SHAPE] + 1);
    if (!problem) problem = sim_object_open(world, &shape->object, SIM_SHAPE);
    if (problem) {
        if (shape->parts) sim_parts_close(shape);
        sim_name_release(&world->names, shape->name);
        sim_outline_release(&world->memory, shape->outline);
        return problem;
    }
    if (shape->name) shape->name->existed = true;
    sim_name_index_join(shape, SIM_AS_NAME);
    sim_name_index_join(shape, SIM_AS_LAYER);
    sim_list_append(&body->shapes, &shape->in_body);
    count_parts(body, shape->outline->piece_count, 0);
    sim_mass_unsettle(body);
    note_change(shape);
    return NULL;
}

bool sim_shape_is_gone(const sim_shape *shape) {
    return shape->object.destroyed || shape->first_step > shape->body->world->steps;
}

bool sim_shape_was_gone_by(const sim_shape *shape, float time) {
    return sim_shape_is_gone(shape) && time > shape->gone_time;
}

void sim_shape_doom(sim_shape *shape) {
    if (!sim_shape_is_gone(shape)) shape->gone_time = (float)shape->body->world->events.time;
    shape->object.destroyed = true;
}

void sim_shape_follow_enabled(sim_shape *shape) {
    if (!sim_shape_is_gone(shape)) shape->gone_time = (float)shape->body->world->events.time;
    shape->first_step = next_step_of(shape->body);
    note_change(shape);
}

void sim_shape_destroy(sim_shape *shape) {
    if (shape->object.destroyed) return;
    sim_shape_doom(shape);
    sim_world_remove(shape->body->world, &shape->object);
}

void sim_shape_drop_outline(sim_shape *shape) {
    shape->last_bounds = sim_shape_bounds(shape);
    sim_outline_release(&shape->body->world->memory, shape->outline);
    shape->outline = NULL;
}

void sim_shape_remove(sim_shape *shape) {
    sim_body *body = shape->body;
    sim_world *world = body->world;
    for (sim_contact_end *end; (end = SIM_FIRST(shape->contacts, sim_contact_end, node));)
        sim_contact_close(end->contact, SIM_DESTROYED);
    sim_object_bury(world, &shape->object);
    sim_parts_close(shape);
    sim_name_index_leave(shape, SIM_AS_NAME);
    sim_name_index_leave(shape, SIM_AS_LAYER);
    sim_list_remove(&body->shapes, &shape->in_body);
    count_parts(body, 0, shape->outline->piece_count);
    sim_shape_drop_outline(shape);
    if (!body->object.destroyed) sim_mass_unsettle(body);
}

static sim_problem take_outline(sim_shape *shape, sim_outline *outline) {
    sim_body *body = shape->body;
    sim_outline *old = shape->outline, *taken = shared(body->world, outline);
    bool same = is_same_piece(old, taken);
    sim_problem problem = same ? NULL : sim_parts_replace(shape, taken);
    if (!same && !problem) {
        count_parts(body, taken->piece_count, old->piece_count);
        sim_mass_unsettle(body);
        note_change(shape);
    }
    sim_outline_release(&body->world->memory, same || problem ? taken : old);
    return problem;
}

sim_problem sim_shape_set_outline(sim_shape *shape, sim_outline *outline) {
    sim_world *world = shape->body->world;
    if (world->phase != SIM_SOLVING) return take_outline(shape, outline);
    if (SIM_PUSH(&world->memory, world->reshapings, ((sim_reshaping){shape, outline}))) return NULL;
    sim_outline_release(&world->memory, outline);
    return SIM_NO_MEMORY;
}

void sim_shapes_catch_up(sim_world *world) {
    for (size_t i = 0; i < world->reshapings.count; i++) {
        sim_reshaping later = world->reshapings.at[i];
        if (later.shape->object.destroyed || world->failure)
            sim_outline_release(&world->memory, later.outline);
        else
            sim_world_fail(world, take_outline(later.shape, later.outline));
    }
    world->reshapings.count = 0;
}

void sim_shape_set_material(sim_shape *shape, const sim_material *material) {
    bool new_side = !cpveql(material->one_way, shape->material.one_way);
    if (material->density != shape->material.density) sim_mass_unsettle(shape->body);
    /* A step under way reads these two at once. */
    if (new_side || material->rolling_resistance != shape->material.rolling_resistance) sim_pairs_wake(shape);
    shape->material = *material;
    shape->body->world->has_brakes |= material->rolling_resistance > 0;
    sim_pairs_want_review(shape);
    if (new_side) note_change(shape);
}

/* Gives the shape this layer's side but for the patch, and its body's type. */
static void take_side(sim_shape *shape, int layer, filter_patch patch) {
    sim_world *world = shape->body->world;
    filter_side old = shape->side, side = sim_side_of(world, layer, &patch);
    side.type = shape->body->type;
    if (filter_sides_equal(&old, &side) && shape->own_parts == patch.parts) return;
    if (!filter_bits_equal(&old.bits, &side.bits) && shape->refilter_step != world->steps + 1) {
        shape->refilter_step = world->steps + 1;
        shape->old_group = filter_excluding_group(world->def.rules, &old);
    }
    if (old.sensor != side.sensor) sim_mass_unsettle(shape->body);
    if (old.layer != layer) sim_name_index_leave(shape, SIM_AS_LAYER);
    shape->side = side;
    if (old.layer != layer) sim_name_index_join(shape, SIM_AS_LAYER);
    shape->own_parts = patch.parts;
    sim_pairs_want_refilter(shape);
    note_change(shape);
}

static filter_patch parts_of(filter_side side, unsigned parts) {
    return (filter_patch){side.bits, (uint16_t)parts, side.sensor};
}

void sim_shape_set_filter(sim_shape *shape, const filter_patch *patch) {
    take_side(shape, shape->side.layer,
              parts_of(filter_patched(shape->side, patch), shape->own_parts | patch->parts));
}

void sim_shape_set_sensor(sim_shape *shape, bool sensor) {
    sim_shape_set_filter(shape, &(filter_patch){.parts = FILTER_PATCH_SENSOR, .sensor = sensor});
}

void sim_shape_set_layer(sim_shape *shape, int layer) {
    take_side(shape, layer, parts_of(shape->side, shape->own_parts & FILTER_PATCH_SENSOR));
}

void sim_shape_refresh(sim_shape *shape) {
    take_side(shape, shape->side.layer, parts_of(shape->side, shape->own_parts));
}

sim_label sim_shape_label(const sim_shape *shape, int layer) {
    const sim_body *body = shape->body;
    return (sim_label){body->object.id, shape->object.id, body->name, shape->name,
                       layer < 0 ? NULL : body->world->layers.at[layer].name};
}

cpBB sim_shape_bounds(const sim_shape *shape) {
    const sim_outline *outline = shape->outline;
    if (!outline) return shape->last_bounds;
    cpTransform pose = sim_body_pose(shape->body);
    cpBB bounds = cpBBNew(INFINITY, INFINITY, -INFINITY, -INFINITY);
    for (uint32_t i = 0; i < outline->corner_count; i++)
        bounds =
            cpBBMerge(bounds, cpBBNewForCircle(cpTransformPoint(pose, outline->corners[i]), outline->radius));
    return bounds;
}

double sim_fine_length(const sim_shape *a, const sim_shape *b) {
    bool dynamic_a = a->side.type == FILTER_DYNAMIC, dynamic_b = b->side.type == FILTER_DYNAMIC;
    double size = dynamic_a == dynamic_b ? cpfmin(a->outline->size, b->outline->size)
                                         : (dynamic_a ? a : b)->outline->size;
    return cpfmin(SIM_MOST_FINE, SIM_FINE_SHARE * size);
}

double sim_slop(const sim_shape *a, const sim_shape *b) {
    double slop = a->body->world->def.slop;
    return slop < 0 ? sim_fine_length(a, b) : slop;
}
