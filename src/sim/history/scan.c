/* A span is either active or resting. The active ones are placed anew in each frame, and measured against
 * each other and against the resting ones, which stay in a tree of their own and cost a frame nothing. A span
 * starts active, may rest once it lies still and overlaps nothing, and is active again at its body's next
 * keyframe. */
#include "sim/history/scan.h"

#include "sim/broadphase/tree.h"

/* In pieces placed and pairs of corners compared: a second or two. */
#define MAX_WORK 100000000
#define WORK_PER_PIECE 16

typedef struct tracked_span {
    const sim_span *span;
    struct tracked_span *next; /* among its body's */
    unsigned roles;
    uint32_t busy_step; /* the last in which it moved or overlapped */
    bool active;
} tracked_span;

typedef struct {
    const sim_keyframe *keyframe; /* its latest, or NULL */
    uint32_t step;                /* of that */
    sim_recorded_pose before;     /* where it began that step; all zero if no earlier keyframe says */
    const sim_keyframe *bends;    /* of its path in that step */
    uint32_t bend_count;
    tracked_span *spans;
} tracked_body;

typedef struct {
    tree_place place;
    tracked_span *owner;
    sim_swept_piece swept;
} placed_piece;

typedef struct {
    SIM_ARRAY(placed_piece) pieces;
    tree tree; /* a piece's classes are its roles, and its group is its body */
} piece_set;

typedef struct {
    sim_scan *scan;
    sim_memory *memory;
    const sim_history *history;
    uint32_t step;
    const uint8_t *relations;      /* the pair table of that step */
    SIM_ARRAY(tracked_span) spans; /* in order of their start */
    size_t started;                /* how many of them have */
    tracked_body *bodies;          /* by id */
    SIM_ARRAY(tracked_span *) active;
    piece_set moving, resting; /* the latter may still hold pieces of spans that have ended or are active */
    size_t idle_pieces;        /* placed for spans that could have rested, since `resting` was built */
    size_t work;

    /* The search under way. */
    const placed_piece *query;
    bool query_is_b, among_resting;
} playback;

static sim_path path_between(const sim_outline *outline, sim_recorded_pose from, sim_recorded_pose to) {
    cpVect pivot = from.angle == to.angle ? cpvzero : outline->centroid;
    cpVect start = cpTransformPoint(sim_pose(cpvzero, from.position, from.angle), pivot);
    cpVect end = cpTransformPoint(sim_pose(cpvzero, to.position, to.angle), pivot);
    return (sim_path){pivot, start, end, from.angle, to.angle};
}

static sim_recorded_pose pose_at(const playback *p, const sim_span *span, uint32_t step) {
    const tracked_body *body = &p->bodies[span->start.body];
    if (!body->keyframe || step < span->from) return span->start;
    if (step >= body->step) return sim_keyframe_after(body->keyframe, step - body->step);
    return body->before.body ? body->before : span->start;
}

/* Adds a span's pieces, as they move from the end of an earlier step, or of this one: once for each straight
 * stretch of the way. */
static bool place(playback *p, piece_set *set, tracked_span *owner, uint32_t since) {
    const sim_outline *outline = sim_span_traits(p->history, owner->span)->outline;
    const tracked_body *body = &p->bodies[owner->span->start.body];
    uint32_t bend_count = since < p->step && body->step == p->step ? body->bend_count : 0;
    sim_keyframe from = {.pose = pose_at(p, owner->span, since)};
    sim_keyframe end = {.pose = pose_at(p, owner->span, p->step), .time = 1};
    for (uint32_t bend = 0; bend <= bend_count; bend++) {
        sim_keyframe to = bend < bend_count ? body->bends[bend] : end;
        sim_path path = path_between(outline, from.pose, to.pose);
        for (uint32_t i = 0; i < outline->piece_count; i++) {
            placed_piece piece = {{0}, owner, sim_swept_piece_of(outline, i, path, from.time, to.time)};
            if (!SIM_PUSH(p->memory, set->pieces, piece)) return false;
            p->work += WORK_PER_PIECE;
        }
        from = to;
    }
    return true;
}

/* Builds the tree of the pieces that have one of these roles. The pieces must not move in memory afterwards.
 */
