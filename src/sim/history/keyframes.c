#include "sim/history/keyframes.h"

#include <string.h>

/* How far an angle may stray from where its keyframe leads, as a part of it: a few roundings of a float. */
#define ANGLE_ERROR 1e-6

/* How many bodies ahead a frame asks for the memory that it will need. */
#define AHEAD 12

/* What a body's latest keyframe says of later steps, in the form that is quickest to test. */
struct sim_prediction {
    double constants[4]; /* its velocity, spin and mass */
    sim_place place;
    sim_velocity move;
    double error, angle_error;
    uint32_t step, lasts; /* the keyframe's, and for how many steps it may stand */
};

/* Of each body's keyframes only the last is kept, brought forward to the last frame's step. */
static size_t merge(const sim_frame_buffer *buffer, const sim_frame *first, const sim_frame *last,
                    void *out) {
    uint32_t *latest = SIM_OWNER(buffer, sim_keyframes, buffer)->scratch.at;
    const sim_keyframe *all = (const void *)buffer->bytes.at;
    sim_keyframe *merged = out;
    size_t count = 0;
    for (uint32_t i = first->first; i < last->first + last->count; i++) latest[all[i].pose.body] = i;
    for (const sim_frame *frame = first; frame <= last; frame++) {
        for (uint32_t i = frame->first + frame->waypoints; i < frame->first + frame->count; i++) {
            if (latest[all[i].pose.body] != i) continue;
            sim_keyframe keyframe = all[i];
            keyframe.pose = sim_keyframe_after(&keyframe, last->step - frame->step);
            merged[count++] = keyframe;
        }
    }
    return count;
}

sim_keyframes sim_keyframes_new(size_t budget) {
    return (sim_keyframes){
        .buffer = {.item_size = sizeof(sim_keyframe), .budget = budget, .stride = 1, .merge = merge}};
}

void sim_keyframes_free(sim_memory *memory, sim_keyframes *keyframes) {
    sim_frame_buffer_free(memory, &keyframes->buffer);
    SIM_ARRAY_FREE(memory, keyframes->followed);
    SIM_ARRAY_FREE(memory, keyframes->predictions);
    SIM_ARRAY_FREE(memory, keyframes->scratch);
}

/* Its entry, which is added if it has none. NULL if out of memory. */
static sim_followed_body *entry_of(sim_keyframes *keyframes, sim_body *body) {
    if (!body->object.history) {
        if (!SIM_PUSH(&body->world->memory, keyframes->followed, ((sim_followed_body){.body = body})))
            return NULL;
        body->object.history = (uint32_t)keyframes->followed.count;
    }
    return &keyframes->followed.at[body->object.history - 1];
}

/* Its prediction is left behind. */
static void put(sim_keyframes *keyframes, size_t index, sim_followed_body entry) {
    entry.predicted = false;
    keyframes->followed.at[index] = entry;
    entry.body->object.history = (uint32_t)index + 1;
}

bool sim_keyframes_force(sim_keyframes *keyframes, sim_body *body, bool teleported) {
    sim_followed_body *entry = entry_of(keyframes, body);
    if (!entry) return false;
    entry->predicted = false;
    entry->teleported |= teleported;
    keyframes->any_teleported |= teleported;
    return true;
}

void sim_keyframes_forget(sim_keyframes *keyframes, sim_object *body) {
    if (!body->history) return;
    put(keyframes, body->history - 1, keyframes->followed.at[--keyframes->followed.count]);
    body->history = 0;
}

bool sim_keyframes_follow(sim_world *world, sim_keyframes *keyframes) {
    if (!SIM_RESERVE(&world->memory, keyframes->followed, world->moving.count)) return false;
    for (size_t i = 0; i < world->moving.count; i++) {
        sim_body *body = world->moving.at[i];
        if (i < keyframes->followed.count && keyframes->followed.at[i].body == body) continue;
        const sim_followed_body *found = entry_of(keyframes, body);
        if (!found) return false;
        sim_followed_body entry = *found;
        put(keyframes, body->object.history - 1, keyframes->followed.at[i]);
        put(keyframes, i, entry);
    }
    return true;
}

