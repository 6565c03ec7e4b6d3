#include "sim/query/shape_set.h"

/* A selector broader than this is not listed just to weigh it. */
#define NARROW 64

bool sim_shape_set_holds(const sim_shape_set *set, const sim_shape *shape) {
    return sim_query_counts(set->world, &set->query, shape) &&
           (set->selector->any || sim_selects_shape(set->selector, shape));
}

static const sim_selector *narrowest(const sim_shape_set *set) {
    const sim_selector *only = set->query.only;
    return only && sim_selector_breadth(only) < sim_selector_breadth(set->selector) ? only : set->selector;
}

static sim_shape *found_shape(const sim_world *world, size_t index) {
    return SIM_OWNER(world->found.at[index], sim_shape, object);
}

/* Puts its shapes in world->found, and returns how many pieces they have. */
static size_t find_shapes(sim_shape_set *set) {
    sim_world *world = set->world;
    if (sim_select_shapes(world, narrowest(set))) {
        set->out_of_memory = true;
        world->found.count = 0;
    }
    size_t kept = 0, pieces = 0;
    for (size_t i = 0; i < world->found.count; i++) {
        if (!sim_shape_set_holds(set, found_shape(world, i))) continue;
        pieces += found_shape(world, i)->outline->piece_count;
        world->found.at[kept++] = world->found.at[i];
    }
    world->found.count = kept;
    return pieces;
}

size_t sim_shape_set_weight(sim_shape_set *set) {
    size_t breadth = sim_selector_breadth(narrowest(set));
    return breadth > NARROW ? breadth : find_shapes(set);
}

static bool oldest_body_has_solid(const sim_shape_set *set) {
    sim_world *world = set->world;
    if (sim_select_bodies(world, set->selector, 1) || world->found.count == 0) return false;
    SIM_EACH (sim_shape, shape, SIM_OWNER(world->found.at[0], sim_body, object)->shapes, in_body) {
        if (!shape->side.sensor && sim_query_sees(shape) && sim_selects_shape(set->selector, shape))
            return true;
    }
    return false;
}

/* The oldest body mostly settles it, which spares listing them all. */
bool sim_shape_set_has_solid(sim_shape_set *set) {
    if (set->selector->any || oldest_body_has_solid(set)) return true;
    sim_shape_set solid = {.world = set->world, .selector = set->selector};
    size_t pieces = find_shapes(&solid);
    set->out_of_memory |= solid.out_of_memory;
    return pieces > 0;
}

void sim_shape_set_list(sim_shape_set *set) {
    sim_world *world = set->world;
    size_t count = find_shapes(set);
    set->out_of_memory |= !SIM_RESERVE(&world->memory, set->pieces, count);
    for (size_t i = 0; i < world->found.count && !set->out_of_memory; i++) {
        sim_shape *shape = found_shape(world, i);
        for (uint32_t index = 0; index < shape->outline->piece_count; index++)
            set->pieces.at[set->pieces.count++] = (sim_set_piece){.shape = shape, .index = index};
    }
}

sim_convex sim_set_piece_placed(const sim_set_piece *piece, cpVect corners[SIM_MAX_PIECE_CORNERS]) {
    const sim_shape *shape = piece->shape;
    return sim_convex_at(sim_outline_piece(shape->outline, piece->index), shape->body->rigid.pose, corners);
}

void sim_shape_set_gather(sim_shape_set *set) {
    sim_memory *memory = &set->world->memory;
    cpVect corners[SIM_MAX_PIECE_CORNERS];
    sim_shape_set_list(set);
    for (size_t i = 0; i < set->pieces.count && !set->out_of_memory; i++) {
        sim_convex placed = sim_set_piece_placed(&set->pieces.at[i], corners);
        tree_summary summary = {.box = tree_box_of(sim_convex_bounds(&placed))};
        set->out_of_memory = !tree_insert(&set->tree, memory, &set->pieces.at[i].place, summary);
    }
    set->out_of_memory = set->out_of_memory || !tree_tidy(&set->tree, memory);
    set->gathered = true;
}

typedef struct {
    sim_visitor *visit;
    void *user;
} visitor;

static double visit_piece(void *user, tree_place *item) {
    const visitor *v = user;
    const sim_set_piece *piece = SIM_OWNER(item, sim_set_piece, place);
    cpVect corners[SIM_MAX_PIECE_CORNERS];
    sim_convex placed = sim_set_piece_placed(piece, corners);
    return v->visit(v->user, piece->shape, piece->index, &placed);
}

void sim_shape_set_visit_near(sim_shape_set *set, cpBB box, double limit, sim_visitor *visit, void *user) {
    if (!set->gathered)
        sim_visit_near(set->world, box, limit, visit, user);
    else if (!set->out_of_memory)
        tree_search_near(&set->tree, &(tree_nearby){box, limit, visit_piece, &(visitor){visit, user}});
}

sim_problem sim_shape_set_close(sim_shape_set *set) {
    tree_free(&set->tree, &set->world->memory);
    SIM_ARRAY_FREE(&set->world->memory, set->pieces);
    return set->out_of_memory ? SIM_NO_MEMORY : set->world->failure;
}
