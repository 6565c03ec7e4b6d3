/* What the shapes of two selectors had to do with each other. The history has been flushed. */
#ifndef SIM_HISTORY_APPROACH_H
#define SIM_HISTORY_APPROACH_H

#include "sim/history/scan.h"

#define SIM_MAX_OVERLAP_KINDS 4

typedef struct {
    const sim_selector *a, *b;
    uint32_t from, to;
} sim_question;

typedef struct {
    /* The first overlap of each kind: of each two sides and link. */
    sim_encounter overlaps[SIM_MAX_OVERLAP_KINDS];
    size_t overlap_count;
    sim_encounter closest; /* counts where nothing overlapped; its spans are NULL if there was no pair */
    uint32_t stopped;      /* as sim_scan's */
} sim_approach;

/* The first and last steps that saw a matching shape. Both are 0 if none did. */
typedef struct {
    uint32_t from, to;
} sim_lifetime;

sim_problem sim_history_approach(sim_world *world, const sim_question *question, sim_approach *approach);
/* Whether one step saw a shape of each selector. Two shapes of one body count only if the selectors tell them
 * apart. */
bool sim_history_together(sim_world *world, const sim_question *question);
sim_lifetime sim_history_lifetime(const sim_world *world, const sim_selector *selector);
/* What let an encounter's two bodies pass, or NULL. */
const sim_pass *sim_history_pass_of(const sim_history *history, const sim_encounter *encounter);

#endif
