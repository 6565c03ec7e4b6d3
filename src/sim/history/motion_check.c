#include "sim/history/motion_check.h"

#include "sim/history/record.h"

/* By default a body is at rest while it moves less than this share of its radius in a second. */
#define RESTING_SHARE 0.04

/* A selected body, in the steps `from` to `to` of the window. `from` is 0 for any other, and once it has
 * been checked. */
typedef struct {
    uint32_t from, to;
    sim_name *name;
    double radius;
    sim_place last;
    uint32_t last_step;
    const sim_keyframe *keyframe; /* its latest */
    uint32_t keyframe_step;
    double error; /* how far off `last` may be */
    bool placed, watched, ever_moving;
} mover;

typedef struct {
    const sim_world *world;
    const sim_motion_rule *rule;
    sim_motion_result *result;
    mover *movers;    /* by body id */
    uint32_t covered; /* each step of the window up to this one had a selected body */
} check;

static uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static uint32_t earlier(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static void judge(check *c, uint32_t body, uint32_t step, cpVect at, double speed, double spin) {
    const sim_motion_rule *rule = c->rule;
    const mover *m = &c->movers[body];
    sim_motion_fault fault = {.step = step, .body = body, .name = m->name, .position = at};
    if (rule->at_rest) {
        fault.turning = fabs(spin) * m->radius > speed;
        fault.speed = fault.turning ? fabs(spin) * m->radius : speed;
        fault.limit = rule->max_speed < 0 ? RESTING_SHARE * m->radius : rule->max_speed;
        fault.excess = fault.speed - fault.limit;
    } else {
        cpBB box = rule->box;
        fault.excess = cpfmax(cpfmax(box.l - at.x, at.x - box.r), cpfmax(box.b - at.y, at.y - box.t));
    }
    if (fault.excess <= m->error) return;
    sim_motion_fault *first = &c->result->first;
    if (first->step == 0 || step < first->step || (step == first->step && body < first->body)) *first = fault;
    if (fault.excess > c->result->worst.excess) c->result->worst = fault;
}

/* Speed is the change of pose since the step before, so a body that a script carries along is not at rest. */
static void move_to(check *c, uint32_t body, uint32_t step, sim_place place) {
    mover *m = &c->movers[body];
    double hz = c->world->def.hz;
    if (step >= m->from && step <= m->to) {
        judge(c, body, step, place.position, cpvdist(place.position, m->last.position) * hz,
              (place.angle - m->last.angle) * hz);
    }
    m->last = place;
    m->last_step = step;
}

/* Lives must come in order of their start. */
static void cover(check *c, uint32_t from, uint32_t to) {
    c->result->any = true;
    if (from <= c->covered + 1) c->covered = later(c->covered, to);
}

static sim_place place_of(const sim_recorded_pose *pose) {
    return (sim_place){pose->position, pose->angle};
}

static void add_span(check *c, const sim_span *span) {
    const sim_traits *traits = sim_span_traits(c->world->history, span);
    uint32_t from = later(span->from, c->rule->from), to = earlier(span->to, c->rule->to);
    mover *m = &c->movers[span->start.body];
    if (!m->placed) m->last = place_of(&span->start), m->last_step = span->from - 1, m->placed = true;
    if (from > to) return;
    cover(c, from, to);
    m->name = traits->body_name;
    m->radius = cpfmax(m->radius, sim_outline_radius(traits->outline));
    m->ever_moving |= traits->side.type != FILTER_STATIC;
    if (m->from == 0) m->from = from;
    m->to = later(m->to, to);
}

/* The step before the window gives the poses that its first speeds start from. */
static void select_spans(check *c) {
    const sim_history *history = c->world->history;
    for (size_t i = 0; i < history->spans.count; i++) {
        const sim_span *span = &history->spans.at[i];
        if (sim_span_within(history, span, later(c->rule->from - 1, 1), c->rule->to) &&
            sim_span_selected(c->world, span, c->rule->bodies))
            add_span(c, span);
    }
}

static void select_tracks(check *c) {
    const sim_series *series = &c->world->series;
    for (size_t i = 0; i < series->tracks.count; i++) {
        const sim_track *track = &series->tracks.at[i];
        sim_label label = {.body_id = track->body_id};
        if (track->body_id == 0 || track->rows == 0 || !sim_selects(c->rule->bodies, &label)) continue;
        uint32_t from = later(track->first, c->rule->from);
        uint32_t to = earlier(track->first + track->rows - 1, c->rule->to);
        if (from > to) continue;
        c->movers[track->body_id] = (mover){.from = from, .to = to, .radius = track->radius};
        cover(c, from, to);
    }
}

/* Follows a body's latest keyframe up to a step. One that lies still is judged only once. */
static void coast_to(check *c, uint32_t body, uint32_t last) {
    mover *m = &c->movers[body];
    bool still = !m->keyframe || !sim_keyframe_moves(m->keyframe);
    for (uint32_t step = later(m->last_step + 1, m->from - 1); step <= earlier(last, m->to); step++) {
        sim_place place = m->last;
        if (m->keyframe) {
            sim_recorded_pose pose = sim_keyframe_after(m->keyframe, step - m->keyframe_step);
            m->error = sim_keyframe_error(m->keyframe, step - m->keyframe_step);
            place = place_of(&pose);
        }
        move_to(c, body, step, place);
        if (still && step >= m->from) break;
    }
    m->last_step = later(m->last_step, last);
}

/* Where the frames are thinned, it can follow only static bodies that were never moved. */
static void follow_frames(check *c, bool whole) {
    const sim_frame_buffer *buffer = &c->world->history->keyframes.buffer;
    for (size_t i = 0; i < buffer->frames.count && (!whole || buffer->frames.at[i].step <= c->rule->to);
         i++) {
        const sim_frame *frame = &buffer->frames.at[i];
        for (uint32_t j = frame->waypoints; j < frame->count; j++) {
            const sim_keyframe *keyframe = sim_frame_buffer_item(buffer, frame->first + j);
            mover *m = &c->movers[keyframe->pose.body];
            if (whole && m->from && frame->step > 0) coast_to(c, keyframe->pose.body, frame->step - 1);
            m->keyframe = keyframe;
            m->keyframe_step = frame->step;
        }
    }
    for (uint32_t body = c->world->last_id[SIM_BODY]; body > 0; body--) {
        mover *m = &c->movers[body];
        if (m->from == 0 || (!whole && (m->ever_moving || m->keyframe))) continue;
        coast_to(c, body, c->rule->to);
        m->from = 0;
    }
}

static sim_place place_in(const double *row) {
    return (sim_place){{row[SIM_X], row[SIM_Y]}, row[SIM_ANGLE]};
}

/* A track's first row has no pose before it, so its velocity stands in. */
static void follow_track(check *c, const sim_track *track) {
    mover *m = &c->movers[track->body_id];
    const double *first = sim_track_row(track, m->from), *before = sim_track_row(track, m->from - 1);
    if (m->from == 0 || !first || !sim_track_row(track, m->to)) return;
    m->watched = true;
    m->last = place_in(before ? before : first);
    if (!before) judge(c, track->body_id, m->from, m->last.position, first[SIM_SPEED], first[SIM_SPIN]);
    for (uint32_t step = m->from; step <= m->to; step++)
        move_to(c, track->body_id, step, place_in(sim_track_row(track, step)));
}

static void follow_tracks(check *c) {
    const sim_series *series = &c->world->series;
    for (size_t i = 0; i < series->tracks.count; i++) follow_track(c, &series->tracks.at[i]);
    for (uint32_t body = c->world->last_id[SIM_BODY]; body > 0; body--) {
        const mover *m = &c->movers[body];
        if (m->from && !m->watched)
            c->result->unknown = (sim_motion_fault){.step = m->from, .body = body, .name = m->name};
    }
}

sim_problem sim_motion_check(sim_world *world, const sim_motion_rule *rule, sim_motion_result *result) {
    *result = (sim_motion_result){0};
    size_t bytes = ((size_t)world->last_id[SIM_BODY] + 1) * sizeof(mover);
    check c = {world, rule, result, sim_alloc(&world->memory, bytes), rule->from - 1};
    if (!c.movers) return SIM_NO_MEMORY;
    bool has_spans = world->history && world->history->last >= rule->to;
    (has_spans ? select_spans : select_tracks)(&c);
    if (has_spans) follow_frames(&c, world->history->keyframes.buffer.stride == 1);
    follow_tracks(&c);
    if (c.covered < rule->to) result->first_empty = c.covered + 1;
    sim_free(&world->memory, c.movers, bytes);
    return NULL;
}
