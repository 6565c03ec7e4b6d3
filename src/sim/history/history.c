/* Records changes as the core reports them. */
#include "sim/contact.h"
#include "sim/history/meetings.h"
#include "sim/history/record.h"

#include <string.h>

/* Bytes for changes, and items for frame buffers. A pose takes 24 bytes and a point 32. */
#define CHANGE_BUDGET ((size_t)32 << 20)
#define POSE_BUDGET (1U << 18)
#define REPLAY_CHANGE_BUDGET ((size_t)128 << 20)
#define REPLAY_POSE_BUDGET (1U << 21)
#define REPLAY_POINT_BUDGET (1U << 17)

sim_problem sim_history_open(sim_world *world) {
    sim_history *history = world->history = sim_alloc(&world->memory, sizeof *history);
    if (!history) return SIM_NO_MEMORY;
    history->budget = CHANGE_BUDGET;
    history->poses =
        (sim_frame_buffer){.item_size = sizeof(sim_recorded_pose), .budget = POSE_BUDGET, .stride = 1};
    history->points = (sim_frame_buffer){.item_size = sizeof(sim_point), .stride = 1};
    return NULL;
}

void sim_history_extend(sim_world *world) {
    world->history->budget = REPLAY_CHANGE_BUDGET;
    world->history->poses.budget = REPLAY_POSE_BUDGET;
    world->history->points.budget = REPLAY_POINT_BUDGET;
}

void sim_history_free(sim_world *world) {
    sim_history *history = world->history;
    sim_memory *memory = &world->memory;
    sim_meetings_free(world);
    for (size_t i = 0; i < history->looks.count; i++)
        sim_outline_release(memory, history->looks.at[i].outline);
    SIM_ARRAY_FREE(memory, history->spans);
    SIM_ARRAY_FREE(memory, history->looks);
    SIM_ARRAY_FREE(memory, history->joints);
    SIM_ARRAY_FREE(memory, history->links);
    SIM_ARRAY_FREE(memory, history->tables);
    SIM_ARRAY_FREE(memory, history->relations);
    SIM_ARRAY_FREE(memory, history->passes);
    SIM_ARRAY_FREE(memory, history->restless);
    sim_frame_buffer_free(memory, &history->poses);
    sim_frame_buffer_free(memory, &history->points);
    sim_free(memory, history, sizeof *history);
    world->history = NULL;
}

/* The first step to see a change that is made now. */
static uint32_t next_step(const sim_world *world) {
    return world->steps + 1;
}

/* Stops the history unless a change was stored, and its bytes are within the budget. */
static void account(sim_history *history, bool stored, size_t bytes) {
    history->spent += bytes;
    if (!stored || history->spent > history->budget) history->stopped = true;
}

/* For a shape whose `history` is set. */
static sim_span *latest_span(const sim_history *history, const sim_object *shape) {
    return &history->spans.at[shape->history - 1];
}

static void end_span(sim_world *world, sim_span *span, size_t outline_bytes) {
    span->to = next_step(world) - 1;
    account(world->history, true, sizeof *span + (span->own_look ? sizeof(sim_look) + outline_bytes : 0));
}

/* Ends the shape's latest span, and says whether the new one took its place, since no step saw it. */
static bool replace_span(sim_world *world, const sim_object *shape, sim_span span) {
    if (!shape->history) return false;
    sim_span *old = latest_span(world->history, shape);
    end_span(world, old, 0);
    if (old->from != span.from) return false;
    *old = span;
    return true;
}

static bool is_unchanged(const sim_history *history, const sim_object *shape, bool moves,
                         const sim_look *look) {
    if (!shape->history) return false;
    const sim_span *old = latest_span(history, shape);
    return old->moves == moves && sim_looks_equal(sim_span_look(history, old), look);
}

void sim_history_shape(sim_world *world, sim_shape *shape) {
    sim_history *history = world->history;
    if (history->stopped || shape->object.destroyed) return;
    sim_look look = sim_look_of(shape);
    sim_span span = sim_span_of(shape);
    if (is_unchanged(history, &shape->object, span.moves, &look)) return;

    size_t look_count = history->looks.count;
    uint32_t index = 0;
    account(history, sim_look_take(world, &look, &index), 0);
    span.from = next_step(world);
    span.look = index;
    span.own_look = history->looks.count > look_count;
    if (history->stopped || replace_span(world, &shape->object, span)) return;
    account(history, SIM_PUSH(&world->memory, history->spans, span), 0);
    shape->object.history = (uint32_t)history->spans.count;
}

