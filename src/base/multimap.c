#include "base/multimap.h"

#include "base/hash.h"

#include <string.h>

static size_t *bucket_of(const sim_multimap *map, uint64_t key) {
    return &map->buckets.at[sim_hash(0, &key, sizeof key) % map->buckets.count];
}

bool sim_multimap_reset(sim_memory *memory, sim_multimap *map, size_t keys) {
    if (!SIM_RESERVE(memory, map->buckets, keys + 1)) return false;
    map->buckets.count = keys + 1;
    map->entries.count = 0;
    memset(map->buckets.at, 0, map->buckets.count * sizeof *map->buckets.at);
    return true;
}

bool sim_multimap_add(sim_memory *memory, sim_multimap *map, uint64_t key, uint64_t value) {
    size_t *bucket = bucket_of(map, key);
    if (!SIM_PUSH(memory, map->entries, ((sim_multimap_entry){key, value, *bucket}))) return false;
    *bucket = map->entries.count;
    return true;
}

const sim_multimap_entry *sim_multimap_next(const sim_multimap *map, uint64_t key,
                                            const sim_multimap_entry *after) {
    size_t place = after ? after->next : *bucket_of(map, key);
    while (place && map->entries.at[place - 1].key != key) place = map->entries.at[place - 1].next;
    return place ? &map->entries.at[place - 1] : NULL;
}

void sim_multimap_free(sim_memory *memory, sim_multimap *map) {
    SIM_ARRAY_FREE(memory, map->buckets);
    SIM_ARRAY_FREE(memory, map->entries);
}