static bool build_tree(playback *p, piece_set *set, unsigned roles) {
    tree_free(&set->tree, p->memory);
    for (size_t i = 0; i < set->pieces.count; i++) {
        placed_piece *piece = &set->pieces.at[i];
        if (!(piece->owner->roles & roles)) continue;
        tree_summary summary = {tree_box_of(piece->swept.bounds), piece->owner->span->start.body,
                                piece->owner->roles};
        if (!tree_insert(&set->tree, p->memory, &piece->place, summary)) return false;
    }
    return tree_tidy(&set->tree, p->memory);
}

static bool rests(const playback *p, const tracked_span *tracked) {
    return !tracked->active && tracked->span->to >= p->step;
}

static double visit(void *user, tree_place *item) {
    playback *p = user;
    sim_scan *scan = p->scan;
    const placed_piece *other = SIM_OWNER(item, placed_piece, place);
    const placed_piece *a = p->query_is_b ? other : p->query, *b = p->query_is_b ? p->query : other;
    sim_encounter pair = {.a = a->owner->span, .b = b->owner->span, .step = p->step};
    /* Two that each have both roles are found from either end. */
    bool repeat =
        (a->owner->roles & b->owner->roles) == (SIM_ROLE_A | SIM_ROLE_B) && pair.a->shape > pair.b->shape;
    if (++p->work > MAX_WORK) {
        scan->stopped = p->step;
        scan->reach = -1;
    } else if (!repeat && (!p->among_resting || rests(p, other->owner)) && scan->wanted(scan, &pair)) {
        p->work += (size_t)a->swept.piece.count * b->swept.piece.count + WORK_PER_PIECE;
        pair.nearness = sim_swept_piece_nearness(&a->swept, &b->swept, scan->reach);
        if (pair.nearness.overlap) p->query->owner->busy_step = p->step;
        scan->found(scan, &pair);
    }
    return scan->reach;
}

/* Searches a set for the partners of the active pieces that have this role. */
static void search(playback *p, sim_role role, piece_set *set) {
    p->query_is_b = role == SIM_ROLE_B;
    p->among_resting = set == &p->resting;
    for (size_t i = 0; i < p->moving.pieces.count; i++) {
        p->query = &p->moving.pieces.at[i];
        if (!(p->query->owner->roles & role)) continue;
        tree_nearby nearby = {p->query->swept.bounds, p->scan->reach, visit, p};
        tree_search_near_among(&set->tree, &nearby, p->query_is_b ? SIM_ROLE_A : SIM_ROLE_B,
                               p->query->owner->span->start.body);
    }
}

/* `active` has room for every span. */
static void activate(playback *p, tracked_span *tracked) {
    if (!rests(p, tracked)) return;
    tracked->active = true;
    p->active.at[p->active.count++] = tracked;
}

static void activate_body(playback *p, tracked_body *body) {
    for (tracked_span **link = &body->spans; *link;) {
        tracked_span *tracked = *link;
        activate(p, tracked);
        if (tracked->span->to < p->step)
            *link = tracked->next;
        else
            link = &tracked->next;
    }
}

static void read_frame(playback *p, const sim_frame *frame) {
    p->step = frame->step;
    for (uint32_t i = 0; i < frame->count; i++) {
        const sim_keyframe *keyframe = sim_frame_buffer_item(&p->history->keyframes.buffer, frame->first + i);
        tracked_body *body = &p->bodies[keyframe->pose.body];
        if (body->keyframe && body->step < p->step) {
            body->before = sim_keyframe_after(body->keyframe, p->step - 1 - body->step);
            body->bend_count = 0;
        }
        if (i < frame->waypoints && keyframe->time == 0)
            body->before = keyframe->pose;
        else if (i < frame->waypoints && body->bend_count++ == 0)
            body->bends = keyframe;
        body->keyframe = keyframe;
        body->step = p->step;
        activate_body(p, body);
    }
}

/* Activates the spans that start, and all of them if the pair table has changed. */
static void start_spans(playback *p) {
    const uint8_t *relations = sim_table_then(p->scan->world, p->step).relations;
    for (size_t i = 0; relations != p->relations && i < p->started; i++) activate(p, &p->spans.at[i]);
    p->relations = relations;
    for (; p->started < p->spans.count && p->spans.at[p->started].span->from <= p->step; p->started++) {
        tracked_span *tracked = &p->spans.at[p->started];
        tracked_body *body = &p->bodies[tracked->span->start.body];
        tracked->next = body->spans;
        body->spans = tracked;
        activate(p, tracked);
    }
}

