#include "geometry/mesh.h"

#include <stdlib.h>

/* Swapping can take quadratic time; past this the triangles are left as they are. */
#define MAX_SWAPS_PER_SIDE 16
/* How far past equal the angles must be for a swap, so that corners on one circle cause none. */
#define SWAP_MARGIN 1e-9
/* A cut counts as going across a limb where it meets the surface at 60 degrees or more. */
#define ACROSS_COSINE 0.5

typedef struct {
    double key;
    uint32_t side;
} ranked;

typedef SIM_ARRAY(ranked) ranking;

static int compare(const void *left, const void *right) {
    const ranked *a = left;
    const ranked *b = right;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return (a->side > b->side) - (a->side < b->side);
}

static bool rank_sides(sim_memory *memory, const sim_mesh *mesh, ranking *order,
                       double (*key)(const sim_mesh *, uint32_t)) {
    if (!SIM_RESERVE(memory, *order, mesh->sides.count)) return false;
    for (uint32_t i = 0; i < mesh->sides.count; i++) order->at[order->count++] = (ranked){key(mesh, i), i};
    if (order->count > 0) qsort(order->at, order->count, sizeof *order->at, compare);
    return true;
}

static double by_ends(const sim_mesh *mesh, uint32_t side) {
    double from = mesh->sides.at[side].from;
    double to = mesh->sides.at[mesh->sides.at[side].next].from;
    return cpfmin(from, to) * SIM_MAX_OUTLINE_POINTS + cpfmax(from, to);
}

static double longest_first(const sim_mesh *mesh, uint32_t side) {
    return -cpvdistsq(sim_mesh_start(mesh, side), sim_mesh_end(mesh, side));
}

static void follow(sim_mesh *mesh, uint32_t side, uint32_t next) {
    mesh->sides.at[side].next = next;
    mesh->sides.at[next].prev = side;
}

/* The corner of a triangle that faces one of its sides. */
static cpVect apex(const sim_mesh *mesh, uint32_t side) {
    return sim_mesh_start(mesh, mesh->sides.at[side].prev);
}

/* Delaunay's test: the two angles that face the diagonal add up to more than a half turn. */
static bool wants_swap(const sim_mesh *mesh, uint32_t side) {
    uint32_t twin = mesh->sides.at[side].twin;
    if (twin == SIM_NO_SIDE) return false;
    cpVect a = sim_mesh_start(mesh, side);
    cpVect b = sim_mesh_start(mesh, twin);
    cpVect c = apex(mesh, side);
    cpVect d = apex(mesh, twin);
    if (sim_contour_turn(mesh->contour, c, a, d) <= 0 || sim_contour_turn(mesh->contour, d, b, c) <= 0)
        return false;
    cpVect at_c = cpvunrotate(cpvsub(b, c), cpvsub(a, c));
    cpVect at_d = cpvunrotate(cpvsub(a, d), cpvsub(b, d));
    cpVect both = cpvrotate(at_c, at_d);
    return both.y < -SWAP_MARGIN * cpfabs(both.x);
}

/* Turns the diagonal of two triangles to join their other corners. Gives the four sides round them. */
static void swap(sim_mesh *mesh, uint32_t side, uint32_t rim[4]) {
    sim_mesh_side *sides = mesh->sides.at;
    uint32_t halves[] = {side, sides[side].twin};
    for (size_t i = 0; i < 2; i++) {
        rim[2 * i] = sides[halves[i]].next;
        rim[2 * i + 1] = sides[halves[i]].prev;
    }
    for (size_t i = 0; i < 2; i++) {
        uint32_t first = rim[2 * i + 1];
        uint32_t second = rim[(2 * i + 2) % 4];
        sides[halves[i]].from = sides[rim[(2 * i + 3) % 4]].from;
        follow(mesh, halves[i], first);
        follow(mesh, first, second);
        follow(mesh, second, halves[i]);
    }
}

static bool swap_all(sim_memory *memory, sim_mesh *mesh) {
    SIM_ARRAY(uint32_t) doubtful = {0};
    size_t swaps_left = MAX_SWAPS_PER_SIDE * mesh->sides.count;
    bool ok = true;
    for (uint32_t first = 0; ok && first < mesh->sides.count; first++) {
        ok = SIM_PUSH(memory, doubtful, first);
        while (ok && doubtful.count > 0) {
            uint32_t side = doubtful.at[--doubtful.count];
            if (swaps_left == 0 || !wants_swap(mesh, side)) continue;
            ok = SIM_RESERVE(memory, doubtful, doubtful.count + 4);
            if (!ok) break;
            swap(mesh, side, doubtful.at + doubtful.count);
            doubtful.count += 4;
            swaps_left--;
        }
    }
    SIM_ARRAY_FREE(memory, doubtful);
    return ok;
}

