/* Takes pivots into batches, and gives the results back. */
#include "sim/solver/pivots.h"

/* One sub-step after another, and one rope or ragdoll after another, are mostly linked alike. */
static void take_links(solver *s) {
    joint_set *set = &s->joints;
    bool same = set->layout.known && !s->options.never_batch &&
                set->layout.links.count == set->pivots.count && set->layout.bodies == s->bodies.count;
    EACH_PIVOT_ROW(row, s) {
        pivot_link *link = pivot_link_of(s, row),
                   now = {joint_end_of(row->a), joint_end_of(row->b), 0, row->most_force < INFINITY};
        same = same && link->a == now.a && link->b == now.b && link->limited == now.limited;
        now.lane = same ? link->lane : 0;
        *link = now;
    }
    set->layout.links.count = set->pivots.count;
    set->layout.bodies = s->bodies.count;
    set->layout.known = same;
}

/* Neighbours in a chain share a body, so every other row is taken first. */
static void find_lanes(solver *s) {
    joint_set *set = &s->joints;
    set->schedule.count = 0;
    for (size_t i = 0; i < s->bodies.count; i++) s->bodies.at[i].rigid->next_batch = 0;
    for (size_t first = 0; first < 2; first++) {
        for (size_t i = first; i < set->pivots.count; i += 2) {
            sim_rigid *a = set->pivots.at[i].a, *b = set->pivots.at[i].b;
            pivot_link *link = &set->layout.links.at[i];
            uint32_t ready_a = link->a ? a->next_batch : 0, ready_b = link->b ? b->next_batch : 0;
            link->lane = (uint32_t)schedule_job(&set->schedule, &ready_a, &ready_b);
            a->next_batch = b->next_batch = ready_a;
        }
    }
}

/* False if out of memory. */
static bool lay_out(solver *s) {
    joint_set *set = &s->joints;
    if (!SIM_RESERVE(s->memory, set->layout.links, set->pivots.count) ||
        !SIM_RESERVE(s->memory, set->schedule, set->pivots.count))
        return false;
    take_links(s);
    if (!set->layout.known) find_lanes(s);
    return SIM_SCRATCH_RESERVE(s->memory, set->batches, set->schedule.count);
}

FOR_EACH_CPU(void, fill_batches, (solver * s), (s)) {
    EACH_PIVOT_BATCH(p, s) {
        const pivot_row *const *rows = p->rows;
        p->anchor_a.x = LANES_OF(rows, def->anchor_a.x) - LANES_OF(rows, a->centre.x);
        p->anchor_a.y = LANES_OF(rows, def->anchor_a.y) - LANES_OF(rows, a->centre.y);
        p->anchor_b.x = LANES_OF(rows, def->anchor_b.x) - LANES_OF(rows, b->centre.x);
        p->anchor_b.y = LANES_OF(rows, def->anchor_b.y) - LANES_OF(rows, b->centre.y);
        p->force = (lane_vectors){LANES_OF(rows, force->x), LANES_OF(rows, force->y)};
        p->a.inverse_mass = LANES_OF(rows, a->inverse_mass);
        p->b.inverse_mass = LANES_OF(rows, b->inverse_mass);
        p->fine = LANES_OF(rows, fine);
        p->per_fine = 1 / p->fine;
        p->weight = LANES_OF(rows, weight);
        p->present = (lanes){1, p->filled > 1, p->filled > 2, p->filled > 3};
        p->impulse.x = p->impulse.y = p->before.x = p->before.y = p->aim.x = p->aim.y = p->yield = (lanes){0};
        EACH_LANE(i) {
            p->reach_a[i] = cpvlength(lanes_get(&p->anchor_a, i));
            p->reach_b[i] = cpvlength(lanes_get(&p->anchor_b, i));
            p->load[i] = cpvlength(lanes_get(&p->force, i));
        }
    }
}

void pivot_rows_deal(solver *s) {
    static const sim_joint_def no_def;
    static const sim_rigid nobody;
    static const pivot_row no_row = {.a = (sim_rigid *)&nobody,
                                     .b = (sim_rigid *)&nobody,
                                     .def = &no_def,
                                     .force = (cpVect *)&no_def.anchor_a,
                                     .fine = 1};
    joint_set *set = &s->joints;
    if (set->pivots.count == 0 || s->problem) return;
    if (!lay_out(s)) {
        s->problem = SOLVER_NO_MEMORY;
        return;
    }
    set->batches.count = set->schedule.count;
    EACH_PIVOT_BATCH(p, s) {
        p->filled = set->schedule.at[p - set->batches.at].filled;
        p->limited = false;
        for (size_t i = 0; i < LANES; i++) p->rows[i] = &no_row;
    }
    EACH_PIVOT_ROW(row, s) {
        const pivot_link *link = pivot_link_of(s, row);
        pivot_batch_of(s, link)->rows[link->lane % LANES] = row;
        pivot_batch_of(s, link)->limited |= link->limited;
    }
    fill_batches(s);
}

FOR_EACH_CPU(void, take_bodies, (solver * s), (s)) {
    EACH_PIVOT_BATCH(p, s) {
        for (size_t i = 0; i < LANES; i++) {
            p->slots_a.at[i] = i < p->filled ? solver_slot_of(s, p->rows[i]->a) : 0;
            p->slots_b.at[i] = i < p->filled ? solver_slot_of(s, p->rows[i]->b) : 0;
        }
        p->a.inverse_moment = LANES_OF(p->rows, a->inverse_moment);
        p->b.inverse_moment = LANES_OF(p->rows, b->inverse_moment);
    }
}

void pivot_rows_take_bodies(solver *s) {
    take_bodies(s);
}

static cpVect impulse_of(const solver *s, const pivot_row *row) {
    const pivot_link *link = pivot_link_of(s, row);
    return lanes_get(&pivot_batch_of(s, link)->impulse, link->lane % LANES);
}

void pivot_rows_keep_forces(solver *s) {
    EACH_PIVOT_ROW(row, s) *row->force = solver_next_force(s, *row->force, impulse_of(s, row), s->length);
}

void pivot_rows_add_up(solver *s, double length) {
    EACH_PIVOT_ROW(row, s)
    joint_add_load(row->state, (sim_joint_load){cpvlength(impulse_of(s, row)), 0}, length);
}
