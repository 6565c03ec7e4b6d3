#include "sim/history/scan.h"

#include "sim/history/tree.h"

/* In pieces placed and pairs of corners compared: a second or two. */
#define MAX_WORK 100000000
#define WORK_PER_PIECE 16

typedef struct {
    const sim_span *span;
    unsigned roles;
    sim_swept_piece passage;
} placed_piece;

/* A span that moves, and where it was last seen. */
typedef struct {
    const sim_span *span;
    unsigned roles;
    sim_recorded_pose pose;
    uint32_t step;
} actor;

typedef struct {
    SIM_ARRAY(placed_piece) pieces;
    sim_tree a, b; /* of the pieces with that role */
} stage;

/* The places of a body's latest start and end among the reel's items, from 1. */
typedef struct {
    uint32_t start, end;
} sighting;

typedef struct {
    sim_scan *scan;
    sim_memory *memory;
    const sim_history *history;
    stage fixed, moving;
    SIM_ARRAY(actor) cast; /* those from `entered` on are yet to come; the first `present` are on stage */
    size_t entered, present;
    sighting *sightings; /* by body id */
    size_t work;

    /* The search under way. */
    uint32_t step; /* 0 among fixed pieces */
    const placed_piece *seeker;
    const stage *searched;
    bool seeker_is_b;
} player;

static sim_path path_between(const sim_outline *outline, sim_recorded_pose from, sim_recorded_pose to) {
    cpVect pivot = from.angle == to.angle ? cpvzero : outline->centroid;
    cpVect start = cpTransformPoint(sim_pose(cpvzero, from.position, from.angle), pivot);
    cpVect end = cpTransformPoint(sim_pose(cpvzero, to.position, to.angle), pivot);
    return (sim_path){pivot, start, end, from.angle, to.angle, 1};
}

static bool place(player *p, stage *on, const actor *who, sim_recorded_pose from) {
    const sim_outline *outline = sim_span_look(p->history, who->span)->outline;
    sim_path path = path_between(outline, from, who->pose);
    for (uint32_t i = 0; i < outline->piece_count; i++) {
        placed_piece piece = {who->span, who->roles, sim_swept_piece_of(outline, i, path)};
        sim_tree_item item = {.bounds = piece.passage.bounds, .index = (uint32_t)on->pieces.count};
        bool in_a = (who->roles & SIM_ROLE_A) && on == &p->fixed;
        if (!SIM_PUSH(p->memory, on->pieces, piece) || (in_a && !SIM_PUSH(p->memory, on->a, item)) ||
            ((who->roles & SIM_ROLE_B) && !SIM_PUSH(p->memory, on->b, item)))
            return false;
        p->work += WORK_PER_PIECE;
    }
    return true;
}

static uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static void visit(void *user, uint32_t index) {
    player *p = user;
    sim_scan *scan = p->scan;
    const placed_piece *other = &p->searched->pieces.at[index];
    const placed_piece *a = p->seeker_is_b ? other : p->seeker, *b = p->seeker_is_b ? p->seeker : other;
    uint32_t step = p->step ? p->step : later(scan->from, later(a->span->from, b->span->from));
    sim_encounter pair = {.a = a->span, .b = b->span, .step = step};
    /* Two that each have both roles are found from either end. */
    bool repeat = (a->roles & b->roles) == (SIM_ROLE_A | SIM_ROLE_B) && a->span->shape > b->span->shape;
    if (++p->work > MAX_WORK) {
        scan->stopped = later(p->step, scan->from);
        scan->reach = -1;
    } else if (!repeat && a->span->start.body != b->span->start.body &&
               sim_span_within(p->history, a->span, step, step) &&
               sim_span_within(p->history, b->span, step, step) && scan->wanted(scan, &pair)) {
        p->work += (size_t)a->passage.piece.count * b->passage.piece.count + WORK_PER_PIECE;
        pair.nearness = sim_swept_piece_nearness(&a->passage, &b->passage, scan->reach);
        scan->found(scan, &pair);
    }
}

/* Searches one stage for the partners of another's pieces that have this role. */
static void seek(player *p, const stage *seekers, sim_role role, const stage *searched) {
    p->searched = searched;
    p->seeker_is_b = role == SIM_ROLE_B;
    for (size_t i = 0; i < seekers->pieces.count; i++) {
        p->seeker = &seekers->pieces.at[i];
        sim_tree_query query = {p->seeker->passage.bounds, &p->scan->reach, visit, p};
        if (p->seeker->roles & role) sim_tree_search(p->seeker_is_b ? &searched->a : &searched->b, &query);
    }
}

