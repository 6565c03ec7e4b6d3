/* For each name, body and shape, the places in the log of the events that it is a side of. The index is built
 * only once searches have cost more than that would, and changes no result. */
#ifndef SIM_LOG_INDEX_H
#define SIM_LOG_INDEX_H

#include "base/table.h"

typedef struct {
    sim_table lists;
    size_t indexed;  /* how many of the log's records it holds */
    uint64_t misses; /* how many records searches have looked at in vain */
} sim_log_index;

struct sim_log;
struct sim_name;

/* One of the three is set. Names are aligned, so the low bits tell them apart. No key reaches any output. */
static inline uint64_t sim_log_key(const struct sim_name *name, uint32_t body_id, uint32_t shape_id) {
    return name ? (uintptr_t)name : body_id ? (uint64_t)body_id << 2 | 1 : (uint64_t)shape_id << 2 | 2;
}

/* Counts a record that a search did not want. True if the search should now skip ahead by the index. */
bool sim_log_index_miss(sim_memory *memory, struct sim_log *log);
/* After that: the first place from `from` on whose event has this key, or the number of records. */
size_t sim_log_index_next(const struct sim_log *log, uint64_t key, size_t from);
void sim_log_index_free(sim_memory *memory, sim_log_index *index);

#endif
