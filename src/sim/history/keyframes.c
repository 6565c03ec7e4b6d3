#include "sim/history/keyframes.h"

#include "sim/solver/engine.h"

/* How far an angle may stray from where its keyframe leads, as a part of it: a few roundings of a float. */
#define ANGLE_ERROR 1e-6

/* Of each body's keyframes only the last is kept, brought forward to the last frame's step. */
static size_t merge(const sim_frame_buffer *buffer, const sim_frame *first, const sim_frame *last,
                    void *out) {
    uint32_t *latest = SIM_OWNER(buffer, sim_keyframes, buffer)->scratch.at;
    const sim_keyframe *all = (const void *)buffer->bytes.at;
    sim_keyframe *merged = out;
    size_t count = 0;
    for (uint32_t i = first->first; i < last->first + last->count; i++) latest[all[i].pose.body] = i;
    for (const sim_frame *frame = first; frame <= last; frame++) {
        for (uint32_t i = frame->first + frame->starts; i < frame->first + frame->count; i++) {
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

static void put(sim_keyframes *keyframes, size_t index, sim_followed_body entry) {
    keyframes->followed.at[index] = entry;
    entry.body->object.history = (uint32_t)index + 1;
}

bool sim_keyframes_force(sim_keyframes *keyframes, sim_body *body, bool teleported) {
    sim_followed_body *entry = entry_of(keyframes, body);
    if (!entry) return false;
    entry->keyframe = 0;
    entry->teleported |= teleported;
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

static inline sim_keyframe keyframe_of(const sim_body *body, bool moving, double dt) {
    sim_velocity velocity = moving ? sim_body_velocity(body) : (sim_velocity){0};
    return (sim_keyframe){sim_recorded_pose_of(body, engine_body_place(body)), cpvmult(velocity.linear, dt),
                          (float)(velocity.angular * dt), (float)sim_body_mass(body)};
}

static inline bool leads_to(const sim_keyframe *from, uint32_t steps, const sim_keyframe *to) {
    if (!cpveql(from->velocity, to->velocity) || from->spin != to->spin || from->mass != to->mass)
        return false;
    if (steps >= SIM_KEYFRAME_STEPS && sim_keyframe_moves(from)) return false;
    sim_recorded_pose led = sim_keyframe_after(from, steps);
    cpVect off = cpvsub(to->pose.position, led.position);
    return fabs(off.x) + fabs(off.y) <= sim_keyframe_error(from, steps) &&
           fabsf(to->pose.angle - led.angle) <=
               ANGLE_ERROR * (fabsf(led.angle) + (float)steps * fabsf(from->spin));
}

/* A body that was teleported did not travel from its pose in the frame before. */
static bool add_starts(sim_world *world, sim_keyframes *keyframes) {
    for (size_t i = 0; i < keyframes->followed.count; i++) {
        if (!keyframes->followed.at[i].teleported) continue;
        const sim_body *body = keyframes->followed.at[i].body;
        sim_place place = engine_body_place(body);
        if (i < world->moving.count) {
            sim_path path = engine_body_path(body);
            place = (sim_place){cpTransformPoint(sim_path_pose(&path, 0), cpvzero), path.from_angle};
        }
        sim_keyframe start = {.pose = sim_recorded_pose_of(body, place)};
        if (!sim_frame_buffer_add(&world->memory, &keyframes->buffer, &start)) return false;
    }
    return true;
}

/* `late` is for after the step. A body that a script has moved since is no longer where the step saw it, and
 * is left out. */
static bool add_ends(sim_world *world, sim_keyframes *keyframes, sim_frame *frame, bool late) {
    sim_frame_buffer *buffer = &keyframes->buffer;
    for (size_t i = 0; i < keyframes->followed.count; i++) {
        sim_followed_body *entry = &keyframes->followed.at[i];
        if (late && entry->body->teleport_step > frame->step) {
            frame->partial = true;
            continue;
        }
        sim_keyframe now = keyframe_of(entry->body, i < world->moving.count, world->dt);
        const sim_keyframe *all = (const void *)buffer->bytes.at;
        if (entry->keyframe && leads_to(&all[entry->keyframe - 1], frame->step - entry->step, &now)) continue;
        if (!sim_frame_buffer_add(&world->memory, buffer, &now)) return false;
        *entry = (sim_followed_body){entry->body, frame->first + frame->count, false, frame->step};
    }
    return true;
}

/* Gives every body a keyframe in the next frame. It is needed once frames are merged, which moves theirs. */
static void force_all(sim_keyframes *keyframes) {
    for (size_t i = 0; i < keyframes->followed.count; i++) keyframes->followed.at[i].keyframe = 0;
}

static bool add_frame(sim_world *world, sim_keyframes *keyframes, bool late) {
    sim_frame_buffer *buffer = &keyframes->buffer;
    sim_frame *frame =
        sim_frame_buffer_begin(&world->memory, buffer, world->steps, keyframes->followed.count);
    bool done = frame && (buffer->stride > 1 || world->steps == 0 || add_starts(world, keyframes));
    if (done) frame->starts = frame->count;
    if (!done || !add_ends(world, keyframes, frame, late)) {
        sim_frame_buffer_cancel(buffer, world->steps);
        return false;
    }
    for (size_t i = keyframes->followed.count; i-- > world->moving.count;) {
        const sim_followed_body *entry = &keyframes->followed.at[i];
        if (entry->keyframe) sim_keyframes_forget(keyframes, &entry->body->object);
    }
    if (sim_frame_buffer_end(buffer)) force_all(keyframes);
    return true;
}

static bool reserve_scratch(sim_world *world, sim_keyframes *keyframes) {
    return SIM_RESERVE(&world->memory, keyframes->scratch, (size_t)world->last_id[SIM_BODY] + 1);
}

bool sim_keyframes_record(sim_world *world, sim_keyframes *keyframes) {
    if (!reserve_scratch(world, keyframes)) return false;
    uint32_t stride = keyframes->buffer.stride;
    bool wanted = sim_frame_buffer_wants(&keyframes->buffer, world->steps, keyframes->followed.count);
    if (keyframes->buffer.stride != stride) force_all(keyframes);
    return !wanted || add_frame(world, keyframes, false);
}

bool sim_keyframes_flush(sim_world *world, sim_keyframes *keyframes) {
    if (sim_frame_buffer_latest(&keyframes->buffer, world->steps)) return true;
    force_all(keyframes);
    return reserve_scratch(world, keyframes) && add_frame(world, keyframes, true);
}

bool sim_keyframes_of_present(sim_world *world, sim_frame_buffer *buffer) {
    *buffer = (sim_frame_buffer){.item_size = sizeof(sim_keyframe), .stride = 1};
    if (!sim_frame_buffer_begin(&world->memory, buffer, world->steps, 0)) return false;
    SIM_EACH (sim_body, body, world->bodies, in_world) {
        sim_keyframe now = keyframe_of(body, true, world->dt);
        if (!sim_frame_buffer_add(&world->memory, buffer, &now)) return false;
    }
    return true;
}
