#include "sim/query/part_search.h"

#include "geometry/cast.h"
#include "sim/world.h"

typedef struct {
    sim_visitor *visit;
    void *user;
} visitor;

static double visit_part(void *user, tree_place *item) {
    const visitor *v = user;
    const sim_part *part = SIM_OWNER(item, sim_part, proxy.place);
    __builtin_prefetch(&part->shape->object);
    __builtin_prefetch(&part->shape->side);
    cpVect corners[SIM_MAX_PIECE_CORNERS];
    sim_convex placed = sim_convex_at(part->collider.piece, sim_part_body(part)->rigid.pose, corners);
    return v->visit(v->user, part->shape, sim_part_index(part), &placed);
}

static void visit_part_in_box(void *user, tree_place *item) {
    visit_part(user, item);
}

/* The next tree that may hold something, from *index on. NULL after the last, or if the world has failed. */
static tree *next_tree(sim_world *world, int *index) {
    tree *ready = NULL;
    while (!ready && *index < BROAD_TREES && !world->failure)
        ready = broad_tree(&world->broad, (*index)++, UINT32_MAX);
    return sim_parts_check(world) ? ready : NULL;
}

void sim_visit_box(sim_world *world, cpBB box, sim_visitor *visit, void *user) {
    tree_summary wanted = {tree_box_of(box), 0, UINT32_MAX};
    int index = 0;
    for (tree *t; (t = next_tree(world, &index));)
        tree_search(t, &wanted, visit_part_in_box, &(visitor){visit, user});
}

void sim_visit_ray(sim_world *world, cpVect from, cpVect to, double radius, sim_visitor *visit, void *user) {
    tree_ray ray = {from, to, radius, 1, visit_part, &(visitor){visit, user}};
    int index = 0;
    for (tree *t; (t = next_tree(world, &index));) tree_cast(t, &ray);
}

void sim_visit_near(sim_world *world, cpBB box, double limit, sim_visitor *visit, void *user) {
    tree_nearby search = {box, limit, visit_part, &(visitor){visit, user}};
    int index = 0;
    for (tree *t; (t = next_tree(world, &index));) tree_search_near(t, &search);
}