/* NULL if out of memory. */
static inline sim_keyframe *add(sim_world *world, sim_frame_buffer *buffer, const sim_body *body,
                                sim_place place, sim_velocity velocity) {
    sim_keyframe *keyframe = sim_frame_buffer_add(&world->memory, buffer);
    if (keyframe) {
        *keyframe = (sim_keyframe){sim_recorded_pose_of(body, place),
                                   cpvmult(velocity.linear, world->dt),
                                   {(float)(velocity.angular * world->dt)},
                                   (float)body->rigid.mass};
    }
    return keyframe;
}

static inline void predict(struct sim_prediction *p, const sim_keyframe *keyframe, uint32_t step) {
    p->place = (sim_place){keyframe->pose.position, keyframe->pose.angle};
    p->move = (sim_velocity){keyframe->velocity, keyframe->spin};
    p->error = sim_keyframe_error(keyframe, 1);
    p->angle_error = ANGLE_ERROR * (fabs(p->place.angle) + SIM_KEYFRAME_STEPS * fabs(p->move.angular));
    p->step = step;
    p->lasts = sim_keyframe_moves(keyframe) ? SIM_KEYFRAME_STEPS : UINT32_MAX;
}

static inline bool comes_true(const struct sim_prediction *p, uint32_t step, sim_place place) {
    uint32_t steps = step - p->step;
    cpVect off = cpvsub(place.position, cpvadd(p->place.position, cpvmult(p->move.linear, steps)));
    return steps < p->lasts && fabs(off.x) + fabs(off.y) <= p->error &&
           fabs(place.angle - p->place.angle - p->move.angular * steps) <= p->angle_error;
}

/* Gives a body a keyframe unless its last one still holds. False if out of memory. */
static inline bool sample(sim_world *world, sim_frame_buffer *buffer, sim_followed_body *entry,
                          struct sim_prediction *p, sim_velocity velocity) {
    sim_place place = sim_body_stepped_place(entry->body);
    const double constants[] = {velocity.linear.x, velocity.linear.y, velocity.angular,
                                entry->body->rigid.mass};
    if (entry->predicted && constants[0] == p->constants[0] && constants[1] == p->constants[1] &&
        constants[2] == p->constants[2] && constants[3] == p->constants[3] &&
        comes_true(p, world->steps, place))
        return true;
    const sim_keyframe *keyframe = add(world, buffer, entry->body, place, velocity);
    if (!keyframe) return false;
    memcpy(p->constants, constants, sizeof constants);
    predict(p, keyframe, world->steps);
    *entry = (sim_followed_body){entry->body, true, false};
    return true;
}

/* `centre` is where its centre of mass was. */
static sim_keyframe waypoint(const sim_body *body, sim_place centre, double time) {
    cpTransform pose = sim_pose(sim_body_path(body).pivot, centre.position, centre.angle);
    sim_place origin = {cpTransformPoint(pose, cpvzero), centre.angle};
    return (sim_keyframe){.pose = sim_recorded_pose_of(body, origin), .time = (float)time};
}

/* A body that was teleported did not travel from its pose in the frame before. */
static bool add_start(sim_world *world, sim_frame_buffer *buffer, const sim_body *body) {
    sim_keyframe *start = add(world, buffer, body, sim_body_stepped_place(body), (sim_velocity){0});
    sim_path path = sim_body_path(body);
    if (start && sim_keyframes_is_moving(body))
        *start = waypoint(body, (sim_place){path.from, path.from_angle}, 0);
    return start != NULL;
}

/* The step lists them latest first. */
static bool add_bends(sim_world *world, sim_frame_buffer *buffer, const sim_body *body,
                      const sim_bends *bends) {
    sim_keyframe *last = NULL;
    for (uint32_t i = body->bend; i; i = bends->at[i - 1].before) {
        last = sim_frame_buffer_add(&world->memory, buffer);
        if (!last) return false;
    }
    for (uint32_t i = body->bend, back = 0; last && i; i = bends->at[i - 1].before)
        *(last - back++) = waypoint(body, bends->at[i - 1].place, bends->at[i - 1].time / world->dt);
    return true;
}

