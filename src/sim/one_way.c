#include "sim/one_way.h"

#include "sim/link.h"
#include "sim/solver/engine.h"
#include "sim/world.h"

/* Cosines of angles from the side that blocks: a slope that counts as that side, and a push that is let act.
 */
#define SLOPE 0.5
#define FACING 0.1

bool sim_shape_is_one_way(const sim_shape *shape) {
    return !cpveql(shape->material.one_way, cpvzero);
}

static cpVect blocking_side(const sim_shape *shape) {
    return cpTransformVect(engine_body_pose(shape->body), shape->material.one_way);
}

static double shape_extent(const sim_shape *shape, cpTransform pose, cpVect direction) {
    double extent = -INFINITY;
    for (uint32_t i = 0; i < shape->outline->piece_count; i++)
        extent = cpfmax(extent, sim_extent(sim_outline_piece(shape->outline, i), pose, direction));
    return extent;
}

/* How far the visitor's body reached: by the shapes that the ledge would stop, else by the one that touches.
 */
static double body_extent(const sim_shape *visitor, const sim_shape *ledge, cpVect direction) {
    cpTransform pose = engine_body_pose_before(visitor->body);
    double extent = -INFINITY;
    SIM_EACH (sim_shape, shape, visitor->body->shapes, in_body) {
        if (sim_verdict(shape, ledge) & SIM_PUSHES_BOTH)
            extent = cpfmax(extent, shape_extent(shape, pose, direction));
    }
    return extent > -INFINITY ? extent : shape_extent(visitor, pose, direction);
}

/* Whether the whole body began the step beyond the piece, but for the depth that it stood at elsewhere. */
static bool was_beyond(const sim_shape *ledge, uint32_t piece, const sim_shape *visitor, cpVect direction) {
    double top =
        sim_extent(sim_outline_piece(ledge->outline, piece), engine_body_pose_before(ledge->body), direction);
    const sim_body *body = visitor->body;
    double leeway = (body->sunk_step + 1 == body->world->steps ? body->sunk : 0) +
                    2 * cpfmax(sim_slop(ledge, visitor), sim_fine_length(ledge, visitor));
    return -body_extent(visitor, ledge, cpvneg(direction)) >= top - leeway;
}

static bool came_from(const sim_shape *ledge, uint32_t piece, const sim_shape *visitor, cpVect direction) {
    return cpvdot(direction, blocking_side(ledge)) >= SLOPE && was_beyond(ledge, piece, visitor, direction);
}

static bool came_over(const sim_shape *ledge, uint32_t piece, const sim_shape *visitor, cpVect along) {
    cpVect across = cpTransformVect(engine_body_pose_before(ledge->body), cpvperp(along));
    return came_from(ledge, piece, visitor, across) || came_from(ledge, piece, visitor, cpvneg(across));
}

/* Where two pieces share a corner, either may be the one that is hit first. */
static bool came_over_a_seam(const sim_shape *ledge, uint32_t index, const sim_shape *visitor) {
    const sim_outline *outline = ledge->outline;
    for (uint32_t i = 0; outline->seams && i < outline->pieces[index].count; i++) {
        const sim_seam *seam = &outline->seams[outline->pieces[index].first + i];
        if (came_over(ledge, index, visitor, seam->back) || came_over(ledge, index, visitor, seam->forth))
            return true;
    }
    return false;
}

/* `normal` and `approach` point away from the ledge: at the touch, and before the step. Near a corner they
 * differ. */
static bool lets_pass(const sim_shape *ledge, uint32_t piece, const sim_shape *visitor, cpVect normal,
                      cpVect approach) {
    return sim_shape_is_one_way(ledge) && !was_beyond(ledge, piece, visitor, blocking_side(ledge)) &&
           !came_from(ledge, piece, visitor, normal) && !came_from(ledge, piece, visitor, approach) &&
           !came_over_a_seam(ledge, piece, visitor);
}

bool sim_one_way_lets_pass(const sim_contact *contact, const sim_touch *touch) {
    SIM_EACH (sim_contact, other, contact->link->contacts, in_link) {
        if (other == contact || other->closed || !other->one_way) continue;
        if (other->passing == SIM_PASS_ONE_WAY || other->dropping) return true;
        if (sim_contact_is_solid(other)) return false;
    }
    const sim_shape *a = contact->a.shape, *b = contact->b.shape;
    cpVect approach = sim_gap_before_step(a, touch->piece_a, b, touch->piece_b).normal;
    return lets_pass(a, touch->piece_a, b, touch->normal, approach) ||
           lets_pass(b, touch->piece_b, a, cpvneg(touch->normal), cpvneg(approach));
}

static bool faces(const sim_shape *shape, cpVect normal) {
    return !sim_shape_is_one_way(shape) || cpvdot(normal, blocking_side(shape)) > FACING;
}

bool sim_one_way_faces(const sim_contact *contact, cpVect normal) {
    return faces(contact->a.shape, normal) && faces(contact->b.shape, cpvneg(normal));
}

void sim_body_drop_through(sim_body *body) {
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        SIM_EACH (sim_contact_end, end, shape->contacts, node) {
            sim_contact *contact = end->contact;
            if (contact->one_way && !contact->passing &&
                sim_shape_is_one_way(sim_contact_far_end(end)->shape))
                contact->dropping = true;
        }
    }
}
