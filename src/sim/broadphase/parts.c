/* A shape's convex parts: Chipmunk's shapes for them, and their boxes in the trees. */
#include "sim/solver/private.h"

#include <string.h>

/* A moving part's box is wider by this share of its size, and reaches ahead by up to so many times its size.
 * These only tune the speed. */
#define MARGIN 0.1
#define SIZES_AHEAD 16
/* Every so many steps, a box that is far bigger than its part now needs is drawn in. */
#define SHRINK_PERIOD 32

/* A polygon's planes follow it, and take only the room that they need. */
static size_t part_size(uint32_t corners) {
    size_t polygon = offsetof(cpPolyShape, _planes) + 2 * (size_t)corners * sizeof(struct cpSplittingPlane);
    return corners == 1 ? sizeof(cpCircleShape) : corners == 2 ? sizeof(cpSegmentShape) : polygon;
}

static size_t block_size(const engine_part *parts) {
    size_t size = 0;
    for (; parts; parts = parts->next) {
        cpShapeType type = parts->cp.klass->type;
        size += part_size(type == CP_POLY_SHAPE ? (uint32_t)((const cpPolyShape *)&parts->cp)->count
                                                : 1 + (type == CP_SEGMENT_SHAPE));
    }
    return size;
}

/* Chipmunk allocates for more than six corners, so it only sets up a triangle and we fill in the rest. */
static void init_polygon(cpShape *out, cpBody *rigid, sim_convex piece) {
    cpPolyShape polygon;
    cpPolyShapeInitRaw(&polygon, rigid, 3, piece.corners, piece.radius);
    polygon.count = (int)piece.count;
    polygon.planes = (struct cpSplittingPlane *)((char *)out + offsetof(cpPolyShape, _planes));
    memcpy(out, &polygon, offsetof(cpPolyShape, _planes));
    for (uint32_t i = 0; i < piece.count; i++) {
        cpVect edge = cpvsub(piece.corners[i], piece.corners[(i ? i : piece.count) - 1]);
        polygon.planes[piece.count + i] =
            (struct cpSplittingPlane){piece.corners[i], cpvnormalize(cpvrperp(edge))};
    }
}

static void init_part(engine_part *part, sim_shape *shape, uint32_t index) {
    sim_convex piece = sim_outline_piece(shape->outline, index);
    cpBody *rigid = engine_rigid(shape->body);
    if (piece.count == 1) {
        cpCircleShapeInit((cpCircleShape *)&part->cp, rigid, piece.radius, piece.corners[0]);
    } else if (piece.count == 2) {
        cpSegmentShapeInit((cpSegmentShape *)&part->cp, rigid, piece.corners[0], piece.corners[1],
                           piece.radius);
    } else {
        init_polygon(&part->cp, rigid, piece);
    }
    memset((char *)part + offsetof(engine_part, span), 0,
           offsetof(cpShape, hashid) - offsetof(engine_part, span));
    part->shape = shape;
    part->piece = index;
    part->seamed = shape->outline->seams != NULL;
    if (piece.count == 2) part->skin = (float)(4 * sim_fine_length(shape, shape));
    part->cp.hashid = shape->body->world->engine->part_count++;
}

static cpBB widen(cpBB bb, double by) {
    return cpBBNew(bb.l - by, bb.b - by, bb.r + by, bb.t + by);
}

static cpBB update_bounds(engine_part *part, const sim_body *body) {
    /* Volatile keeps the sides from being read in pairs, which stalls just after they were written singly. */
    volatile cpBB bb = part->cp.klass->cacheData(&part->cp, engine_rigid(body)->transform);
    return part->cp.bb = cpBBNew(bb.l, bb.b, bb.r, bb.t);
}

static tree_box roomy_box(const engine_part *part, cpBB needed, cpVect by) {
    cpBB bb = part->cp.bb;
    double size = cpfmin(bb.r - bb.l, bb.t - bb.b);
    cpVect ahead =
        cpvclamp(cpvmult(by, part->shape->body->world->engine->finder.steps_ahead), SIZES_AHEAD * size);
    return tree_box_of(widen(cpBBMerge(needed, cpBBOffset(bb, ahead)), MARGIN * size));
}

static tree_box resting_box(const engine_part *part) {
    cpBB needed = widen(part->cp.bb, part->skin);
    return part->shape->side.type == FILTER_STATIC ? tree_box_of(needed) : roomy_box(part, needed, cpvzero);
}

tree_summary engine_part_summary(const engine_part *part) {
    const sim_shape *shape = part->shape;
    uint32_t group = filter_excluding_group(shape->body->world->def.rules, &shape->side);
    return (tree_summary){part->box, group, 1U << shape->class_index % 32};
}

static tree *tree_for(const sim_world *world, filter_body_type type) {
    return &world->engine->finder.trees[type == FILTER_STATIC];
}

bool engine_tree_ready(sim_world *world, tree *t) {
    if (!world->failure && !tree_tidy(t, &world->memory)) sim_world_fail(world, SIM_NO_MEMORY);
    return !world->failure;
}

