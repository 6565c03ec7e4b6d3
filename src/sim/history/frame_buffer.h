/* Frames of items within a budget. When it is spent, every other frame goes, so that the frames that are left
 * cover the whole run evenly, and recording gets cheaper the longer the run is. */
#ifndef SIM_HISTORY_FRAME_BUFFER_H
#define SIM_HISTORY_FRAME_BUFFER_H

#include "base/memory.h"

typedef struct {
    uint32_t step;
    uint32_t first, count; /* among the buffer's items */
    uint32_t starts;       /* how many of those come first and belong to the step's start, not its end */
} sim_frame;

typedef struct {
    SIM_ARRAY(sim_frame) frames;
    SIM_ARRAY(char) bytes;
    size_t item_size;
    uint32_t budget; /* items and frames together; 0 keeps nothing */
    uint32_t stride; /* a power of two: there is a frame for each step that is a multiple of it */
} sim_frame_buffer;

/* Whether to record this step, which has about so many items. Thins the buffer if they do not fit. */
bool sim_frame_buffer_wants(sim_frame_buffer *buffer, uint32_t step, size_t expected);
/* Starts a frame. NULL if out of memory. */
sim_frame *sim_frame_buffer_begin(sim_memory *memory, sim_frame_buffer *buffer, uint32_t step);
/* Adds items to the latest frame, for the caller to fill in. NULL if out of memory or `count` is 0. */
void *sim_frame_buffer_add(sim_memory *memory, sim_frame_buffer *buffer, size_t count);
/* Drops the frames of this step and later ones. */
void sim_frame_buffer_cut(sim_frame_buffer *buffer, uint32_t step);
/* The latest frame's step, or 0. */
uint32_t sim_frame_buffer_last(const sim_frame_buffer *buffer);
void sim_frame_buffer_free(sim_memory *memory, sim_frame_buffer *buffer);

static inline const void *sim_frame_buffer_item(const sim_frame_buffer *buffer, size_t index) {
    return buffer->bytes.at + index * buffer->item_size;
}

#endif
