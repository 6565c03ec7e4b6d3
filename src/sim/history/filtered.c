#include "sim/history/filtered.h"

#include "sim/history/scan.h"

/* Among more different sides than this, every shape is taken to be filtered from some other. */
#define MAX_SIDES 256

/* A pair's latest overlap. */
typedef struct {
    sim_entry entry;
    size_t index;
} pair_entry;

typedef struct {
    sim_scan scan;
    sim_overlaps *overlaps;
    size_t limit;
    sim_problem problem;
    /* Most scenes filter few of their shapes or none, and only those are played back. */
    bool *filtered_traits, *linked_bodies;
    sim_table pairs;
    sim_pool pool;
} search;

static bool refuses(const filter_table *table, const filter_side *a, const filter_side *b, filter_link link) {
    if (a->type == FILTER_STATIC && b->type == FILTER_STATIC) return false;
    return !filter_meets(filter_judge(table, a, b, link));
}

/* The place of a side in the list, to which it is added if new. MAX_SIDES if there is no room. */
static size_t side_index(const filter_side **sides, size_t *count, const filter_side *side) {
    size_t i = 0;
    while (i < *count && !filter_sides_equal(sides[i], side)) i++;
    if (i == *count && i < MAX_SIDES) sides[(*count)++] = side;
    return i;
}

static void mark_traits(search *s) {
    const sim_world *world = s->scan.world;
    const sim_history *history = world->history;
    const filter_side *sides[MAX_SIDES];
    bool filtered[MAX_SIDES] = {0}, all = history->tables.count > 1;
    size_t count = 0;
    for (size_t i = 0; !all && i < history->traits.count; i++)
        all = side_index(sides, &count, &history->traits.at[i].side) == MAX_SIDES;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++)
            filtered[i] = filtered[i] || refuses(&world->filters, sides[i], sides[j], FILTER_LINK_NONE);
    }
    for (size_t i = 0; i < history->traits.count; i++)
        s->filtered_traits[i] = all || filtered[side_index(sides, &count, &history->traits.at[i].side)];
}

static unsigned roles(sim_scan *scan, const sim_span *span) {
    const search *s = (search *)scan;
    if (!s->filtered_traits[span->traits] && !s->linked_bodies[span->start.body]) return 0;
    const sim_traits *traits = sim_span_traits(scan->world->history, span);
    if (traits->disabled) return 0;
    return traits->side.type == FILTER_STATIC ? SIM_ROLE_B : SIM_ROLE_A | SIM_ROLE_B;
}

static bool is_filtered(sim_scan *scan, const sim_encounter *pair) {
    const sim_history *history = scan->world->history;
    filter_table table = sim_table_then(scan->world, pair->step);
    return refuses(&table, &sim_span_traits(history, pair->a)->side, &sim_span_traits(history, pair->b)->side,
                   sim_link_then(history, pair->a->start.body, pair->b->start.body, pair->step));
}

static bool start_overlap(search *s, pair_entry *known, const sim_encounter *pair) {
    sim_memory *memory = &s->scan.world->memory;
    if (!known) {
        known = sim_pool_take(memory, &s->pool, sizeof *known);
        if (!known) return false;
        known->entry.key = sim_pair_key(pair->a->shape, pair->b->shape);
        if (!sim_table_add(memory, &s->pairs, &known->entry)) return false;
    }
    known->index = s->overlaps->list.count;
    sim_overlap overlap = {pair->a->shape, pair->b->shape, pair->step, pair->step};
    return SIM_PUSH(memory, s->overlaps->list, overlap);
}

static void found(sim_scan *scan, const sim_encounter *pair) {
    if (!pair->nearness.overlap) return;
    search *s = (search *)scan;
    uint64_t key = sim_pair_key(pair->a->shape, pair->b->shape);
    pair_entry *known = (pair_entry *)sim_table_find(&s->pairs, key, NULL);
    sim_overlap *latest = known ? &s->overlaps->list.at[known->index] : NULL;
    if (known && pair->step - latest->to <= scan->world->history->keyframes.buffer.stride) {
        latest->to = pair->step;
    } else if (s->overlaps->list.count == s->limit) {
        scan->stopped = pair->step;
        scan->reach = -1;
    } else if (!start_overlap(s, known, pair)) {
        s->problem = SIM_NO_MEMORY;
        scan->reach = -1;
    }
}

sim_problem sim_history_filtered(sim_world *world, uint32_t from, size_t limit, sim_overlaps *overlaps) {
    const sim_history *history = world->history;
    search s = {.scan = {world, from, history->last, 0, roles, is_filtered, found, 0},
                .overlaps = overlaps,
                .limit = limit};
    size_t flags = history->traits.count + world->last_id[SIM_BODY] + 1;
    s.filtered_traits = sim_alloc(&world->memory, flags);
    if (!s.filtered_traits) return SIM_NO_MEMORY;
    s.linked_bodies = s.filtered_traits + history->traits.count;
    mark_traits(&s);
    for (size_t i = 0; i < history->links.count; i++) {
        uint64_t bodies = history->links.at[i].bodies;
        s.linked_bodies[bodies >> 32] = s.linked_bodies[(uint32_t)bodies] = true;
    }
    sim_problem problem = sim_scan_run(&s.scan);
    overlaps->stopped = s.scan.stopped;
    sim_table_free(&world->memory, &s.pairs, NULL);
    sim_pool_free(&world->memory, &s.pool);
    sim_free(&world->memory, s.filtered_traits, flags);
    return problem ? problem : s.problem;
}
