/* Frames of items within a budget. When it is spent, each two frames become one, so that the frames that are
 * left cover the whole run evenly, and recording gets cheaper the longer the run is. */
#ifndef SIM_HISTORY_FRAME_BUFFER_H
#define SIM_HISTORY_FRAME_BUFFER_H

#include "base/memory.h"

typedef struct {
    uint32_t step;
    uint32_t first, count; /* among the buffer's items */
    uint32_t waypoints;    /* how many of those come first, and tell of the step's course and not its end */
    uint32_t cost : 31;    /* what it takes of the budget: how many items it could have needed */
    uint32_t partial : 1;  /* it leaves out items for lack of room */
} sim_frame;

typedef struct sim_frame_buffer {
    SIM_ARRAY(sim_frame) frames;
    SIM_ARRAY(char) bytes;
    size_t item_size;
    size_t budget, spent; /* each frame takes its cost and one more; a budget of 0 keeps nothing */
    uint32_t stride; /* a power of two: each frame's step is a multiple of it, except perhaps the latest's */
    /* For frames that hold only changes: does the work of sim_frame_buffer_merge. */
    size_t (*merge)(const struct sim_frame_buffer *buffer, const sim_frame *first, const sim_frame *last,
                    void *out);
} sim_frame_buffer;

/* Whether to record this step, at this cost. Thins the buffer if that does not fit. */
bool sim_frame_buffer_wants(sim_frame_buffer *buffer, uint32_t step, size_t cost);
/* Starts a frame. NULL if out of memory. */
sim_frame *sim_frame_buffer_begin(sim_memory *memory, sim_frame_buffer *buffer, uint32_t step, size_t cost);
/* Ends the latest frame. It takes in the one before, if that is off the stride. */
void sim_frame_buffer_end(sim_frame_buffer *buffer);
/* Drops the latest frame if it is this step's. */
void sim_frame_buffer_cancel(sim_frame_buffer *buffer, uint32_t step);
/* The latest frame if it is this step's, or NULL. */
const sim_frame *sim_frame_buffer_latest(const sim_frame_buffer *buffer, uint32_t step);
/* Writes the items of one frame that stands for those from `first` to `last`, without waypoints, and returns
 * their count. `out` has room for all their items, and may lie at or before them in the buffer. */
size_t sim_frame_buffer_merge(const sim_frame_buffer *buffer, const sim_frame *first, const sim_frame *last,
                              void *out);
void sim_frame_buffer_free(sim_memory *memory, sim_frame_buffer *buffer);

/* Adds an item to the latest frame, for the caller to fill in. NULL if out of memory. */
static inline void *sim_frame_buffer_add(sim_memory *memory, sim_frame_buffer *buffer) {
    if (!SIM_RESERVE(memory, buffer->bytes, buffer->bytes.count + buffer->item_size)) return NULL;
    buffer->frames.at[buffer->frames.count - 1].count++;
    buffer->bytes.count += buffer->item_size;
    return buffer->bytes.at + buffer->bytes.count - buffer->item_size;
}

static inline const void *sim_frame_buffer_item(const sim_frame_buffer *buffer, size_t index) {
    return buffer->bytes.at + index * buffer->item_size;
}

#endif
