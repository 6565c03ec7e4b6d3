#include "sim/query/body_contacts.h"

#include "sim/contact.h"
#include "sim/pair.h"
#include "sim/world.h"

/* The cosine above which two normals count as one. */
#define SAME_NORMAL 0.9999

static bool repeats_normal(const sim_collision *collision) {
    SIM_EACH (sim_collision, earlier, collision->contact->collisions, in_contact) {
        if (earlier == collision) break;
        if (cpvdot(earlier->manifold.normal, collision->manifold.normal) > SAME_NORMAL) return true;
    }
    return false;
}

static double impulse_along(const sim_contact *contact, cpVect normal) {
    double total = 0;
    SIM_EACH (sim_collision, collision, contact->collisions, in_contact) {
        if (cpvdot(collision->manifold.normal, normal) > SAME_NORMAL)
            total += cpvdot(collision->manifold.impulse, normal);
    }
    return total;
}

static void visit_contact(const sim_contact_end *end, void (*visit)(void *, const sim_body_contact *),
                          void *user) {
    const sim_contact *contact = end->contact;
    bool first = end == &contact->a;
    SIM_EACH (sim_collision, collision, contact->collisions, in_contact) {
        if (repeats_normal(collision)) continue;
        sim_touch where = sim_touch_of(collision);
        sim_body_contact touch = {
            .own = end->shape,
            .other = sim_contact_far_end(end)->shape,
            .point = where.point,
            .normal = first ? where.normal : cpvsub(cpvzero, where.normal),
            .depth = where.depth,
            .speed = where.speed,
            .impulse = impulse_along(contact, where.normal),
            .solid = sim_contact_is_solid(contact),
            .skipped = contact->skipped,
            .pushes =
                sim_collision_blocks(collision) && contact->verdict & (first ? SIM_PUSHES_A : SIM_PUSHES_B),
        };
        visit(user, &touch);
    }
}

void sim_body_visit_contacts(const sim_body *body, void (*visit)(void *, const sim_body_contact *),
                             void *user) {
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        SIM_EACH (sim_contact_end, end, shape->contacts, node) {
            if (!end->contact->passing) visit_contact(end, visit, user);
        }
    }
}

typedef struct {
    cpVect down;
    double least_cosine; /* then the best so far */
    double parting_speed;
    sim_body *ground;
} footing;

static void try_footing(void *user, const sim_body_contact *touch) {
    footing *f = user;
    double cosine = cpvdot(touch->normal, f->down);
    if (!touch->pushes || cosine < f->least_cosine || (f->ground && cosine == f->least_cosine)) return;
    if (touch->impulse <= 0 && -touch->speed > f->parting_speed) return;
    f->least_cosine = cosine;
    f->ground = touch->other->body;
}

sim_body *sim_body_ground(const sim_body *body, double max_slope) {
    const sim_world *world = body->world;
    cpVect gravity = body->gravity_scale < 0 ? cpvneg(world->def.gravity) : world->def.gravity;
    footing f = {cpveql(gravity, cpvzero) ? cpv(0, -1) : cpvnormalize(gravity), sim_turn(max_slope).x - 1e-9,
                 cpvlength(gravity) * world->dt / 2 + 1e-9, NULL};
    sim_body_visit_contacts(body, try_footing, &f);
    return f.ground;
}

static bool shape_touches(const sim_shape *shape, const sim_selector *others) {
    SIM_EACH (sim_contact_end, end, shape->contacts, node) {
        if (!end->contact->passing && sim_selects_shape(others, sim_contact_far_end(end)->shape)) return true;
    }
    return false;
}

sim_problem sim_touching(sim_world *world, const sim_selector *a, const sim_selector *b, bool *touching) {
    bool from_a = sim_selector_breadth(a) <= sim_selector_breadth(b);
    sim_problem problem = sim_select_shapes(world, from_a ? a : b);
    *touching = false;
    for (size_t i = 0; !problem && !*touching && i < world->found.count; i++)
        *touching = shape_touches(SIM_OWNER(world->found.at[i], sim_shape, object), from_a ? b : a);
    return problem;
}
