#include "sim/history/frame_buffer.h"

#include <string.h>

/* A reel with room for fewer frames than this would tell too little to be worth its memory. */
#define FEWEST_FRAMES 8

static size_t item_count(const sim_frame_buffer *reel) {
    if (reel->frames.count == 0) return 0;
    const sim_frame *latest = &reel->frames.at[reel->frames.count - 1];
    return latest->first + latest->count;
}

static bool on_stride(const sim_frame_buffer *reel, uint32_t step) {
    return (step & (reel->stride - 1)) == 0;
}

static void thin(sim_frame_buffer *reel) {
    size_t frames = 0, items = 0;
    reel->stride *= 2;
    for (size_t i = 0; i < reel->frames.count; i++) {
        sim_frame frame = reel->frames.at[i];
        if (!on_stride(reel, frame.step)) continue;
        frame.first += frame.starts;
        frame.count -= frame.starts;
        if (frame.count > 0)
            memmove(reel->bytes.at + items * reel->item_size, sim_frame_buffer_item(reel, frame.first),
                    frame.count * reel->item_size);
        reel->frames.at[frames++] = (sim_frame){frame.step, (uint32_t)items, frame.count, 0};
        items += frame.count;
    }
    reel->frames.count = frames;
    reel->bytes.count = items * reel->item_size;
}

static bool fits(const sim_frame_buffer *reel, size_t expected) {
    return expected <= reel->budget / FEWEST_FRAMES &&
           item_count(reel) + reel->frames.count + expected < reel->budget;
}

bool sim_frame_buffer_wants(sim_frame_buffer *reel, uint32_t step, size_t expected) {
    if (reel->budget == 0) return false;
    /* A frame off the stride is there only because it was the last. */
    if (!on_stride(reel, sim_frame_buffer_last(reel)))
        sim_frame_buffer_cut(reel, sim_frame_buffer_last(reel));
    while (on_stride(reel, step) && !fits(reel, expected)) thin(reel);
    return on_stride(reel, step);
}

sim_frame *sim_frame_buffer_begin(sim_memory *memory, sim_frame_buffer *reel, uint32_t step) {
    sim_frame frame = {.step = step, .first = (uint32_t)item_count(reel)};
    return SIM_PUSH(memory, reel->frames, frame) ? &reel->frames.at[reel->frames.count - 1] : NULL;
}

void *sim_frame_buffer_add(sim_memory *memory, sim_frame_buffer *reel, size_t count) {
    size_t before = reel->bytes.count, after = before + count * reel->item_size;
    if (count == 0 || !SIM_RESERVE(memory, reel->bytes, after)) return NULL;
    reel->bytes.count = after;
    reel->frames.at[reel->frames.count - 1].count += (uint32_t)count;
    return reel->bytes.at + before;
}

void sim_frame_buffer_cut(sim_frame_buffer *reel, uint32_t step) {
    while (reel->frames.count > 0 && sim_frame_buffer_last(reel) >= step)
        reel->bytes.count = reel->frames.at[--reel->frames.count].first * reel->item_size;
}

uint32_t sim_frame_buffer_last(const sim_frame_buffer *reel) {
    return reel->frames.count > 0 ? reel->frames.at[reel->frames.count - 1].step : 0;
}

void sim_frame_buffer_free(sim_memory *memory, sim_frame_buffer *reel) {
    SIM_ARRAY_FREE(memory, reel->frames);
    SIM_ARRAY_FREE(memory, reel->bytes);
}
