/* Records how bodies move, by dead reckoning: a body gets a keyframe only when it is not where its last one
 * leads. Only the bodies in world->moving are looked at. One that leaves that list, because it fell asleep
 * for instance, gets a last keyframe with no velocity, and costs nothing from then on. */
#ifndef SIM_HISTORY_KEYFRAMES_H
#define SIM_HISTORY_KEYFRAMES_H

#include "sim/history/frame_buffer.h"
#include "sim/world.h"

#include <math.h>

/* A body that moves has a keyframe at least this often, so that rounding its velocity leads it little astray.
 */
#define SIM_KEYFRAME_STEPS 256

/* Of a body's origin. */
typedef struct {
    uint32_t body;
    float angle;
    cpVect position;
} sim_recorded_pose;

typedef struct {
    sim_recorded_pose pose;
    cpVect velocity; /* this and the spin are per step */
    union {
        float spin;
        float time; /* in a waypoint: how far through the step, from 0 to 1 */
    };
    float mass;
} sim_keyframe;

typedef struct {
    sim_body *body;
    bool
        predicted; /* its prediction is good; if not, it gets a keyframe in the next frame whatever it does */
    bool teleported; /* since the last frame */
} sim_followed_body;

typedef struct {
    /* Of sim_keyframe. A frame's waypoints say, in order of time, where a body that was teleported began the
     * step, and where the path of a fast one bent. */
    sim_frame_buffer buffer;
    /* The bodies of world->moving in its order, then others that are owed a keyframe. A body's `history` is
     * its place here, from 1. */
    SIM_ARRAY(sim_followed_body) followed;
    SIM_ARRAY(struct sim_prediction) predictions; /* for each of those, made only when a frame is */
    SIM_ARRAY(uint32_t) scratch;                  /* by body id, for merging frames */
    bool any_teleported;
} sim_keyframes;

/* Those of these functions that return a bool give false if out of memory. */

sim_keyframes sim_keyframes_new(size_t budget);
void sim_keyframes_free(sim_memory *memory, sim_keyframes *keyframes);

/* Gives a body a keyframe in the next frame, even if it is static or asleep. */
bool sim_keyframes_force(sim_keyframes *keyframes, sim_body *body, bool teleported);
/* For a body that is destroyed. */
void sim_keyframes_forget(sim_keyframes *keyframes, sim_object *body);
/* Catches up with world->moving. Call it in every step, and before the next two. */
bool sim_keyframes_follow(sim_world *world, sim_keyframes *keyframes);
/* Adds this step's frame, if the buffer wants it. */
bool sim_keyframes_record(sim_world *world, sim_keyframes *keyframes, const sim_bends *bends);
/* Between steps: gives the last one a frame if it has none. That has a keyframe for every moving body, or is
 * partial. */
bool sim_keyframes_flush(sim_world *world, sim_keyframes *keyframes);
/* Fills a zeroed buffer with one frame of every body as it is now. The caller frees it in any case. */
bool sim_keyframes_of_present(sim_world *world, sim_frame_buffer *buffer);

/* Whether it was in world->moving at the last sim_keyframes_follow. */
static inline bool sim_keyframes_is_moving(const sim_body *body) {
    return body->object.history != 0 && body->object.history <= body->world->moving.count;
}

static inline sim_recorded_pose sim_recorded_pose_of(const sim_body *body, sim_place place) {
    return (sim_recorded_pose){body->object.id, (float)place.angle, place.position};
}

static inline bool sim_keyframe_moves(const sim_keyframe *keyframe) {
    return !cpveql(keyframe->velocity, cpvzero) || keyframe->spin != 0;
}

/* Where a keyframe leads in so many steps. */
static inline sim_recorded_pose sim_keyframe_after(const sim_keyframe *keyframe, uint32_t steps) {
    cpVect moved = cpvmult(keyframe->velocity, steps);
    return (sim_recorded_pose){keyframe->pose.body,
                               (float)(keyframe->pose.angle + (double)keyframe->spin * steps),
                               cpvadd(keyframe->pose.position, moved)};
}

/* How far the body may be from that position: the rounding of so many small moves. */
static inline double sim_keyframe_error(const sim_keyframe *keyframe, uint32_t steps) {
    double way = (fabs(keyframe->velocity.x) + fabs(keyframe->velocity.y)) * steps;
    return way == 0 ? 0 : 1e-12 * (fabs(keyframe->pose.position.x) + fabs(keyframe->pose.position.y) + way);
}

#endif
