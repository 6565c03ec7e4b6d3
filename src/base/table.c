#include "base/table.h"

#define FIRST_BITS 4
#define GOLDEN_RATIO 0x9E3779B97F4A7C15U

static size_t bucket_count(const sim_table *table) {
    return table->buckets ? (size_t)1 << table->bits : 0;
}

static sim_entry **bucket_of(const sim_table *table, uint64_t key) {
    return &table->buckets[(key ^ key >> 29) * GOLDEN_RATIO >> (64 - table->bits)];
}

static void chain(sim_table *table, sim_entry *entry) {
    sim_entry **bucket = bucket_of(table, entry->key);
    entry->next = *bucket;
    *bucket = entry;
}

static bool grow(sim_memory *memory, sim_table *table) {
    sim_table grown = {.count = table->count, .bits = table->buckets ? table->bits + 1 : FIRST_BITS};
    grown.buckets = sim_alloc(memory, sizeof(sim_entry *) << grown.bits);
    if (!grown.buckets) return false;
    for (size_t i = 0; i < bucket_count(table); i++) {
        for (sim_entry *entry = table->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            chain(&grown, entry);
        }
    }
    sim_table_free(memory, table, NULL);
    *table = grown;
    return true;
}

sim_entry *sim_table_find(const sim_table *table, uint64_t key, const sim_entry *previous) {
    if (!table->buckets) return NULL;
    sim_entry *entry = previous ? previous->next : *bucket_of(table, key);
    while (entry && entry->key != key) entry = entry->next;
    return entry;
}

bool sim_table_add(sim_memory *memory, sim_table *table, sim_entry *entry) {
    if (table->count >= bucket_count(table) && !grow(memory, table)) return false;
    chain(table, entry);
    table->count++;
    return true;
}

void sim_table_remove(sim_table *table, sim_entry *entry) {
    sim_entry **place = bucket_of(table, entry->key);
    while (*place != entry) place = &(*place)->next;
    *place = entry->next;
    table->count--;
}

void sim_table_free(sim_memory *memory, sim_table *table, void (*release)(sim_memory *, sim_entry *)) {
    for (size_t i = 0; release && i < bucket_count(table); i++) {
        for (sim_entry *entry = table->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            release(memory, entry);
        }
    }
    sim_free(memory, table->buckets, bucket_count(table) * sizeof(sim_entry *));
    *table = (sim_table){0};
}
