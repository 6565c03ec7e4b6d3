#include "geometry/contour.h"

#include "base/problem.h"

/* Rounding noise, as fractions of a contour's extent and of its largest coordinate. The first is several
 * cells of the grid on which triangulate.c works, so that a corner kept here turns the same way there. */
#define EXTENT_NOISE 0x1p-27
#define COORDINATE_NOISE 0x1p-49

int sim_contour_turn(const sim_contour *contour, cpVect a, cpVect b, cpVect c) {
    double longest = cpfmax(cpvdistsq(a, c), cpfmax(cpvdistsq(a, b), cpvdistsq(b, c)));
    double cross = cpvcross(cpvsub(b, a), cpvsub(c, b));
    if (cpfabs(cross) <= contour->tolerance * cpfsqrt(longest)) return 0;
    return cross > 0 ? 1 : -1;
}

static bool repeats(const sim_contour *contour, cpVect a, cpVect b) {
    return cpvdist(a, b) <= contour->tolerance;
}

/* Where a contour doubles back on itself, a chain still has a segment; a solid has nothing. */
static bool adds_nothing(const sim_contour *contour, sim_contour_kind kind, cpVect a, cpVect b, cpVect c) {
    if (sim_contour_turn(contour, a, b, c) != 0) return false;
    return kind == SIM_CONTOUR_SOLID || cpvdot(cpvsub(b, a), cpvsub(c, b)) > 0;
}

static void measure(sim_contour *contour, const cpVect *points, size_t count) {
    cpBB box = cpBBNewForCircle(points[0], 0);
    for (size_t i = 1; i < count; i++) box = cpBBExpand(box, points[i]);
    double extent = cpfmax(box.r - box.l, box.t - box.b);
    double reach = cpfmax(cpfmax(box.r, -box.l), cpfmax(box.t, -box.b));
    contour->bounds = box;
    contour->tolerance = cpfmax(extent * EXTENT_NOISE, reach * COORDINATE_NOISE);
}

static void append(sim_contour *contour, sim_contour_kind kind, cpVect point) {
    cpVect *at = contour->at;
    while (contour->count > 0) {
        size_t last = contour->count - 1;
        if (repeats(contour, at[last], point)) return;
        if (last == 0 || !adds_nothing(contour, kind, at[last - 1], at[last], point)) break;
        contour->count--;
    }
    at[contour->count++] = point;
}

/* Drops what adds nothing on either side of the place where the contour closes. */
static void close_up(sim_contour *contour, sim_contour_kind kind) {
    cpVect *at = contour->at;
    size_t first = 0;
    while (contour->count - first >= 3) {
        size_t last = contour->count - 1;
        if (repeats(contour, at[last], at[first]) ||
            adds_nothing(contour, kind, at[last - 1], at[last], at[first]))
            contour->count--;
        else if (adds_nothing(contour, kind, at[last], at[first], at[first + 1]))
            first++;
        else
            break;
    }
    contour->count -= first;
    for (size_t i = 0; i < contour->count; i++) at[i] = at[first + i];
}

bool sim_contour_init(sim_memory *memory, sim_contour *contour, const cpVect *points, size_t count,
                      sim_contour_kind kind, const char **problem) {
    *problem = NULL;
    *contour = (sim_contour){0};
    if (count > SIM_MAX_OUTLINE_POINTS) {
        *problem =
            "it has more than " SIM_TEXT(SIM_MAX_OUTLINE_POINTS) " points; split it into several shapes";
        return false;
    }
    if (count == 0) return true;
    if (!SIM_RESERVE(memory, *contour, count)) return false;
    measure(contour, points, count);
    for (size_t i = 0; i < count; i++) append(contour, kind, points[i]);
    if (kind != SIM_CONTOUR_OPEN) close_up(contour, kind);
    return true;
}

void sim_contour_free(sim_memory *memory, sim_contour *contour) {
    SIM_ARRAY_FREE(memory, *contour);
}

sim_corner_edges sim_contour_edges(const sim_contour *contour, size_t index) {
    cpVect here = contour->at[index];
    cpVect back = cpvnormalize(cpvsub(contour->at[(index + contour->count - 1) % contour->count], here));
    cpVect forth = cpvnormalize(cpvsub(contour->at[(index + 1) % contour->count], here));
    return (sim_corner_edges){back, forth};
}
