#include "sim/outline_parts.h"

/* As parts of a path's extent and of its largest coordinate. The first is several cells of the grid on which
 * outline_sweep.c works, so that a corner kept here turns the same way there. */
#define EXTENT_NOISE 0x1p-27
#define COORDINATE_NOISE 0x1p-49

#define QUOTED(value) #value
#define TEXT_OF(macro) QUOTED(macro)

int sim_path_turn(const sim_path *path, cpVect a, cpVect b, cpVect c) {
    double longest = cpfmax(cpvdistsq(a, c), cpfmax(cpvdistsq(a, b), cpvdistsq(b, c)));
    double cross = cpvcross(cpvsub(b, a), cpvsub(c, b));
    if (cpfabs(cross) <= path->tolerance * cpfsqrt(longest)) return 0;
    return cross > 0 ? 1 : -1;
}

static bool repeats(const sim_path *path, cpVect a, cpVect b) {
    return cpvdist(a, b) <= path->tolerance;
}

/* Where a path doubles back on itself, a chain still has a segment; a solid has nothing. */
static bool adds_nothing(const sim_path *path, sim_path_kind kind, cpVect a, cpVect b, cpVect c) {
    if (sim_path_turn(path, a, b, c) != 0) return false;
    return kind == SIM_PATH_SOLID || cpvdot(cpvsub(b, a), cpvsub(c, b)) > 0;
}

static void measure(sim_path *path, const cpVect *points, size_t count) {
    cpBB box = cpBBNewForCircle(points[0], 0);
    for (size_t i = 1; i < count; i++) box = cpBBExpand(box, points[i]);
    double extent = cpfmax(box.r - box.l, box.t - box.b);
    double reach = cpfmax(cpfmax(box.r, -box.l), cpfmax(box.t, -box.b));
    path->bounds = box;
    path->tolerance = cpfmax(extent * EXTENT_NOISE, reach * COORDINATE_NOISE);
}

static void append(sim_path *path, sim_path_kind kind, cpVect point) {
    cpVect *at = path->at;
    while (path->count > 0) {
        size_t last = path->count - 1;
        if (repeats(path, at[last], point)) return;
        if (last == 0 || !adds_nothing(path, kind, at[last - 1], at[last], point)) break;
        path->count--;
    }
    at[path->count++] = point;
}

/* Drops what adds nothing on either side of the place where the path closes. */
static void close_up(sim_path *path, sim_path_kind kind) {
    cpVect *at = path->at;
    size_t first = 0;
    while (path->count - first >= 3) {
        size_t last = path->count - 1;
        if (repeats(path, at[last], at[first]) || adds_nothing(path, kind, at[last - 1], at[last], at[first]))
            path->count--;
        else if (adds_nothing(path, kind, at[last], at[first], at[first + 1]))
            first++;
        else
            break;
    }
    path->count -= first;
    for (size_t i = 0; i < path->count; i++) at[i] = at[first + i];
}

bool sim_path_init(sim_memory *memory, sim_path *path, const cpVect *points, size_t count, sim_path_kind kind,
                   const char **problem) {
    *problem = NULL;
    *path = (sim_path){0};
    if (count > SIM_MAX_OUTLINE_POINTS) {
        *problem =
            "it has more than " TEXT_OF(SIM_MAX_OUTLINE_POINTS) " points; split it into several shapes";
        return false;
    }
    if (count == 0) return true;
    if (!SIM_RESERVE(memory, *path, count)) return false;
    measure(path, points, count);
    for (size_t i = 0; i < count; i++) append(path, kind, points[i]);
    if (kind != SIM_PATH_OPEN) close_up(path, kind);
    return true;
}

void sim_path_free(sim_memory *memory, sim_path *path) {
    SIM_ARRAY_FREE(memory, *path);
}

sim_seam sim_path_seam(const sim_path *path, size_t index) {
    cpVect here = path->at[index];
    cpVect back = cpvnormalize(cpvsub(path->at[(index + path->count - 1) % path->count], here));
    cpVect forth = cpvnormalize(cpvsub(path->at[(index + 1) % path->count], here));
    return (sim_seam){back, forth, cpvcross(forth, back) > 0, SIM_EDGE_OUTER};
}
