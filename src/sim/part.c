#include "sim/part.h"

#include "geometry/cast.h"
#include "sim/pair.h"
#include "sim/world.h"

cpBB sim_part_bounds(const sim_part *part) {
    const sim_convex *piece = &part->collider.piece;
    const cpTransform *pose = &sim_part_body(part)->rigid.pose;
    cpBB bounds = cpBBNewForCircle(cpTransformPoint(*pose, piece->corners[0]), 0);
    for (uint32_t i = 1; i < piece->count; i++)
        bounds = cpBBExpand(bounds, cpTransformPoint(*pose, piece->corners[i]));
    return sim_widened(bounds, piece->radius);
}

bool sim_parts_check(sim_world *world) {
    if (world->broad.failed) sim_world_fail(world, SIM_NO_MEMORY);
    return !world->failure;
}

static void take_filter(sim_shape *shape) {
    sim_world *world = shape->body->world;
    uint8_t index = shape->holding ? BROAD_OTHER_CLASS
                                   : broad_class_join(&world->broad.classes, &world->memory, &world->filters,
                                                      shape->side);
    uint32_t group = filter_excluding_group(world->def.rules, &shape->side);
    SIM_EACH_PART(part, shape) {
        part->proxy.class_index = index;
        part->proxy.group = group;
    }
}

void sim_parts_measure(sim_shape *shape) {
    SIM_EACH_PART(part, shape) {
        double reach = 0;
        for (uint32_t i = 0; i < part->collider.piece.count; i++)
            reach = cpfmax(reach, cpvdistsq(part->collider.piece.corners[i], shape->body->rigid.centre));
        part->collider.reach = sqrt(reach);
    }
}

void sim_parts_enter(sim_shape *shape) {
    sim_body *body = shape->body;
    SIM_EACH_PART(part, shape) {
        part->proxy.awake = body->awake;
        part->proxy.moved = 0;
        broad_add(&body->world->broad, &part->proxy, sim_part_bounds(part), body->type == FILTER_STATIC);
    }
    sim_parts_check(body->world);
}

/* `parts` is zeroed, and has room for the shape's outline. */
static void take_parts(sim_shape *shape, sim_part *parts, uint32_t id) {
    shape->parts = parts;
    take_filter(shape);
    SIM_EACH_PART(part, shape) {
        uint32_t index = (uint32_t)(part - parts);
        part->shape = shape;
        part->collider.piece = sim_outline_piece(shape->outline, index);
        part->proxy.key = (uint64_t)id << 32 | index;
        part->proxy.owner = shape->body;
    }
    if (!shape->body->withdrawn) sim_parts_enter(shape);
}

sim_problem sim_parts_open(sim_shape *shape, uint32_t id) {
    sim_part *parts = sim_alloc(&shape->body->world->memory, shape->outline->piece_count * sizeof *parts);
    if (!parts) return SIM_NO_MEMORY;
    take_parts(shape, parts, id);
    return NULL;
}

sim_problem sim_parts_replace(sim_shape *shape, sim_outline *outline) {
    sim_world *world = shape->body->world;
    sim_part *old = shape->parts, *parts = sim_alloc(&world->memory, outline->piece_count * sizeof *parts);
    if (!parts) return SIM_NO_MEMORY;
    uint32_t count = shape->outline->piece_count;
    sim_pairs_disturb(shape);
    broad_class_leave(&world->broad.classes, old->proxy.class_index);
    shape->outline = outline;
    take_parts(shape, parts, shape->object.id);
    for (sim_part *part = old; part < old + count && !shape->body->withdrawn; part++) {
        sim_pairs_hand_over(part);
        broad_remove(&world->broad, &part->proxy);
    }
    sim_free(&world->memory, old, count * sizeof *old);
    sim_parts_check(world);
    return NULL;
}

void sim_parts_withdraw(sim_shape *shape) {
    sim_pairs_remove(shape);
    SIM_EACH_PART(part, shape) broad_remove(&shape->body->world->broad, &part->proxy);
}

void sim_parts_free(sim_shape *shape) {
    sim_free(&shape->body->world->memory, shape->parts, shape->outline->piece_count * sizeof(sim_part));
    shape->parts = NULL;
}

void sim_parts_close(sim_shape *shape) {
    sim_world *world = shape->body->world;
    sim_pairs_forget_review(shape);
    if (!shape->body->withdrawn) sim_parts_withdraw(shape);
    broad_class_leave(&world->broad.classes, shape->parts->proxy.class_index);
    sim_parts_free(shape);
}

void sim_parts_jump(sim_body *body) {
    sim_world *world = body->world;
    if (body->withdrawn) return;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        sim_pairs_disturb(shape);
        SIM_EACH_PART(part, shape)
        broad_place(&world->broad, &part->proxy, tree_box_of(sim_part_bounds(part)));
    }
    sim_parts_check(world);
}

void sim_parts_refile(sim_shape *shape) {
    sim_world *world = shape->body->world;
    broad_class_leave(&world->broad.classes, shape->parts->proxy.class_index);
    take_filter(shape);
    if (shape->body->withdrawn) return;
    SIM_EACH_PART(part, shape) broad_refile(&world->broad, &part->proxy, shape->body->type == FILTER_STATIC);
    sim_parts_check(world);
}
