#include "sim/history/pack.h"

#include <math.h>
#include <string.h>

/* The smallest shape that moves is at least this many units wide. */
#define UNITS_PER_SHAPE 128
/* The page's numbers are doubles, and must hold any difference of two of these exactly. */
#define MAX_UNITS 2e15
#define MAX_ENTRY_BYTES ((size_t)5 * SIM_MAX_VARINT_BYTES)

typedef struct {
    int64_t x, y, angle;
} rounded;

typedef struct {
    rounded pose;
    uint32_t due; /* it gets an entry even if it has not moved */
} body_state;

typedef struct {
    sim_memory *memory;
    const sim_history *history;
    const sim_frame_buffer *buffer;
    sim_packed *packed;
    double per_length;
    body_state *bodies; /* by id */
    size_t body_bytes, next_span;
} packer;

static double unit_of(const sim_history *history) {
    double smallest = INFINITY;
    for (size_t i = 0; i < history->looks.count; i++) {
        const sim_look *look = &history->looks.at[i];
        if (look->side.type != FILTER_STATIC) smallest = cpfmin(smallest, look->outline->size);
    }
    return ldexp(1, ilogb((isfinite(smallest) ? smallest : 1) / UNITS_PER_SHAPE));
}

static int64_t nearest(double value) {
    return (int64_t)cpfclamp(value + copysign(0.5, value), -MAX_UNITS, MAX_UNITS);
}

static inline rounded round_pose(const packer *p, cpVect position, double angle) {
    return (rounded){nearest(position.x * p->per_length), nearest(position.y * p->per_length),
                     nearest(angle / SIM_PACKED_ANGLE_UNIT)};
}

static inline uint8_t *put_change(uint8_t *out, rounded *from, rounded to) {
    out = sim_put_varint(out, to.x - from->x);
    out = sim_put_varint(out, to.y - from->y);
    out = sim_put_varint(out, to.angle - from->angle);
    *from = to;
    return out;
}

/* Each of these writes a frame's entries, counts them, and returns the place after them. */

static uint8_t *put_poses(packer *p, const sim_frame *frame, uint8_t *out, uint32_t *count) {
    for (; p->next_span < p->history->spans.count; p->next_span++) {
        const sim_span *span = &p->history->spans.at[p->next_span];
        if (span->from > frame->step) break;
        p->bodies[span->start.body].due = true;
    }
    const sim_recorded_pose *poses = (const void *)p->buffer->bytes.at;
    int64_t id = 0;
    for (uint32_t i = frame->starts; i < frame->count; i++) {
        const sim_recorded_pose *pose = &poses[frame->first + i];
        body_state *body = &p->bodies[pose->body];
        rounded now = round_pose(p, pose->position, pose->angle);
        if (!body->due && memcmp(&now, &body->pose, sizeof now) == 0) continue;
        out = put_change(sim_put_varint(out, pose->body - id), &body->pose, now);
        body->due = false;
        id = pose->body;
        ++*count;
    }
    return out;
}

static uint8_t *put_points(const packer *p, const sim_frame *frame, uint8_t *out, uint32_t *count) {
    int64_t a = 0, b = 0;
    rounded before = {0};
    for (*count = 0; *count < frame->count; ++*count) {
        const sim_point *point = sim_frame_buffer_item(p->buffer, frame->first + *count);
        double angle = atan2((double)point->normal_y, (double)point->normal_x);
        out = sim_put_varint(sim_put_varint(out, point->a - a), point->b - b);
        out = put_change(out, &before, round_pose(p, point->position, angle));
        a = point->a;
        b = point->b;
    }
    return out;
}

/* The count goes first but is known last, so the entries are written past room for it and then moved up. */
static bool put_frame(packer *p, const sim_frame *frame) {
    sim_packed *packed = p->packed;
    size_t room = packed->bytes.count + SIM_MAX_VARINT_BYTES + frame->count * MAX_ENTRY_BYTES;
    if (!SIM_RESERVE(p->memory, packed->bytes, room) || !SIM_PUSH(p->memory, packed->steps, frame->step))
        return false;
    uint8_t *start = packed->bytes.at + packed->bytes.count, *entries = start + SIM_MAX_VARINT_BYTES;
    uint32_t count = 0;
    uint8_t *end = p->buffer == &p->history->poses ? put_poses(p, frame, entries, &count)
                                                   : put_points(p, frame, entries, &count);
    start = sim_put_varint(start, count);
    memmove(start, entries, (size_t)(end - entries));
    packed->bytes.count = (size_t)(start - packed->bytes.at) + (size_t)(end - entries);
    return true;
}

static bool put_frames(packer *p, size_t max_bytes) {
    const sim_frame_buffer *buffer = p->buffer;
    sim_packed *packed = p->packed;
    packed->bytes.count = packed->steps.count = 0;
    memset(p->bodies, 0, p->body_bytes);
    p->next_span = 0;
    if (!put_frame(p, &(sim_frame){0})) return false;
    for (size_t i = 0; i < buffer->frames.count; i++) {
        const sim_frame *frame = &buffer->frames.at[i];
        if (frame->step % packed->stride != 0 && i + 1 < buffer->frames.count) continue;
        if (!put_frame(p, frame)) return false;
        if (packed->bytes.count > max_bytes) break;
    }
    return true;
}

sim_problem sim_history_pack(sim_world *world, const sim_frame_buffer *buffer, size_t max_bytes,
                             sim_packed *packed) {
    packer p = {.memory = &world->memory, .history = world->history, .buffer = buffer, .packed = packed};
    packed->unit = unit_of(p.history);
    packed->stride = buffer->stride;
    p.per_length = 1 / packed->unit;
    p.body_bytes = ((size_t)world->last_id[SIM_BODY] + 1) * sizeof *p.bodies;
    p.bodies = sim_alloc(p.memory, p.body_bytes);
    bool done = p.bodies && put_frames(&p, max_bytes);
    while (done && packed->bytes.count > max_bytes && packed->stride < sim_frame_buffer_last(buffer)) {
        packed->stride *= 2;
        done = put_frames(&p, max_bytes);
    }
    sim_free(p.memory, p.bodies, p.body_bytes);
    return done ? NULL : SIM_NO_MEMORY;
}

void sim_packed_free(sim_memory *memory, sim_packed *packed) {
    SIM_ARRAY_FREE(memory, packed->bytes);
    SIM_ARRAY_FREE(memory, packed->steps);
}
