#include "sim/contact.h"

#include "sim/history/history.h"
#include "sim/link.h"
#include "sim/one_way.h"
#include "sim/solver/engine.h"
#include "sim/world.h"

static sim_world *world_of(const sim_contact *contact) {
    return contact->a.shape->body->world;
}

uint8_t sim_verdict(const sim_shape *a, const sim_shape *b) {
    filter_verdict verdict =
        filter_judge(&a->body->world->filters, &a->side, &b->side, sim_link_between(a->body, b->body));
    return (uint8_t)(filter_notifies(verdict) * SIM_NOTIFY | verdict.push_a * SIM_PUSHES_A |
                     verdict.push_b * SIM_PUSHES_B);
}

sim_separation sim_gap_before_step(const sim_shape *a, uint32_t piece_a, const sim_shape *b,
                                   uint32_t piece_b) {
    return sim_gap(sim_outline_piece(a->outline, piece_a), engine_body_pose_before(a->body),
                   sim_outline_piece(b->outline, piece_b), engine_body_pose_before(b->body));
}

bool sim_contact_is_solid(const sim_contact *contact) {
    return contact->verdict & SIM_PUSHES_BOTH && !contact->passing && !contact->closed;
}

bool sim_contact_is_gone(const sim_contact *contact) {
    return contact->a.shape->object.destroyed || contact->b.shape->object.destroyed;
}

const sim_contact_end *sim_contact_far_end(const sim_contact_end *end) {
    return end == &end->contact->a ? &end->contact->b : &end->contact->a;
}

/* A contact's ends are told under the layers that it began with, so that each begin has its separate. */
sim_event sim_contact_event(const sim_contact *contact, sim_kind kind) {
    const sim_contact_end *a = &contact->a, *b = &contact->b;
    bool each_step = kind == SIM_PRE_SOLVE || kind == SIM_POST_SOLVE;
    sim_event event = {.step = world_of(contact)->steps,
                       .kind = kind,
                       .pushes = contact->verdict & SIM_PUSHES_BOTH,
                       .notify = contact->verdict & SIM_NOTIFY,
                       .a = sim_shape_label(a->shape, each_step ? a->shape->side.layer : a->layer),
                       .b = sim_shape_label(b->shape, each_step ? b->shape->side.layer : b->layer)};
    if (kind == SIM_SEPARATE || kind == SIM_EXIT)
        event.reason = contact->reason;
    else
        event.impact = contact->impact;
    return event;
}

static void note_impact(sim_contact *contact, const sim_touch *touch) {
    const sim_body *a = contact->a.shape->body, *b = contact->b.shape->body;
    cpVect closing = cpvsub(engine_body_velocity_at(a, engine_body_velocity(a), touch->point),
                            engine_body_velocity_at(b, engine_body_velocity(b), touch->point));
    /* Adding zero turns minus zero into zero. */
    contact->impact = (sim_impact){cpvadd(touch->point, cpvzero), cpvadd(touch->normal, cpvzero),
                                   cpvdot(closing, touch->normal) + 0.0, 0};
}

/* A swept contact that does not push is told where it first touched, not where the step left it. */
void sim_contact_touch(sim_contact *contact, const sim_touch *touch) {
    if (contact->begin_step != world_of(contact)->steps || sim_contact_is_solid(contact))
        note_impact(contact, touch);
}

static void attach(sim_contact *contact, sim_contact_end *end, sim_shape *shape) {
    *end = (sim_contact_end){.shape = shape,
                             .contact = contact,
                             .layer = shape->side.layer,
                             .type = shape->side.type,
                             .sensor = shape->side.sensor};
    sim_list_append(&shape->contacts, &end->node);
}

