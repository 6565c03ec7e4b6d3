/* An outline's memory and mass values, and the outlines of circles and boxes. */
#include "geometry/outline_builder.h"

#include <string.h>

sim_outline *sim_outline_new(sim_memory *memory, sim_outline_kind kind, size_t piece_count,
                             size_t corner_count, size_t point_count) {
    size_t bytes =
        sizeof(sim_outline) + (corner_count + point_count) * sizeof(cpVect) + piece_count * sizeof(sim_piece);
    sim_outline *outline = sim_alloc(memory, bytes);
    if (!outline) return NULL;
    outline->references = 1;
    outline->kind = (uint8_t)kind;
    outline->bytes = bytes;
    outline->piece_count = (uint32_t)piece_count;
    outline->corner_count = (uint32_t)corner_count;
    outline->point_count = (uint32_t)point_count;
    outline->corners = (cpVect *)(outline + 1);
    cpVect *points = outline->corners + corner_count;
    outline->points = point_count ? points : NULL;
    outline->pieces = (sim_piece *)(points + point_count);
    if (piece_count == 1) outline->pieces[0].count = outline->corner_count;
    return outline;
}

sim_outline *sim_outline_retain(sim_outline *outline) {
    outline->references++;
    return outline;
}

void sim_outline_release(sim_memory *memory, sim_outline *outline) {
    if (outline && --outline->references == 0) sim_free(memory, outline, outline->bytes);
}

void sim_mass_add(sim_mass_sum *sum, double weight, cpVect centroid, double unit_moment) {
    double share = weight / (sum->weight + weight);
    sum->moment += weight * unit_moment + sum->weight * share * cpvdistsq(sum->centroid, centroid);
    sum->centroid = cpvlerp(sum->centroid, centroid, share);
    sum->weight += weight;
}

sim_outline *sim_outline_whole(sim_memory *memory, sim_outline_kind kind, const cpVect *corners, size_t count,
                               double radius) {
    sim_outline *outline = sim_outline_new(memory, kind, 1, count, 0);
    if (!outline) return NULL;
    outline->points = memcpy(outline->corners, corners, count * sizeof *corners);
    outline->point_count = outline->corner_count;
    outline->radius = radius;
    return outline;
}

sim_outline *sim_outline_circle(sim_memory *memory, cpVect centre, double radius) {
    sim_outline *outline = sim_outline_whole(memory, SIM_CIRCLE, &centre, 1, radius);
    if (!outline) return NULL;
    outline->area = cpAreaForCircle(0, radius);
    outline->centroid = centre;
    outline->unit_moment = cpMomentForCircle(1, 0, radius, cpvzero);
    outline->width = outline->size = 2 * radius;
    return outline;
}

sim_outline *sim_outline_box(sim_memory *memory, cpVect centre, cpVect size, double rounding) {
    cpBB box = cpBBNewForExtents(centre, size.x / 2, size.y / 2);
    cpVect corners[] = {{box.r, box.b}, {box.r, box.t}, {box.l, box.t}, {box.l, box.b}};
    sim_outline *outline = sim_outline_whole(memory, SIM_POLYGON, corners, 4, rounding);
    if (!outline) return NULL;
    outline->area = size.x * size.y + rounding * (CP_PI * rounding + 2 * (size.x + size.y));
    outline->centroid = centre;
    outline->unit_moment = cpMomentForBox(1, size.x, size.y);
    outline->width = outline->size = cpfmin(size.x, size.y) + 2 * rounding;
    return outline;
}
