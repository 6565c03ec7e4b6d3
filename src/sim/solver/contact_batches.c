/* Chipmunk's arbiter functions, four rows at a time. Every sum is done in Chipmunk's order, so the results
 * are the same to the bit; tests/unit/solver_test.c holds them to that. */
#include "sim/solver/contacts.h"

/* Batches pay from two rows on. */
static bool is_left_to_chipmunk(const solver *s) {
    return s->options.never_batch || s->contacts.rows.count == 1;
}

/* The speed that an impulse of 1 along a direction gives a body's point. */
#define GIVE(bodies, cross) ((bodies).inverse_mass + (bodies).inverse_moment * (cross) * (cross))

LANE_HELPER void set_mass(lanes *mass, const contact_batch *c, size_t point, const lane_vectors *direction) {
    const contact_point *p = &c->points[point];
    lanes cross_a = p->arm_a.x * direction->y - p->arm_a.y * direction->x;
    lanes cross_b = p->arm_b.x * direction->y - p->arm_b.y * direction->x;
    lanes present = c->notes[point].present;
    *mass = present / (GIVE(c->a, cross_a) + GIVE(c->b, cross_b) + (1 - present));
}

FOR_EACH_CPU(void, weigh, (solver * s), (s)) {
    bool chipmunk = is_left_to_chipmunk(s);
    EACH_CONTACT_BATCH(c, s) {
        if (chipmunk) contact_arbiters_weigh(s, c);
        for (size_t i = 0; i < c->count; i++) {
            contact_point *p = &c->points[i];
            if (!chipmunk) {
                set_mass(&p->normal_mass, c, i, &c->normal);
                set_mass(&p->tangent_mass, c, i, &(lane_vectors){-c->normal.y, c->normal.x});
            }
            p->weight = c->notes[i].present / (p->normal_mass * c->fine + (1 - c->notes[i].present));
        }
    }
}

void contact_batches_weigh(solver *s) {
    weigh(s);
}

/* `impulse` is along the normal and across it. */
LANE_HELPER void push(const contact_batch *c, const contact_point *p, lane_velocities *a, lane_velocities *b,
                      const lane_vectors *impulse, double scale) {
    const lane_vectors *n = &c->normal;
    lane_vectors turned = {(n->x * impulse->x - n->y * impulse->y) * scale,
                           (n->x * impulse->y + n->y * impulse->x) * scale};
    lanes_push(a, &c->a, &p->arm_a, &turned, -1);
    lanes_push(b, &c->b, &p->arm_b, &turned, 1);
}

FOR_EACH_CPU(void, apply, (solver * s, double scale), (s, scale)) {
    lanes *slots = s->slots.at;
    EACH_CONTACT_BATCH(c, s) {
        lane_velocities a = lanes_gather(slots, &c->slots_a), b = lanes_gather(slots, &c->slots_b);
        for (size_t i = 0; i < c->count; i++) push(c, &c->points[i], &a, &b, &c->points[i].impulse, scale);
        lanes_scatter(slots, &c->slots_a, &a);
        lanes_scatter(slots, &c->slots_b, &b);
    }
}

void contact_batches_apply(solver *s, double scale) {
    if (!is_left_to_chipmunk(s)) {
        apply(s, scale);
        return;
    }
    EACH_CONTACT_BATCH(c, s) contact_arbiters_apply(s, c, scale);
}

LANE_HELPER void solve_point(bool avx2, const contact_batch *c, contact_point *p, lane_velocities *a,
                             lane_velocities *b, const lanes *friction, double momentum, lanes *most) {
    const lanes zero = {0};
    const lane_vectors *n = &c->normal;
    lane_vectors old = p->impulse, v;
    if (momentum != SAME_ROUND) lanes_extrapolate(&old, &p->before, momentum);
    lanes_relative(&v, a, &p->arm_a, b, &p->arm_b);
    v.x += c->belt.x;
    v.y += c->belt.y;
    lanes normal = old.x - (p->bounce + (v.x * n->x + v.y * n->y)) * p->normal_mass;
    lanes_raise_to(avx2, &normal, &zero);
    lanes tangent = old.y - (v.y * n->x - v.x * n->y) * p->tangent_mass;
    lanes highest = *friction * normal, lowest = -highest;
    lanes_raise_to(avx2, &tangent, &lowest);
    lanes_lower_to(avx2, &tangent, &highest);

    lane_vectors change = {normal - old.x, tangent - old.y};
    p->impulse.x = normal;
    p->impulse.y = tangent;
    push(c, p, a, b, &change, 1);
    lanes_note_change(avx2, most, &change, &p->weight);
}

FOR_EACH_CPU(double, pass, (solver * s, contact_batch *first, contact_batch *end, double momentum),
             (s, first, end, momentum)) {
    lanes most = {0}, *slots = s->slots.at;
    double grip = !s->contacts.frictionless;
    for (contact_batch *c = first; c < end; c++) {
        lane_velocities a = lanes_gather(slots, &c->slots_a), b = lanes_gather(slots, &c->slots_b);
        lanes friction = c->friction * grip;
        solve_point(avx2, c, &c->points[0], &a, &b, &friction, momentum, &most);
        if (c->count > 1) solve_point(avx2, c, &c->points[1], &a, &b, &friction, momentum, &most);
        lanes_scatter(slots, &c->slots_a, &a);
        lanes_scatter(slots, &c->slots_b, &b);
    }
    return lanes_most(&most);
}

double contact_batches_pass(solver *s, size_t first, size_t end, double momentum) {
    if (first == end) return 0;
    contact_batch *batches = s->contacts.batches.at;
    if (!is_left_to_chipmunk(s)) return pass(s, batches + first, batches + end, momentum);
    double most = 0;
    for (contact_batch *c = batches + first; c < batches + end; c++)
        most = cpfmax(most, contact_arbiters_pass(s, c, momentum));
    return most;
}
