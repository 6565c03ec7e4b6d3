/* Records poses and contact points. */
#include "sim/contact.h"
#include "sim/history/record.h"
#include "sim/solver/engine.h"

/* A page could hold the points of a larger pile for so few steps that they would only flicker. */
#define MAX_CONTACTS_SHOWN 256

static bool add_pose(sim_world *world, const sim_body *body, sim_place place) {
    sim_recorded_pose *pose = sim_frame_buffer_add(&world->memory, &world->history->poses, 1);
    if (pose) *pose = sim_recorded_pose_of(body, place);
    return pose != NULL;
}

/* A body that was teleported did not travel from its pose in the frame before. */
static bool add_starts(sim_world *world) {
    for (size_t i = 0; i < world->moving.count; i++) {
        const sim_body *body = world->moving.at[i];
        if (body->teleport_step != world->steps) continue;
        sim_path path = engine_body_path(body);
        cpVect origin = cpTransformPoint(sim_path_pose(&path, 0), cpvzero);
        if (!add_pose(world, body, (sim_place){origin, path.from_angle})) return false;
    }
    return true;
}

static bool add_ends(sim_world *world, sim_body *const *bodies, size_t count) {
    sim_recorded_pose *poses = sim_frame_buffer_add(&world->memory, &world->history->poses, count);
    for (size_t i = 0; poses && i < count; i++)
        poses[i] = sim_recorded_pose_of(bodies[i], engine_body_place(bodies[i]));
    return poses || count == 0;
}

static bool add_poses(sim_world *world) {
    sim_history *history = world->history;
    sim_frame *frame = sim_frame_buffer_begin(&world->memory, &history->poses, world->steps);
    if (!frame || (history->poses.stride == 1 && !add_starts(world))) return false;
    frame->starts = frame->count;
    return add_ends(world, world->moving.at, world->moving.count) &&
           add_ends(world, history->restless.at, history->restless.count);
}

/* After the step, a body that a script has moved is no longer where the step saw it, and is left out. */
static bool add_late_poses(sim_world *world, sim_body *const *bodies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const sim_body *body = bodies[i];
        if (body->teleport_step <= world->steps && !add_pose(world, body, engine_body_place(body)))
            return false;
    }
    return true;
}

static bool add_contact(sim_memory *memory, sim_frame_buffer *buffer, const sim_contact *contact) {
    for (const struct engine_manifold *manifold = contact->manifolds; manifold;) {
        engine_patch patch;
        manifold = engine_manifold_read(manifold, &patch);
        sim_point *point = sim_frame_buffer_add(memory, buffer, 1);
        if (!point) return false;
        *point = (sim_point){contact->a.shape->object.id, contact->b.shape->object.id, (float)patch.normal.x,
                             (float)patch.normal.y, patch.point};
    }
    return true;
}

/* Of two moving bodies, the one at the contact's `a` adds it. */
static bool add_contacts(sim_memory *memory, sim_frame_buffer *buffer, const sim_shape *shape) {
    SIM_EACH (sim_contact_end, end, shape->contacts, node) {
        const sim_contact *contact = end->contact;
        if (contact->closed || contact->passing) continue;
        if (end == &contact->b && contact->a.shape->body->type != FILTER_STATIC) continue;
        if (!add_contact(memory, buffer, contact)) return false;
    }
    return true;
}

bool sim_frames_add_points(sim_world *world, sim_frame_buffer *buffer) {
    if (!sim_frame_buffer_begin(&world->memory, buffer, world->steps)) return false;
    for (size_t i = 0; i < world->moving.count; i++) {
        SIM_EACH (sim_shape, shape, world->moving.at[i]->shapes, in_body) {
            if (!add_contacts(&world->memory, buffer, shape)) return false;
        }
    }
    return true;
}

bool sim_frames_record(sim_world *world) {
    sim_history *history = world->history;
    uint32_t step = world->steps;
    size_t bodies = world->moving.count + history->restless.count;
    bool poses = sim_frame_buffer_wants(&history->poses, step, bodies);
    bool points = world->contact_count <= MAX_CONTACTS_SHOWN &&
                  sim_frame_buffer_wants(&history->points, step, world->contact_count);
    if ((!poses || add_poses(world)) && (!points || sim_frames_add_points(world, &history->points)))
        return true;
    sim_frame_buffer_cut(&history->poses, step);
    sim_frame_buffer_cut(&history->points, step);
    return false;
}

void sim_frames_finish(sim_world *world) {
    sim_history *history = world->history;
    uint32_t step = world->steps;
    if (history->stopped || history->last != step) return;
    if (sim_frame_buffer_last(&history->poses) != step &&
        !(sim_frame_buffer_begin(&world->memory, &history->poses, step) &&
          add_late_poses(world, world->moving.at, world->moving.count) &&
          add_late_poses(world, history->restless.at, history->restless.count)))
        sim_frame_buffer_cut(&history->poses, step);
    if (history->points.budget > 0 && sim_frame_buffer_last(&history->points) != step &&
        !sim_frames_add_points(world, &history->points))
        sim_frame_buffer_cut(&history->points, step);
}
