/* Turns a grid of cells into outlines: one for each region of equal cells that are joined by their sides. */
#ifndef GEOMETRY_REGIONS_H
#define GEOMETRY_REGIONS_H

#include "geometry/outline.h"

/* Cells of one kind, side by side. Columns count to the right and rows upwards. */
typedef struct {
    int32_t row, left, right; /* `right` is one past the last cell */
    uint32_t kind;
    uint32_t root;     /* leads to the first run of its region */
    uint32_t next;     /* the first run of the region's next rectangle, or 0 */
    uint32_t height;   /* of the rectangle that starts here; 0 where this run only continues one */
    uint32_t start;    /* the run that starts its rectangle */
    int32_t shared[2]; /* how many cells along it are of its kind, in the row below and in the row above */
} sim_run;

/* All zero is empty. Time and memory go by the number of runs, so the grid may be sparse and vast. */
typedef struct {
    SIM_ARRAY(sim_run) runs;
    size_t cursor;
} sim_regions;

typedef struct {
    uint32_t kind;
    int32_t left, bottom, right, top; /* its bounds, in cells */
    uint32_t first;
} sim_region;

/* Whether this cell comes after all those added: they go row by row from the bottom, and from the left. */
bool sim_regions_may_add(const sim_regions *regions, int32_t column, int32_t row);

/* Adds `count` cells from `column` on. False if out of memory. */
bool sim_regions_add(sim_memory *memory, sim_regions *regions, int32_t column, int32_t row, int32_t count,
                     uint32_t kind);

/* Call once, after the last cell. */
void sim_regions_join(sim_regions *regions);

/* Gives the regions in the order of their first cells; false after the last. */
bool sim_regions_next(sim_regions *regions, sim_region *region);

/* The region's outline, about the centre of its bounds, or NULL if out of memory. Its pieces are rectangles
 * as wide as the region is there, so only their tops and bottoms can be inner edges. */
sim_outline *sim_regions_outline(sim_memory *memory, const sim_regions *regions, const sim_region *region,
                                 cpVect cell_size);

void sim_regions_free(sim_memory *memory, sim_regions *regions);

#endif
