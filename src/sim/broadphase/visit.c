/* Finds the pieces that a query may meet. */
#include "sim/solver/private.h"

typedef struct {
    engine_visitor *visit;
    void *user;
} visitor;

/* Chipmunk has the corners in the world already, which saves waiting for the shape's outline and its body. */
static sim_convex placed(const engine_part *part, cpVect corners[SIM_MAX_PIECE_CORNERS]) {
    if (part->cp.klass->type == CP_CIRCLE_SHAPE) {
        const cpCircleShape *circle = (const cpCircleShape *)part;
        return (sim_convex){&circle->tc, 1, circle->r};
    }
    if (part->cp.klass->type == CP_SEGMENT_SHAPE) {
        const cpSegmentShape *segment = (const cpSegmentShape *)part;
        corners[0] = segment->ta;
        corners[1] = segment->tb;
        return (sim_convex){corners, 2, segment->r};
    }
    const cpPolyShape *polygon = (const cpPolyShape *)part;
    for (int i = 0; i < polygon->count; i++) corners[i] = polygon->planes[i].v0;
    return (sim_convex){corners, (uint32_t)polygon->count, polygon->r};
}

static double visit_part(void *user, tree_place *item) {
    const visitor *v = user;
    const engine_part *part = SIM_OWNER(item, engine_part, place);
    engine_prefetch(part, offsetof(cpPolyShape, _planes[4]));
    engine_prefetch(&part->shape->object, offsetof(sim_shape, material) - offsetof(sim_shape, object));
    cpVect corners[SIM_MAX_PIECE_CORNERS];
    sim_convex piece = placed(part, corners);
    return v->visit(v->user, part->shape, part->piece, &piece);
}

static void visit_part_in_box(void *user, tree_place *item) {
    visit_part(user, item);
}

void engine_visit_box(sim_world *world, cpBB box, engine_visitor *visit, void *user) {
    tree *trees = world->engine->finder.trees;
    tree_summary wanted = {tree_box_of(box), 0, UINT32_MAX};
    for (int i = 0; i < 2 && engine_tree_ready(world, &trees[i]); i++)
        tree_search(&trees[i], &wanted, visit_part_in_box, &(visitor){visit, user});
}

void engine_visit_ray(sim_world *world, cpVect from, cpVect to, double radius, engine_visitor *visit,
                      void *user) {
    tree *trees = world->engine->finder.trees;
    tree_ray ray = {from, to, radius, 1, visit_part, &(visitor){visit, user}};
    for (int i = 1; i >= 0 && engine_tree_ready(world, &trees[i]); i--) tree_cast(&trees[i], &ray);
}

void engine_visit_near(sim_world *world, cpBB box, double limit, engine_visitor *visit, void *user) {
    tree *trees = world->engine->finder.trees;
    tree_nearby search = {box, limit, visit_part, &(visitor){visit, user}};
    for (int i = 0; i < 2 && engine_tree_ready(world, &trees[i]); i++) tree_search_near(&trees[i], &search);
}
