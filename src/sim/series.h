/* Series: numbers recorded after every step, of a body or from the caller. They are never thinned. */
#ifndef SIM_SERIES_H
#define SIM_SERIES_H

#include "base/multimap.h"
#include "geometry/outline.h"
#include "sim/body.h"

/* The columns of a body's track. */
enum { SIM_X, SIM_Y, SIM_VX, SIM_VY, SIM_SPEED, SIM_ANGLE, SIM_SPIN, SIM_BODY_COLUMNS };

/* What one watch has recorded: a row for each step from `first` on, with a series in each column. */
typedef struct {
    sim_body *body;   /* NULL for the caller's own number, and once the body is gone */
    uint32_t body_id; /* 0 for the caller's own number */
    int tag;          /* the caller's own */
    uint32_t first, rows, columns;
    double radius;            /* the body's, in step `first` */
    SIM_ARRAY(double) values; /* NaN where the caller had none to give */
} sim_track;

/* Kept from one check of motion to the next; see history/motion_index.h. */
typedef struct {
    sim_multimap spans, tracks; /* their places, by sim_log_key */
    sim_multimap keyframes;     /* by body id: the step in the high half, and the place in the low */
    size_t made_of[4];          /* counts, of which one changes whenever more is recorded */
    bool whole;
} sim_motion_index;

typedef struct {
    SIM_ARRAY(sim_track) tracks; /* in order of `first` */
    uint32_t step;               /* the last one recorded */
    int newcomers_tag;  /* the caller's own, as is the next: its search for new bodies to watch, or 0 */
    uint32_t last_body; /* the id of the newest body at that search */
    sim_motion_index index;
} sim_series;

/* Watches a body, whose storage the caller keeps until the world is closed; with NULL, the caller's number.
 */
sim_problem sim_series_watch(sim_world *world, sim_body *body, int tag);
/* Adds the rows of the step just taken. `measure` gives the number of a tag, and may do what a timer may. */
void sim_series_record(sim_world *world, double (*measure)(void *user, int tag), void *user);
void sim_series_free(sim_memory *memory, sim_series *series);

/* A step's row, or NULL. */
static inline const double *sim_track_row(const sim_track *track, uint32_t step) {
    bool recorded = step >= track->first && step - track->first < track->rows;
    return recorded ? track->values.at + (size_t)(step - track->first) * track->columns : NULL;
}

/* How a series stands to two bounds. All but `outside` are steps, and 0 for none. */
typedef struct {
    uint32_t first_inside, first_outside, first_missing;
    uint32_t furthest, nearest; /* of the values outside */
    uint32_t outside;           /* how many there are */
} sim_series_survey;

sim_series_survey sim_track_survey(const sim_track *track, uint32_t column, uint32_t from, uint32_t to,
                                   double min, double max);

/* How far the furthest point lies from the body's origin. */
double sim_outline_radius(const sim_outline *outline);
double sim_body_radius(const sim_body *body);

#endif
