/* The geometry of one shape, in its body's coordinates, cut into the convex pieces that Chipmunk can take.
 * An outline never changes once made. It is counted, so that the history can outlive its shape. */
#ifndef GEOMETRY_OUTLINE_H
#define GEOMETRY_OUTLINE_H

#include "base/memory.h"

#include <chipmunk/chipmunk.h>

#define SIM_MAX_OUTLINE_POINTS 100000
/* Chipmunk indexes a polygon's corners with one byte. */
#define SIM_MAX_PIECE_CORNERS 255

typedef enum { SIM_CIRCLE, SIM_POLYGON, SIM_SEGMENT, SIM_CHAIN, SIM_REGION } sim_outline_kind;

/* One corner is a circle's centre, two are a segment, more are a strictly convex, anticlockwise polygon. */
typedef struct {
    uint32_t first, count;
} sim_piece;

typedef struct {
    uint32_t references;
    uint8_t kind;  /* sim_outline_kind */
    double radius; /* a circle's, or the rounding of every piece */
    uint32_t piece_count, corner_count, point_count;
    sim_piece *pieces;
    cpVect *corners;
    cpVect *points; /* the whole polygon or chain, for drawing; may be `corners`; NULL for a region */

    double area; /* with the rounding; 0 for a bare segment or chain */
    cpVect centroid;
    double unit_moment; /* about the centroid, for mass 1: Chipmunk's value for one piece; above 0 */
    double width;       /* the smallest width, with the rounding: 0 for a bare segment or chain */
    double size;        /* `width`, but the length for a segment or chain */
    size_t bytes;       /* of the one block that holds all this */
} sim_outline;

/* Each maker returns an outline with one reference, or NULL and in *problem a constant sentence that names
 * the cause and the fix (NULL there means out of memory). Numbers are finite; sizes are above 0.
 * Repeated and collinear points are dropped, a polygon may be wound either way, and one that crosses itself
 * or has no area is refused. A chain whose last point is its first is a loop; two points are a segment. */
sim_outline *sim_outline_circle(sim_memory *memory, cpVect centre, double radius);
sim_outline *sim_outline_box(sim_memory *memory, cpVect centre, cpVect size, double rounding);
sim_outline *sim_outline_polygon(sim_memory *memory, const cpVect *points, size_t count, double rounding,
                                 const char **problem);
sim_outline *sim_outline_chain(sim_memory *memory, const cpVect *points, size_t count, double rounding,
                               const char **problem);

sim_outline *sim_outline_retain(sim_outline *outline);
/* Takes NULL too. */
void sim_outline_release(sim_memory *memory, sim_outline *outline);

#endif
