#include "sim/query/probe.h"

static void visit_outline(const sim_outline *outline, cpTransform pose, const sim_shape *shape, double margin,
                          sim_probe_visitor *visit, void *user) {
    cpVect corners[SIM_MAX_PIECE_CORNERS];
    for (uint32_t i = 0; i < outline->piece_count; i++) {
        sim_probe_piece piece = {sim_convex_at(sim_outline_piece(outline, i), pose, corners), shape,
                                 outline->size + 2 * margin};
        piece.convex.radius += margin;
        visit(user, &piece);
    }
}

static bool visit_shapes(const sim_probe *probe, bool sensors, sim_probe_visitor *visit, void *user) {
    bool any = false;
    SIM_EACH (sim_shape, shape, probe->body->shapes, in_body) {
        if (shape->object.destroyed || shape->side.sensor != sensors) continue;
        if (!sim_selects_shape(probe->shapes, shape)) continue;
        visit_outline(shape->outline, probe->body->rigid.pose, shape, probe->margin, visit, user);
        any = true;
    }
    return any;
}

void sim_probe_visit(const sim_probe *probe, sim_probe_visitor *visit, void *user) {
    if (!probe->body)
        visit_outline(probe->outline, probe->pose, NULL, probe->margin, visit, user);
    else if (!visit_shapes(probe, false, visit, user))
        visit_shapes(probe, true, visit, user);
}

bool sim_query_counts(const sim_world *world, const sim_query *query, const sim_shape *shape) {
    if (!sim_query_sees(shape) || (shape->side.sensor && !query->sensors)) return false;
    if (query->only && !sim_selects_shape(query->only, shape)) return false;
    if (query->ignore && sim_selects_shape(query->ignore, shape)) return false;
    return !query->as ||
           filter_meets(filter_judge(&world->filters, query->as, &shape->side, FILTER_LINK_NONE));
}
