#include "sim/body_contacts.h"

#include "sim/one_way.h"
#include "sim/solver/engine.h"
#include "sim/world.h"

/* The cosine above which two normals count as one. */
#define SAME_NORMAL 0.9999

static bool repeats_normal(const sim_contact *contact, const struct engine_manifold *manifold,
                           cpVect normal) {
    engine_patch patch;
    for (const struct engine_manifold *earlier = contact->manifolds; earlier != manifold;) {
        earlier = engine_manifold_read(earlier, &patch);
        if (cpvdot(patch.normal, normal) > SAME_NORMAL) return true;
    }
    return false;
}

static void visit_contact(const sim_contact_end *end, void (*visit)(void *, const sim_body_contact *),
                          void *user) {
    const sim_contact *contact = end->contact;
    bool first = end == &contact->a;
    for (const struct engine_manifold *manifold = contact->manifolds, *next; manifold; manifold = next) {
        engine_patch patch;
        next = engine_manifold_read(manifold, &patch);
        if (repeats_normal(contact, manifold, patch.normal)) continue;
        sim_body_contact touch = {
            .own = end->shape,
            .other = sim_contact_far_end(end)->shape,
            .point = cpvadd(patch.point, cpvzero),
            .normal = first ? cpvadd(patch.normal, cpvzero) : cpvsub(cpvzero, patch.normal),
            .depth = patch.depth,
            .impulse = cpvdot(patch.impulse, patch.normal),
            .solid = sim_contact_is_solid(contact),
            .pushes = patch.solved && contact->verdict & (first ? SIM_PUSHES_A : SIM_PUSHES_B),
            .skipped = contact->skipped,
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

/* As the solver left it: a script's change has not acted yet. */
static cpVect solved_velocity(const sim_body *body, cpVect point) {
    return engine_body_velocity_at(body, body->held ? body->solved : engine_body_velocity(body), point);
}

static void try_footing(void *user, const sim_body_contact *touch) {
    footing *f = user;
    double cosine = cpvdot(touch->normal, f->down);
    if (!touch->pushes || cosine < f->least_cosine || (f->ground && cosine == f->least_cosine)) return;
    sim_body *other = touch->other->body;
    cpVect apart =
        cpvsub(solved_velocity(other, touch->point), solved_velocity(touch->own->body, touch->point));
    if (touch->impulse <= 0 && cpvdot(apart, touch->normal) > f->parting_speed) return;
    f->least_cosine = cosine;
    f->ground = other;
}

sim_body *sim_body_ground(const sim_body *body, double max_slope) {
    const sim_world *world = body->world;
    cpVect gravity = body->gravity_scale < 0 ? cpvneg(world->def.gravity) : world->def.gravity;
    footing f = {cpveql(gravity, cpvzero) ? cpv(0, -1) : cpvnormalize(gravity), sim_turn(max_slope).x - 1e-9,
                 cpvlength(gravity) * world->dt / 2 + 1e-9, NULL};
    sim_body_visit_contacts(body, try_footing, &f);
    return f.ground;
}

static void deepen_in_scenery(void *user, const sim_body_contact *touch) {
    cpVect *way_out = user;
    filter_body_type type = touch->other->body->type;
    double depth = type == FILTER_STATIC ? touch->depth : cpfmin(touch->depth, touch->own->body->width / 5);
    if (type != FILTER_DYNAMIC && touch->pushes && depth > cpvlength(*way_out))
        *way_out = cpvmult(touch->normal, -depth);
}

cpVect sim_body_sunk_in_scenery(const sim_body *body) {
    cpVect way_out = cpvzero;
    if (body->solid_count > 0) sim_body_visit_contacts(body, deepen_in_scenery, &way_out);
    return way_out;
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
