/* Moves bodies out of overlaps. The move is no velocity, so it cannot make anything jump. */
#include "sim/solver/contacts.h"

#include <string.h>

/* The share of an overlap past the slop that is undone in a second, were it kept up: between bodies that push
 * each other, and against one that does not give. Each sub-step makes overlaps of its own, so with more of
 * them it is as much faster. */
#define RATE_BETWEEN 12
#define RATE_AGAINST 30
/* In units of `fine`: an overlap past the slop that is not worth undoing. */
#define HARMLESS 1e-4
/* How many times faster than its overlap asks a body may be moved. */
#define WEDGE 16

FOR_EACH_CPU(bool, is_overlapping, (solver * s), (s)) {
    EACH_CONTACT_BATCH(c, s) {
        for (size_t i = 0; i < c->count; i++) {
            lanes harm = -c->notes[i].gap - c->slop - HARMLESS * c->fine;
            if (lanes_most(&harm) > 0) return true;
        }
    }
    return false;
}

bool push_out_is_needed(solver *s) {
    return s->joints.unsteered || is_overlapping(s);
}

/* Sets the speed at which each point is to part, or may close, and returns the greatest of the former, in
 * units of `fine`. */
FOR_EACH_CPU(double, aim_push_out, (solver * s), (s)) {
    const lanes zero = {0};
    double between = cpfmin(RATE_BETWEEN * s->options.dt, 0.5) / s->usual,
           against = cpfmin(RATE_AGAINST * s->options.dt, 0.5) / s->usual;
    lanes fastest = {0};
    EACH_CONTACT_BATCH(c, s) {
        lanes rate = LANES_IF(c->a.inverse_mass * c->b.inverse_mass > 0, zero + between, zero + against);
        for (size_t lane = 0; lane < c->filled; lane++) {
            if (c->rows[lane]->def.manifold->urgent) rate[lane] = 1 / s->usual;
        }
        for (size_t i = 0; i < c->count; i++) {
            contact_point *p = &c->points[i];
            lanes gap = c->notes[i].gap, excess = -gap - c->slop;
            lanes left = gap * (1 / s->length) + contact_slip(s, c, i).x, speed = rate * excess / c->fine;
            lanes_raise_to(avx2, &left, &zero);
            lanes_raise_to(avx2, &fastest, &speed);
            p->bounce = LANES_IF(excess > 0, -rate * excess, left);
            c->notes[i].saved = p->impulse;
            p->impulse.x = p->impulse.y = zero;
        }
    }
    return lanes_most(&fastest);
}

static void swap_slots(solver *s) {
    solver_slots slots = s->slots;
    s->slots = s->aside;
    s->aside = slots;
}

/* The same contacts and joints are solved again, without friction, as if everything were at rest. */
void solver_push_out(solver *s) {
    if (s->problem || !push_out_is_needed(s)) return;
    double most = WEDGE * aim_push_out(s);
    s->aside.count = s->slots.count;
    swap_slots(s);
    memset(s->slots.at, 0, s->slots.count * sizeof *s->slots.at);
    if (s->joints.count > 0) most = cpfmax(most, WEDGE * joints_begin_push_out(s));
    s->contacts.frictionless = true;
    solver_solve(s, SOLVE_PUSH_OUT);
    s->contacts.frictionless = false;
    if (s->joints.count > 0) joints_have_last_word(s);
    /* In a wedge, a small push could fling a body far. All are scaled alike, so that they still agree. */
    double fastest = solver_top_speed(s, cpvzero);
    for (size_t i = 1; i <= s->bodies.count && fastest > most; i++) s->slots.at[i] *= most / fastest;
    swap_slots(s);
    if (s->joints.count > 0) joints_end_push_out(s);
    for (size_t i = 0; i < s->contacts.points.count; i++)
        s->contacts.points.at[i].impulse = s->contacts.notes.at[i].saved;
}

sim_velocity solver_push_of(const solver *s, size_t index) {
    return s->aside.count > 0 ? lanes_velocity(&s->aside.at[index + 1]) : (sim_velocity){0};
}
