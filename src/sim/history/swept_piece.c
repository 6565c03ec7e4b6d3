#include "sim/history/swept_piece.h"

#include <math.h>

#define TOLERANCE 1e-4
/* Each leaves two thirds of the step to search. */
#define NARROWINGS 32

static cpBB bounds_at(sim_convex piece, cpTransform pose) {
    cpBB bounds = cpBBNewForCircle(cpTransformPoint(pose, piece.corners[0]), piece.radius);
    for (uint32_t i = 1; i < piece.count; i++)
        bounds = cpBBMerge(bounds, cpBBNewForCircle(cpTransformPoint(pose, piece.corners[i]), piece.radius));
    return bounds;
}

static sim_swept_piece sweep(sim_convex piece, double size, sim_path path, double from_time, double to_time) {
    sim_swept_piece swept = {.piece = piece,
                             .path = path,
                             .from_time = from_time,
                             .to_time = to_time,
                             .end = sim_path_pose(&path, 1),
                             .size = size};
    double turn = fabs(path.to_angle - path.from_angle), reach = 0;
    for (uint32_t i = 0; turn > 0 && i < swept.piece.count; i++)
        reach = cpfmax(reach, cpvdist(swept.piece.corners[i], path.pivot));
    swept.travel = cpvdist(path.from, path.to) + reach * turn;
    swept.bounds = bounds_at(swept.piece, swept.end);
    if (swept.travel == 0) return swept;

    /* How far a turning corner strays from the straight line between its two places. */
    double bulge = reach * cpfmin(turn * turn / 8, 2);
    cpBB ends = cpBBMerge(swept.bounds, bounds_at(swept.piece, sim_path_pose(&path, 0)));
    swept.bounds = cpBBNew(ends.l - bulge, ends.b - bulge, ends.r + bulge, ends.t + bulge);
    return swept;
}

sim_swept_piece sim_swept_piece_of(const sim_outline *outline, uint32_t piece, sim_path path,
                                   double from_time, double to_time) {
    return sweep(sim_outline_piece(outline, piece), outline->size, path, from_time, to_time);
}

static sim_swept_piece part_of(const sim_swept_piece *whole, double from_time, double to_time) {
    double length = whole->to_time - whole->from_time;
    sim_place from = sim_path_place(&whole->path, (from_time - whole->from_time) / length);
    sim_place to = sim_path_place(&whole->path, (to_time - whole->from_time) / length);
    sim_path path = {whole->path.pivot, from.position, to.position, from.angle, to.angle};
    return sweep(whole->piece, whole->size, path, from_time, to_time);
}

double sim_swept_piece_tolerance(const sim_swept_piece *a, const sim_swept_piece *b) {
    return TOLERANCE * cpfmin(a->size, b->size);
}

static double gap_at(const sim_swept_piece *a, const sim_swept_piece *b, double time) {
    return sim_gap(a->piece, sim_path_pose(&a->path, time), b->piece, sim_path_pose(&b->path, time)).distance;
}

/* The gap between convex pieces that move straight has only one dip. */
static double least_gap(const sim_swept_piece *a, const sim_swept_piece *b) {
    double low = 0, high = 1;
    for (int i = 0; i < NARROWINGS; i++) {
        double third = (high - low) / 3;
        if (gap_at(a, b, low + third) < gap_at(a, b, high - third))
            high -= third;
        else
            low += third;
    }
    return gap_at(a, b, high);
}

/* Whether the gap falls to `target` after the start. If it starts there, it is the step before's. */
static bool falls_to(const sim_swept_piece *a, const sim_swept_piece *b, double target, double tolerance) {
    double time = 0;
    sim_separation separation;
    return sim_first_touch(a->piece, &a->path, b->piece, &b->path, target, tolerance, &time, &separation) &&
           time > 0;
}

/* For two moves that start and end together. */
static sim_nearness nearness(const sim_swept_piece *a, const sim_swept_piece *b, double reach) {
    double gap = sim_gap(a->piece, a->end, b->piece, b->end).distance;
    double travel = a->travel + b->travel, tolerance = sim_swept_piece_tolerance(a, b);
    if (gap < 0) return (sim_nearness){.overlap = true, .crossed = a->to_time < 1};
    if (travel == 0 || gap - travel > reach) return (sim_nearness){.gap = gap};
    if (falls_to(a, b, -2 * tolerance, tolerance)) return (sim_nearness){.overlap = true, .crossed = true};
    if (reach <= 0) return (sim_nearness){.gap = gap};
    /* The start counts too: after a teleport, or in a body's first step, no step before has measured it. */
    double start = gap_at(a, b, 0);
    if (start > 0) gap = cpfmin(gap, start);
    if (falls_to(a, b, cpfmin(gap, reach) - 2 * tolerance, tolerance))
        gap = cpfclamp(least_gap(a, b), 0, gap);
    return (sim_nearness){.gap = gap};
}

sim_nearness sim_swept_piece_nearness(const sim_swept_piece *a, const sim_swept_piece *b, double reach) {
    if (a->from_time == b->from_time && a->to_time == b->to_time) return nearness(a, b, reach);
    double from = cpfmax(a->from_time, b->from_time), to = cpfmin(a->to_time, b->to_time);
    if (from >= to) return (sim_nearness){.gap = INFINITY};
    const sim_swept_piece parts[] = {part_of(a, from, to), part_of(b, from, to)};
    return nearness(&parts[0], &parts[1], reach);
}
