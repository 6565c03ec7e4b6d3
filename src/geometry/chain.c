/* The outlines of segments and chains. */
#include "geometry/contour.h"
#include "geometry/outline_builder.h"

/* The mass of a chain lies evenly along it. */
static void set_chain_mass(sim_outline *outline, bool loop) {
    double radius = outline->radius;
    sim_mass_sum sum = {0};
    for (uint32_t i = 0; i + 1 < outline->point_count; i++) {
        cpVect a = outline->points[i];
        cpVect b = outline->points[i + 1];
        double length = cpvdist(a, b);
        sim_mass_add(&sum, length, cpvlerp(a, b, 0.5), cpMomentForBox(1, length + 2 * radius, 2 * radius));
    }
    outline->area = radius * ((loop ? 0 : CP_PI * radius) + 2 * sum.weight);
    outline->centroid = sum.centroid;
    outline->unit_moment = sum.moment / sum.weight;
    outline->width = 2 * radius;
    outline->size = sum.weight;
}

static sim_outline *new_chain(sim_memory *memory, const sim_contour *contour, bool loop, double rounding) {
    size_t pieces = loop ? contour->count : contour->count - 1;
    sim_outline *outline = sim_outline_new(memory, SIM_CHAIN, pieces, 2 * pieces, pieces + 1);
    if (!outline) return NULL;
    outline->radius = rounding;
    for (size_t i = 0; i <= pieces; i++) outline->points[i] = contour->at[i % contour->count];
    for (uint32_t i = 0; i < pieces; i++) outline->pieces[i] = (sim_piece){2 * i, 2};
    for (size_t corner = 0; corner < 2 * pieces; corner++)
        outline->corners[corner] = outline->points[(corner + 1) / 2];
    return outline;
}

sim_outline *sim_outline_chain(sim_memory *memory, const cpVect *points, size_t count, double rounding,
                               const char **problem) {
    bool loop = count > 2 && cpveql(points[0], points[count - 1]);
    sim_contour contour;
    if (!sim_contour_init(memory, &contour, points, count, loop ? SIM_CONTOUR_LOOP : SIM_CONTOUR_OPEN,
                          problem))
        return NULL;
    sim_outline *outline = NULL;
    if (contour.count < 2)
        *problem = "it has no length; give at least two different points";
    else if (contour.count == 2)
        outline = sim_outline_whole(memory, SIM_SEGMENT, contour.at, 2, rounding);
    else
        outline = new_chain(memory, &contour, loop, rounding);
    if (outline) set_chain_mass(outline, loop && contour.count > 2);
    sim_contour_free(memory, &contour);
    return outline;
}
