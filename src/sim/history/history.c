/* Records changes as the core reports them. */
#include "sim/contact.h"
#include "sim/history/meetings.h"
#include "sim/history/record.h"

#include <string.h>

/* Bytes for changes, and items for frame buffers. A keyframe takes 48 bytes and a point 40. */
#define CHANGE_BUDGET ((size_t)32 << 20)
#define KEYFRAME_BUDGET (1U << 18)
#define REPLAY_CHANGE_BUDGET ((size_t)128 << 20)
#define REPLAY_KEYFRAME_BUDGET (1U << 21)
#define REPLAY_POINT_BUDGET (1U << 17)

void sim_history_extend(sim_world *world) {
    world->history->budget = REPLAY_CHANGE_BUDGET;
    world->history->keyframes.buffer.budget = REPLAY_KEYFRAME_BUDGET;
    world->history->points.budget = REPLAY_POINT_BUDGET;
}

static void free_history(sim_world *world) {
    sim_history *history = world->history;
    sim_memory *memory = &world->memory;
    sim_meetings_free(world);
    for (size_t i = 0; i < history->traits.count; i++)
        sim_outline_release(memory, history->traits.at[i].outline);
    SIM_ARRAY_FREE(memory, history->spans);
    SIM_ARRAY_FREE(memory, history->traits);
    SIM_ARRAY_FREE(memory, history->joints);
    SIM_ARRAY_FREE(memory, history->links);
    SIM_ARRAY_FREE(memory, history->tables);
    SIM_ARRAY_FREE(memory, history->relations);
    SIM_ARRAY_FREE(memory, history->passes);
    sim_keyframes_free(memory, &history->keyframes);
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
    history->last_change = history->last + 2; /* a step may be under way */
    if (!stored || history->spent > history->budget) history->stopped = true;
}

/* For a shape whose `history` is set. */
static sim_span *latest_span(const sim_history *history, const sim_object *shape) {
    return &history->spans.at[shape->history - 1];
}

static void end_span(sim_world *world, sim_span *span, size_t outline_bytes) {
    span->to = next_step(world) - 1;
    account(world->history, true, sizeof *span + (span->own_traits ? sizeof(sim_traits) + outline_bytes : 0));
}

/* Ends the shape's latest span, and says whether the new one took its place, since no step saw it. */
static bool replace_span(sim_world *world, const sim_object *shape, sim_span span) {
    if (!shape->history) return false;
    sim_span *old = latest_span(world->history, shape);
    const sim_traits *was = sim_span_traits(world->history, old),
                     *now = sim_span_traits(world->history, &span);
    old->then_disabled = now->disabled && !was->disabled;
    end_span(world, old, was->outline == now->outline ? 0 : was->outline->bytes);
    if (old->from != span.from) return false;
    *old = span;
    return true;
}

static bool is_unchanged(const sim_history *history, const sim_object *shape, const sim_traits *traits) {
    return shape->history && sim_traits_equal(sim_span_traits(history, latest_span(history, shape)), traits);
}

/* The body is looked at in the next step, even if it is static or asleep. */
static void force_keyframe(sim_history *history, sim_body *body, bool teleported) {
    if (!sim_keyframes_force(&history->keyframes, body, teleported)) history->stopped = true;
}

/* A watch for meetings must see each body that has changed, even once the history has stopped. */
static void show_to_meetings(sim_history *history, sim_body *body) {
    if (history->meetings && !body->object.destroyed) force_keyframe(history, body, false);
}

static void note_shape(sim_world *world, sim_shape *shape) {
    sim_history *history = world->history;
    show_to_meetings(history, shape->body);
    if (history->stopped || shape->object.destroyed) return;
    sim_traits traits = sim_traits_of(shape);
    sim_span span = sim_span_of(shape);
    if (is_unchanged(history, &shape->object, &traits)) return;

    size_t traits_count = history->traits.count;
    uint32_t index = 0;
    account(history, sim_traits_take(world, &traits, &index), 0);
    span.from = next_step(world);
    span.traits = index;
    span.own_traits = history->traits.count > traits_count;
    if (history->stopped || replace_span(world, &shape->object, span)) return;
    account(history, SIM_PUSH(&world->memory, history->spans, span), 0);
    shape->object.history = (uint32_t)history->spans.count;
}

