/* The contacts of sleeping bodies get their pre_solve and post_solve, each in its turn among the others. */
#include "sim/sleep.h"
#include "sim/step/stepper.h"

#include <stdlib.h>

static int by_newest_shapes(const void *left, const void *right) {
    return SIM_COMPARE((*(sim_contact *const *)right)->entry.key, (*(sim_contact *const *)left)->entry.key);
}

static void list_sleeping_contacts(sim_stepper *s, const sim_body *body) {
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        SIM_EACH (sim_contact_end, end, shape->contacts, node) {
            bool other_lists_it =
                end == &end->contact->b && end->contact->a.shape->body->type == FILTER_DYNAMIC;
            if (sim_contact_is_solid(end->contact) && !other_lists_it) STEP_PUSH(s, s->asleep, end->contact);
        }
    }
}

static void watch_sleeper(sim_contact *contact) {
    sim_surface was = contact->surface;
    bool was_skipped = contact->skipped;
    sim_contact_prepare(contact, SIM_FIRST(contact->collisions, sim_collision, in_contact));
    const sim_surface *now = &contact->surface;
    if (was_skipped == contact->skipped && was.friction == now->friction &&
        was.elasticity == now->elasticity && cpveql(was.surface_velocity, now->surface_velocity))
        return;
    sim_body *a = contact->a.shape->body;
    sim_body_wake(a->type == FILTER_DYNAMIC ? a : contact->b.shape->body);
}

void step_list_sleepers(sim_stepper *s) {
    sim_world *world = s->world;
    bool watched = world->handler_count[SIM_PRE_SOLVE] || world->handler_count[SIM_POST_SOLVE];
    s->asleep.count = 0;
    for (size_t i = 0; i < world->sleeping.count && (watched || s->watched_sleepers); i++) {
        if (world->sleeping.at[i]->type == FILTER_DYNAMIC) list_sleeping_contacts(s, world->sleeping.at[i]);
    }
    s->watched_sleepers = watched;
    if (s->asleep.count > 1) qsort(s->asleep.at, s->asleep.count, sizeof *s->asleep.at, by_newest_shapes);
}

void step_watch_sleepers(sim_stepper *s, const sim_collision *next) {
    uint64_t key =
        next ? sim_pair_key(sim_shape_at(next->pair, 0)->object.id, sim_shape_at(next->pair, 1)->object.id)
             : UINT64_MAX;
    while (s->asleep.count > 0 && s->asleep.at[s->asleep.count - 1]->entry.key < key) {
        sim_contact *contact = s->asleep.at[--s->asleep.count];
        if (!s->world->failure) watch_sleeper(contact);
    }
}
