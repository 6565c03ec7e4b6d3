/* Keeps bodies from snagging on the inner edges of a shape made of several pieces.
 *
 * Chipmunk sees each piece alone, so it may push a body out through an edge or a corner that is really inside
 * the shape. Such a normal is a ghost. Where the surface bulges, the next piece has the true contact and the
 * ghost is dropped. Where it is flat or hollow, both pieces may have only ghosts, so the body is collided
 * with the piece's own surface, drawn on past the corner. A body that is deep in a bulge may have only ghosts
 * too, so those are turned to the surface as well, in case one has to count. */
#include "sim/solver/private.h"

#define LEEWAY 1e-9
#define FACING (1 - LEEWAY)

/* A piece, and what touches it, in the coordinates of the piece's body. */
typedef struct {
    sim_convex piece;
    const sim_seam *seams;
    cpVect normal; /* out of the piece */
    cpVect centre; /* of the other part */
} view;

typedef enum { REAL, GHOST, USE_EDGE, GHOST_WITH_EDGE } finding;

/* The stretch of surface to use in place of a ghost. */
typedef struct {
    cpVect corner, far_end, normal;
} edge;

static uint32_t after(const view *v, uint32_t corner) {
    return corner + 1 < v->piece.count ? corner + 1 : 0;
}

static uint32_t before(const view *v, uint32_t corner) {
    return (corner ? corner : v->piece.count) - 1;
}

static cpVect edge_normal(const view *v, uint32_t index) {
    return cpvnormalize(cpvrperp(cpvsub(v->piece.corners[after(v, index)], v->piece.corners[index])));
}

static uint32_t furthest_corner(const view *v) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < v->piece.count; i++) {
        if (cpvdot(cpvsub(v->piece.corners[i], v->piece.corners[best]), v->normal) > 0) best = i;
    }
    return best;
}

/* `onward` is the way that the surface goes on from the edge's corner. */
static finding try_edge(const view *v, const edge *e, cpVect onward) {
    if (cpvdot(cpvsub(v->centre, e->corner), e->normal) <= 0) return GHOST;
    return cpvdot(onward, e->normal) >= -LEEWAY ? USE_EDGE : GHOST_WITH_EDGE;
}

static finding replace_ghost(const view *v, uint32_t corner, edge *e) {
    const cpVect *corners = v->piece.corners;
    uint32_t previous = before(v, corner);
    finding found = GHOST;
    if (v->seams[corner].edge == SIM_EDGE_OUTER) {
        *e = (edge){corners[corner], corners[after(v, corner)], edge_normal(v, corner)};
        found = try_edge(v, e, v->seams[corner].back);
    }
    if (found == USE_EDGE || v->seams[previous].edge != SIM_EDGE_OUTER) return found;
    edge other = {corners[corner], corners[previous], edge_normal(v, previous)};
    finding second = try_edge(v, &other, v->seams[corner].forth);
    if (second == GHOST) return found;
    *e = other;
    return second;
}

/* An edge that is partly inner is so at its ends, so a body beside such an end is not on the surface. */
static finding check_face(const view *v, uint32_t index, edge *e) {
    if (v->seams[index].edge == SIM_EDGE_OUTER) return REAL;
    cpVect start = v->piece.corners[index], along = cpvsub(v->piece.corners[after(v, index)], start);
    double place = cpvdot(cpvsub(v->centre, start), along) / cpvlengthsq(along);
    uint32_t corner = place < 0.5 ? index : after(v, index);
    if (v->seams[index].edge == SIM_EDGE_MIXED && ((place >= 0 && place <= 1) || v->seams[corner].convex))
        return REAL;
    return replace_ghost(v, corner, e);
}

static finding check_solid(const view *v, edge *e) {
    uint32_t corner = furthest_corner(v), previous = before(v, corner);
    if (cpvdot(v->normal, edge_normal(v, corner)) > FACING) return check_face(v, corner, e);
    if (cpvdot(v->normal, edge_normal(v, previous)) > FACING) return check_face(v, previous, e);
    const sim_seam *seam = &v->seams[corner];
    if (seam->convex && cpvdot(v->normal, seam->back) <= LEEWAY && cpvdot(v->normal, seam->forth) <= LEEWAY)
        return REAL;
    return replace_ghost(v, corner, e);
}

