/* A hash table of numbers, with any number of them under one key. All zero is empty, but must be reset before
 * it is used. */
#ifndef BASE_MULTIMAP_H
#define BASE_MULTIMAP_H

#include "base/memory.h"

typedef struct {
    uint64_t key, value;
    size_t next; /* in its bucket, from 1 */
} sim_multimap_entry;

typedef struct {
    SIM_ARRAY(size_t) buckets; /* each holds its latest entry, from 1 */
    SIM_ARRAY(sim_multimap_entry) entries;
} sim_multimap;

/* These two return false if out of memory. The first empties it, to hold about so many keys. */
bool sim_multimap_reset(sim_memory *memory, sim_multimap *map, size_t keys);
bool sim_multimap_add(sim_memory *memory, sim_multimap *map, uint64_t key, uint64_t value);
/* A key's entries, from the last added to the first, and then NULL. `after` is NULL to start with. */
const sim_multimap_entry *sim_multimap_next(const sim_multimap *map, uint64_t key,
                                            const sim_multimap_entry *after);
void sim_multimap_free(sim_memory *memory, sim_multimap *map);

#endif