static bool gather(player *p) {
    for (size_t i = 0; i < p->history->spans.count; i++) {
        const sim_span *span = &p->history->spans.at[i];
        if (!sim_span_within(p->history, span, p->scan->from, p->scan->to)) continue;
        actor who = {span, p->scan->roles(p->scan, span), span->start, span->from - 1};
        if (who.roles == 0) continue;
        if (!(span->moves ? SIM_PUSH(p->memory, p->cast, who) : place(p, &p->fixed, &who, who.pose)))
            return false;
    }
    sim_tree_build(&p->fixed.a);
    sim_tree_build(&p->fixed.b);
    return true;
}

static void update_cast(player *p) {
    size_t kept = 0;
    while (p->entered < p->cast.count && p->cast.at[p->entered].span->from <= p->step)
        p->cast.at[p->present++] = p->cast.at[p->entered++];
    for (size_t i = 0; i < p->present; i++) {
        if (p->cast.at[i].span->to >= p->step) p->cast.at[kept++] = p->cast.at[i];
    }
    p->present = kept;
}

/* Only where the frame before is known, and no static body has jumped, is there a path to follow. */
static bool play(player *p, const sim_frame *frame) {
    const sim_recorded_pose *poses = (const void *)p->history->poses.bytes.at;
    for (uint32_t i = 0; i < frame->count; i++) {
        sighting *seen = &p->sightings[poses[frame->first + i].body];
        *(i < frame->starts ? &seen->start : &seen->end) = frame->first + i + 1;
    }
    p->step = frame->step;
    p->moving.pieces.count = p->moving.b.count = 0;
    update_cast(p);
    for (size_t i = 0; i < p->present; i++) {
        actor *who = &p->cast.at[i];
        sighting seen = p->sightings[who->pose.body];
        if (seen.end <= frame->first) continue;
        bool travelled = p->history->poses.stride == 1 && who->step + 1 == p->step &&
                         sim_span_look(p->history, who->span)->side.type != FILTER_STATIC;
        sim_recorded_pose from = seen.start > frame->first ? poses[seen.start - 1] : who->pose;
        who->pose = poses[seen.end - 1];
        who->step = p->step;
        if (p->step >= p->scan->from && !place(p, &p->moving, who, travelled ? from : who->pose))
            return false;
    }
    sim_tree_build(&p->moving.b);
    seek(p, &p->moving, SIM_ROLE_A, &p->fixed);
    seek(p, &p->moving, SIM_ROLE_A, &p->moving);
    seek(p, &p->moving, SIM_ROLE_B, &p->fixed);
    return true;
}

static bool play_all(player *p) {
    const sim_frame_buffer *reel = &p->history->poses;
    sim_scan *scan = p->scan;
    seek(p, &p->fixed, SIM_ROLE_A, &p->fixed);
    for (size_t i = 0; p->cast.count > 0 && i < reel->frames.count && scan->reach >= 0; i++) {
        const sim_frame *frame = &reel->frames.at[i];
        if (frame->step > scan->to) break;
        if (p->work > MAX_WORK) {
            scan->stopped = later(frame->step, scan->from);
            break;
        }
        if (frame->step + 1 >= scan->from && !play(p, frame)) return false;
    }
    return true;
}

static void free_stage(sim_memory *memory, stage *on) {
    SIM_ARRAY_FREE(memory, on->pieces);
    SIM_ARRAY_FREE(memory, on->a);
    SIM_ARRAY_FREE(memory, on->b);
}

sim_problem sim_scan_run(sim_scan *scan) {
    sim_world *world = scan->world;
    player p = {.scan = scan, .memory = &world->memory, .history = world->history};
    size_t bytes = ((size_t)world->last_id[SIM_BODY] + 1) * sizeof *p.sightings;
    p.sightings = sim_alloc(p.memory, bytes);
    bool done = p.sightings && gather(&p) && play_all(&p);
    sim_free(p.memory, p.sightings, bytes);
    SIM_ARRAY_FREE(p.memory, p.cast);
    free_stage(p.memory, &p.fixed);
    free_stage(p.memory, &p.moving);
    return done ? NULL : SIM_NO_MEMORY;
}