static sim_contact *make(sim_shape *a, sim_shape *b, uint8_t verdict) {
    sim_world *world = a->body->world;
    if (world->contact_count >= SIM_MAX_CONTACTS) {
        sim_world_fail(world,
                       "over " SIM_TEXT(SIM_MAX_CONTACTS) " contacts at once, which is the limit; are many "
                                                          "bodies in one place?");
        return NULL;
    }
    sim_link *link = sim_link_take(world, a->body, b->body);
    sim_contact *contact = link ? sim_pool_take(&world->memory, &world->contact_pool, sizeof *contact) : NULL;
    if (!contact) {
        sim_world_fail(world, SIM_NO_MEMORY);
        return NULL;
    }
    world->contact_count++;
    contact->verdict = verdict;
    contact->begin_step = world->steps;
    contact->time = 1;
    contact->one_way = sim_shape_is_one_way(a) || sim_shape_is_one_way(b);
    contact->link = link;
    sim_list_append(&link->contacts, &contact->in_link);
    attach(contact, &contact->a, a);
    attach(contact, &contact->b, b);
    return contact;
}

static void count_solid(const sim_contact *contact, int change) {
    if (contact->verdict & SIM_PUSHES_A) contact->a.shape->body->solid_count += change;
    if (contact->verdict & SIM_PUSHES_B) contact->b.shape->body->solid_count += change;
}

static uint32_t excluding_group(const sim_shape *shape) {
    return filter_excluding_group(shape->body->world->def.rules, &shape->side);
}

static uint32_t group_before(const sim_shape *shape, uint32_t step) {
    return shape->refilter_step == step ? shape->old_group : excluding_group(shape);
}

static bool is_shared(uint32_t group_a, uint32_t group_b) {
    return group_a != 0 && group_a == group_b;
}

static bool was_there(const sim_shape *shape, uint32_t step) {
    return shape->first_step < step && shape->body->teleport_step != step;
}

/* Under a rule set that holds its verdict, two shapes that already overlapped when a filter change allowed
 * them stay refused. Refused pairs are not tracked, so this looks back at where the shapes were. */
static bool stays_refused(const sim_world *world, const sim_shape *a, const sim_shape *b,
                          const sim_touch *touch) {
    uint32_t step = world->steps;
    if (a->refilter_step != step && b->refilter_step != step) return false;
    if (!world->def.rules->holds_verdict || !was_there(a, step) || !was_there(b, step) ||
        is_shared(group_before(a, step), group_before(b, step)))
        return false;
    return sim_gap_before_step(a, touch->piece_a, b, touch->piece_b).distance < 0;
}

/* Returns the handler that refused the contact, or NULL. */
static const sim_handler *ask(sim_world *world, sim_contact *contact, sim_kind kind) {
    if (!(contact->verdict & SIM_NOTIFY) || world->handler_count[kind] == 0) return NULL;
    sim_event event = sim_contact_event(contact, kind);
    world->events.time = contact->begin_step == world->steps ? contact->time : 1;
    return sim_handlers_run(world, contact, &event);
}

static void let_pass(sim_contact *contact, sim_passing why, const sim_handler *handler) {
    sim_world *world = world_of(contact);
    contact->passing = why;
    if (world->history) sim_history_pass(world, contact, handler);
}

sim_contact *sim_contact_open(sim_shape *a, sim_shape *b, uint8_t verdict, const sim_touch *touch) {
    sim_world *world = a->body->world;
    bool takes_part = !a->object.destroyed && !b->object.destroyed && a->first_step <= world->steps &&
                      b->first_step <= world->steps;
    sim_contact *contact = takes_part ? make(a, b, verdict) : NULL;
    if (!contact) return NULL;
    contact->swept = touch->swept;
    contact->time = touch->time;
    note_impact(contact, touch);
    if (stays_refused(world, a, b, touch)) {
        let_pass(contact, SIM_PASS_HELD_VERDICT, NULL);
    } else if (contact->one_way && sim_one_way_lets_pass(contact, touch)) {
        let_pass(contact, SIM_PASS_ONE_WAY, NULL);
    } else {
        const sim_handler *refuser = ask(world, contact, SIM_ACCEPT);
        if (refuser) let_pass(contact, SIM_PASS_ACCEPT, refuser);
    }
    if (contact->passing) return contact;
    count_solid(contact, 1);
    sim_events_push(world, &world->events.begun, contact);
    return contact;
}

