#include "sim/history/pack.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define PER_RADIAN 2048.0
/* How much more finely velocity and spin are rounded than length and angle, per step. */
#define FINER_VELOCITY (2.0 * SIM_KEYFRAME_STEPS)
#define FINER_SPIN 64.0
/* The low bits that an impulse's float loses. */
#define ROUGH_IMPULSE 256
/* The page's numbers are doubles, and must hold any difference of two of these exactly. */
#define MAX_UNITS 2e15
#define FIELDS 7
#define MAX_HEADER_BYTES ((size_t)2 * SIM_MAX_VARINT_BYTES)
#define MAX_ENTRY_BYTES ((size_t)(2 + FIELDS) * SIM_MAX_VARINT_BYTES)

typedef struct {
    int64_t at[FIELDS];
} fields;

typedef struct {
    fields last;
    bool written;
} body_entry;

typedef struct packer {
    sim_memory *memory;
    const sim_frame_buffer *buffer;
    sim_packed *packed;
    /* Writes the entries for a frame's items, counts them in `packed`, and returns the place after them. */
    uint8_t *(*put)(struct packer *p, const void *items, size_t count, uint8_t *out);
    SIM_ARRAY(char) merged;
    body_entry *bodies; /* by id */
    size_t body_bytes;
} packer;

int32_t sim_float_bits(double value) {
    union {
        float number;
        int32_t bits;
    } pun = {.number = (float)cpfclamp(value, -FLT_MAX, FLT_MAX)};
    return pun.bits;
}

static int64_t nearest(double value) {
    return (int64_t)cpfclamp(value + copysign(0.5, value), -MAX_UNITS, MAX_UNITS);
}

/* Writes a change unless it is 0. Most take one or two bytes, and which is past guessing, so those share a
 * path without branches. */
static inline uint8_t *put_change(uint8_t *out, int64_t change) {
    uint64_t bits = sim_zigzag(change);
    if (bits >> 14) return sim_put_varint(out, change);
    unsigned two = bits >= 128;
    out[0] = (uint8_t)((bits & 127) | two << 7);
    out[1] = (uint8_t)(bits >> 7);
    return out + (bits != 0) + two;
}

static inline uint8_t *put_entry(uint8_t *restrict out, int64_t id_change, fields *restrict from,
                                 const fields *to) {
    uint8_t *mask = sim_put_varint(out, id_change);
    unsigned changed = 0;
    out = mask + 1;
#pragma GCC unroll 7
    for (int i = 0; i < FIELDS; i++) {
        changed |= (unsigned)(to->at[i] != from->at[i]) << i;
        out = put_change(out, to->at[i] - from->at[i]);
        from->at[i] = to->at[i];
    }
    *mask = (uint8_t)changed;
    return out;
}

static uint8_t *put_keyframes(packer *p, const void *items, size_t count, uint8_t *out) {
    double per_length = 1 / p->packed->unit, per_speed = per_length * FINER_VELOCITY;
    int64_t id = 0;
    for (size_t i = 0; i < count; i++) {
        const sim_keyframe *key = (const sim_keyframe *)items + i;
        fields now = {{nearest(key->pose.position.x * per_length), nearest(key->pose.position.y * per_length),
                       nearest(key->pose.angle * PER_RADIAN), nearest(key->velocity.x * per_speed),
                       nearest(key->velocity.y * per_speed), nearest(key->spin * PER_RADIAN * FINER_SPIN),
                       sim_float_bits(key->mass)}};
        body_entry *body = &p->bodies[key->pose.body];
        bool still = (now.at[3] | now.at[4] | now.at[5]) == 0;
        if (still && body->written && memcmp(&now, &body->last, sizeof now) == 0) continue;
        out = put_entry(out, key->pose.body - id, &body->last, &now);
        body->written = true;
        id = key->pose.body;
        p->packed->entries++;
    }
    return out;
}

