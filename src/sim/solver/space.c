/* Chipmunk's space, and one step of it. */
#include "sim/solver/private.h"

/* The start of Chipmunk's contact buffer, which its headers do not show. */
typedef struct buffer_header {
    cpTimestamp stamp;
    struct buffer_header *next;
    unsigned count;
} buffer_header;

/* Each body updates its own parts as it moves. */
static void visit_no_shapes(cpSpatialIndex *index, cpSpatialIndexIteratorFunc func, void *data) {
    (void)index, (void)func, (void)data;
}

/* cpSpaceStep calls this once the bodies have moved. */
static void collide(cpSpatialIndex *index, cpSpatialIndexQueryFunc func, void *data) {
    (void)func, (void)data;
    engine *e = SIM_OWNER(index, engine, index);
    sim_world *world = e->world;
    engine_pairs_review(world);
    engine_pairs_find(world);
    if (e->any_fast && engine_sweep(world)) engine_pairs_find(world);
    if (e->any_pressed && engine_press_hold_back(world)) engine_pairs_find(world);
    engine_touch_pairs(world);
    if (world->has_tiles) engine_mend_flush_tiles(world);
    e->bodies.arr = (void **)world->moving.at; /* a handler may have added a body */
    /* All that is left to do for each body is to speed it up. Seen from above, most games never need that. */
    if (!e->any_force && e->space.damping == 1 && cpveql(e->space.gravity, cpvzero)) e->bodies.num = 0;
    /* A force on a body that is new, or not yet dynamic, is still to come. */
    e->any_force &= world->moving.count > (size_t)e->bodies.num || world->deferred.count > 0;
}

static const cpSpatialIndexClass pair_finder = {.each = visit_no_shapes, .reindexQuery = collide};

sim_problem engine_open(sim_world *world) {
    engine *e = world->engine = sim_alloc(&world->memory, sizeof *e);
    if (!e) return SIM_NO_MEMORY;
    e->world = world;
    e->index.klass = (cpSpatialIndexClass *)&pair_finder;
    e->joints_changed = true;
    e->finder.steps_ahead = 8;

    buffer_header *ring = (buffer_header *)e->empty_buffers;
    ring->next = ring;
    cpSpace *space = &e->space;
    space->damping = world->def.damping;
    space->sleepTimeThreshold = INFINITY;
    space->collisionBias = cpfpow(1.0F - 0.1F, 60.0F); /* Chipmunk's default, to the bit */
    space->dynamicBodies = &e->bodies;
    space->constraints = &e->constraints;
    space->arbiters = space->rousedBodies = space->postStepCallbacks = &e->nothing;
    space->dynamicShapes = &e->index;
    space->cachedArbiters = (cpHashSet *)e->empty_set;
    space->contactBuffersHead = (cpContactBufferHeader *)ring;
    engine_solver_open(e);
    return NULL;
}

void engine_close(sim_world *world) {
    engine *e = world->engine;
    if (!e) return;
    sim_memory *memory = &world->memory;
    engine_finder *finder = &e->finder;
    engine_parts_free_dead(world);
    tree_free(&finder->trees[0], memory);
    tree_free(&finder->trees[1], memory);
    SIM_ARRAY_FREE(memory, finder->classes);
    SIM_ARRAY_FREE(memory, finder->moved);
    SIM_ARRAY_FREE(memory, finder->pairs);
    SIM_ARRAY_FREE(memory, finder->proposed);
    SIM_ARRAY_FREE(memory, finder->near);
    SIM_ARRAY_FREE(memory, finder->dead);
    sim_pool_free(memory, &finder->manifolds);
    engine_sweeper_free(world);
    engine_solver_free(e);
    SIM_ARRAY_FREE(memory, e->order);
    SIM_ARRAY_FREE(memory, e->stretches);
    sim_free(memory, e, sizeof *e);
    world->engine = NULL;
}

static void note_depth(sim_body *body, double depth) {
    uint32_t step = body->world->steps;
    if (body->sunk_step != step || depth > body->sunk) body->sunk = (float)depth;
    body->sunk_step = step;
}

/* One-way sides ask for these in the next step, when some of the manifolds have already changed. */
static void note_depths(const engine_solver *solver) {
    for (size_t i = 0; i < solver->manifolds.count; i++) {
        const engine_manifold *manifold = solver->manifolds.at[i];
        if (manifold->pushes & SIM_PUSHES_A) note_depth(manifold->a, manifold->depth);
        if (manifold->pushes & SIM_PUSHES_B) note_depth(manifold->b, manifold->depth);
    }
}

static void step(engine *e) {
    cpSpaceStep(&e->space, e->world->dt);
    engine_iterate(e);
    engine_solver_finish(e);
    if (e->world->has_one_way && !e->world->failure) note_depths(&e->solver);
}

void engine_step(sim_world *world) {
    engine *e = world->engine;
    if (e->joints_changed && !engine_order_constraints(e)) {
        sim_world_fail(world, SIM_NO_MEMORY);
        return;
    }
    e->joints_changed = e->any_fast = false;
    e->moves = 0;
    e->space.gravity = world->def.gravity;
    e->bodies = (cpArray){.num = (int)world->moving.count, .arr = (void **)world->moving.at};
    e->constraints = (cpArray){.num = (int)e->order.count, .arr = (void **)e->order.at};
    if (!engine_guard(step, e))
        sim_world_fail(world, "Chipmunk could not solve a joint or a contact; a mass, moment or size is "
                              "probably far out of proportion to the others");
}
