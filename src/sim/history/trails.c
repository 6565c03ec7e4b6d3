#include "sim/history/trails.h"

/* A start that is worked out from a path, or a pose from a keyframe, is off by rounding: that is no teleport.
 */
#define ROUNDING 1e-9

typedef struct {
    sim_trail_point
        point; /* where it was last. `body` is 0 if it is not selected, and `trail` between trails */
    const sim_keyframe *keyframe;
    uint32_t keyframe_step, last_step; /* the latter is the last in which the body existed */
} cursor;

typedef struct {
    sim_memory *memory;
    sim_trails *trails;
    uint32_t from, started;
    cursor *cursors; /* by body id */
} tracing;

/* The trail leads there only if that step lies in the window. */
static bool move_to(tracing *t, sim_trail_point *point, cpVect position, uint32_t step) {
    if (cpveql(point->position, position)) return true;
    if (step > t->from && point->trail == 0) {
        point->trail = ++t->started;
        if (!SIM_PUSH(t->memory, *t->trails, *point)) return false;
    }
    point->position = position;
    return step <= t->from || SIM_PUSH(t->memory, *t->trails, *point);
}

/* Follows the body's latest keyframe up to a step. */
static bool coast_to(tracing *t, cursor *c, uint32_t step) {
    if (!c->keyframe || c->keyframe_step >= step) return true;
    if (c->keyframe_step < t->from && t->from < step)
        c->point.position = sim_keyframe_after(c->keyframe, t->from - c->keyframe_step).position;
    return move_to(t, &c->point, sim_keyframe_after(c->keyframe, step - c->keyframe_step).position, step);
}

static bool trace_frame(tracing *t, const sim_frame_buffer *buffer, const sim_frame *frame,
                        uint32_t step_before) {
    for (uint32_t i = 0; i < frame->count; i++) {
        const sim_keyframe *keyframe = sim_frame_buffer_item(buffer, frame->first + i);
        cursor *c = &t->cursors[keyframe->pose.body];
        cpVect position = keyframe->pose.position;
        if (c->point.body == 0) continue;
        if (!coast_to(t, c, step_before)) return false;
        c->keyframe = keyframe;
        c->keyframe_step = frame->step;
        if (i >= frame->waypoints || keyframe->time > 0) {
            if (!move_to(t, &c->point, position, frame->step)) return false;
        } else if (!cpvnear(c->point.position, position, ROUNDING * cpvlength(position))) {
            c->point = (sim_trail_point){c->point.body, 0, position};
        }
    }
    return true;
}

static void select_bodies(const sim_world *world, const sim_selector *selector, uint32_t to,
                          cursor *cursors) {
    const sim_history *history = world->history;
    for (size_t i = 0; i < history->spans.count; i++) {
        const sim_span *span = &history->spans.at[i];
        if (!sim_span_within(history, span, 1, to) || !sim_span_selected(world, span, selector)) continue;
        cursor *c = &cursors[span->start.body];
        if (c->point.body == 0) c->point = (sim_trail_point){span->start.body, 0, span->start.position};
        if (span->to > c->last_step) c->last_step = span->to;
    }
}

sim_problem sim_history_trails(sim_world *world, const sim_selector *selector, uint32_t from, uint32_t to,
                               sim_trails *trails) {
    const sim_frame_buffer *buffer = &world->history->keyframes.buffer;
    size_t count = (size_t)world->last_id[SIM_BODY] + 1;
    tracing t = {&world->memory, trails, from, 0, sim_alloc(&world->memory, count * sizeof(cursor))};
    if (!t.cursors) return SIM_NO_MEMORY;
    select_bodies(world, selector, to, t.cursors);
    bool done = true;
    uint32_t step = 0;
    for (size_t i = 0; done && i < buffer->frames.count && buffer->frames.at[i].step <= to; i++) {
        done = trace_frame(&t, buffer, &buffer->frames.at[i], step);
        step = buffer->frames.at[i].step;
    }
    for (cursor *c = t.cursors; done && c < t.cursors + count; c++)
        done = coast_to(&t, c, c->last_step >= step ? step : c->last_step / buffer->stride * buffer->stride);
    sim_free(&world->memory, t.cursors, count * sizeof(cursor));
    return done ? NULL : SIM_NO_MEMORY;
}
