#include "sim/events.h"

#include "sim/contact.h"
#include "sim/link.h"
#include "sim/world.h"
#include "sim/world_log.h"

#include <stdlib.h>

void sim_events_push(sim_world *world, sim_contact_queue *queue, sim_contact *contact) {
    if (!SIM_PUSH(&world->memory, *queue, contact)) sim_world_fail(world, SIM_NO_MEMORY);
}

static int by_impact(const void *left, const void *right) {
    const sim_contact *x = *(sim_contact *const *)left, *y = *(sim_contact *const *)right;
    if (x->time != y->time) return SIM_COMPARE(x->time, y->time);
    uint64_t key_x = sim_pair_key(x->a.shape->object.id, x->b.shape->object.id);
    uint64_t key_y = sim_pair_key(y->a.shape->object.id, y->b.shape->object.id);
    return key_x != key_y ? SIM_COMPARE(key_x, key_y) : SIM_COMPARE(x->begin_step, y->begin_step);
}

/* Without sweeps, a step fills its queues in order already. */
static void sort_from(sim_contact_queue *queue, size_t first) {
    for (size_t i = first + 1; i < queue->count; i++) {
        if (by_impact(&queue->at[i - 1], &queue->at[i]) <= 0) continue;
        qsort(queue->at + first, queue->count - first, sizeof(sim_contact *), by_impact);
        return;
    }
}

void sim_events_sort_destroyed(sim_world *world, size_t first) {
    sort_from(&world->events.destroyed, first);
}

static void tell(sim_world *world, sim_contact *contact, sim_kind kind) {
    if (world->handler_count[kind] == 0) return;
    sim_event event = sim_contact_event(contact, kind);
    sim_handlers_run(world, contact, &event);
}

static void log_and_tell(sim_world *world, sim_contact *contact, sim_kind kind) {
    sim_event event = sim_contact_event(contact, kind);
    sim_world_fail(world, sim_world_log(world, &event, contact->a.shape, contact->b.shape));
    if (contact->told) sim_handlers_run(world, contact, &event);
}

static void separate(sim_world *world, sim_contact *contact) {
    if (!contact->logged || contact->ended) return;
    contact->ended = true;
    log_and_tell(world, contact, SIM_SEPARATE);
}

/* Shapes that were expected to touch, but did not, have no events. Those that touch twice in a step part in
 * between. */
static void begin(sim_world *world, sim_contact *contact) {
    if (contact->closed && !contact->certain) return;
    for (sim_contact *earlier = contact->earlier; earlier && !earlier->ended; earlier = earlier->earlier)
        separate(world, earlier);
    float time = (float)contact->time;
    if (contact->swept &&
        (sim_shape_was_gone_by(contact->a.shape, time) || sim_shape_was_gone_by(contact->b.shape, time)))
        return;
    world->events.time = contact->time;
    contact->logged = true;
    contact->told = contact->verdict & SIM_NOTIFY && !sim_contact_is_gone(contact);
    log_and_tell(world, contact, SIM_BEGIN);
}

static void enter(sim_world *world, sim_contact *contact) {
    if (!contact->told || sim_contact_is_gone(contact)) return;
    tell(world, contact, SIM_ENTER);
    contact->counted = true;
}

static void post_solve(sim_world *world, sim_contact *contact) {
    if (contact->logged && !sim_contact_is_gone(contact)) tell(world, contact, SIM_POST_SOLVE);
}

static void leave(sim_world *world, sim_contact *contact) {
    if (!contact->counted) return;
    contact->counted = false;
    /* To the back, so that a search for one that is still counted ends soon. */
    sim_list_remove(&contact->link->contacts, &contact->in_link);
    sim_list_append(&contact->link->contacts, &contact->in_link);
    tell(world, contact, SIM_EXIT);
}

static void total_impulse(sim_world *world, sim_contact *contact) {
    (void)world;
    contact->impact.impulse = cpvlength(sim_contact_impulse(contact));
}

static void forget_time(sim_world *world, sim_contact *contact) {
    (void)world;
    contact->time = 1;
    contact->earlier = NULL;
}

typedef void action(sim_world *world, sim_contact *contact);

/* Handlers may add to the queue, and so move it. */
static void each_between(sim_world *world, const sim_contact_queue *queue, size_t first, size_t end,
                         action *act) {
    for (size_t i = first; i < end && !world->failure; i++) act(world, queue->at[i]);
}

static void each(sim_world *world, const sim_contact_queue *queue, action *act) {
    each_between(world, queue, 0, queue->count, act);
}

void sim_events_total_impulses(sim_world *world) {
    each(world, &world->events.solved, total_impulse);
    each(world, &world->events.begun, total_impulse);
}

static void deliver_step(sim_world *world) {
    sim_events *events = &world->events;
    events->time = 0;
    sort_from(&events->filtered, 0);
    each(world, &events->filtered, separate);

    sort_from(&events->begun, 0);
    each(world, &events->begun, begin);
    events->time = 1;
    sim_blows_settle(world);
    each(world, &events->begun, enter);

    if (world->handler_count[SIM_POST_SOLVE] > 0) {
        sort_from(&events->solved, 0);
        each(world, &events->solved, post_solve);
    }

    sort_from(&events->parted, 0);
    each(world, &events->parted, separate);
    for (size_t i = 0; i < events->filtered.count; i++)
        sim_events_push(world, &events->parted, events->filtered.at[i]);
    sort_from(&events->parted, 0);
    each(world, &events->parted, leave);
}

void sim_events_deliver(sim_world *world) {
    sim_events *events = &world->events;
    deliver_step(world);
    for (size_t first = 0, end; first < events->destroyed.count; first = end) {
        end = events->destroyed.count;
        each_between(world, &events->destroyed, first, end, separate);
        each_between(world, &events->destroyed, first, end, leave);
    }
    each(world, &events->begun, forget_time);
    each(world, &events->done, sim_contact_free);
    events->filtered.count = events->begun.count = events->solved.count = events->parted.count = 0;
    events->destroyed.count = events->done.count = 0;
}

void sim_events_free(sim_world *world) {
    sim_events *events = &world->events;
    sim_contact_queue *queues[] = {&events->filtered, &events->begun,     &events->solved,
                                   &events->parted,   &events->destroyed, &events->done};
    for (size_t i = 0; i < sizeof queues / sizeof *queues; i++) SIM_ARRAY_FREE(&world->memory, *queues[i]);
}