static edge link_from(const view *v, uint32_t corner) {
    edge e = {v->piece.corners[corner], v->piece.corners[1 - corner], edge_normal(v, 0)};
    if (cpvdot(cpvsub(v->centre, e.corner), e.normal) < 0) e.normal = cpvneg(e.normal);
    return e;
}

static cpVect next_link(const view *v, uint32_t corner) {
    return corner == 0 ? v->seams[0].back : v->seams[1].forth;
}

/* Whether the next link of a chain stands between this one and the body. */
static bool is_screened(const view *v, uint32_t corner) {
    edge e = link_from(v, corner);
    cpVect onward = next_link(v, corner), offset = cpvsub(v->centre, e.corner);
    return cpvdot(onward, e.normal) > LEEWAY &&
           cpvcross(onward, offset) * cpvcross(onward, cpvsub(e.far_end, e.corner)) < 0 &&
           cpvdistsq(v->centre, e.corner) <= cpvdistsq(v->centre, e.far_end);
}

static finding check_link(const view *v, edge *e) {
    if (is_screened(v, 0) || is_screened(v, 1)) return GHOST;
    if (fabs(cpvdot(v->normal, edge_normal(v, 0))) > FACING) return REAL;
    uint32_t corner = furthest_corner(v);
    if (cpvdot(v->normal, next_link(v, corner)) <= LEEWAY) return REAL;
    *e = link_from(v, corner);
    return try_edge(v, e, next_link(v, corner));
}

/* `first` says whether the part is the pair's a. */
static cpVect outward_normal(const engine_overlap *overlap, bool first) {
    return overlap->turned == first ? cpvneg(overlap->normal) : overlap->normal;
}

static finding check(const engine_part *part, const engine_part *other, cpVect normal, edge *e) {
    const sim_outline *outline = part->shape->outline;
    cpTransform to_body = cpTransformRigidInverse(part->cp.body->transform);
    view v = {sim_outline_piece(outline, part->piece), outline->seams + outline->pieces[part->piece].first,
              cpTransformVect(to_body, normal), cpTransformPoint(to_body, cpBBCenter(other->cp.bb))};
    return v.piece.count == 2 ? check_link(&v, e) : check_solid(&v, e);
}

static bool collide_with_edge(engine_part *part, engine_part *other, const edge *e, bool first,
                              engine_overlap *overlap) {
    cpBB bounds = other->cp.bb;
    double length = bounds.r - bounds.l + bounds.t - bounds.b;
    cpVect beyond = cpvadd(e->corner, cpvmult(cpvnormalize(cpvsub(e->corner, e->far_end)), length));
    cpSegmentShape segment;
    cpSegmentShapeInit(&segment, part->cp.body, e->far_end, beyond, part->shape->outline->radius);
    segment.shape.hashid = part->cp.hashid;
    cpShapeCacheBB(&segment.shape);

    engine_overlap found;
    cpCollisionID id = 0;
    engine_overlap_of(first ? &segment.shape : &other->cp, first ? &other->cp : &segment.shape, &id, &found);
    cpVect wanted = cpTransformVect(part->cp.body->transform, e->normal);
    if (found.count == 0 || !(cpvdot(outward_normal(&found, first), wanted) > 0.5)) return false;
    *overlap = found;
    return true;
}

static bool is_ghost_of(engine_part *part, engine_part *other, bool first, engine_overlap *overlap) {
    if (!part->seamed) return false;
    edge e;
    finding found = check(part, other, outward_normal(overlap, first), &e);
    if (found == REAL || found == GHOST) return found == GHOST;
    return !collide_with_edge(part, other, &e, first, overlap) || found == GHOST_WITH_EDGE;
}

bool engine_is_ghost(const engine_pair *pair, engine_overlap *overlap) {
    return is_ghost_of(pair->a, pair->b, true, overlap) || is_ghost_of(pair->b, pair->a, false, overlap);
}
