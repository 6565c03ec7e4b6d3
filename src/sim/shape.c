#include "sim/shape.h"

#include "sim/contact.h"
#include "sim/history/history.h"
#include "sim/mass.h"
#include "sim/one_way.h"
#include "sim/solver/engine.h"
#include "sim/world.h"

#include <string.h>

/* The default slop: this share of a shape's size, up to Chipmunk's own default. */
#define SLOP_SHARE 0.01
#define MOST_SLOP 0.1

static filter_bits patched(filter_bits bits, const sim_filter_patch *patch) {
    if (patch->fields & SIM_CATEGORY) bits.category = patch->bits.category;
    if (patch->fields & SIM_MASK) bits.mask = patch->bits.mask;
    if (patch->fields & SIM_CONTACT_TEST) bits.contact_test = patch->bits.contact_test;
    if (patch->fields & SIM_GROUP) bits.group = patch->bits.group;
    return bits;
}

filter_side sim_side_of(const sim_world *world, int layer, const sim_filter_patch *patch) {
    filter_bits bits =
        layer < 0 ? filter_rule_set_of(world->def.rules)->defaults : world->layers.at[layer].bits;
    return (filter_side){.bits = patched(bits, patch), .layer = (int16_t)layer, .type = FILTER_DYNAMIC};
}

static bool is_same_piece(const sim_outline *a, const sim_outline *b) {
    return a->kind == b->kind && a->piece_count == 1 && b->piece_count == 1 && a->radius == b->radius &&
           a->corner_count == b->corner_count &&
           memcmp(a->corners, b->corners, a->corner_count * sizeof(cpVect)) == 0;
}

/* Scripts make shapes in runs of the same size, and those can share one outline. */
static sim_outline *shared(sim_world *world, sim_outline *outline) {
    sim_outline *last = world->last_outline;
    if (outline->piece_count > 1) return outline;
    bool same = last && is_same_piece(last, outline);
    sim_outline_release(&world->memory, same ? outline : last);
    world->last_outline = same ? last : outline;
    return sim_outline_retain(world->last_outline);
}

static void note_change(sim_shape *shape) {
    sim_world *world = shape->body->world;
    world->has_one_way |= sim_shape_is_one_way(shape);
    if (world->history) sim_history_shape(world, shape);
}

sim_problem sim_shape_open(sim_body *body, sim_shape *shape, const sim_shape_def *def, sim_outline *outline) {
    sim_world *world = body->world;
    shape->body = body;
    shape->outline = shared(world, outline);
    shape->side = sim_side_of(world, def->layer, &def->filter);
    shape->side.type = body->type;
    shape->side.sensor = def->sensor;
    shape->own_fields = def->filter.fields;
    shape->material = def->material;
    shape->first_step = world->steps + 1;
    sim_problem problem = sim_name_take(world, def->name, &shape->name);
    if (!problem) problem = engine_shape_open(shape);
    if (!problem) problem = sim_object_open(world, &shape->object, SIM_SHAPE);
    if (problem) {
        if (shape->parts) engine_shape_close(shape);
        sim_name_release(world, shape->name);
        sim_outline_release(&world->memory, shape->outline);
        return problem;
    }
    if (shape->name) shape->name->existed = true;
    sim_name_index_join(shape, SIM_AS_NAME);
    sim_name_index_join(shape, SIM_AS_LAYER);
    sim_list_append(&body->shapes, &shape->in_body);
    body->part_count += shape->outline->piece_count;
    sim_mass_unsettle(body);
    note_change(shape);
    return NULL;
}

void sim_shape_doom(sim_shape *shape) {
    if (shape->object.destroyed) return;
    shape->object.destroyed = true;
    shape->gone_time = (float)shape->body->world->events.time;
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
    engine_shape_close(shape);
    sim_name_index_leave(shape, SIM_AS_NAME);
    sim_name_index_leave(shape, SIM_AS_LAYER);
    sim_list_remove(&body->shapes, &shape->in_body);
    body->part_count -= shape->outline->piece_count;
    sim_shape_drop_outline(shape);
    if (!body->object.destroyed) sim_mass_unsettle(body);
}

void sim_shape_set_material(sim_shape *shape, const sim_material *material) {
    bool new_side = !cpveql(material->one_way, shape->material.one_way);
    if (material->density != shape->material.density) sim_mass_unsettle(shape->body);
    shape->material = *material;
    engine_shape_review(shape);
    if (new_side) note_change(shape);
}

static bool same_bits(filter_bits a, filter_bits b) {
    return a.category == b.category && a.mask == b.mask && a.contact_test == b.contact_test &&
           a.group == b.group;
}

/* Gives the shape this layer's filter but for the patch, and its body's type. */
static void take_side(sim_shape *shape, int layer, sim_filter_patch patch, bool sensor) {
    sim_world *world = shape->body->world;
    filter_side old = shape->side, side = sim_side_of(world, layer, &patch);
    side.type = shape->body->type;
    side.sensor = sensor;
    bool new_bits = !same_bits(old.bits, side.bits);
    if (new_bits && shape->refilter_step != world->steps + 1) {
        shape->refilter_step = world->steps + 1;
        shape->old_group = old.bits.group;
    }
    bool same = !new_bits && old.layer == layer && old.type == side.type && old.sensor == sensor &&
                shape->own_fields == patch.fields;
    if (same) return;
    if (old.layer != layer) sim_name_index_leave(shape, SIM_AS_LAYER);
    shape->side = side;
    if (old.layer != layer) sim_name_index_join(shape, SIM_AS_LAYER);
    shape->own_fields = patch.fields;
    engine_shape_refilter(shape, old.type);
    note_change(shape);
}

static sim_filter_patch own_filter(const sim_shape *shape) {
    return (sim_filter_patch){shape->side.bits, shape->own_fields};
}

void sim_shape_set_sensor(sim_shape *shape, bool sensor) {
    if (sensor != shape->side.sensor) sim_mass_unsettle(shape->body);
    take_side(shape, shape->side.layer, own_filter(shape), sensor);
}

void sim_shape_set_filter(sim_shape *shape, const sim_filter_patch *patch) {
    sim_filter_patch both = {patched(shape->side.bits, patch), shape->own_fields | patch->fields};
    take_side(shape, shape->side.layer, both, shape->side.sensor);
}

void sim_shape_set_layer(sim_shape *shape, int layer) {
    take_side(shape, layer, (sim_filter_patch){0}, shape->side.sensor);
}

void sim_shape_refresh(sim_shape *shape) {
    take_side(shape, shape->side.layer, own_filter(shape), shape->side.sensor);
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
    return cpfmin(MOST_SLOP, SLOP_SHARE * size);
}

double sim_slop(const sim_shape *a, const sim_shape *b) {
    double slop = a->body->world->def.slop;
    return slop < 0 ? sim_fine_length(a, b) : slop;
}
