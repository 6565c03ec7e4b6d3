/* Chipmunk's contact pass, four manifolds at a time. Every sum is done in Chipmunk's order, so the results
 * are the same to the bit; tests/unit/solver_test.c holds it to that. */
#include "sim/solver/lanes.h"
#include "sim/solver/rows.h"

#include <string.h>

/* Where a lane has no such point, all is 0. */
typedef struct {
    lane_vectors arm_a, arm_b;
    lanes normal_mass, tangent_mass, bounce, weight;
    lane_vectors impulse, before; /* along the normal, and across it */
} batch_point;

typedef struct contact_batch {
    lane_bodies a, b;
    lane_vectors normal, belt;
    lanes friction;
    int count; /* the most points in any lane */
    batch_point points[SIM_MANIFOLD_POINTS];
} contact_batch;

LANE_HELPER void solve_point(const contact_batch *c, batch_point *p, lane_velocities *a, lane_velocities *b,
                             double momentum, lanes *most) {
    const lanes zero = {0};
    const lane_vectors *n = &c->normal;
    if (momentum != SAME_ROUND) lanes_extrapolate(&p->impulse, &p->before, momentum);
    lane_vectors v;
    lanes_relative(&v, a, &p->arm_a, b, &p->arm_b);
    v.x += c->belt.x;
    v.y += c->belt.y;
    lanes normal = p->impulse.x - (p->bounce + (v.x * n->x + v.y * n->y)) * p->normal_mass;
    lanes_raise_to(&normal, &zero);
    lanes tangent = p->impulse.y - (v.y * n->x - v.x * n->y) * p->tangent_mass;
    lanes highest = c->friction * normal, lowest = -highest;
    lanes_raise_to(&tangent, &lowest);
    lanes_lower_to(&tangent, &highest);

    lane_vectors change = {normal - p->impulse.x, tangent - p->impulse.y};
    lane_vectors impulse = {n->x * change.x - n->y * change.y, n->x * change.y + n->y * change.x};
    p->impulse = (lane_vectors){normal, tangent};
    lanes_push(a, &c->a, &p->arm_a, &impulse, -1);
    lanes_push(b, &c->b, &p->arm_b, &impulse, 1);
    lanes_note_change(most, &change, &p->weight);
}

FOR_EACH_CPU(double, pass, (contact_batch * batches, size_t count, double momentum),
             (batches, count, momentum)) {
    lanes most = {0};
    for (contact_batch *c = batches; c < batches + count; c++) {
        lane_velocities a = lanes_gather(&c->a), b = lanes_gather(&c->b);
        solve_point(c, &c->points[0], &a, &b, momentum, &most);
        if (c->count > 1) solve_point(c, &c->points[1], &a, &b, momentum, &most);
        lanes_scatter(&a, &c->a);
        lanes_scatter(&b, &c->b);
    }
    return lanes_most(&most);
}

double contact_batches_pass(contact_set *set, double momentum) {
    return pass(set->batches.at, set->batches.count, momentum);
}

/* What stays the same from one solve of these rows to the next. */
static void fill_lane(contact_batch *c, size_t lane, const contact_row *row) {
    lanes_set_body(&c->a, lane, row->def.a, row->def.push_a);
    lanes_set_body(&c->b, lane, row->def.b, row->def.push_b);
    lanes_set(&c->normal, lane, row->def.manifold->normal);
    lanes_set(&c->belt, lane, row->belt);
    if (row->count > c->count) c->count = row->count;
    for (int i = 0; i < row->count; i++) {
        batch_point *p = &c->points[i];
        lanes_set(&p->arm_a, lane, row->points[i].r1);
        lanes_set(&p->arm_b, lane, row->points[i].r2);
        p->normal_mass[lane] = row->points[i].nMass;
        p->tangent_mass[lane] = row->points[i].tMass;
        p->weight[lane] = row->extra[i].weight;
    }
}

static bool make_batches(solver *s, contact_set *set) {
    solver_schedule_begin(s);
    set->batches.count = 0;
    for (contact_row *row = set->rows.at; row < set->rows.at + set->rows.count; row++) {
        if (!solver_schedule(s, row->def.a, row->def.b, &row->lane)) return false;
        if (set->batches.count < s->schedule.count) {
            if (!SIM_RESERVE(s->memory, set->batches, s->schedule.count)) return false;
            contact_batch *added = memset(&set->batches.at[set->batches.count++], 0, sizeof *added);
            for (size_t lane = 0; lane < LANES; lane++)
                added->a.rigid[lane] = added->b.rigid[lane] = &s->nobody;
        }
        fill_lane(&set->batches.at[row->lane / LANES], row->lane % LANES, row);
    }
    return set->scheduled = true;
}

bool contact_batches_load(solver *s, contact_set *set) {
    if (!set->scheduled && !make_batches(s, set)) return false;
    for (const contact_row *row = set->rows.at; row < set->rows.at + set->rows.count; row++) {
        contact_batch *c = &set->batches.at[row->lane / LANES];
        size_t lane = row->lane % LANES;
        c->friction[lane] = row->friction;
        for (int i = 0; i < row->count; i++) {
            c->points[i].bounce[lane] = row->points[i].bounce;
            lanes_set(&c->points[i].impulse, lane, cpv(row->points[i].jnAcc, row->points[i].jtAcc));
        }
    }
    return true;
}

void contact_batches_store(contact_set *set) {
    for (contact_row *row = set->rows.at; row < set->rows.at + set->rows.count; row++) {
        const contact_batch *c = &set->batches.at[row->lane / LANES];
        for (int i = 0; i < row->count; i++) {
            row->points[i].jnAcc = c->points[i].impulse.x[row->lane % LANES];
            row->points[i].jtAcc = c->points[i].impulse.y[row->lane % LANES];
        }
    }
}

void contact_batches_free(solver *s, contact_set *set) {
    SIM_ARRAY_FREE(s->memory, set->batches);
}
