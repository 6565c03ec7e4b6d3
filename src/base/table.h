/* A hash table threaded through its members. Its order never reaches any output. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "base/memory.h"

typedef struct sim_entry {
    struct sim_entry *next;
    uint64_t key;
} sim_entry;

/* All zero is empty. */
typedef struct {
    sim_entry **buckets;
    size_t count;
    unsigned bits;
} sim_table;

/* The next entry with this key after `previous`, or the first where that is NULL. */
sim_entry *sim_table_find(const sim_table *table, uint64_t key, const sim_entry *previous);
/* False if out of memory. */
bool sim_table_add(sim_memory *memory, sim_table *table, sim_entry *entry);
void sim_table_remove(sim_table *table, sim_entry *entry);
/* Hands each entry to `release`, if that is not NULL, and leaves the table empty. */
void sim_table_free(sim_memory *memory, sim_table *table, void (*release)(sim_memory *, sim_entry *));

#endif