static void note_body(sim_world *world, sim_body *body) {
    sim_history *history = world->history;
    show_to_meetings(history, body);
    if (history->stopped || body->object.destroyed) return;
    /* Unless a step or a joint has it in another place, it is enough to correct its spans. */
    if (body->object.id <= history->last_body || body->joints.first) force_keyframe(history, body, true);
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        if (!shape->object.history) continue;
        sim_span *span = latest_span(history, &shape->object);
        if (span->from == next_step(world)) span->start = sim_recorded_pose_of(body, sim_body_place(body));
    }
}

static void note_joint(sim_world *world, sim_joint *joint) {
    sim_history *history = world->history;
    if (history->stopped || joint->object.history) return;
    sim_joint_span span = sim_joint_span_of(joint);
    span.from = next_step(world);
    account(history, SIM_PUSH(&world->memory, history->joints, span), 0);
    joint->object.history = (uint32_t)history->joints.count;
}

static void note_end(sim_world *world, sim_object *object) {
    sim_history *history = world->history;
    if (object->type == SIM_BODY) sim_keyframes_forget(&history->keyframes, object);
    if (history->stopped || !object->history) return;
    if (object->type == SIM_SHAPE) {
        sim_span *span = latest_span(history, object);
        span->destroyed = true;
        end_span(world, span, sim_span_traits(history, span)->outline->bytes);
    } else {
        history->joints.at[object->history - 1].to = next_step(world) - 1;
        account(history, true, sizeof(sim_joint_span));
    }
    object->history = 0;
}

static void note_link(sim_world *world, sim_body *a, sim_body *b, filter_link link) {
    sim_history *history = world->history;
    if (history->stopped) return;
    sim_link_change change = {sim_pair_key(a->object.id, b->object.id), next_step(world),
                              (uint32_t)history->links.count, link};
    account(history, SIM_PUSH(&world->memory, history->links, change), sizeof change);
    /* A scan measures two bodies again only when one of them has a keyframe. */
    force_keyframe(history, sim_body_type(a) == FILTER_STATIC ? b : a, false);
}

static void note_layers(sim_world *world) {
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

static void note_pass(sim_world *world, const sim_contact *contact, const sim_handler *handler) {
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

static const sim_observer observer = {.body = note_body,
                                      .shape = note_shape,
                                      .joint = note_joint,
                                      .end = note_end,
                                      .link = note_link,
                                      .layers = note_layers,
                                      .pass = note_pass,
                                      .close = free_history};

sim_problem sim_history_open(sim_world *world) {
    sim_history *history = world->history = sim_alloc(&world->memory, sizeof *history);
    if (!history) return SIM_NO_MEMORY;
    world->observer = &observer;
    history->budget = CHANGE_BUDGET;
    history->keyframes = sim_keyframes_new(KEYFRAME_BUDGET);
    history->points = (sim_frame_buffer){.item_size = sizeof(sim_point), .stride = 1};
    return NULL;
}

void sim_history_start(sim_world *world) {
    sim_history *history = world->history;
    if (history->stopped || history->points.budget == 0) return;
    history->stopped = !sim_keyframes_follow(world, &history->keyframes) ||
                       !sim_keyframes_record(world, &history->keyframes, &(sim_bends){0});
}

void sim_history_step(sim_world *world, const sim_bends *bends) {
    sim_history *history = world->history;
    if (!sim_keyframes_follow(world, &history->keyframes)) history->stopped = true;
    if (history->meetings) sim_meetings_check(world, bends);
    if (history->stopped) return;
    history->stopped = !sim_points_record(world, &history->points) ||
                       !sim_keyframes_record(world, &history->keyframes, bends);
    if (history->stopped) return;
    history->last = world->steps;
    history->last_body = world->last_id[SIM_BODY];
}