/* Only where the frame before is known is there a path to follow. In a partial frame, a moving body without a
 * keyframe is nowhere known. */
static bool place_active(playback *p, bool partial) {
    uint32_t since = p->history->keyframes.buffer.stride == 1 ? p->step - 1 : p->step;
    size_t kept = 0;
    p->moving.pieces.count = 0;
    for (size_t i = 0; i < p->active.count; i++) {
        tracked_span *tracked = p->active.at[i];
        if (tracked->span->to < p->step) continue;
        p->active.at[kept++] = tracked;
        const tracked_body *body = &p->bodies[tracked->span->start.body];
        bool fresh = body->keyframe && body->step == p->step;
        bool still = body->keyframe ? !sim_keyframe_moves(body->keyframe)
                                    : sim_span_traits(p->history, tracked->span)->side.type == FILTER_STATIC;
        if (fresh || !still) tracked->busy_step = p->step;
        if (partial && !fresh && !still) continue;
        if (!place(p, &p->moving, tracked, since)) return false;
    }
    p->active.count = kept;
    return build_tree(p, &p->moving, SIM_ROLE_B);
}

/* Idle spans rest only once placing them has cost as much as building the resting tree again does. */
static bool let_idle_spans_rest(playback *p) {
    for (size_t i = 0; i < p->moving.pieces.count; i++)
        p->idle_pieces += p->moving.pieces.at[i].owner->busy_step != p->step;
    if (p->idle_pieces <= p->resting.pieces.count) return true;
    p->idle_pieces = 0;
    size_t kept = 0;
    for (size_t i = 0; i < p->resting.pieces.count; i++) {
        if (rests(p, p->resting.pieces.at[i].owner)) p->resting.pieces.at[kept++] = p->resting.pieces.at[i];
    }
    p->resting.pieces.count = kept;
    kept = 0;
    for (size_t i = 0; i < p->active.count; i++) {
        tracked_span *tracked = p->active.at[i];
        tracked->active = tracked->busy_step == p->step;
        if (tracked->active) p->active.at[kept++] = tracked;
        if (!tracked->active && !place(p, &p->resting, tracked, p->step)) return false;
    }
    p->active.count = kept;
    return build_tree(p, &p->resting, SIM_ROLE_A | SIM_ROLE_B);
}

static bool measure_frame(playback *p, const sim_frame *frame) {
    start_spans(p);
    if (!place_active(p, frame->partial)) return false;
    search(p, SIM_ROLE_A, &p->resting);
    search(p, SIM_ROLE_A, &p->moving);
    search(p, SIM_ROLE_B, &p->resting);
    return let_idle_spans_rest(p);
}

static bool gather_spans(playback *p) {
    for (size_t i = 0; i < p->history->spans.count; i++) {
        const sim_span *span = &p->history->spans.at[i];
        if (!sim_span_within(p->history, span, p->scan->from, p->scan->to)) continue;
        tracked_span tracked = {.span = span, .roles = p->scan->roles(p->scan, span)};
        if (tracked.roles != 0 && !SIM_PUSH(p->memory, p->spans, tracked)) return false;
    }
    return SIM_RESERVE(p->memory, p->active, p->spans.count);
}

static bool play(playback *p) {
    const sim_frame_buffer *buffer = &p->history->keyframes.buffer;
    sim_scan *scan = p->scan;
    for (size_t i = 0; p->spans.count > 0 && i < buffer->frames.count && scan->reach >= 0; i++) {
        const sim_frame *frame = &buffer->frames.at[i];
        if (frame->step > scan->to) break;
        if (p->work > MAX_WORK) {
            scan->stopped = frame->step;
            break;
        }
        read_frame(p, frame);
        if (frame->step >= scan->from && !measure_frame(p, frame)) return false;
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
    size_t bytes = ((size_t)world->last_id[SIM_BODY] + 1) * sizeof *p.bodies;
    p.bodies = sim_alloc(p.memory, bytes);
    bool done = p.bodies && gather_spans(&p) && play(&p);
    sim_free(p.memory, p.bodies, bytes);
    SIM_ARRAY_FREE(p.memory, p.spans);
    SIM_ARRAY_FREE(p.memory, p.active);
    free_set(p.memory, &p.moving);
    free_set(p.memory, &p.resting);
    return done ? NULL : SIM_NO_MEMORY;
}
