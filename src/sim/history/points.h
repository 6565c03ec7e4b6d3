/* Records where the bodies in world->moving touch others, and how hard. Each function that returns a bool
 * gives false if out of memory. */
#ifndef SIM_HISTORY_POINTS_H
#define SIM_HISTORY_POINTS_H

#include "sim/history/frame_buffer.h"
#include "sim/world.h"

enum {
    SIM_POINT_GROUND = 1,  /* a's body stands on b's */
    SIM_POINT_SKIPPED = 2, /* pre_solve let them pass */
    SIM_POINT_REPEAT =
        4, /* the frame has it from the other side too: this one is there for SIM_POINT_GROUND */
};

typedef struct {
    uint32_t a, b; /* shape ids */
    cpVect position;
    float normal_x, normal_y; /* from a to b */
    float impulse;
    uint32_t flags;
} sim_point;

/* Adds this step's frame, if the buffer wants it. Where there are too many points, it is a partial frame, for
 * the bodies that do not share their name. These two come after sim_keyframes_follow. */
bool sim_points_record(sim_world *world, sim_frame_buffer *buffer);
/* Between steps: gives the last one a whole frame if it has none. */
bool sim_points_flush(sim_world *world, sim_frame_buffer *buffer);
/* Fills a zeroed buffer with one frame of every body's points. The caller frees it in any case. */
bool sim_points_of_present(sim_world *world, sim_frame_buffer *buffer);

#endif