bool sim_mesh_improve(sim_memory *memory, sim_mesh *mesh) {
    ranking order = {0};
    if (!rank_sides(memory, mesh, &order, by_ends)) return false;
    for (size_t i = 1; i < order.count; i++) {
        if (order.at[i - 1].key != order.at[i].key) continue;
        mesh->sides.at[order.at[i - 1].side].twin = order.at[i].side;
        mesh->sides.at[order.at[i].side].twin = order.at[i - 1].side;
    }
    SIM_ARRAY_FREE(memory, order);
    return swap_all(memory, mesh);
}

static bool leads_across(const sim_mesh *mesh, uint32_t side, cpVect target) {
    sim_corner_edges edges = sim_contour_edges(mesh->contour, mesh->sides.at[side].from);
    cpVect way = cpvnormalize(cpvsub(target, sim_mesh_start(mesh, side)));
    return cpvdot(way, edges.back) <= ACROSS_COSINE && cpvdot(way, edges.forth) <= ACROSS_COSINE;
}

/* The length of a diagonal, or of the drop onto an outer side from its apex, if that goes across a limb. */
static double thickness_at(const sim_mesh *mesh, uint32_t side) {
    const sim_mesh_side *own = &mesh->sides.at[side];
    cpVect a = sim_mesh_start(mesh, side);
    cpVect b = sim_mesh_end(mesh, side);
    if (own->twin != SIM_NO_SIDE)
        return leads_across(mesh, side, b) && leads_across(mesh, own->twin, a) ? cpvdist(a, b) : INFINITY;
    cpVect top = apex(mesh, side);
    double along = cpvdot(cpvsub(top, a), cpvsub(b, a)) / cpvdistsq(a, b);
    cpVect foot = cpvlerp(a, b, along);
    return along >= 0 && along <= 1 && leads_across(mesh, own->prev, foot) ? cpvdist(top, foot) : INFINITY;
}

double sim_mesh_thinnest(const sim_mesh *mesh) {
    double thinnest = INFINITY;
    for (uint32_t i = 0; i < mesh->sides.count; i++) thinnest = cpfmin(thinnest, thickness_at(mesh, i));
    return thinnest;
}

/* Whether the corner at a diagonal's start stays convex without the diagonal. */
static bool spare_at_start(const sim_mesh *mesh, uint32_t side) {
    const sim_mesh_side *own = &mesh->sides.at[side];
    return sim_contour_turn(mesh->contour, sim_mesh_start(mesh, own->prev), sim_mesh_start(mesh, side),
                            sim_mesh_end(mesh, mesh->sides.at[own->twin].next)) > 0;
}

static size_t corners_of_face(const sim_mesh *mesh, uint32_t side) {
    size_t count = 1;
    for (uint32_t at = mesh->sides.at[side].next; at != side; at = mesh->sides.at[at].next) count++;
    return count;
}

/* Long diagonals go first: they are the ones that bound slivers. */
bool sim_mesh_merge(sim_memory *memory, sim_mesh *mesh) {
    ranking order = {0};
    if (!rank_sides(memory, mesh, &order, longest_first)) return false;
    sim_mesh_side *sides = mesh->sides.at;
    for (size_t i = 0; i < order.count; i++) {
        uint32_t side = order.at[i].side;
        uint32_t twin = sides[side].twin;
        if (twin == SIM_NO_SIDE || twin < side) continue;
        if (!spare_at_start(mesh, side) || !spare_at_start(mesh, twin)) continue;
        if (corners_of_face(mesh, side) + corners_of_face(mesh, twin) - 2 > SIM_MAX_PIECE_CORNERS) continue;
        follow(mesh, sides[side].prev, sides[twin].next);
        follow(mesh, sides[twin].prev, sides[side].next);
        sides[side].next = sides[twin].next = SIM_NO_SIDE;
        mesh->face_count--;
    }
    SIM_ARRAY_FREE(memory, order);
    return true;
}
