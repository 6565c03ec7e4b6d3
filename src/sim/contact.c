#include "sim/contact.h"

#include "sim/link.h"
#include "sim/one_way.h"
#include "sim/pair.h"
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

static sim_contact *latest_between(const sim_shape *a, const sim_shape *b) {
    sim_entry *entry =
        sim_table_find(&a->body->world->contacts, sim_pair_key(a->object.id, b->object.id), NULL);
    return entry ? SIM_OWNER(entry, sim_contact, entry) : NULL;
}

sim_contact *sim_contact_between(const sim_shape *a, const sim_shape *b) {
    sim_contact *contact = a->contacts.first && b->contacts.first ? latest_between(a, b) : NULL;
    return contact && !contact->closed ? contact : NULL;
}

bool sim_contact_is_solid(const sim_contact *contact) {
    return contact->verdict & SIM_PUSHES_BOTH && !contact->passing && !contact->closed;
}

bool sim_contact_is_gone(const sim_contact *contact) {
    return sim_shape_is_gone(contact->a.shape) || sim_shape_is_gone(contact->b.shape);
}

const sim_contact_end *sim_contact_far_end(const sim_contact_end *end) {
    return end == &end->contact->a ? &end->contact->b : &end->contact->a;
}

/* A contact's ends are told under the layers that it began with, so that each begin has its separate. */
sim_event sim_contact_event(const sim_contact *contact, sim_kind kind) {
    const sim_contact_end *a = &contact->a, *b = &contact->b;
    bool each_step = kind == SIM_PRE_SOLVE || kind == SIM_POST_SOLVE;
    static const sim_impact no_impact;
    bool parting = kind == SIM_SEPARATE || kind == SIM_EXIT;
    return (sim_event){.step = world_of(contact)->steps,
                       .kind = kind,
                       .reason = parting ? contact->reason : 0,
                       .pushes = contact->verdict & SIM_PUSHES_BOTH,
                       .notify = contact->verdict & SIM_NOTIFY,
                       .a = sim_shape_label(a->shape, each_step ? a->shape->side.layer : a->layer),
                       .b = sim_shape_label(b->shape, each_step ? b->shape->side.layer : b->layer),
                       .impact = *(parting ? &no_impact : &contact->impact)};
}

sim_touch sim_touch_of(const sim_collision *collision) {
    const sim_manifold *manifold = &collision->manifold;
    const sim_rigid *a = &collision->bodies[0]->rigid, *b = &collision->bodies[1]->rigid;
    cpVect point = sim_manifold_middle(manifold, a, b, collision->fine);
    cpVect closing = cpvsub(sim_velocity_at(sim_rigid_velocity(a), cpvsub(point, a->position)),
                            sim_velocity_at(sim_rigid_velocity(b), cpvsub(point, b->position)));
    /* Adding zero turns minus zero into zero. */
    return (sim_touch){.point = cpvadd(point, cpvzero),
                       .normal = cpvadd(manifold->normal, cpvzero),
                       .speed = cpvdot(closing, manifold->normal) + 0.0,
                       .depth = cpfmax(-sim_manifold_gap(manifold), 0),
                       .piece_a = sim_part_index(sim_part_at(collision->pair, 0)),
                       .piece_b = sim_part_index(sim_part_at(collision->pair, 1))};
}

static void note_impact(sim_contact *contact, const sim_touch *touch) {
    contact->impact = (sim_impact){touch->point, touch->normal, touch->speed, 0};
    contact->depth = touch->depth + 0.0;
}

void sim_contact_add(sim_contact *contact, sim_collision *collision) {
    collision->contact = contact;
    collision->pair->held = true;
    sim_list_append(&contact->collisions, &collision->in_contact);
}

void sim_contact_take_away(sim_collision *collision) {
    sim_contact *contact = collision->contact;
    sim_manifold *manifold = &collision->manifold;
    contact->spent = cpvadd(contact->spent, manifold->impulse);
    manifold->impulse = manifold->points[0].force = manifold->points[1].force = cpvzero;
    manifold->yielding = collision->pair->held = false;
    collision->contact = NULL;
    if (contact->way_out == collision) contact->way_out = NULL;
    sim_list_remove(&contact->collisions, &collision->in_contact);
}

cpVect sim_contact_impulse(const sim_contact *contact) {
    cpVect total = contact->spent;
    SIM_EACH (sim_collision, collision, contact->collisions, in_contact)
        total = cpvadd(total, collision->manifold.impulse);
    return total;
}

bool sim_collision_blocks(const sim_collision *collision) {
    const sim_contact *contact = collision->contact;
    return contact && sim_contact_is_solid(contact) && !contact->skipped &&
           (!contact->one_way || sim_one_way_faces(contact, collision->manifold.normal));
}

