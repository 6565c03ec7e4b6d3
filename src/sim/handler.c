#include "sim/handler.h"

#include "sim/contact.h"
#include "sim/link.h"
#include "sim/world.h"
#include "sim/world_log.h"

#include <stdlib.h>

static sim_list *list_of(const sim_term *term) {
    if (term->name) return &term->name->subscriptions;
    return term->object && !term->object->reaped ? &term->object->subscriptions : NULL;
}

/* A handler subscribes to the terms of only one of its two selectors: the one that ranks higher here, or
 * neither at 0. Terms with no subscriber yet come first, since they probably match few events. Then bodies
 * and shapes come before names, since the handler can be removed when they are destroyed. */
static int rank(const sim_selector *selector) {
    if (selector->any) return 0;
    bool handles = true, empty = true;
    for (size_t i = 0; i < selector->count; i++) {
        const sim_term *term = &selector->terms[i];
        const sim_list *list = list_of(term);
        if (!term->name && !term->object) return 0;
        handles &= !term->name;
        empty &= !list || !list->first;
    }
    return 1 + 2 * empty + handles;
}

static void subscribe(sim_handler *handler, sim_list *list) {
    if (!list) return;
    sim_subscription *added = &handler->subscriptions[handler->subscription_count++];
    *added = (sim_subscription){.list = list, .handler = handler};
    sim_list_append(list, &added->node);
    handler->live_subscriptions++;
}

static void unsubscribe(sim_subscription *subscription) {
    if (!subscription->list) return;
    sim_list_remove(subscription->list, &subscription->node);
    subscription->list = NULL;
    subscription->handler->live_subscriptions--;
}

sim_problem sim_handler_add(sim_world *world, sim_handler *handler) {
    sim_problem problem = sim_object_open(world, &handler->object, SIM_HANDLER);
    if (problem) return problem;
    world->handler_count[handler->kind]++;
    const sim_selector *filed = rank(&handler->b) > rank(&handler->a) ? &handler->b : &handler->a;
    if (rank(filed) == 0)
        subscribe(handler, &world->unfiled[handler->kind]);
    else
        for (size_t i = 0; i < filed->count; i++) subscribe(handler, list_of(&filed->terms[i]));
    if (handler->live_subscriptions == 0) sim_handler_remove(world, handler);
    return NULL;
}

void sim_handler_remove(sim_world *world, sim_handler *handler) {
    if (handler->object.destroyed) return;
    for (size_t i = 0; i < handler->subscription_count; i++) unsubscribe(&handler->subscriptions[i]);
    world->handler_count[handler->kind]--;
    sim_object_bury(world, &handler->object);
}

void sim_handler_release_names(sim_world *world, sim_handler *handler) {
    for (size_t i = 0; i < handler->a.count; i++) sim_name_release(&world->names, handler->a.terms[i].name);
    for (size_t i = 0; i < handler->b.count; i++) sim_name_release(&world->names, handler->b.terms[i].name);
    sim_name_release(&world->names, handler->place);
}

void sim_handlers_forget(sim_world *world, sim_object *object) {
    for (sim_subscription *first; (first = SIM_FIRST(object->subscriptions, sim_subscription, node));) {
        unsubscribe(first);
        if (first->handler->live_subscriptions == 0) sim_handler_remove(world, first->handler);
    }
}

static void gather(sim_world *world, const sim_list *list, sim_kind kind) {
    SIM_EACH (sim_subscription, subscription, *list, node) {
        if (subscription->handler->kind == kind &&
            !SIM_PUSH(&world->memory, world->running, subscription->handler))
            sim_world_fail(world, SIM_NO_MEMORY);
    }
}

static void gather_side(sim_world *world, const sim_shape *shape, const sim_label *label, sim_kind kind) {
    gather(world, &shape->object.subscriptions, kind);
    gather(world, &shape->body->object.subscriptions, kind);
    if (label->body_name) gather(world, &label->body_name->subscriptions, kind);
    if (label->shape_name) gather(world, &label->shape_name->subscriptions, kind);
    if (label->layer) gather(world, &label->layer->subscriptions, kind);
}

