/* Which solid pairs touch: keeps their manifolds up to date, and opens and closes their contacts. */
#include "sim/step/stepper.h"

/* In units of `fine`: parts that have moved less than this on each other keep their manifold. */
#define MOST_DRIFT 0.25

/* Pieces with no width have no inside, so one that has slipped a hair through the other seems to lie against
 * its far side. This turns the manifold back to the side that it came from. */
static void keep_side(sim_collision *c, cpVect old_normal) {
    sim_manifold *manifold = &c->manifold;
    if (cpvdot(manifold->normal, old_normal) > -0.9 || c->contact->one_way || !sim_collision_blocks(c))
        return;
    if (sim_shape_at(c->pair, 0)->outline->width + sim_shape_at(c->pair, 1)->outline->width > 0) return;
    if (manifold->count < 2 || manifold->clearance > PARTING_GAP * c->fine) return;
    manifold->normal = cpvneg(manifold->normal);
    for (int i = 0; i < manifold->count; i++)
        manifold->points[i].gap = -manifold->points[i].gap - 2 * c->skin;
    manifold->clearance = sim_manifold_gap(manifold);
}

void step_collide(sim_collision *c) {
    cpVect old_normal = c->manifold.normal;
    sim_collide(&c->manifold, sim_collider_at(c, 0), &c->bodies[0]->rigid, sim_collider_at(c, 1),
                &c->bodies[1]->rigid, c->skin);
    if (c->skin > 0 && c->contact) keep_side(c, old_normal);
    if (c->seamed && c->manifold.clearance < PARTING_GAP * c->fine) step_square_to_ground(c);
    c->manifold.urgent = false;
    if (c->seamed && c->contact) step_hold_side(c, old_normal);
    c->stale = step_let_graze(c) || c->manifold.urgent;
}

/* A body on one point may be balanced, and then the least turn of the normal decides where it goes. */
static double most_drift(const sim_collision *c) {
    if (c->leeway > 0) return c->leeway;
    return c->contact && c->manifold.count == 1 ? 0 : MOST_DRIFT * c->fine;
}

double step_update_gap(sim_collision *c) {
    sim_manifold *manifold = &c->manifold;
    if (!c->stale) {
        sim_manifold_follow(manifold, &c->bodies[0]->rigid, &c->bodies[1]->rigid);
        if (manifold->drift <= most_drift(c)) return sim_manifold_gap(manifold);
        if (!c->contact && manifold->clearance > PARTING_GAP * c->fine) return manifold->clearance;
    }
    step_collide(c);
    return manifold->clearance;
}

static bool is_closing(const sim_stepper *s, const sim_collision *c) {
    sim_velocity a = sim_rigid_velocity(&c->bodies[0]->rigid), b = sim_rigid_velocity(&c->bodies[1]->rigid);
    for (int i = 0; i < c->manifold.count; i++) {
        double gap = c->manifold.points[i].gap, touching = TOUCHING_GAP * c->fine;
        if (gap <= touching && sim_manifold_speed(&c->manifold, i, a, b) * s->world->dt < -touching)
            return true;
    }
    return false;
}

static sim_contact *contact_of_shapes(const sim_collision *c) {
    return sim_contact_between(sim_shape_at(c->pair, 0), sim_shape_at(c->pair, 1));
}

static void look(sim_collision *c, double time, touch_moment moment) {
    step_pose(c->bodies[0], time);
    step_pose(c->bodies[1], time);
    if (c->seamed) c->bodies[0]->supports = c->bodies[1]->supports = NULL;
    if (moment == AT_START) {
        c->manifold.impulse = cpvzero;
        c->refused = false;
        if (c->contact) c->contact->spent = cpvzero;
    }
    if (c->contact && c->seamed) c->contact->way_out = NULL;
    if (c->admitted) return;
    double gap = step_update_gap(c);
    c->hidden = c->suspect = false;
    c->touching = !c->refused &&
                  (gap <= TOUCHING_GAP * c->fine ||
                   (gap <= PARTING_GAP * c->fine && (c->contact || (c->seamed && contact_of_shapes(c)))));
}

