/* Keeps bodies from snagging where two static shapes of a tile map lie flush: ice beside stone, or a slope.
 *
 * A body sinks a little into what it rests on, so it also meets the hidden side of the next tile. That tile
 * lies wholly behind the surface that the body is being pushed out of, so its push is a ghost, and it pushes
 * as that surface does instead. Only tiles that push the body now are compared, so a neighbour that is
 * destroyed, filtered or passed through leaves a real edge. */
#include "sim/solver/private.h"

#include <stdlib.h>

#define SAME_NORMAL (1 - 1e-9)
/* Rounding noise, in a cosine or as a part of a tile's size. */
#define FLUSH 1e-6
/* A body among more tiles than this has each compared only with those nearest in the list. */
#define MAX_COMPARED 16

typedef struct {
    engine_pair *pair;
    const engine_part *tile, *other;
} push;

static bool is_tile(const engine_part *part) {
    return part->shape->tile && part->shape->body->type == FILTER_STATIC;
}

static int compare(const void *left, const void *right) {
    const push *a = left;
    const push *b = right;
    if (a->other != b->other) return a->other->cp.hashid < b->other->cp.hashid ? -1 : 1;
    return (a->pair > b->pair) - (a->pair < b->pair);
}

static bool tile_is_first(const push *p) {
    return p->pair->manifold->a == p->tile->shape->body;
}

static cpVect outward(const push *p) {
    return cpvmult(p->pair->manifold->normal, tile_is_first(p) ? 1 : -1);
}

static double margin(const push *p) {
    return FLUSH * p->tile->shape->outline->size;
}

static double reach(const engine_part *part, cpVect direction) {
    const sim_shape *shape = part->shape;
    return sim_extent(sim_outline_piece(shape->outline, part->piece), engine_body_pose(shape->body),
                      direction);
}

static void redirect(const push *p, cpVect normal, cpVect point, double depth) {
    engine_manifold_redirect(p->pair->manifold, p->tile->shape->body, normal, point, depth);
}

/* The foot of a ramp is a point, which would stop a box that has sunk below it. The ramp's face pushes
 * instead. */
static bool mend_foot(const push *own, const push *surface, double level) {
    const sim_shape *shape = own->tile->shape;
    sim_convex piece = sim_outline_piece(shape->outline, own->tile->piece);
    cpTransform pose = engine_body_pose(shape->body);
    cpVect up = outward(surface);
    cpVect normal = outward(own);
    double touched = reach(own->tile, normal) - margin(own);
    for (uint32_t i = 0; piece.count > 1 && i < piece.count; i++) {
        cpVect a = cpTransformPoint(pose, piece.corners[i]);
        cpVect b = cpTransformPoint(pose, piece.corners[(i + 1) % piece.count]);
        cpVect foot = cpvdot(a, up) < cpvdot(b, up) ? a : b;
        cpVect face = cpvnormalize(cpvrperp(cpvsub(b, a)));
        if (cpvdot(foot, normal) < touched || cpvdot(foot, up) > level) continue;
        if (cpvdot(face, up) < FLUSH || cpvdot(face, normal) < FLUSH || cpvdot(face, normal) > SAME_NORMAL)
            continue;
        double depth = cpvdot(foot, face) + reach(own->other, cpvneg(face));
        if (depth > own->pair->manifold->depth + surface->pair->manifold->depth) continue;
        redirect(own, face, foot, depth);
        return true;
    }
    return false;
}

static bool mend_hidden(const push *own, const push *surface, double level) {
    if (reach(own->tile, outward(surface)) > level) return false;
    engine_patch patch;
    engine_manifold_read(surface->pair->manifold, &patch);
    redirect(own, outward(surface), patch.point, patch.depth);
    return true;
}

/* Offers each push the other surfaces of the same piece, until one mends it. `level` is how far the surface
 * reaches along its normal. */
static void mend_all(const push *pushes, size_t count,
                     bool (*mend)(const push *, const push *, double level)) {
    for (size_t k = 0; k < count; k++) {
        const push *own = &pushes[k];
        for (size_t i = k > MAX_COMPARED ? k - MAX_COMPARED : 0; i < count && i <= k + MAX_COMPARED; i++) {
            const push *surface = &pushes[i];
            if (own->other != surface->other || own->tile->shape == surface->tile->shape) continue;
            if (cpvdot(outward(own), outward(surface)) > SAME_NORMAL) continue;
            if (mend(own, surface, reach(surface->tile, outward(surface)) + margin(own))) break;
        }
    }
}

void engine_mend_flush_tiles(sim_world *world) {
    SIM_ARRAY(push) pushes = {0};
    const engine_finder *finder = &world->engine->finder;
    for (size_t i = 0; i < finder->pairs.count && !world->failure; i++) {
        engine_pair *pair = &finder->pairs.at[i];
        if (!pair->manifold || pair->manifold->solve_step != world->steps) continue;
        push found = is_tile(pair->a) ? (push){pair, pair->a, pair->b} : (push){pair, pair->b, pair->a};
        if (is_tile(found.tile) && !SIM_PUSH(&world->memory, pushes, found))
            sim_world_fail(world, SIM_NO_MEMORY);
    }
    if (pushes.count > 1) qsort(pushes.at, pushes.count, sizeof *pushes.at, compare);
    /* Feet first, or a foot's false normal would hide the tile below it. */
    mend_all(pushes.at, pushes.count, mend_foot);
    mend_all(pushes.at, pushes.count, mend_hidden);
    SIM_ARRAY_FREE(&world->memory, pushes);
}