static bool add_waypoints(sim_world *world, sim_keyframes *keyframes, const sim_bends *bends) {
    if (!keyframes->any_teleported && bends->count == 0) return true;
    for (size_t i = 0; i < keyframes->followed.count; i++) {
        sim_followed_body *entry = &keyframes->followed.at[i];
        if (entry->teleported && !add_start(world, &keyframes->buffer, entry->body)) return false;
        if (bends->count == 0 || i >= world->moving.count || !entry->body->bend) continue;
        if (!add_bends(world, &keyframes->buffer, entry->body, bends)) return false;
        entry->predicted = false;
    }
    return true;
}

/* `late` is for after the step. A body that a script has moved since is no longer where the step saw it, and
 * is left out. */
static bool add_ends(sim_world *world, sim_keyframes *keyframes, sim_frame *frame, bool late) {
    size_t count = keyframes->followed.count, moving = world->moving.count;
    if (!SIM_RESERVE(&world->memory, keyframes->predictions, count)) return false;
    sim_followed_body *entry = keyframes->followed.at;
    struct sim_prediction *prediction = keyframes->predictions.at;
    for (size_t i = 0; i < count; i++, entry++, prediction++) {
        if (i + AHEAD < count) sim_prefetch(entry[AHEAD].body, offsetof(sim_body, only_part));
        if (late) {
            entry->predicted = false;
            frame->partial |= entry->body->teleport_step > frame->step;
            if (entry->body->teleport_step > frame->step) continue;
        }
        sim_velocity velocity = i < moving ? sim_body_velocity(entry->body) : (sim_velocity){0};
        if (!sample(world, &keyframes->buffer, entry, prediction, velocity)) return false;
    }
    return true;
}

static size_t cost_of(const sim_keyframes *keyframes, const sim_bends *bends) {
    return keyframes->followed.count + (bends && keyframes->buffer.stride == 1 ? bends->count : 0);
}

/* Without `bends` it is after the step. */
static bool add_frame(sim_world *world, sim_keyframes *keyframes, const sim_bends *bends) {
    sim_frame_buffer *buffer = &keyframes->buffer;
    sim_frame *frame =
        sim_frame_buffer_begin(&world->memory, buffer, world->steps, cost_of(keyframes, bends));
    bool has_paths = bends && buffer->stride == 1 && world->steps > 0;
    bool done = frame && (!has_paths || add_waypoints(world, keyframes, bends));
    keyframes->any_teleported = false;
    if (done) frame->waypoints = frame->count;
    if (!done || !add_ends(world, keyframes, frame, !bends)) {
        sim_frame_buffer_cancel(buffer, world->steps);
        return false;
    }
    for (size_t i = keyframes->followed.count; i-- > world->moving.count;) {
        const sim_followed_body *entry = &keyframes->followed.at[i];
        if (entry->predicted) sim_keyframes_forget(keyframes, &entry->body->object);
    }
    sim_frame_buffer_end(buffer);
    return true;
}

static bool reserve_scratch(sim_world *world, sim_keyframes *keyframes) {
    return SIM_RESERVE(&world->memory, keyframes->scratch, (size_t)world->last_id[SIM_BODY] + 1);
}

bool sim_keyframes_record(sim_world *world, sim_keyframes *keyframes, const sim_bends *bends) {
    if (!reserve_scratch(world, keyframes)) return false;
    bool wanted = sim_frame_buffer_wants(&keyframes->buffer, world->steps, cost_of(keyframes, bends));
    return !wanted || add_frame(world, keyframes, bends);
}

bool sim_keyframes_flush(sim_world *world, sim_keyframes *keyframes) {
    if (sim_frame_buffer_latest(&keyframes->buffer, world->steps)) return true;
    return reserve_scratch(world, keyframes) && add_frame(world, keyframes, NULL);
}

bool sim_keyframes_of_present(sim_world *world, sim_frame_buffer *buffer) {
    *buffer = (sim_frame_buffer){.item_size = sizeof(sim_keyframe), .stride = 1};
    if (!sim_frame_buffer_begin(&world->memory, buffer, world->steps, 0)) return false;
    SIM_EACH (sim_body, body, world->bodies, in_world) {
        if (!add(world, buffer, body, sim_body_stepped_place(body), sim_body_velocity(body))) return false;
    }
    return true;
}