sim_contact *sim_contact_drop(sim_contact *contact) {
    sim_contact_close(contact, SIM_FILTERED);
    sim_contact *passing = make(contact->a.shape, contact->b.shape, contact->verdict);
    if (passing) let_pass(passing, SIM_PASS_ONE_WAY, NULL);
    return passing;
}

static double combine(double a, double b) {
    if (a < 0 || b < 0) return cpfmax(0, cpfmax(a, b));
    return a * b;
}

bool sim_contact_weigh(sim_contact *contact) {
    sim_world *world = world_of(contact);
    if (!sim_contact_is_solid(contact)) return false;
    if (contact->weighed_step == world->steps) return !contact->skipped;
    const sim_material *a = &contact->a.shape->material, *b = &contact->b.shape->material;
    contact->surface = (sim_surface){combine(a->friction, b->friction), combine(a->elasticity, b->elasticity),
                                     cpvsub(b->surface_velocity, a->surface_velocity)};
    contact->weighed_step = world->steps;
    contact->skipped = ask(world, contact, SIM_PRE_SOLVE) != NULL;
    return !contact->skipped;
}

static bool is_as_it_began(const sim_contact_end *end) {
    return end->type == end->shape->side.type && end->sensor == end->shape->side.sensor;
}

/* Only a change of masks or groups is held off, and not one to a group that excludes the pair. */
static bool holds_verdict(const sim_contact *contact) {
    const sim_world *world = world_of(contact);
    const sim_shape *a = contact->a.shape, *b = contact->b.shape;
    return world->def.rules->holds_verdict && is_as_it_began(&contact->a) && is_as_it_began(&contact->b) &&
           sim_link_between(a->body, b->body) == FILTER_LINK_NONE &&
           !is_shared(excluding_group(a), excluding_group(b));
}

bool sim_contact_review(sim_contact *contact, uint8_t verdict) {
    contact->one_way = sim_shape_is_one_way(contact->a.shape) || sim_shape_is_one_way(contact->b.shape);
    bool lasts = verdict == contact->verdict || holds_verdict(contact) ||
                 (verdict && contact->passing && contact->passing != SIM_PASS_HELD_VERDICT);
    if (contact->passing == SIM_PASS_ONE_WAY && !contact->one_way) lasts = false;
    if (!lasts) sim_contact_close(contact, SIM_FILTERED);
    return lasts;
}

void sim_contact_close(sim_contact *contact, sim_reason reason) {
    sim_world *world = world_of(contact);
    sim_events *events = &world->events;
    world->contact_count--;
    contact->closed = true;
    contact->reason = reason;
    contact->manifolds = NULL;
    sim_list_remove(&contact->a.shape->contacts, &contact->a.node);
    sim_list_remove(&contact->b.shape->contacts, &contact->b.node);
    sim_events_push(world, &events->done, contact);
    if (contact->passing) return;
    count_solid(contact, -1);
    sim_contact_queue *queues[] = {[SIM_MOVED] = &events->parted,
                                   [SIM_DESTROYED] = &events->destroyed,
                                   [SIM_FILTERED] = &events->filtered};
    bool too_soon =
        reason == SIM_FILTERED && contact->begin_step == world->steps; /* its begin is not yet logged */
    sim_events_push(world, too_soon ? &events->parted : queues[reason], contact);
}

void sim_contact_free(sim_world *world, sim_contact *contact) {
    sim_list_remove(&contact->link->contacts, &contact->in_link);
    sim_link_tidy(world, contact->link);
    sim_pool_give(&world->contact_pool, contact);
}
