/* Plays the recorded frames back, and finds the shapes that came near each other. */
#ifndef SIM_HISTORY_SCAN_H
#define SIM_HISTORY_SCAN_H

#include "sim/history/record.h"
#include "sim/history/swept_piece.h"

typedef enum { SIM_ROLE_A = 1, SIM_ROLE_B = 2 } sim_role;

/* Two shapes of different bodies, in one step. */
typedef struct {
    const sim_span *a, *b;
    uint32_t step;
    sim_nearness nearness;
} sim_encounter;

/* Callers put this first in a struct of their own. */
typedef struct sim_scan {
    sim_world *world; /* its history has been flushed */
    uint32_t from, to;
    /* Pairs further apart than this need not be found. `found` may lower it; below 0 ends the scan. */
    double reach;
    /* A span's sim_roles. Each pair that is found has an A and a B. */
    unsigned (*roles)(struct sim_scan *scan, const sim_span *span);
    /* Whether to measure a pair, whose nearness is not yet set. */
    bool (*wanted)(struct sim_scan *scan, const sim_encounter *pair);
    /* Hears of pairs of pieces, frame by frame. Two that lie still without overlapping are not repeated. */
    void (*found)(struct sim_scan *scan, const sim_encounter *pair);
    uint32_t stopped; /* the step at which it gave up, since there was too much; or 0 */
} sim_scan;

sim_problem sim_scan_run(sim_scan *scan);

#endif
