/* Finds the pieces that a query may meet. */
#include "sim/engine/private.h"

typedef struct {
    engine_visitor *visit;
    void *user;
} visitor;

static double visit_part(void *user, tree_place *item) {
    const visitor *v = user;
    const engine_part *part = SIM_OWNER(item, engine_part, place);
    /* The visitor needs all three, and would otherwise wait for each in turn. */
    engine_prefetch(&part->cp.body->transform, sizeof(cpTransform));
    engine_prefetch(part->shape, offsetof(sim_shape, material));
    return v->visit(v->user, part->shape, part->piece);
}

static void visit_part_in_box(void *user, tree_place *item) {
    visit_part(user, item);
}

static bool is_ready(sim_world *world, tree *t) {
    if (!world->failure && !tree_tidy(t, &world->memory)) sim_world_fail(world, SIM_NO_MEMORY);
    return !world->failure;
}

void engine_visit_box(sim_world *world, cpBB box, engine_visitor *visit, void *user) {
    tree *trees = world->engine->finder.trees;
    tree_summary wanted = {tree_box_of(box), 0, UINT32_MAX};
    for (int i = 0; i < 2 && is_ready(world, &trees[i]); i++)
        tree_search(&trees[i], &wanted, visit_part_in_box, &(visitor){visit, user});
}

void engine_visit_ray(sim_world *world, cpVect from, cpVect to, double radius, engine_visitor *visit,
                      void *user) {
    tree *trees = world->engine->finder.trees;
    tree_ray ray = {from, to, radius, 1, visit_part, &(visitor){visit, user}};
    for (int i = 1; i >= 0 && is_ready(world, &trees[i]); i--) tree_cast(&trees[i], &ray);
}
