#include "sim/history/approach.h"

/* A gap must be this much of the closest so far to replace it, so that a steady one keeps its first step. */
#define CLOSER (1 - 1e-6)

typedef struct {
    sim_scan scan;
    const sim_question *question;
    sim_approach *approach;
} search;

static unsigned roles_in(const sim_world *world, const sim_question *question, const sim_span *span) {
    return (sim_span_selected(world, span, question->a) ? SIM_ROLE_A : 0U) |
           (sim_span_selected(world, span, question->b) ? SIM_ROLE_B : 0U);
}

static unsigned roles(sim_scan *scan, const sim_span *span) {
    return roles_in(scan->world, ((search *)scan)->question, span);
}

static bool same_side(const sim_history *history, const sim_span *x, const sim_span *y) {
    const sim_traits *p = sim_span_traits(history, x), *q = sim_span_traits(history, y);
    return filter_sides_equal(&p->side, &q->side) && p->disabled == q->disabled;
}

static filter_link link_of(const sim_history *history, const sim_encounter *pair) {
    return sim_link_then(history, pair->a->start.body, pair->b->start.body, pair->step);
}

static bool is_new_kind(sim_scan *scan, const sim_encounter *pair) {
    const sim_history *history = scan->world->history;
    const sim_approach *approach = ((search *)scan)->approach;
    for (size_t i = 0; i < approach->overlap_count; i++) {
        const sim_encounter *known = &approach->overlaps[i];
        if (same_side(history, known->a, pair->a) && same_side(history, known->b, pair->b) &&
            link_of(history, known) == link_of(history, pair))
            return false;
    }
    return true;
}

static void found(sim_scan *scan, const sim_encounter *pair) {
    sim_approach *approach = ((search *)scan)->approach;
    if (pair->nearness.overlap) {
        approach->overlaps[approach->overlap_count++] = *pair;
        scan->reach = approach->overlap_count < SIM_MAX_OVERLAP_KINDS ? 0 : -1;
    } else if (pair->nearness.gap < scan->reach * CLOSER) {
        approach->closest = *pair;
        scan->reach = pair->nearness.gap;
    }
}

sim_problem sim_history_approach(sim_world *world, const sim_question *question, sim_approach *approach) {
    *approach = (sim_approach){0};
    search s = {
        {world, question->from, question->to, INFINITY, roles, is_new_kind, found, 0}, question, approach};
    sim_problem problem = sim_scan_run(&s.scan);
    approach->stopped = s.scan.stopped;
    return problem;
}

/* The selector's oldest live body, if a step saw it with a matching shape that is unchanged since. */
static const sim_body *seen_in(sim_world *world, const sim_selector *selector, uint32_t step) {
    if (sim_select_bodies(world, selector, 1) || world->found.count == 0) return NULL;
    const sim_body *body = SIM_OWNER(world->found.at[0], sim_body, object);
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        if (!shape->object.history) continue;
        const sim_span *span = &world->history->spans.at[shape->object.history - 1];
        if (sim_span_within(world->history, span, step, step) && sim_span_selected(world, span, selector))
            return body;
    }
    return NULL;
}

/* Two live bodies mostly settle it, without a pass over every span. Otherwise, spans come in order of their
 * start, so of each set of roles only the one that ends last matters. */
bool sim_history_together(sim_world *world, const sim_question *question) {
    enum { BOTH = SIM_ROLE_A | SIM_ROLE_B };
    const sim_body *a = seen_in(world, question->a, question->to),
                   *b = seen_in(world, question->b, question->to);
    if (a && b && a != b && question->from <= question->to) return true;
    const sim_history *history = world->history;
    const sim_span *longest[BOTH + 1] = {0};
    for (size_t i = 0; i < history->spans.count; i++) {
        const sim_span *span = &history->spans.at[i];
        if (!sim_span_within(history, span, question->from, question->to)) continue;
        unsigned own = roles_in(world, question, span);
        if (own == 0) continue;
        for (unsigned other = SIM_ROLE_A; other <= BOTH; other++) {
            const sim_span *rival = longest[other];
            if (!rival || rival->to < span->from || (own | other) != BOTH) continue;
            if (own != other || rival->start.body != span->start.body) return true;
        }
        if (!longest[own] || span->to > longest[own]->to) longest[own] = span;
    }
    return false;
}

sim_lifetime sim_history_lifetime(const sim_world *world, const sim_selector *selector) {
    const sim_history *history = world->history;
    sim_lifetime life = {0};
    for (size_t i = 0; i < history->spans.count; i++) {
        const sim_span *span = &history->spans.at[i];
        if (!sim_span_within(history, span, 1, SIM_FOREVER) || !sim_span_selected(world, span, selector))
            continue;
        if (life.from == 0) life.from = span->from;
        if (span->to > life.to) life.to = span->to < history->last ? span->to : history->last;
    }
    return life;
}

/* A slow pair that grazes between two steps is first seen to touch, if at all, in the step after. */
const sim_pass *sim_history_pass_of(const sim_history *history, const sim_encounter *encounter) {
    uint64_t bodies = sim_pair_key(encounter->a->start.body, encounter->b->start.body);
    for (size_t i = history->passes.count; i-- > 0;) {
        const sim_pass *pass = &history->passes.at[i];
        if (pass->bodies == bodies && pass->step <= encounter->step + 1) return pass;
    }
    return NULL;
}
