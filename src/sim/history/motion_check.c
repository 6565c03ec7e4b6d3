#include "sim/history/motion_check.h"

#include "sim/history/motion_index.h"
#include "sim/history/record.h"

#include <stdlib.h>

/* By default a body is at rest while it moves less than this share of its radius in a second. */
#define RESTING_SHARE 0.04

/* A selected body, in the steps `from` to `to` of the window. `from` is 0 if it is in none of them. */
typedef struct {
    uint32_t id, from, to;
    sim_name *name;
    double radius;
    sim_place last;
    uint32_t last_step;
    const sim_keyframe *keyframe; /* its latest */
    uint32_t keyframe_step;
    double error; /* how far off `last` may be */
    bool placed, ever_moving;
} mover;

typedef struct {
    sim_world *world;
    const sim_motion_rule *rule;
    sim_motion_result *result;
    uint32_t covered; /* each step of the window up to this one had a selected body */
} check;

static uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static uint32_t earlier(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static bool is_earlier(const sim_motion_fault *a, const sim_motion_fault *b) {
    return b->step == 0 || a->step < b->step || (a->step == b->step && a->body < b->body);
}

static void judge(check *c, const mover *m, uint32_t step, cpVect at, double speed, double spin) {
    const sim_motion_rule *rule = c->rule;
    sim_motion_fault fault = {.step = step, .body = m->id, .name = m->name, .position = at};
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
    sim_motion_fault *first = &c->result->first, *worst = &c->result->worst;
    if (is_earlier(&fault, first)) *first = fault;
    if (fault.excess > worst->excess || (fault.excess == worst->excess && is_earlier(&fault, worst)))
        *worst = fault;
}

/* Speed is the change of pose since the step before, so a body that a script carries along is not at rest. */
static void move_to(check *c, mover *m, uint32_t step, sim_place place) {
    double hz = c->world->def.hz;
    if (step >= m->from && step <= m->to) {
        judge(c, m, step, place.position, cpvdist(place.position, m->last.position) * hz,
              (place.angle - m->last.angle) * hz);
    }
    m->last = place;
    m->last_step = step;
}

/* Takes a life, and gives the part of it that is in the window. False if there is none. */
static bool clip(const check *c, uint32_t *from, uint32_t *to) {
    *from = later(*from, c->rule->from);
    *to = earlier(*to, c->rule->to);
    return *from <= *to;
}

/* Lives must come in order of their start. */
static void cover(check *c, uint32_t from, uint32_t to) {
    if (!clip(c, &from, &to)) return;
    c->result->any = true;
    if (from <= c->covered + 1) c->covered = later(c->covered, to);
}

static sim_place place_of(const sim_recorded_pose *pose) {
    return (sim_place){pose->position, pose->angle};
}

/* The step before the window gives the poses that its first speeds start from. */
static void add_span(const check *c, mover *m, const sim_span *span) {
    const sim_history *history = c->world->history;
    const sim_traits *traits = sim_span_traits(history, span);
    uint32_t from = span->from, to = span->to;
    if (!sim_span_within(history, span, later(c->rule->from - 1, 1), c->rule->to)) return;
    if (!m->placed) m->last = place_of(&span->start), m->last_step = span->from - 1, m->placed = true;
    if (!clip(c, &from, &to)) return;
    m->name = traits->body_name;
    m->radius = cpfmax(m->radius, sim_outline_radius(traits->outline));
    m->ever_moving |= traits->side.type != FILTER_STATIC;
    if (m->from == 0) m->from = from;
    m->to = later(m->to, to);
}

static void add_track(const check *c, mover *m, const sim_track *track) {
    uint32_t from = track->first, to = track->first + track->rows - 1;
    if (m->id != 0 && clip(c, &from, &to)) *m = (mover){m->id, from, to, .radius = track->radius};
}

/* Follows a body's latest keyframe up to a step. One that lies still is judged only once. */
static void coast_to(check *c, mover *m, uint32_t last) {
    bool still = !m->keyframe || !sim_keyframe_moves(m->keyframe);
    for (uint32_t step = later(m->last_step + 1, m->from - 1); step <= earlier(last, m->to); step++) {
        sim_place place = m->last;
        if (m->keyframe) {
            sim_recorded_pose pose = sim_keyframe_after(m->keyframe, step - m->keyframe_step);
            m->error = sim_keyframe_error(m->keyframe, step - m->keyframe_step);
            place = place_of(&pose);
        }
        move_to(c, m, step, place);
        if (still && step >= m->from) break;
    }
    m->last_step = later(m->last_step, last);
}

/* Where the frames are thinned, it can follow only a static body that was never moved. */
static bool follow_frames(check *c, mover *m) {
    const sim_frame_buffer *buffer = &c->world->history->keyframes.buffer;
    const sim_multimap *keyframes = &c->world->series.index.keyframes;
    const sim_multimap_entry *entry = sim_multimap_next(keyframes, m->id, NULL);
    if (buffer->stride > 1 && (m->ever_moving || entry)) return false;
    for (; entry && entry->value >> 32 <= c->rule->to; entry = sim_multimap_next(keyframes, m->id, entry)) {
        uint32_t step = (uint32_t)(entry->value >> 32);
        if (step > 0) coast_to(c, m, step - 1);
        m->keyframe = sim_frame_buffer_item(buffer, (uint32_t)entry->value);
        m->keyframe_step = step;
    }
    coast_to(c, m, c->rule->to);
    return true;
}

static sim_place place_in(const double *row) {
    return (sim_place){{row[SIM_X], row[SIM_Y]}, row[SIM_ANGLE]};
}

/* A track's first row has no pose before it, so its velocity stands in. */
static bool follow_track(check *c, mover *m) {
    const sim_series *series = &c->world->series;
    const sim_multimap_entry *entry =
        sim_multimap_next(&series->index.tracks, sim_log_key(NULL, m->id, 0), NULL);
    if (!entry) return false;
    const sim_track *track = &series->tracks.at[entry->value];
    const double *first = sim_track_row(track, m->from), *before = sim_track_row(track, m->from - 1);
    if (!first || !sim_track_row(track, m->to)) return false;
    m->last = place_in(before ? before : first);
    if (!before) judge(c, m, m->from, m->last.position, first[SIM_SPEED], first[SIM_SPIN]);
    for (uint32_t step = m->from; step <= m->to; step++)
        move_to(c, m, step, place_in(sim_track_row(track, step)));
    return true;
}

static int by_body(const void *left, const void *right) {
    const sim_body_record *a = left, *b = right;
    return a->body != b->body ? SIM_COMPARE(a->body, b->body) : SIM_COMPARE(a->place, b->place);
}

static void check_records(check *c, sim_body_record *records, size_t count, bool spans) {
    const sim_world *world = c->world;
    for (size_t i = 0; i < count; i++) {
        if (spans) {
            const sim_span *span = &world->history->spans.at[records[i].place];
            cover(c, span->from, span->to);
        } else if (records[i].body) {
            const sim_track *track = &world->series.tracks.at[records[i].place];
            cover(c, track->first, track->first + track->rows - 1);
        }
    }
    if (count > 1) qsort(records, count, sizeof *records, by_body);
    for (size_t i = 0; i < count;) {
        mover m = {.id = records[i].body};
        for (; i < count && records[i].body == m.id; i++) {
            if (spans)
                add_span(c, &m, &world->history->spans.at[records[i].place]);
            else
                add_track(c, &m, &world->series.tracks.at[records[i].place]);
        }
        bool known = m.from == 0 || (spans && follow_frames(c, &m)) || follow_track(c, &m);
        if (!known && c->result->unknown.step == 0)
            c->result->unknown = (sim_motion_fault){.step = m.from, .body = m.id, .name = m.name};
    }
}

sim_problem sim_motion_check(sim_world *world, const sim_motion_rule *rule, sim_motion_result *result) {
    *result = (sim_motion_result){0};
    check c = {world, rule, result, rule->from - 1};
    bool spans = world->history && world->history->last >= rule->to;
    sim_body_records found = {0};
    bool done = sim_motion_index_update(world) && sim_motion_index_find(world, rule->bodies, spans, &found);
    if (done) check_records(&c, found.at, found.count, spans);
    if (c.covered < rule->to) result->first_empty = c.covered + 1;
    SIM_ARRAY_FREE(&world->memory, found);
    return done ? NULL : SIM_NO_MEMORY;
}