/* Takes the place of the shapes' last contact in the world's table. False if out of memory. */
static bool file_contact(sim_world *world, sim_contact *contact, const sim_shape *a, const sim_shape *b) {
    sim_contact *last = latest_between(a, b);
    if (last) {
        sim_table_remove(&world->contacts, &last->entry);
        last->entry.key = 0;
        contact->earlier = !last->passing ? last : last->begin_step == world->steps ? last->earlier : NULL;
    }
    contact->entry.key = sim_pair_key(a->object.id, b->object.id);
    return sim_table_add(&world->memory, &world->contacts, &contact->entry);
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
    if (!contact || !file_contact(world, contact, a, b)) {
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
    return sim_gap(sim_outline_piece(a->outline, touch->piece_a), sim_body_pose_before(a->body),
                   sim_outline_piece(b->outline, touch->piece_b), sim_body_pose_before(b->body))
               .distance < 0;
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
    if (world->observer) world->observer->pass(world, contact, handler);
}

sim_contact *sim_contact_open(sim_shape *a, sim_shape *b, uint8_t verdict, const sim_touch *touch) {
    sim_world *world = a->body->world;
    bool takes_part = !sim_shape_is_gone(a) && !sim_shape_is_gone(b);
    sim_contact *contact = takes_part ? make(a, b, verdict) : NULL;
    if (!contact) return NULL;
    contact->swept = touch->swept;
    contact->time = touch->swept ? touch->time : 1;
    if (contact->earlier && contact->earlier->begin_step == world->steps)
        contact->time = nextafter(cpfmax(contact->time, contact->earlier->time), 2);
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
    sim_events_push(world, &world->events.begun, contact);
    return contact;
}

/* Ends a contact that is `dropping`, and has its parts pass under a new one. */
static void drop(sim_contact *contact) {
    sim_list collisions = contact->collisions;
    contact->collisions = (sim_list){0};
    sim_contact_close(contact, SIM_FILTERED);
    sim_contact *passing = make(contact->a.shape, contact->b.shape, contact->verdict);
    SIM_EACH (sim_collision, collision, collisions, in_contact) collision->contact = passing;
    if (!passing) return;
    passing->collisions = collisions;
    let_pass(passing, SIM_PASS_ONE_WAY, NULL);
}

static double combine(double a, double b) {
    if (a < 0 || b < 0) return cpfmax(0, cpfmax(a, b));
    return a * b;
}

sim_surface sim_surface_between(const sim_shape *a, const sim_shape *b) {
    const sim_material *x = &a->material, *y = &b->material;
    return (sim_surface){combine(x->friction, y->friction), combine(x->elasticity, y->elasticity),
                         cpvsub(y->surface_velocity, x->surface_velocity)};
}

void sim_contact_prepare(sim_contact *contact, const sim_collision *collision) {
    sim_world *world = world_of(contact);
    contact->prepared_step = world->steps;
    if (!sim_contact_is_solid(contact)) return;
    bool watched = contact->verdict & SIM_NOTIFY &&
                   (world->handler_count[SIM_PRE_SOLVE] || world->handler_count[SIM_POST_SOLVE]);
    if (!watched && !contact->asked && contact->begin_step != world->steps) return;
    contact->surface = sim_surface_between(contact->a.shape, contact->b.shape);
    contact->asked = watched;
    if (watched && contact->begin_step != world->steps) {
        sim_touch touch = sim_touch_of(collision);
        note_impact(contact, &touch);
    }
    contact->skipped = ask(world, contact, SIM_PRE_SOLVE) != NULL;
    if (watched && !contact->skipped) sim_events_push(world, &world->events.solved, contact);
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
    /* The step has no place for a pair that pushes and has no dynamic body. */
    if (contact->verdict & SIM_PUSHES_BOTH && contact->a.shape->side.type != FILTER_DYNAMIC &&
        contact->b.shape->side.type != FILTER_DYNAMIC)
        lasts = false;
    contact->surface = sim_surface_between(contact->a.shape, contact->b.shape);
    contact->outlives_verdict = verdict != contact->verdict;
    if (!lasts)
        sim_contact_close(contact, SIM_FILTERED);
    else if (contact->dropping)
        drop(contact);
    return lasts;
}

void sim_contact_close(sim_contact *contact, sim_reason reason) {
    sim_world *world = world_of(contact);
    sim_events *events = &world->events;
    world->contact_count--;
    contact->closed = true;
    contact->reason = reason;
    for (sim_node *node = contact->collisions.first, *next; node; node = next) {
        next = node->next;
        sim_contact_take_away(SIM_OWNER(node, sim_collision, in_contact));
    }
    if (contact->outlives_verdict && reason == SIM_MOVED) sim_pairs_want_review(contact->a.shape);
    sim_list_remove(&contact->a.shape->contacts, &contact->a.node);
    sim_list_remove(&contact->b.shape->contacts, &contact->b.node);
    sim_events_push(world, &events->done, contact);
    if (contact->passing) return;
    sim_contact_queue *queues[] = {[SIM_MOVED] = &events->parted,
                                   [SIM_DESTROYED] = &events->destroyed,
                                   [SIM_FILTERED] = &events->filtered};
    bool withdrawn = contact->a.shape->body->withdrawn || contact->b.shape->body->withdrawn;
    sim_events_push(world, queues[withdrawn ? SIM_DESTROYED : reason], contact);
}

void sim_contact_free(sim_world *world, sim_contact *contact) {
    if (contact->entry.key) sim_table_remove(&world->contacts, &contact->entry);
    sim_list_remove(&contact->link->contacts, &contact->in_link);
    sim_link_tidy(world, contact->link);
    sim_pool_give(&world->contact_pool, contact);
}
