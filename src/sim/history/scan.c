#include "sim/history/scan.h"

#include "sim/broadphase/tree.h"

/* In pieces placed and pairs of corners compared: a second or two. */
#define MAX_WORK 100000000
#define WORK_PER_PIECE 16

typedef struct {
    tree_place place;
    const sim_span *span;
    unsigned roles;
    sim_swept_piece swept;
} placed_piece;

/* A span that moves, and where it was last seen. */
typedef struct {
    const sim_span *span;
    unsigned roles;
    sim_recorded_pose pose;
    uint32_t step;
} mover;

typedef struct {
    SIM_ARRAY(placed_piece) pieces;
    tree tree; /* a piece's classes are its roles, and its group is its body */
} piece_set;

/* The places of a body's latest start and end among the recorded poses, from 1. */
typedef struct {
    uint32_t start, end;
} pose_indexes;

typedef struct {
    sim_scan *scan;
    sim_memory *memory;
    const sim_history *history;
    piece_set fixed, moving;
    SIM_ARRAY(mover) movers; /* those from `entered` on are yet to come; the first `present` exist now */
    size_t entered, present;
    pose_indexes *latest; /* by body id */
    size_t work;

    /* The search under way. */
    uint32_t step; /* 0 among fixed pieces */
    const placed_piece *seeker;
    bool seeker_is_b;
} playback;

static sim_path path_between(const sim_outline *outline, sim_recorded_pose from, sim_recorded_pose to) {
    cpVect pivot = from.angle == to.angle ? cpvzero : outline->centroid;
    cpVect start = cpTransformPoint(sim_pose(cpvzero, from.position, from.angle), pivot);
    cpVect end = cpTransformPoint(sim_pose(cpvzero, to.position, to.angle), pivot);
    return (sim_path){pivot, start, end, from.angle, to.angle, 1};
}

static bool place(playback *p, piece_set *set, const mover *item, sim_recorded_pose from) {
    const sim_outline *outline = sim_span_look(p->history, item->span)->outline;
    sim_path path = path_between(outline, from, item->pose);
    for (uint32_t i = 0; i < outline->piece_count; i++) {
        placed_piece piece = {{0}, item->span, item->roles, sim_swept_piece_of(outline, i, path)};
        if (!SIM_PUSH(p->memory, set->pieces, piece)) return false;
        p->work += WORK_PER_PIECE;
    }
    return true;
}

/* Builds the tree of the pieces that have one of these roles. The pieces must not move in memory afterwards.
 */
static bool build_tree(playback *p, piece_set *set, unsigned roles) {
    tree_free(&set->tree, p->memory);
    for (size_t i = 0; i < set->pieces.count; i++) {
        placed_piece *piece = &set->pieces.at[i];
        if (!(piece->roles & roles)) continue;
        tree_summary summary = {tree_box_of(piece->swept.bounds), piece->span->start.body, piece->roles};
        if (!tree_insert(&set->tree, p->memory, &piece->place, summary)) return false;
    }
    return tree_tidy(&set->tree, p->memory);
}

static uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static double visit(void *user, tree_place *item) {
    playback *p = user;
    sim_scan *scan = p->scan;
    const placed_piece *other = SIM_OWNER(item, placed_piece, place);
    const placed_piece *a = p->seeker_is_b ? other : p->seeker, *b = p->seeker_is_b ? p->seeker : other;
    uint32_t step = p->step ? p->step : later(scan->from, later(a->span->from, b->span->from));
    sim_encounter pair = {.a = a->span, .b = b->span, .step = step};
    /* Two that each have both roles are found from either end. */
    bool repeat = (a->roles & b->roles) == (SIM_ROLE_A | SIM_ROLE_B) && a->span->shape > b->span->shape;
    if (++p->work > MAX_WORK) {
        scan->stopped = later(p->step, scan->from);
        scan->reach = -1;
    } else if (!repeat && sim_span_within(p->history, a->span, step, step) &&
               sim_span_within(p->history, b->span, step, step) && scan->wanted(scan, &pair)) {
        p->work += (size_t)a->swept.piece.count * b->swept.piece.count + WORK_PER_PIECE;
        pair.nearness = sim_swept_piece_nearness(&a->swept, &b->swept, scan->reach);
        scan->found(scan, &pair);
    }
    return scan->reach;
}

