#include "sim/history/meetings.h"

#include "sim/contact.h"
#include "sim/history/record.h"
#include "sim/history/swept_piece.h"
#include "sim/link.h"
#include "sim/query/part_search.h"

#define NOT_YET UINT32_MAX

typedef struct {
    int a, b;
} layer_pair;

struct sim_meetings {
    SIM_ARRAY(layer_pair) list;
    uint32_t unmet[FILTER_MAX_LAYERS]; /* for each layer, how many of its watched pairs have not met */
    /* By the lower layer and then the higher: 0 if not watched, NOT_YET, or the step. Rows are made at need.
     */
    uint32_t *steps[FILTER_MAX_LAYERS];
};

#define ROW_BYTES (FILTER_MAX_LAYERS * sizeof(uint32_t))

/* NULL for a pair that is surely not watched. */
static uint32_t *cell(const struct sim_meetings *meetings, int a, int b) {
    uint32_t *row = a >= 0 && b >= 0 ? meetings->steps[a < b ? a : b] : NULL;
    return row ? &row[a < b ? b : a] : NULL;
}

sim_problem sim_meetings_watch(sim_world *world, int a, int b) {
    sim_history *history = world->history;
    if (!history->meetings) {
        SIM_EACH (sim_body, body, world->bodies, in_world) {
            if (!sim_keyframes_force(&history->keyframes, body, false)) return SIM_NO_MEMORY;
        }
        history->meetings = sim_alloc(&world->memory, sizeof *history->meetings);
    }
    struct sim_meetings *meetings = history->meetings;
    layer_pair pair = {a, b};
    if (!meetings || !SIM_PUSH(&world->memory, meetings->list, pair)) return SIM_NO_MEMORY;
    if (a < 0 || b < 0) return NULL;
    uint32_t **row = &meetings->steps[a < b ? a : b];
    if (!*row) *row = sim_alloc(&world->memory, ROW_BYTES);
    uint32_t *step = cell(meetings, a, b);
    if (!step) return SIM_NO_MEMORY;
    if (*step != 0) return NULL;
    *step = NOT_YET;
    meetings->unmet[a]++;
    meetings->unmet[b]++;
    return NULL;
}

size_t sim_meetings_count(const sim_world *world) {
    return world->history->meetings ? world->history->meetings->list.count : 0;
}

uint32_t sim_meetings_step(const sim_world *world, size_t index) {
    const struct sim_meetings *meetings = world->history->meetings;
    const uint32_t *step = cell(meetings, meetings->list.at[index].a, meetings->list.at[index].b);
    return step && *step != NOT_YET ? *step : 0;
}

void sim_meetings_free(sim_world *world) {
    struct sim_meetings *meetings = world->history->meetings;
    if (!meetings) return;
    SIM_ARRAY_FREE(&world->memory, meetings->list);
    for (int i = 0; i < FILTER_MAX_LAYERS; i++) sim_free(&world->memory, meetings->steps[i], ROW_BYTES);
    sim_free(&world->memory, meetings, sizeof *meetings);
}

/* Notes that two shapes came together, if their layers are watched and had not. */
static void note(sim_world *world, const sim_shape *a, const sim_shape *b) {
    struct sim_meetings *meetings = world->history->meetings;
    uint32_t *step = cell(meetings, a->side.layer, b->side.layer);
    if (!step || *step != NOT_YET) return;
    *step = world->steps;
    meetings->unmet[a->side.layer]--;
    meetings->unmet[b->side.layer]--;
}

/* One piece's way through the step, read from its end backwards, a straight stretch at a time. */
typedef struct {
    const sim_shape *shape;
    uint32_t piece;
    const sim_bends *bends;
    sim_bend end; /* of the next stretch; there is none once its time is 0 */
    sim_swept_piece stretch;
} way;

static way way_of(const sim_shape *shape, uint32_t piece, const sim_bends *bends) {
    const sim_body *body = shape->body;
    sim_path path = sim_body_path(body);
    sim_bend end = {
        body->world->dt, {path.to, path.to_angle}, sim_keyframes_is_moving(body) ? body->bend : 0};
    return (way){.shape = shape, .piece = piece, .bends = bends, .end = end};
}

static bool next_stretch(way *w) {
    if (w->end.time == 0) return false;
    const sim_body *body = w->shape->body;
    sim_path path = sim_body_path(body);
    sim_bend start = {
        0, sim_keyframes_is_moving(body) ? (sim_place){path.from, path.from_angle} : w->end.place, 0};
    if (w->end.before) start = w->bends->at[w->end.before - 1];
    path = (sim_path){path.pivot, start.place.position, w->end.place.position, start.place.angle,
                      w->end.place.angle};
    double dt = body->world->dt;
    w->stretch = sim_swept_piece_of(w->shape->outline, w->piece, path, start.time / dt, w->end.time / dt);
    w->end = start;
    return true;
}

static double visit(void *user, sim_shape *other, uint32_t piece, const sim_convex *placed) {
    (void)placed;
    const way *own = user;
    const sim_body *body = own->shape->body;
    const uint32_t *step = cell(body->world->history->meetings, own->shape->side.layer, other->side.layer);
    if (!step || *step != NOT_YET || other->body == body ||
        sim_link_between(body, other->body) != FILTER_LINK_NONE)
        return 1;
    if (body->type == FILTER_STATIC && other->body->type == FILTER_STATIC &&
        !body->world->filters.rules->static_pairs)
        return 1;
    for (way others = way_of(other, piece, own->bends); next_stretch(&others);) {
        double tolerance = sim_swept_piece_tolerance(&own->stretch, &others.stretch);
        if (sim_swept_piece_nearness(&own->stretch, &others.stretch, 0).gap <= tolerance)
            note(body->world, own->shape, other);
    }
    return 1;
}

/* If two pieces met, the slower has ended within the faster's travel of where that one passed. So the faster
 * finds it. */
static void check_piece(sim_world *world, way start) {
    double travel = 0;
    for (way w = start; start.end.before && next_stretch(&w);) travel += w.stretch.travel;
    for (way w = start; next_stretch(&w);) {
        double margin = cpfmax(travel, w.stretch.travel) + sim_swept_piece_tolerance(&w.stretch, &w.stretch);
        cpBB box = w.stretch.bounds;
        sim_visit_box(world, cpBBNew(box.l - margin, box.b - margin, box.r + margin, box.t + margin), visit,
                      &w);
    }
}

static void check_body(sim_world *world, const sim_body *body, const sim_bends *bends) {
    const uint32_t *unmet = world->history->meetings->unmet;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        int layer = shape->side.layer;
        if (layer < 0 || body->withdrawn || !shape->outline) continue;
        for (uint32_t i = 0; unmet[layer] > 0 && i < shape->outline->piece_count; i++)
            check_piece(world, way_of(shape, i, bends));
    }
}

/* A contact counts even if a slow body's bounce has left its shapes apart again. Bodies that are static or
 * asleep are among the followed ones only after a change. */
void sim_meetings_check(sim_world *world, const sim_bends *bends) {
    const sim_contact_queue *begun = &world->events.begun;
    const sim_keyframes *keyframes = &world->history->keyframes;
    for (size_t i = 0; i < begun->count; i++) note(world, begun->at[i]->a.shape, begun->at[i]->b.shape);
    for (size_t i = 0; i < keyframes->followed.count; i++)
        check_body(world, keyframes->followed.at[i].body, bends);
}
