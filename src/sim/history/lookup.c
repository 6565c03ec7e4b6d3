/* Looks up how things stood in an earlier step. */
#include "sim/history/record.h"

#include <stdlib.h>

static int compare_links(const void *left, const void *right) {
    const sim_link_change *a = left, *b = right;
    return a->bodies != b->bodies ? SIM_COMPARE(a->bodies, b->bodies) : SIM_COMPARE(a->order, b->order);
}

void sim_history_flush(sim_world *world) {
    sim_history *history = world->history;
    if (!history->stopped && history->last == world->steps && history->last > 0) {
        history->stopped = !sim_keyframes_follow(world, &history->keyframes) ||
                           !sim_keyframes_flush(world, &history->keyframes) ||
                           !sim_points_flush(world, &history->points);
    }
    if (history->sorted_links == history->links.count) return;
    qsort(history->links.at, history->links.count, sizeof *history->links.at, compare_links);
    history->sorted_links = history->links.count;
}

bool sim_span_within(const sim_history *history, const sim_span *span, uint32_t from, uint32_t to) {
    uint32_t first = span->from > from ? span->from : from;
    return first <= span->to && first <= to && first <= history->last;
}

sim_label sim_span_label(const sim_world *world, const sim_span *span) {
    const sim_traits *traits = sim_span_traits(world->history, span);
    return (sim_label){span->start.body, span->shape, traits->body_name, traits->shape_name,
                       traits->side.layer < 0 ? NULL : world->layers.at[traits->side.layer].name};
}

bool sim_span_selected(const sim_world *world, const sim_span *span, const sim_selector *selector) {
    sim_label label = sim_span_label(world, span);
    return sim_selects(selector, &label);
}

const sim_span *sim_span_then(const sim_history *history, uint32_t shape, uint32_t step) {
    for (size_t i = 0; i < history->spans.count; i++) {
        const sim_span *span = &history->spans.at[i];
        if (span->shape == shape && sim_span_within(history, span, step, step)) return span;
    }
    return NULL;
}

filter_link sim_link_then(const sim_history *history, uint32_t body_a, uint32_t body_b, uint32_t step) {
    if (body_a == body_b) return FILTER_LINK_SAME_BODY;
    uint64_t bodies = sim_pair_key(body_a, body_b);
    const sim_link_change *changes = history->links.at;
    size_t low = 0, high = history->links.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const sim_link_change *change = &changes[middle];
        if (change->bodies < bodies || (change->bodies == bodies && change->from <= step))
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && changes[low - 1].bodies == bodies ? changes[low - 1].link : FILTER_LINK_NONE;
}

filter_table sim_table_then(const sim_world *world, uint32_t step) {
    const sim_history *history = world->history;
    for (size_t i = history->tables.count; i-- > 0;) {
        const sim_table_change *change = &history->tables.at[i];
        if (change->from <= step)
            return (filter_table){world->filters.rules, change->layer_count,
                                  history->relations.at + change->first};
    }
    return world->filters;
}