/* Searches one set for the partners of another's pieces that have this role. */
static void seek(playback *p, const piece_set *seekers, sim_role role, piece_set *searched) {
    p->seeker_is_b = role == SIM_ROLE_B;
    for (size_t i = 0; i < seekers->pieces.count; i++) {
        p->seeker = &seekers->pieces.at[i];
        if (!(p->seeker->roles & role)) continue;
        tree_nearby search = {p->seeker->swept.bounds, p->scan->reach, visit, p};
        tree_search_near_among(&searched->tree, &search, p->seeker_is_b ? SIM_ROLE_A : SIM_ROLE_B,
                               p->seeker->span->start.body);
    }
}

static bool gather(playback *p) {
    for (size_t i = 0; i < p->history->spans.count; i++) {
        const sim_span *span = &p->history->spans.at[i];
        if (!sim_span_within(p->history, span, p->scan->from, p->scan->to)) continue;
        mover item = {span, p->scan->roles(p->scan, span), span->start, span->from - 1};
        if (item.roles == 0) continue;
        if (!(span->moves ? SIM_PUSH(p->memory, p->movers, item) : place(p, &p->fixed, &item, item.pose)))
            return false;
    }
    return build_tree(p, &p->fixed, SIM_ROLE_A | SIM_ROLE_B);
}

static void update_movers(playback *p) {
    size_t kept = 0;
    while (p->entered < p->movers.count && p->movers.at[p->entered].span->from <= p->step)
        p->movers.at[p->present++] = p->movers.at[p->entered++];
    for (size_t i = 0; i < p->present; i++) {
        if (p->movers.at[i].span->to >= p->step) p->movers.at[kept++] = p->movers.at[i];
    }
    p->present = kept;
}

/* Only where the frame before is known, and no static body has jumped, is there a path to follow. */
static bool play(playback *p, const sim_frame *frame) {
    const sim_recorded_pose *poses = (const void *)p->history->poses.bytes.at;
    for (uint32_t i = 0; i < frame->count; i++) {
        pose_indexes *seen = &p->latest[poses[frame->first + i].body];
        *(i < frame->starts ? &seen->start : &seen->end) = frame->first + i + 1;
    }
    p->step = frame->step;
    p->moving.pieces.count = 0;
    update_movers(p);
    for (size_t i = 0; i < p->present; i++) {
        mover *item = &p->movers.at[i];
        pose_indexes seen = p->latest[item->pose.body];
        if (seen.end <= frame->first) continue;
        bool travelled = p->history->poses.stride == 1 && item->step + 1 == p->step &&
                         sim_span_look(p->history, item->span)->side.type != FILTER_STATIC;
        sim_recorded_pose from = seen.start > frame->first ? poses[seen.start - 1] : item->pose;
        item->pose = poses[seen.end - 1];
        item->step = p->step;
        if (p->step >= p->scan->from && !place(p, &p->moving, item, travelled ? from : item->pose))
            return false;
    }
    if (!build_tree(p, &p->moving, SIM_ROLE_B)) return false;
    seek(p, &p->moving, SIM_ROLE_A, &p->fixed);
    seek(p, &p->moving, SIM_ROLE_A, &p->moving);
    seek(p, &p->moving, SIM_ROLE_B, &p->fixed);
    return true;
}

static bool play_all(playback *p) {
    const sim_frame_buffer *poses = &p->history->poses;
    sim_scan *scan = p->scan;
    seek(p, &p->fixed, SIM_ROLE_A, &p->fixed);
    for (size_t i = 0; p->movers.count > 0 && i < poses->frames.count && scan->reach >= 0; i++) {
        const sim_frame *frame = &poses->frames.at[i];
        if (frame->step > scan->to) break;
        if (p->work > MAX_WORK) {
            scan->stopped = later(frame->step, scan->from);
            break;
        }
        if (frame->step + 1 >= scan->from && !play(p, frame)) return false;
    }
    return true;
}

static void free_set(sim_memory *memory, piece_set *set) {
    SIM_ARRAY_FREE(memory, set->pieces);
    tree_free(&set->tree, memory);
}

sim_problem sim_scan_run(sim_scan *scan) {
    sim_world *world = scan->world;
    playback p = {.scan = scan, .memory = &world->memory, .history = world->history};
    size_t bytes = ((size_t)world->last_id[SIM_BODY] + 1) * sizeof *p.latest;
    p.latest = sim_alloc(p.memory, bytes);
    bool done = p.latest && gather(&p) && play_all(&p);
    sim_free(p.memory, p.latest, bytes);
    SIM_ARRAY_FREE(p.memory, p.movers);
    free_set(p.memory, &p.fixed);
    free_set(p.memory, &p.moving);
    return done ? NULL : SIM_NO_MEMORY;
}
