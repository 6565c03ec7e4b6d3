/* All memory comes from the caller's allocator, so that the caller can count and limit it. Any request may
 * fail, and then changes nothing. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    /* As realloc, but told the old size. A new size of 0 frees. */
    void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
    size_t used;     /* bytes held now */
    size_t reported; /* the caller's own: how many of them it has accounted for */
} sim_memory;

/* Returns zeroed memory, or NULL. */
void *sim_alloc(sim_memory *memory, size_t size);
/* Takes NULL too. */
void sim_free(sim_memory *memory, void *block, size_t size);

/* Asks for the first so many bytes of something that will be needed shortly. */
static inline void sim_prefetch(const void *start, size_t bytes) {
    const size_t line = 64;
#pragma GCC unroll 16
    for (size_t offset = 0; offset < bytes + line - 8; offset += line)
        __builtin_prefetch((const char *)start + offset);
}

/* A growing array. All zero is empty. */
#define SIM_ARRAY(type)                                                                                      \
    struct {                                                                                                 \
        type *at;                                                                                            \
        size_t count, capacity;                                                                              \
    }

bool sim_array_grow(sim_memory *memory, void *items, size_t *capacity, size_t wanted, size_t item_size);

/* Makes room for `wanted` items in all. False if out of memory. */
#define SIM_RESERVE(memory, array, wanted)                                                                   \
    ((wanted) <= (array).capacity ||                                                                         \
     sim_array_grow(memory, &(array).at, &(array).capacity, wanted, sizeof *(array).at))

/* False if out of memory. */
#define SIM_PUSH(memory, array, item)                                                                        \
    (SIM_RESERVE(memory, array, (array).count + 1) && ((array).at[(array).count++] = (item), true))

#define SIM_ARRAY_FREE(memory, array)                                                                        \
    (sim_free(memory, (array).at, (array).capacity * sizeof *(array).at), (array).at = NULL,                 \
     (array).count = (array).capacity = 0)

/* An array for scratch work, whose items start on a cache line. Making room loses them. All zero is empty. */
#define SIM_SCRATCH(type)                                                                                    \
    struct {                                                                                                 \
        type *at;                                                                                            \
        size_t count;                                                                                        \
        SIM_ARRAY(char) bytes;                                                                               \
    }

#define SIM_CACHE_LINE 64

/* False if out of memory. */
#define SIM_SCRATCH_RESERVE(memory, array, wanted)                                                           \
    (SIM_RESERVE(memory, (array).bytes, (wanted) * sizeof *(array).at + SIM_CACHE_LINE) &&                   \
     ((array).at = (void *)((array).bytes.at + (-(uintptr_t)(array).bytes.at % SIM_CACHE_LINE)), true))

/* Items of one size that never move, and are all freed with the pool. All zero is empty. */
typedef struct {
    struct sim_pool_block *blocks;
    void *spare;
    size_t next_count;
} sim_pool;

/* Returns a zeroed item, or NULL. `size` is the same in every call, and a multiple of a pointer's. */
void *sim_pool_take(sim_memory *memory, sim_pool *pool, size_t size);
void sim_pool_give(sim_pool *pool, void *item);
void sim_pool_free(sim_memory *memory, sim_pool *pool);

#endif