static void want_pairs(sim_world *world, engine_part *part, tree_box known) {
    engine_finder *finder = &world->engine->finder;
    part->known = part->moved ? tree_nowhere : known;
    if (part->moved) return;
    if (SIM_PUSH(&world->memory, finder->moved, part))
        part->moved = (uint32_t)finder->moved.count;
    else
        sim_world_fail(world, SIM_NO_MEMORY);
}

/* Puts the part in its tree with a new box. `old` is the tree that holds it now, or NULL. */
static void file_part(sim_world *world, engine_part *part, tree *old, tree_box box, tree_box known) {
    if (world->failure) return;
    tree *home = tree_for(world, part->shape->side.type);
    bool near = old == home && tree_boxes_meet(part->box, box);
    part->box = box;
    if (near) {
        tree_update(home, &part->place, engine_part_summary(part));
    } else {
        if (old) tree_remove(old, &part->place);
        if (!tree_insert(home, &world->memory, &part->place, engine_part_summary(part)))
            sim_world_fail(world, SIM_NO_MEMORY);
    }
    want_pairs(world, part, known);
}

static double girth(tree_box box) {
    return (double)(box.r - box.l) + (box.t - box.b);
}

void engine_parts_follow(sim_body *body, engine_move move) {
    sim_world *world = body->world;
    bool may_shrink = world->steps % SHRINK_PERIOD == 0;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        for (engine_part *part = shape->parts; part; part = part->next) {
            cpBB before = part->cp.bb;
            cpBB needed = widen(cpBBMerge(before, update_bounds(part, body)), move.stray + part->skin);
            part->span = tree_box_of(needed);
            bool fits = tree_box_holds(part->box, part->span);
            part->fast = body->fast;
            if (fits && !may_shrink) continue;
            tree_box box = roomy_box(part, needed, move.by);
            if (!fits || girth(part->box) > 1.25 * girth(box))
                file_part(world, part, tree_for(world, body->type), box, part->box);
        }
    }
}

void engine_parts_jump(sim_body *body) {
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        for (engine_part *part = shape->parts; part; part = part->next) {
            if (!tree_box_holds(part->box, tree_box_of(widen(update_bounds(part, body), part->skin))))
                file_part(body->world, part, tree_for(body->world, shape->side.type), resting_box(part),
                          tree_nowhere);
            part->span = part->box;
        }
    }
}

sim_problem engine_shape_open(sim_shape *shape) {
    sim_world *world = shape->body->world;
    const sim_outline *outline = shape->outline;
    size_t size = 0;
    for (uint32_t i = 0; i < outline->piece_count; i++) size += part_size(outline->pieces[i].count);
    char *block = sim_alloc(&world->memory, size);
    if (!block) return SIM_NO_MEMORY;
    engine_class_join(shape);
    engine_part **link = &shape->parts;
    for (uint32_t i = 0; i < outline->piece_count; i++) {
        engine_part *part = *link = (engine_part *)block;
        block += part_size(outline->pieces[i].count);
        link = &part->next;
        init_part(part, shape, i);
        update_bounds(part, shape->body);
        file_part(world, part, NULL, resting_box(part), tree_nowhere);
        part->span = part->box;
    }
    return NULL;
}

void engine_shape_review(sim_shape *shape) {
    sim_world *world = shape->body->world;
    world->engine->finder.review_step = world->steps + 1;
    for (engine_part *part = shape->parts; part; part = part->next) part->review_step = world->steps + 1;
}

void engine_shape_refilter(sim_shape *shape, filter_body_type old_type) {
    sim_world *world = shape->body->world;
    engine_class_leave(shape);
    engine_class_join(shape);
    engine_shape_review(shape);
    for (engine_part *part = shape->parts; part; part = part->next) {
        part->fast = shape->body->fast;
        file_part(world, part, tree_for(world, old_type), part->box, tree_nowhere);
    }
}

void engine_shape_free(sim_shape *shape) {
    sim_free(&shape->body->world->memory, shape->parts, block_size(shape->parts));
    shape->parts = NULL;
}

static void unfile_part(sim_world *world, engine_part *part) {
    engine_finder *finder = &world->engine->finder;
    tree_remove(tree_for(world, part->shape->side.type), &part->place);
    if (!part->moved) return;
    engine_part *last = finder->moved.at[--finder->moved.count];
    finder->moved.at[part->moved - 1] = last;
    last->moved = part->moved;
}

/* The pairs are not searched for the parts: the next step drops those that it finds dead. */
void engine_shape_close(sim_shape *shape) {
    sim_world *world = shape->body->world;
    engine_finder *finder = &world->engine->finder;
    bool paired = false;
    for (engine_part *part = shape->parts; part && !world->failure; part = part->next) {
        unfile_part(world, part);
        part->dead = true;
        paired |= part->paired;
    }
    engine_class_leave(shape);
    if (paired && SIM_PUSH(&world->memory, finder->dead, shape->parts)) {
        finder->review_step = world->steps + 1;
        shape->parts = NULL;
        return;
    }
    if (paired) sim_world_fail(world, SIM_NO_MEMORY);
    engine_shape_free(shape);
}

void engine_parts_free_dead(sim_world *world) {
    engine_finder *finder = &world->engine->finder;
    for (size_t i = 0; i < finder->dead.count; i++)
        sim_free(&world->memory, finder->dead.at[i], block_size(finder->dead.at[i]));
    finder->dead.count = 0;
}
