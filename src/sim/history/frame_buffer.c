#include "sim/history/frame_buffer.h"

#include <string.h>

/* A buffer with room for fewer frames than this would tell too little to be worth its memory. */
#define FEWEST_FRAMES 8

static bool on_stride(const sim_frame_buffer *buffer, uint32_t step) {
    return (step & (buffer->stride - 1)) == 0;
}

size_t sim_frame_buffer_merge(const sim_frame_buffer *buffer, const sim_frame *first, const sim_frame *last,
                              void *out) {
    if (buffer->merge && first != last) return buffer->merge(buffer, first, last, out);
    size_t count = last->count - last->waypoints;
    if (count > 0)
        memmove(out, sim_frame_buffer_item(buffer, last->first + last->waypoints), count * buffer->item_size);
    return count;
}

/* From one frame on, merges each that is off the stride into the next. */
static void thin(sim_frame_buffer *buffer, size_t from) {
    sim_frame *frames = buffer->frames.at;
    size_t kept = from, items = from < buffer->frames.count ? frames[from].first : 0;
    for (size_t i = from, first = from; i < buffer->frames.count; i++) {
        buffer->spent -= frames[i].cost + 1;
        if (!on_stride(buffer, frames[i].step) && i + 1 < buffer->frames.count) continue;
        sim_frame frame = frames[i];
        if (buffer->bytes.at) {
            char *out = buffer->bytes.at + items * buffer->item_size;
            frame.count = (uint32_t)sim_frame_buffer_merge(buffer, &frames[first], &frames[i], out);
        }
        frame.first = (uint32_t)items;
        frame.waypoints = 0;
        if (frame.count > frame.cost) frame.cost = frame.count;
        frames[kept++] = frame;
        buffer->spent += frame.cost + 1;
        items += frame.count;
        first = i + 1;
    }
    buffer->frames.count = kept;
    buffer->bytes.count = items * buffer->item_size;
}

static bool fits(const sim_frame_buffer *buffer, size_t cost) {
    return cost <= buffer->budget / FEWEST_FRAMES && buffer->spent + cost < buffer->budget;
}

bool sim_frame_buffer_wants(sim_frame_buffer *buffer, uint32_t step, size_t cost) {
    if (buffer->budget == 0 || step == 0) return fits(buffer, cost);
    while (on_stride(buffer, step) && !fits(buffer, cost)) {
        buffer->stride *= 2;
        thin(buffer, 0);
    }
    return on_stride(buffer, step);
}

sim_frame *sim_frame_buffer_begin(sim_memory *memory, sim_frame_buffer *buffer, uint32_t step, size_t cost) {
    sim_frame frame = {
        .step = step, .first = (uint32_t)(buffer->bytes.count / buffer->item_size), .cost = cost};
    if (!SIM_PUSH(memory, buffer->frames, frame)) return NULL;
    buffer->spent += cost + 1;
    return &buffer->frames.at[buffer->frames.count - 1];
}

void sim_frame_buffer_end(sim_frame_buffer *buffer) {
    size_t count = buffer->frames.count;
    if (count >= 2 && !on_stride(buffer, buffer->frames.at[count - 2].step)) thin(buffer, count - 2);
}

const sim_frame *sim_frame_buffer_latest(const sim_frame_buffer *buffer, uint32_t step) {
    size_t count = buffer->frames.count;
    return count > 0 && buffer->frames.at[count - 1].step == step ? &buffer->frames.at[count - 1] : NULL;
}

void sim_frame_buffer_cancel(sim_frame_buffer *buffer, uint32_t step) {
    const sim_frame *frame = sim_frame_buffer_latest(buffer, step);
    if (!frame) return;
    buffer->bytes.count = frame->first * buffer->item_size;
    buffer->spent -= frame->cost + 1;
    buffer->frames.count--;
}

void sim_frame_buffer_free(sim_memory *memory, sim_frame_buffer *buffer) {
    SIM_ARRAY_FREE(memory, buffer->frames);
    SIM_ARRAY_FREE(memory, buffer->bytes);
}
