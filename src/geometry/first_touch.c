/* Conservative advancement. The gap along any one direction never exceeds the true distance, so it is safe to
 * go on until that gap could have closed. Each bound here is tight for one kind of motion, and the one that
 * allows most is taken. */
#include "geometry/geometry.h"

#include <math.h>

/* Only two pieces that both spin through hundreds of turns, and mesh without touching, need more. */
#define MAX_ADVANCES 1024

/* One piece on its path. */
typedef struct {
    sim_convex piece;
    const sim_path *path;
    cpVect move;
    double turn,
        reach;        /* the latter is of its furthest corner from the pivot; both are 0 if no corner turns */
    double hole;      /* how near it comes to its pivot, where it goes right round; or else 0 */
    cpTransform pose; /* at the time that has been reached */
    cpVect pivot;     /* likewise, in the world */
} mover;

static mover mover_of(sim_convex piece, const sim_path *path) {
    double turn = path->to_angle - path->from_angle, reach = 0;
    for (uint32_t i = 0; i < piece.count && turn != 0; i++)
        reach = cpfmax(reach, cpvdistsq(piece.corners[i], path->pivot));
    mover m = {.piece = piece,
               .path = path,
               .move = cpvsub(path->to, path->from),
               .turn = reach > 0 ? turn : 0,
               .reach = sqrt(reach)};
    if (fabs(m.turn) > 2 * M_PI) m.hole = sim_gap_to_point(piece, path->pivot);
    return m;
}

static void move_to(mover *m, double time) {
    sim_place place = sim_path_place(m->path, time);
    m->pivot = place.position;
    m->pose = sim_pose(m->path->pivot, place.position, place.angle);
}

static cpVect arm_of(const mover *m, uint32_t corner) {
    return cpTransformVect(m->pose, cpvsub(m->piece.corners[corner], m->path->pivot));
}

/* How far the corners reach from the pivot along a unit direction. */
static double extent_of(const mover *m, cpVect direction) {
    double extent = -INFINITY;
    for (uint32_t i = 0; i < m->piece.count; i++) extent = cpfmax(extent, cpvdot(arm_of(m, i), direction));
    return extent;
}

/* How much further than that turning could take them. */
static double unfolding(const mover *m, cpVect direction) {
    return m->turn == 0 ? 0 : m->reach - extent_of(m, direction);
}

/* When a gap is gone that closes at `speed`, which grows by `acceleration`, itself 0 or more. */
static double time_to_close(double room, double speed, double acceleration) {
    if (room <= 0) return 0;
    if (acceleration == 0) return speed > 0 ? room / speed : INFINITY;
    double root = sqrt(speed * speed + 2 * acceleration * room);
    return speed > 0 ? 2 * room / (root + speed) : (root - speed) / acceleration;
}

/* Along a direction that stays fixed, each piece keeps within the disc that it sweeps. */
static double by_discs(const mover *a, const mover *b, cpVect normal, double room) {
    return time_to_close(room - unfolding(a, normal) - unfolding(b, cpvneg(normal)),
                         cpvdot(a->move, normal) - cpvdot(b->move, normal), 0);
}

/* Along a direction that turns with a, only b moves. So a's length does not count, though its far end may
 * be much faster than the part that b is near. */
static double by_turning_with(const mover *a, const mover *b, cpVect normal, double room) {
    cpVect between = cpvsub(b->pivot, a->pivot), move = cpvsub(b->move, a->move);
    double speed = -cpvdot(move, normal) - a->turn * cpvcross(normal, between);
    double acceleration = 0, turn = b->turn - a->turn;
    if (a->turn != 0) {
        double furthest = cpfmax(cpvlength(between), cpvdist(a->path->to, b->path->to));
        acceleration = fabs(a->turn) * (2 * cpvlength(move) + fabs(a->turn) * furthest);
    }
    double extent = extent_of(b, cpvneg(normal)), by_corners = INFINITY;
    for (uint32_t i = 0; i < b->piece.count; i++) {
        cpVect arm = arm_of(b, i);
        by_corners = cpfmin(by_corners, time_to_close(room + (extent + cpvdot(arm, normal)),
                                                      speed - turn * cpvcross(arm, normal),
                                                      acceleration + turn * turn * cpvlength(arm)));
    }
    return b->turn == 0 ? by_corners
                        : cpfmax(by_corners, time_to_close(room - (b->reach - extent), speed, acceleration));
}

/* A piece that circles its pivot never meets what stays inside that circle. */
static double by_hole(const mover *a, const mover *b, double target) {
    if (a->hole <= 0) return 0;
    cpVect between = cpvsub(b->pivot, a->pivot);
    double furthest = 0;
    for (uint32_t i = 0; i < b->piece.count; i++)
        furthest = cpfmax(furthest, cpvlength(cpvadd(between, arm_of(b, i))));
    double room = a->hole - b->piece.radius - target, speed = cpvdist(a->move, b->move);
    double by_corners = time_to_close(room - furthest, speed + fabs(b->turn) * b->reach, 0);
    return b->turn == 0 ? by_corners
                        : cpfmax(by_corners, time_to_close(room - cpvlength(between) - b->reach, speed, 0));
}

/* It stops looking at the first bound that allows more than the time `left`. */
static double safe_advance(const mover *a, const mover *b, const sim_separation *gap, double target,
                           double left) {
    double room = gap->distance - target, advance = by_discs(a, b, gap->normal, room);
    if (a->turn == 0 && b->turn == 0) return advance;
    if (advance <= left) advance = cpfmax(advance, by_turning_with(a, b, gap->normal, room));
    if (advance <= left) advance = cpfmax(advance, by_turning_with(b, a, cpvneg(gap->normal), room));
    return cpfmax(advance, cpfmax(by_hole(a, b, target), by_hole(b, a, target)));
}

bool sim_first_touch(sim_convex a, const sim_path *path_a, sim_convex b, const sim_path *path_b,
                     double target, double tolerance, double *time, sim_separation *separation) {
    mover mover_a = mover_of(a, path_a), mover_b = mover_of(b, path_b);
    double t = *time;
    for (int advance = 0; advance < MAX_ADVANCES; advance++) {
        move_to(&mover_a, t);
        move_to(&mover_b, t);
        *separation = sim_gap(a, mover_a.pose, b, mover_b.pose);
        if (separation->distance - target <= tolerance) {
            *time = t;
            return true;
        }
        double next = t + safe_advance(&mover_a, &mover_b, separation, target, 1 - t);
        if (next > 1) return false;
        t = cpfmax(next, nextafter(t, 1));
    }
    return false;
}
