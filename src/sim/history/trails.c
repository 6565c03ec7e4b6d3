#include "sim/history/trails.h"

/* A start that is worked out from a path is off by rounding, and is then no teleport. */
#define ROUNDING 1e-9

typedef struct {
    sim_memory *memory;
    sim_trails *trails;
    sim_trail_point *pens; /* by body id: where it was last. `body` is 0 if not selected, `trail` if lifted */
    uint32_t started;
} drawing;

static bool draw_to(drawing *d, sim_trail_point *pen, cpVect position) {
    if (cpveql(pen->position, position)) return true;
    if (pen->trail == 0) {
        pen->trail = ++d->started;
        if (!SIM_PUSH(d->memory, *d->trails, *pen)) return false;
    }
    pen->position = position;
    return SIM_PUSH(d->memory, *d->trails, *pen);
}

static bool draw_frame(drawing *d, const sim_frame_buffer *buffer, const sim_frame *frame, bool visible) {
    for (uint32_t i = 0; i < frame->count; i++) {
        const sim_recorded_pose *pose = sim_frame_buffer_item(buffer, frame->first + i);
        sim_trail_point *pen = &d->pens[pose->body];
        if (pen->body == 0) continue;
        if (visible && i >= frame->starts) {
            if (!draw_to(d, pen, pose->position)) return false;
        } else if (!cpvnear(pen->position, pose->position, ROUNDING * cpvlength(pose->position))) {
            *pen = (sim_trail_point){pose->body, 0, pose->position};
        }
    }
    return true;
}

sim_problem sim_history_trails(sim_world *world, const sim_selector *selector, uint32_t from, uint32_t to,
                               sim_trails *trails) {
    const sim_history *history = world->history;
    size_t bytes = ((size_t)world->last_id[SIM_BODY] + 1) * sizeof(sim_trail_point);
    drawing d = {&world->memory, trails, sim_alloc(&world->memory, bytes), 0};
    if (!d.pens) return SIM_NO_MEMORY;
    for (size_t i = history->spans.count; i-- > 0;) {
        const sim_span *span = &history->spans.at[i];
        if (sim_span_within(history, span, 1, to) && sim_span_selected(world, span, selector))
            d.pens[span->start.body] = (sim_trail_point){span->start.body, 0, span->start.position};
    }
    bool done = true;
    for (size_t i = 0; done && i < history->poses.frames.count; i++) {
        const sim_frame *frame = &history->poses.frames.at[i];
        if (frame->step <= to) done = draw_frame(&d, &history->poses, frame, frame->step > from);
    }
    sim_free(&world->memory, d.pens, bytes);
    return done ? NULL : SIM_NO_MEMORY;
}