static uint8_t *put_points(packer *p, const void *items, size_t count, uint8_t *out) {
    double per_length = 1 / p->packed->unit;
    int64_t id = 0;
    fields before = {0};
    for (size_t i = 0; i < count; i++) {
        const sim_point *point = (const sim_point *)items + i;
        fields now = {
            {nearest(point->position.x * per_length), nearest(point->position.y * per_length),
             nearest(point->normal_x * SIM_PER_NORMAL), nearest(point->normal_y * SIM_PER_NORMAL), point->b,
             (sim_float_bits(point->impulse) + (int64_t)ROUGH_IMPULSE / 2) / ROUGH_IMPULSE, point->flags}};
        out = put_entry(out, point->a - id, &before, &now);
        id = point->a;
    }
    p->packed->entries += count;
    return out;
}

/* The count goes first but is known last, so the entries are written past room for it and then moved up. */
static bool put_frame(packer *p, const sim_frame *first, const sim_frame *last, uint32_t step_before) {
    sim_packed *packed = p->packed;
    size_t count = last->count - last->waypoints, entries_before = packed->entries;
    const void *items = count > 0 ? sim_frame_buffer_item(p->buffer, last->first + last->waypoints) : NULL;
    size_t most = last->first + last->count - first->first;
    if (first != last && most > 0) {
        if (!SIM_RESERVE(p->memory, p->merged, most * p->buffer->item_size)) return false;
        count = sim_frame_buffer_merge(p->buffer, first, last, p->merged.at);
        items = p->merged.at;
    }
    if (!SIM_RESERVE(p->memory, packed->bytes,
                     packed->bytes.count + MAX_HEADER_BYTES + count * MAX_ENTRY_BYTES))
        return false;
    uint8_t *out = packed->bytes.at + packed->bytes.count, *entries = out + MAX_HEADER_BYTES;
    size_t size = (size_t)(p->put(p, items, items ? count : 0, entries) - entries);
    out = sim_put_varint(out, (int64_t)(last->step - step_before) << 1 | last->partial);
    out = sim_put_varint(out, (int64_t)(packed->entries - entries_before));
    memmove(out, entries, size);
    packed->bytes.count = (size_t)(out - packed->bytes.at) + size;
    packed->whole_frames += !last->partial;
    return true;
}

/* Whether what has been packed is too large, and a longer stride would help. */
static bool overflows(const packer *p) {
    return p->packed->bytes.count > p->packed->max_bytes &&
           p->packed->stride < p->buffer->frames.at[p->buffer->frames.count - 1].step;
}

/* Packs the frames from one on, at the present stride, unless they overflow. */
static bool put_frames(packer *p, size_t first) {
    const sim_frame *frames = p->buffer->frames.at;
    size_t count = p->buffer->frames.count;
    sim_packed *packed = p->packed;
    packed->bytes.count = packed->entries = packed->whole_frames = 0;
    memset(p->bodies, 0, p->body_bytes);
    uint32_t step = 0;
    for (size_t i = first; i < count && !overflows(p); i++) {
        if (frames[i].step % packed->stride != 0 && i + 1 < count) continue;
        if (!put_frame(p, &frames[first], &frames[i], step)) return false;
        step = frames[i].step;
        first = i + 1;
    }
    return true;
}

static sim_problem pack(sim_world *world, packer p) {
    p.memory = &world->memory;
    p.body_bytes = ((size_t)world->last_id[SIM_BODY] + 1) * sizeof *p.bodies;
    p.bodies = sim_alloc(p.memory, p.body_bytes);
    size_t first = p.buffer->frames.count;
    while (first > 0 && p.buffer->frames.at[first - 1].step >= p.packed->from) first--;
    p.packed->stride = p.buffer->stride;
    bool done = p.bodies && put_frames(&p, first);
    while (done && overflows(&p)) {
        p.packed->stride *= 2;
        done = put_frames(&p, first);
    }
    sim_free(p.memory, p.bodies, p.body_bytes);
    SIM_ARRAY_FREE(p.memory, p.merged);
    return done ? NULL : SIM_NO_MEMORY;
}

sim_problem sim_pack_keyframes(sim_world *world, const sim_frame_buffer *buffer, sim_packed *packed) {
    return pack(world, (packer){.buffer = buffer, .packed = packed, .put = put_keyframes});
}

sim_problem sim_pack_points(sim_world *world, const sim_frame_buffer *buffer, sim_packed *packed) {
    return pack(world, (packer){.buffer = buffer, .packed = packed, .put = put_points});
}
