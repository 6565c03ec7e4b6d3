#include "sim/one_way.h"

#include "sim/link.h"
#include "sim/pair.h"
#include "sim/world.h"

/* Cosines of angles from the side that blocks: a slope that counts as that side, and a push that is let act.
 */
#define SLOPE 0.5
#define FACING 0.1

bool sim_shape_is_one_way(const sim_shape *shape) {
    return !cpveql(shape->material.one_way, cpvzero);
}

static cpVect blocking_side(const sim_shape *shape) {
    return cpTransformVect(shape->body->rigid.pose, shape->material.one_way);
}

bool sim_one_way_bears(const sim_shape *ledge, cpVect normal) {
    return cpvdot(normal, blocking_side(ledge)) >= SLOPE;
}

/* Whether another shape of the visitor's body, one that the ledge would stop, has yet to come through. */
static bool trails_behind(const sim_shape *ledge, const sim_shape *visitor, cpVect point, cpVect normal) {
    SIM_EACH (sim_shape, shape, visitor->body->shapes, in_body) {
        if (shape == visitor || !(sim_verdict(shape, ledge) & SIM_PUSHES_BOTH)) continue;
        cpVect offset = cpvsub(cpTransformPoint(visitor->body->rigid.pose, shape->outline->centroid), point);
        if (cpvdot(offset, normal) < 0 && cpvdot(offset, blocking_side(ledge)) < 0) return true;
    }
    return false;
}

/* `normal` points away from the ledge. A visitor that is found deep in it did not land on it. */
static bool lets_pass(const sim_shape *ledge, const sim_shape *visitor, const sim_touch *touch,
                      cpVect normal) {
    if (!sim_shape_is_one_way(ledge)) return false;
    double leeway = 2 * cpfmax(sim_slop(ledge, visitor), sim_fine_length(ledge, visitor)) +
                    cpfmax(touch->speed, 0) * ledge->body->world->dt;
    return !sim_one_way_bears(ledge, normal) || touch->depth > leeway ||
           trails_behind(ledge, visitor, touch->point, normal);
}

bool sim_one_way_lets_pass(const sim_contact *contact, const sim_touch *touch) {
    SIM_EACH (sim_contact, other, contact->link->contacts, in_link) {
        if (other == contact || other->closed || !other->one_way) continue;
        if (other->passing == SIM_PASS_ONE_WAY || other->dropping) return true;
        if (sim_contact_is_solid(other)) return false;
    }
    const sim_shape *a = contact->a.shape, *b = contact->b.shape;
    return lets_pass(a, b, touch, touch->normal) || lets_pass(b, a, touch, cpvneg(touch->normal));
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
                sim_shape_is_one_way(sim_contact_far_end(end)->shape)) {
                contact->dropping = true;
                sim_pairs_want_review(shape);
            }
        }
    }
}
