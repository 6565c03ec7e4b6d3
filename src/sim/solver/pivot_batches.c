/* Chipmunk's pass over pivots of unlimited force, four at a time. Every sum is done in Chipmunk's order, so
 * the results are the same to the bit; tests/unit/solver_test.c holds it to that. */
#include "sim/solver/rows.h"

#include <string.h>

#define LEAST_TO_BATCH 8

/* Where a lane has no row, all is 0. */
typedef struct pivot_batch {
    lane_slots slots_a, slots_b;
    lane_masses a, b;
    lane_vectors arm_a, arm_b, bias;
    lane_vectors mass_x, mass_y; /* the rows of the matrix that turns a speed into an impulse */
    lane_vectors impulse, before;
    lanes weight;
    joint_row *rows[LANES];
} pivot_batch;

FOR_EACH_CPU(double, pass, (solver * s, double momentum), (s, momentum)) {
    lanes most = {0}, *slots = s->slots.at;
    for (pivot_batch *p = s->pivots.batches.at, *end = p + s->pivots.batches.count; p < end; p++) {
        lane_velocities a = lanes_gather(slots, &p->slots_a), b = lanes_gather(slots, &p->slots_b);
        if (momentum != SAME_ROUND) lanes_extrapolate(&p->impulse, &p->before, momentum);
        lane_vectors v;
        lanes_relative(&v, &a, &p->arm_a, &b, &p->arm_b);
        v = (lane_vectors){p->bias.x - v.x, p->bias.y - v.y};
        lane_vectors total = {p->impulse.x + (v.x * p->mass_x.x + v.y * p->mass_x.y),
                              p->impulse.y + (v.x * p->mass_y.x + v.y * p->mass_y.y)};
        lane_vectors change = {total.x - p->impulse.x, total.y - p->impulse.y};
        p->impulse = total;
        lanes_push(&a, &p->a, &p->arm_a, &change, -1);
        lanes_push(&b, &p->b, &p->arm_b, &change, 1);
        lanes_note_change(avx2, &most, &change, &p->weight);
        lanes_scatter(slots, &p->slots_a, &a);
        lanes_scatter(slots, &p->slots_b, &b);
    }
    return lanes_most(&most);
}

double pivot_batches_pass(solver *s, double momentum) {
    pivot_set *set = &s->pivots;
    if (!s->options.never_batch) return pass(s, momentum);
    solver_store_velocities(s);
    double most = 0;
    for (size_t i = 0; i < set->batches.count * LANES; i++) {
        joint_row *row = set->batches.at[i / LANES].rows[i % LANES];
        if (row) most = cpfmax(most, joint_row_pass(s, row, momentum));
    }
    solver_load_velocities(s);
    return most;
}

static void set_masses(lane_masses *bodies, size_t lane, const sim_rigid *rigid) {
    bodies->inverse_mass[lane] = rigid->inverse_mass;
    bodies->inverse_moment[lane] = rigid->inverse_moment;
}

static bool take_row(solver *s, joint_row *row) {
    pivot_set *set = &s->pivots;
    sim_rigid *a = (sim_rigid *)row->base.a, *b = (sim_rigid *)row->base.b;
    uint32_t lane;
    if (!solver_schedule(s, a, b, &lane) || !SIM_RESERVE(s->memory, set->batches, s->schedule.count))
        return false;
    if (set->batches.count < s->schedule.count)
        memset(&set->batches.at[set->batches.count++], 0, sizeof(pivot_batch));
    pivot_batch *p = &set->batches.at[lane / LANES];
    p->slots_a.at[lane % LANES] = solver_slot_of(s, a);
    p->slots_b.at[lane % LANES] = solver_slot_of(s, b);
    set_masses(&p->a, lane % LANES, a);
    set_masses(&p->b, lane % LANES, b);
    p->weight[lane % LANES] = row->weight;
    p->rows[lane % LANES] = row;
    row->batched = true;
    set->row_count++;
    return true;
}

/* Neighbours in a chain share a body, so every other row is taken first. */
static void make_batches(solver *s) {
    solver_schedule_begin(s);
    s->pivots.scheduled = true;
    for (size_t first = 0; first < 2; first++) {
        for (size_t i = first; i < s->joints.count; i += 2) {
            joint_row *row = &s->joints.at[i];
            if (row->recipe->kind == ROW_PIVOT && row->base.maxForce == INFINITY && !take_row(s, row))
                s->problem = SOLVER_NO_MEMORY;
        }
    }
}

void pivot_batches_clear(solver *s) {
    s->pivots.batches.count = s->pivots.row_count = 0;
    s->pivots.scheduled = false;
}

void pivot_batches_load(solver *s) {
    if (!s->pivots.scheduled && s->joints.count >= LEAST_TO_BATCH) make_batches(s);
    for (size_t i = 0; i < s->pivots.batches.count; i++) {
        pivot_batch *p = &s->pivots.batches.at[i];
        for (size_t lane = 0; lane < LANES && p->rows[lane]; lane++) {
            const cpPivotJoint *pivot = &p->rows[lane]->pivot;
            lanes_set(&p->arm_a, lane, pivot->r1);
            lanes_set(&p->arm_b, lane, pivot->r2);
            lanes_set(&p->bias, lane, pivot->bias);
            lanes_set(&p->mass_x, lane, cpv(pivot->k.a, pivot->k.b));
            lanes_set(&p->mass_y, lane, cpv(pivot->k.c, pivot->k.d));
            lanes_set(&p->impulse, lane, pivot->jAcc);
        }
    }
}

void pivot_batches_store(solver *s) {
    for (size_t i = 0; i < s->pivots.batches.count && !s->options.never_batch; i++) {
        const pivot_batch *p = &s->pivots.batches.at[i];
        for (size_t lane = 0; lane < LANES && p->rows[lane]; lane++)
            p->rows[lane]->pivot.jAcc = cpv(p->impulse.x[lane], p->impulse.y[lane]);
    }
}

void pivot_batches_free(solver *s) {
    SIM_ARRAY_FREE(s->memory, s->pivots.batches);
}
