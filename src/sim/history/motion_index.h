/* Finds what the history and the watches hold of some bodies, at a cost that the other bodies do not add to.
 */
#ifndef SIM_HISTORY_MOTION_INDEX_H
#define SIM_HISTORY_MOTION_INDEX_H

#include "sim/selector.h"

/* A place among the history's spans or the series' tracks, and the id of its body. */
typedef struct {
    uint32_t body, place;
} sim_body_record;

typedef SIM_ARRAY(sim_body_record) sim_body_records;

/* Brings `world->series.index` up to date. False if out of memory. */
bool sim_motion_index_update(sim_world *world);
/* Lists, in order, the spans or else the tracks that the selector's terms lead to, perhaps more than once.
 * False if out of memory. */
bool sim_motion_index_find(sim_world *world, const sim_selector *selector, bool spans,
                           sim_body_records *found);

#endif