static void calm(sim_history *history, sim_object *body) {
    if (!body->history) return;
    sim_body *last = history->restless.at[--history->restless.count];
    history->restless.at[body->history - 1] = last;
    last->object.history = body->history;
    body->history = 0;
}

/* Whether something that is recorded already has this body in another place. */
static bool is_placed(const sim_world *world, const sim_body *body) {
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        if (!shape->object.history) continue;
        const sim_span *span = latest_span(world->history, &shape->object);
        if (span->from < next_step(world) && !span->moves) return true;
    }
    return body->joints.first != NULL;
}

void sim_history_body(sim_world *world, sim_body *body) {
    sim_history *history = world->history;
    if (history->stopped || body->object.destroyed) return;
    if (body->type != FILTER_STATIC) {
        calm(history, &body->object);
    } else if (!body->object.history && is_placed(world, body)) {
        account(history, SIM_PUSH(&world->memory, history->restless, body), 0);
        body->object.history = (uint32_t)history->restless.count;
    }
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        if (body->type == FILTER_STATIC) sim_history_shape(world, shape);
        if (history->stopped || !shape->object.history) continue;
        sim_span *span = latest_span(history, &shape->object);
        if (span->from == next_step(world)) span->start = sim_recorded_pose_of(body, sim_body_place(body));
    }
}

void sim_history_joint(sim_world *world, sim_joint *joint) {
    sim_history *history = world->history;
    if (history->stopped || joint->object.history) return;
    sim_joint_span span = sim_joint_span_of(joint);
    span.from = next_step(world);
    account(history, SIM_PUSH(&world->memory, history->joints, span), 0);
    joint->object.history = (uint32_t)history->joints.count;
}

void sim_history_end(sim_world *world, sim_object *object) {
    sim_history *history = world->history;
    if (history->stopped || !object->history) return;
    if (object->type == SIM_BODY) {
        calm(history, object);
    } else if (object->type == SIM_SHAPE) {
        sim_span *span = latest_span(history, object);
        span->destroyed = true;
        end_span(world, span, sim_span_look(history, span)->outline->bytes);
    } else {
        history->joints.at[object->history - 1].to = next_step(world) - 1;
        account(history, true, sizeof(sim_joint_span));
    }
    object->history = 0;
}

void sim_history_link(sim_world *world, const sim_body *a, const sim_body *b, filter_link link) {
    sim_history *history = world->history;
    if (history->stopped) return;
    sim_link_change change = {sim_pair_key(a->object.id, b->object.id), next_step(world),
                              (uint32_t)history->links.count, link};
    account(history, SIM_PUSH(&world->memory, history->links, change), sizeof change);
}

void sim_history_layers(sim_world *world) {
    sim_history *history = world->history;
    const filter_table *table = &world->filters;
    size_t size = (size_t)table->layer_count * (size_t)table->layer_count;
    if (history->stopped || !table->relations || size == 0) return;
    sim_table_change change = {next_step(world), table->layer_count, history->relations.count};
    bool stored = SIM_RESERVE(&world->memory, history->relations, change.first + size) &&
                  SIM_PUSH(&world->memory, history->tables, change);
    account(history, stored, size + sizeof change);
    if (!stored) return;
    memcpy(history->relations.at + change.first, table->relations, size);
    history->relations.count += size;
}

void sim_history_pass(sim_world *world, const sim_contact *contact, const sim_handler *handler) {
    sim_history *history = world->history;
    if (history->stopped) return;
    const sim_shape *a = contact->a.shape, *b = contact->b.shape;
    bool turned = contact->passing == SIM_PASS_ONE_WAY && cpveql(a->material.one_way, cpvzero);
    sim_pass pass = {.bodies = sim_pair_key(a->body->object.id, b->body->object.id),
                     .step = world->steps,
                     .a = (turned ? b : a)->object.id,
                     .b = (turned ? a : b)->object.id,
                     .by = contact->passing,
                     .place = handler ? handler->place : NULL};
    account(history, SIM_PUSH(&world->memory, history->passes, pass), sizeof pass);
}

void sim_history_step(sim_world *world) {
    sim_history *history = world->history;
    if (history->meetings) sim_meetings_look(world);
    if (history->stopped) return;
    account(history, sim_frames_record(world), 0);
    if (!history->stopped) history->last = world->steps;
}
