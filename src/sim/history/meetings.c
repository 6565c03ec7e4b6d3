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
    if (!history->meetings) history->meetings = sim_alloc(&world->memory, sizeof *history->meetings);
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

static sim_swept_piece swept_piece_of(const sim_shape *shape, uint32_t piece) {
    const sim_body *body = shape->body;
    if (sim_keyframes_is_moving(body)) return sim_swept_piece_of(shape->outline, piece, sim_body_path(body));
    sim_place place = sim_body_stepped_place(body);
    sim_path still = {cpvzero, place.position, place.position, place.angle, place.angle};
    return sim_swept_piece_of(shape->outline, piece, still);
}

static bool is_awaited(const sim_shape *a, const sim_shape *b) {
    const uint32_t *step = cell(a->body->world->history->meetings, a->side.layer, b->side.layer);
    return step && *step == NOT_YET;
}

/* For a pair that is awaited. */
static void meet(const sim_shape *a, const sim_shape *b) {
    const sim_world *world = a->body->world;
    struct sim_meetings *meetings = world->history->meetings;
    *cell(meetings, a->side.layer, b->side.layer) = world->steps;
    meetings->unmet[a->side.layer]--;
    meetings->unmet[b->side.layer]--;
}

typedef struct {
    const sim_shape *shape;
    sim_swept_piece swept;
} query;

static double visit(void *user, sim_shape *other, uint32_t piece, const sim_convex *placed) {
    (void)placed;
    const query *self = user;
    const sim_body *body = self->shape->body;
    if (!is_awaited(self->shape, other) || other->body == body ||
        sim_link_between(body, other->body) != FILTER_LINK_NONE)
        return 1;
    sim_swept_piece swept = swept_piece_of(other, piece);
    double tolerance = sim_swept_piece_tolerance(&self->swept, &swept);
    if (sim_swept_piece_nearness(&self->swept, &swept, 0).gap <= tolerance) meet(self->shape, other);
    return 1;
}

/* If two pieces met, the slower has ended within the faster's travel of where that one passed. So the faster
 * finds it. */
static void check_body(sim_world *world, const sim_body *body) {
    const uint32_t *unmet = world->history->meetings->unmet;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        int layer = shape->side.layer;
        if (layer < 0 || !shape->outline) continue;
        for (uint32_t i = 0; unmet[layer] > 0 && i < shape->outline->piece_count; i++) {
            query self = {shape, swept_piece_of(shape, i)};
            double margin = self.swept.travel + sim_swept_piece_tolerance(&self.swept, &self.swept);
            cpBB box = self.swept.bounds;
            sim_visit_box(world, cpBBNew(box.l - margin, box.b - margin, box.r + margin, box.t + margin),
                          visit, &self);
        }
    }
}

/* A body that bounced within the step ends clear of what it hit, so the step's contacts count too. */
void sim_meetings_check(sim_world *world) {
    for (size_t i = 0; i < world->events.begun.count; i++) {
        const sim_contact *contact = world->events.begun.at[i];
        if (is_awaited(contact->a.shape, contact->b.shape)) meet(contact->a.shape, contact->b.shape);
    }
    for (size_t i = 0; i < world->moving.count; i++) check_body(world, world->moving.at[i]);
    /* A static shape may be put on a sleeping body without waking it. */
    for (size_t i = 0; i < world->sleeping.count; i++) check_body(world, world->sleeping.at[i]);
    if (!world->filters.rules->static_pairs) return;
    SIM_EACH (sim_body, body, world->bodies, in_world) {
        if (body->type == FILTER_STATIC) check_body(world, body);
    }
}