static int by_age(const void *a, const void *b) {
    return SIM_COMPARE((*(sim_handler *const *)a)->object.id, (*(sim_handler *const *)b)->object.id);
}

static void sort_gathered(sim_world *world, size_t first) {
    for (size_t i = first + 1; i < world->running.count; i++) {
        if (by_age(&world->running.at[i - 1], &world->running.at[i]) <= 0) continue;
        qsort(world->running.at + first, world->running.count - first, sizeof(sim_handler *), by_age);
        return;
    }
}

/* To a handler, two bodies are together while any of their contacts matches its selectors. */
static bool is_together_otherwise(const sim_handler *handler, const sim_contact *contact) {
    SIM_EACH (sim_contact, other, contact->link->contacts, in_link) {
        if (!other->counted) continue;
        sim_event event = sim_contact_event(other, SIM_BEGIN);
        if (sim_selects_pair(&handler->a, &handler->b, &event.a, &event.b)) return true;
    }
    return false;
}

static bool is_due(const sim_handler *handler, const sim_contact *contact) {
    bool ending = handler->kind == SIM_SEPARATE || handler->kind == SIM_EXIT;
    if (handler->object.destroyed || (!ending && !handler->observer && sim_contact_is_gone(contact)))
        return false;
    return (handler->kind != SIM_ENTER && handler->kind != SIM_EXIT) ||
           !is_together_otherwise(handler, contact);
}

static bool call(sim_world *world, const sim_handler *handler, sim_call *details) {
    if (world->streams) sim_streams_yield(world);
    return world->caller.handle(world->caller.user, handler, details);
}

static sim_surface surface_for(sim_surface surface, sim_match match) {
    if (match == SIM_MATCH_TURNED) surface.surface_velocity = cpvsub(cpvzero, surface.surface_velocity);
    return surface;
}

/* Returns false if the handler refuses the contact. */
static bool run(sim_world *world, const sim_handler *handler, sim_contact *contact, const sim_event *event) {
    sim_match match = sim_selects_pair(&handler->a, &handler->b, &event->a, &event->b);
    if (!match || !is_due(handler, contact)) return true;
    bool turned = match == SIM_MATCH_TURNED;
    sim_event turned_event;
    if (turned) turned_event = sim_event_turned(event);
    sim_call details = {turned ? &turned_event : event, turned ? contact->b.shape : contact->a.shape,
                        turned ? contact->a.shape : contact->b.shape, surface_for(contact->surface, match),
                        contact->depth};
    bool accepted = call(world, handler, &details);
    if (handler->kind == SIM_PRE_SOLVE) contact->surface = surface_for(details.surface, match);
    return accepted;
}

const sim_handler *sim_handlers_run(sim_world *world, sim_contact *contact, const sim_event *event) {
    if (world->handler_count[event->kind] == 0) return NULL;
    size_t first = world->running.count;
    gather(world, &world->unfiled[event->kind], event->kind);
    gather_side(world, contact->a.shape, &event->a, event->kind);
    gather_side(world, contact->b.shape, &event->b, event->kind);
    sort_gathered(world, first);
    const sim_handler *refuser = NULL, *last = NULL;
    for (size_t i = first; i < world->running.count && !world->failure; i++) {
        const sim_handler *handler = world->running.at[i];
        if (handler != last && !run(world, handler, contact, event) && !refuser) refuser = handler;
        last = handler;
    }
    world->running.count = first;
    return refuser;
}

bool sim_handlers_run_step(sim_world *world) {
    bool fine = true;
    gather(world, &world->unfiled[SIM_STEP], SIM_STEP);
    for (size_t i = 0; i < world->running.count && fine && !world->failure; i++)
        fine = world->running.at[i]->object.destroyed || call(world, world->running.at[i], NULL);
    world->running.count = 0;
    return fine && !world->failure;
}