static sim_contact *open_contact(sim_stepper *s, const sim_collision *c, double time) {
    sim_shape *a = sim_shape_at(c->pair, 0), *b = sim_shape_at(c->pair, 1);
    if (sim_verdict(a, b) != c->pair->tag) return NULL; /* a handler has changed a filter */
    sim_touch touch = sim_touch_of(c);
    touch.time = time / s->world->dt;
    touch.swept = c->bodies[0]->fast || c->bodies[1]->fast;
    return sim_contact_open(a, b, c->pair->tag, &touch);
}

void step_join(sim_stepper *s, sim_collision *c, double time) {
    sim_contact *contact = contact_of_shapes(c);
    if (!contact) contact = open_contact(s, c, time);
    c->refused = !contact;
    if (!contact) return;
    sim_contact_add(contact, c);
    if (contact->prepared_step != s->world->steps) sim_contact_prepare(contact, c);
}

/* A contact that is left with no parts is closed afterwards, unless others have come to touch. */
static void part(sim_stepper *s, sim_collision *c) {
    sim_contact *contact = c->contact;
    contact->certain |= !cpveql(c->manifold.impulse, cpvzero);
    sim_contact_take_away(c);
    if (!contact->collisions.first) STEP_PUSH(s, s->contacts, contact);
}

/* Parts that are still closing at the end of a step are left to the next, so that their `begin` has its
 * impulse. */
static void keep_touching(sim_stepper *s, sim_collision *c, double time, touch_moment moment) {
    if (!c->contact && (moment != AT_END || !is_closing(s, c) || contact_of_shapes(c))) step_join(s, c, time);
    sim_contact *contact = c->contact;
    if (!contact) return;
    if (!contact->certain) contact->certain = sim_manifold_gap(&c->manifold) <= TOUCHING_GAP * c->fine;
    if (contact->prepared_step != s->world->steps) sim_contact_prepare(contact, c);
    if (c->seamed && !contact->way_out && sim_manifold_gap(&c->manifold) < -c->fine) step_dig_out(c);
}

/* Which support is the true surface is known only once its contact is open, so those that may be at a seam
 * wait. */
static void find_suspects(sim_stepper *s, sim_collision *const *collisions, size_t count) {
    size_t kept = 0;
    s->suspects.count = 0;
    for (size_t i = 0; i < count; i++) {
        sim_collision *c = collisions[i];
        if (c->seamed && c->touching && !c->admitted && STEP_PUSH(s, s->suspects, c)) step_add_support(c);
    }
    for (size_t i = 0; i < s->suspects.count; i++) {
        sim_collision *c = s->suspects.at[i];
        c->suspect = step_may_be_at_seam(c);
        if (c->suspect) s->suspects.at[kept++] = c;
    }
    s->suspects.count = kept;
}

void step_touch(sim_stepper *s, sim_collision *const *collisions, size_t count, double time,
                touch_moment moment) {
    if (s->world->failure) return;
    for (size_t i = 0; i < count; i++) look(collisions[i], time, moment);
    find_suspects(s, collisions, count);
    s->contacts.count = 0;
    for (size_t i = 0; i < count; i++) {
        sim_collision *c = collisions[i];
        if (s->asleep.count > 0) step_watch_sleepers(s, c);
        if (c->admitted || c->suspect) continue;
        if (c->touching)
            keep_touching(s, c, time, moment);
        else if (c->contact)
            part(s, c);
    }
    if (s->asleep.count > 0) step_watch_sleepers(s, NULL);
    for (size_t i = 0; i < s->suspects.count; i++) {
        sim_collision *c = s->suspects.at[i];
        c->hidden = step_mend_seam(c);
        keep_touching(s, c, time, moment);
    }
    step_close_parted(s);
}

void step_close_parted(sim_stepper *s) {
    for (size_t i = 0; i < s->contacts.count; i++) {
        sim_contact *contact = s->contacts.at[i];
        if (!contact->collisions.first && !contact->closed) sim_contact_close(contact, SIM_MOVED);
    }
}
