/* The shapes that touch an area. */
#include "sim/query/part_search.h"
#include "sim/query/probe.h"

typedef struct {
    sim_world *world;
    const sim_query *query;
    const sim_body *own_body;
    const sim_convex *area;
    bool out_of_memory;
} search;

static double try_piece(void *user, sim_shape *shape, uint32_t piece, const sim_convex *placed) {
    (void)piece;
    search *s = user;
    if (shape->body == s->own_body || !sim_query_counts(s->world, s->query, shape)) return 1;
    sim_separation gap = sim_gap(*s->area, cpTransformIdentity, *placed, cpTransformIdentity);
    double noise = 1e-13 * (fabs(gap.point.x) + fabs(gap.point.y)); /* a point on an edge is in the shape */
    if (gap.distance <= noise)
        s->out_of_memory |= !SIM_PUSH(&s->world->memory, s->world->found, &shape->object);
    return 1;
}

static void search_with(void *user, const sim_probe_piece *piece) {
    search *s = user;
    sim_world *world = s->world;
    s->area = &piece->convex;
    sim_visit_box(world, sim_convex_bounds(s->area), try_piece, s);
    /* Many pieces may find the same shapes, so repeats go before they outnumber the shapes. */
    if (world->found.count > 2 * (size_t)world->live[SIM_SHAPE]) sim_sort_found(world);
}

static sim_problem finish(const search *s) {
    sim_sort_found(s->world);
    return s->out_of_memory ? SIM_NO_MEMORY : s->world->failure;
}

sim_problem sim_query_area(sim_world *world, const sim_query *query, cpBB box, double radius) {
    cpVect corners[] = {{box.l, box.b}, {box.r, box.b}, {box.r, box.t}, {box.l, box.t}};
    int flat = (box.l == box.r) + (box.b == box.t);
    if (flat == 1) corners[1] = corners[2];
    search s = {.world = world, .query = query};
    world->found.count = 0;
    search_with(&s, &(sim_probe_piece){.convex = {corners, flat == 2 ? 1 : flat == 1 ? 2 : 4, radius}});
    return finish(&s);
}

sim_problem sim_query_overlap(sim_world *world, const sim_query *query, const sim_probe *probe) {
    search s = {.world = world, .query = query, .own_body = probe->body};
    world->found.count = 0;
    sim_probe_visit(probe, search_with, &s);
    return finish(&s);
}
