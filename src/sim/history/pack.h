/* Frames rounded and packed for a page. lua/meta/history.lua gives the layout. The history is settled. */
#ifndef SIM_HISTORY_PACK_H
#define SIM_HISTORY_PACK_H

#include "sim/history/record.h"

#define SIM_MAX_VARINT_BYTES 10
#define SIM_PACKED_ANGLE_UNIT (1.0 / 2048)

/* All zero at first. The caller frees it, even after a problem. */
typedef struct {
    SIM_ARRAY(uint8_t) bytes;
    SIM_ARRAY(uint32_t) steps;
    uint32_t stride;
    double unit;
} sim_packed;

/* Packs the history's poses or its points. Thins them until they fit, or only the last frame is left. */
sim_problem sim_history_pack(sim_world *world, const sim_frame_buffer *buffer, size_t max_bytes,
                             sim_packed *packed);
void sim_packed_free(sim_memory *memory, sim_packed *packed);

/* Writes a number zigzag coded in groups of 7 bits, lowest first, and returns the place after it. */
static inline uint8_t *sim_put_varint(uint8_t *out, int64_t value) {
    uint64_t bits = value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
    for (; bits >= 128; bits >>= 7) *out++ = (uint8_t)(bits | 128);
    *out++ = (uint8_t)bits;
    return out;
}

#endif
