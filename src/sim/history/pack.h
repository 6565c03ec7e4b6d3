/* Frames rounded and packed for a page. lua/meta/history.lua gives the layout. */
#ifndef SIM_HISTORY_PACK_H
#define SIM_HISTORY_PACK_H

#include "sim/history/record.h"

#define SIM_MAX_VARINT_BYTES 10
/* The x and y of a unit normal are rounded to one part in this many. */
#define SIM_PER_NORMAL 2048.0

/* The caller sets the first three fields and zeroes the rest. It frees the result, even after a problem. */
typedef struct {
    double unit;      /* the length to round to */
    uint32_t from;    /* the first step wanted */
    size_t max_bytes; /* frames are merged until they fit, or only one is left */
    SIM_ARRAY(uint8_t) bytes;
    uint32_t stride;
    size_t entries;
    size_t whole_frames; /* those that are not partial */
} sim_packed;

sim_problem sim_pack_keyframes(sim_world *world, const sim_frame_buffer *buffer, sim_packed *packed);
sim_problem sim_pack_points(sim_world *world, const sim_frame_buffer *buffer, sim_packed *packed);

/* The bits of the nearest finite float. */
int32_t sim_float_bits(double value);

/* 0, -1, 1, -2, ... become 0, 1, 2, 3, ... */
static inline uint64_t sim_zigzag(int64_t value) {
    return (uint64_t)value << 1 ^ -(uint64_t)(value < 0);
}

/* Writes a number zigzag coded in groups of 7 bits, lowest first, and returns the place after it. */
static inline uint8_t *sim_put_varint(uint8_t *out, int64_t value) {
    uint64_t bits = sim_zigzag(value);
    for (; bits >= 128; bits >>= 7) *out++ = (uint8_t)(bits | 128);
    *out++ = (uint8_t)bits;
    return out;
}

#endif
