/* One convex piece's straight move through a step, or a part of one, and how near two such come. */
#ifndef SIM_HISTORY_SWEPT_PIECE_H
#define SIM_HISTORY_SWEPT_PIECE_H

#include "geometry/geometry.h"

typedef struct {
    sim_convex piece;
    sim_path path;
    double from_time, to_time; /* of the path, as parts of the step */
    cpTransform end;
    double size;   /* of its whole shape */
    double travel; /* no point of it moves further */
    cpBB bounds;   /* of all that it passes over */
} sim_swept_piece;

typedef struct {
    double gap;   /* 0 or more */
    bool overlap; /* as against touching at most */
    bool crossed; /* they overlap on the way, but not at its end */
} sim_nearness;

sim_swept_piece sim_swept_piece_of(const sim_outline *outline, uint32_t piece, sim_path path,
                                   double from_time, double to_time);
/* A length that is nothing beside either shape. */
double sim_swept_piece_tolerance(const sim_swept_piece *a, const sim_swept_piece *b);
/* How near they come in the time that they share; infinitely far if there is none. An overlap at its start
 * belongs to the step before. A gap above `reach` may be given too large. */
sim_nearness sim_swept_piece_nearness(const sim_swept_piece *a, const sim_swept_piece *b, double reach);

#endif
