/* Chipmunk's pivot functions, four pivots at a time. Every sum is done in Chipmunk's order, so the results
 * are the same to the bit; tests/unit/solver_test.c holds them to that. */
#include "sim/solver/pivots.h"

LANE_HELPER lane_vectors turned(const lane_vectors *v, const lane_vectors *turn) {
    return (lane_vectors){turn->x * v->x - turn->y * v->y, turn->y * v->x + turn->x * v->y};
}

LANE_HELPER void set_masses(pivot_batch *p) {
    lane_vectors a = p->arm_a, b = p->arm_b;
    lanes turn_a = p->a.inverse_moment, turn_b = p->b.inverse_moment;
    lanes move = p->a.inverse_mass + p->b.inverse_mass + (1 - p->present);
    lanes xx = move + a.y * a.y * turn_a + b.y * b.y * turn_b;
    lanes yy = move + a.x * a.x * turn_a + b.x * b.x * turn_b;
    lanes xy = 0 + -a.x * a.y * turn_a + -b.x * b.y * turn_b;
    lanes scale = 1 / (xx * yy - xy * xy);
    p->mass_x = (lane_vectors){yy * scale, -xy * scale};
    p->mass_y = (lane_vectors){-xy * scale, xx * scale};
}

FOR_EACH_CPU(void, prepare, (solver * s), (s)) {
    EACH_PIVOT_BATCH(p, s) {
        if (s->options.never_batch) {
            pivot_constraints_prepare(s, p);
            continue;
        }
        const pivot_row *const *rows = p->rows;
        p->arm_a =
            turned(&p->anchor_a, &(lane_vectors){LANES_OF(rows, a->pose.a), LANES_OF(rows, a->pose.b)});
        p->arm_b =
            turned(&p->anchor_b, &(lane_vectors){LANES_OF(rows, b->pose.a), LANES_OF(rows, b->pose.b)});
        p->error.x =
            (LANES_OF(rows, b->position.x) + p->arm_b.x) - (LANES_OF(rows, a->position.x) + p->arm_a.x);
        p->error.y =
            (LANES_OF(rows, b->position.y) + p->arm_b.y) - (LANES_OF(rows, a->position.y) + p->arm_a.y);
        set_masses(p);
    }
}

void pivot_batches_prepare(solver *s) {
    prepare(s);
}

LANE_HELPER void push(solver *s, const pivot_batch *p, lane_velocities *a, lane_velocities *b,
                      const lane_vectors *impulse) {
    lanes_push(a, &p->a, &p->arm_a, impulse, -1);
    lanes_push(b, &p->b, &p->arm_b, impulse, 1);
    lanes_scatter(s->slots.at, &p->slots_a, a);
    lanes_scatter(s->slots.at, &p->slots_b, b);
}

FOR_EACH_CPU(void, apply, (solver * s), (s)) {
    EACH_PIVOT_BATCH(p, s) {
        p->impulse.x += p->change.x;
        p->impulse.y += p->change.y;
        if (s->options.never_batch) {
            pivot_constraints_apply(s, p);
            continue;
        }
        lane_velocities a = lanes_gather(s->slots.at, &p->slots_a),
                        b = lanes_gather(s->slots.at, &p->slots_b);
        push(s, p, &a, &b, &p->change);
    }
}

void pivot_batches_apply(solver *s) {
    apply(s);
}

/* A batch with a most force is left to Chipmunk. */
FOR_EACH_CPU(double, pass, (solver * s), (s)) {
    lanes most = {0};
    double most_alone = 0;
    EACH_PIVOT_BATCH(p, s) {
        if (s->options.never_batch || p->limited) {
            most_alone = cpfmax(most_alone, pivot_constraints_pass(s, p));
            continue;
        }
        lane_velocities a = lanes_gather(s->slots.at, &p->slots_a),
                        b = lanes_gather(s->slots.at, &p->slots_b);
        lane_vectors v;
        lanes_relative(&v, &a, &p->arm_a, &b, &p->arm_b);
        v = (lane_vectors){p->bias.x - v.x, p->bias.y - v.y};
        lane_vectors total = {p->impulse.x + (v.x * p->mass_x.x + v.y * p->mass_x.y),
                              p->impulse.y + (v.x * p->mass_y.x + v.y * p->mass_y.y)};
        lane_vectors change = {total.x - p->impulse.x, total.y - p->impulse.y};
        p->impulse = total;
        push(s, p, &a, &b, &change);
        lanes_note_change(avx2, &most, &change, &p->weight);
    }
    return cpfmax(most_alone, lanes_most(&most));
}

double pivot_batches_pass(solver *s) {
    return pass(s);
}
