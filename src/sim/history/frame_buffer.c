#include "sim/history/frame_buffer.h"

#include <string.h>

/* A buffer with room for fewer frames than this would tell too little to be worth its memory. */
#define FEWEST_FRAMES 8

static size_t item_count(const sim_frame_buffer *buffer) {
    if (buffer->frames.count == 0) return 0;
    const sim_frame *latest = &buffer->frames.at[buffer->frames.count - 1];
    return latest->first + latest->count;
}

static bool on_stride(const sim_frame_buffer *buffer, uint32_t step) {
    return (step & (buffer->stride - 1)) == 0;
}

static void thin(sim_frame_buffer *buffer) {
    size_t frames = 0, items = 0;
    buffer->stride *= 2;
    for (size_t i = 0; i < buffer->frames.count; i++) {
        sim_frame frame = buffer->frames.at[i];
        if (!on_stride(buffer, frame.step)) continue;
        frame.first += frame.starts;
        frame.count -= frame.starts;
        if (frame.count > 0)
            memmove(buffer->bytes.at + items * buffer->item_size, sim_frame_buffer_item(buffer, frame.first),
                    frame.count * buffer->item_size);
        buffer->frames.at[frames++] = (sim_frame){frame.step, (uint32_t)items, frame.count, 0};
        items += frame.count;
    }
    buffer->frames.count = frames;
    buffer->bytes.count = items * buffer->item_size;
}

static bool fits(const sim_frame_buffer *buffer, size_t expected) {
    return expected <= buffer->budget / FEWEST_FRAMES &&
           item_count(buffer) + buffer->frames.count + expected < buffer->budget;
}

bool sim_frame_buffer_wants(sim_frame_buffer *buffer, uint32_t step, size_t expected) {
    if (buffer->budget == 0) return false;
    /* A frame off the stride is there only because it was the last. */
    if (!on_stride(buffer, sim_frame_buffer_last(buffer)))
        sim_frame_buffer_cut(buffer, sim_frame_buffer_last(buffer));
    while (on_stride(buffer, step) && !fits(buffer, expected)) thin(buffer);
    return on_stride(buffer, step);
}

sim_frame *sim_frame_buffer_begin(sim_memory *memory, sim_frame_buffer *buffer, uint32_t step) {
    sim_frame frame = {.step = step, .first = (uint32_t)item_count(buffer)};
    return SIM_PUSH(memory, buffer->frames, frame) ? &buffer->frames.at[buffer->frames.count - 1] : NULL;
}

void *sim_frame_buffer_add(sim_memory *memory, sim_frame_buffer *buffer, size_t count) {
    size_t before = buffer->bytes.count, after = before + count * buffer->item_size;
    if (count == 0 || !SIM_RESERVE(memory, buffer->bytes, after)) return NULL;
    buffer->bytes.count = after;
    buffer->frames.at[buffer->frames.count - 1].count += (uint32_t)count;
    return buffer->bytes.at + before;
}

void sim_frame_buffer_cut(sim_frame_buffer *buffer, uint32_t step) {
    while (buffer->frames.count > 0 && sim_frame_buffer_last(buffer) >= step)
        buffer->bytes.count = buffer->frames.at[--buffer->frames.count].first * buffer->item_size;
}

uint32_t sim_frame_buffer_last(const sim_frame_buffer *buffer) {
    return buffer->frames.count > 0 ? buffer->frames.at[buffer->frames.count - 1].step : 0;
}

void sim_frame_buffer_free(sim_memory *memory, sim_frame_buffer *buffer) {
    SIM_ARRAY_FREE(memory, buffer->frames);
    SIM_ARRAY_FREE(memory, buffer->bytes);
}
