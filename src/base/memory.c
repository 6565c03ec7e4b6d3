#include "base/memory.h"

#include <string.h>

#define FIRST_CAPACITY 8
#define MAX_BLOCK_ITEMS 1024

struct sim_pool_block {
    struct sim_pool_block *next;
    size_t bytes;
};

static void *resize(sim_memory *memory, void *block, size_t old_size, size_t new_size) {
    void *moved = memory->resize(memory->user, block, old_size, new_size);
    if (moved || new_size == 0) memory->used += new_size - old_size;
    return moved;
}

void *sim_alloc(sim_memory *memory, size_t size) {
    void *block = resize(memory, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void sim_free(sim_memory *memory, void *block, size_t size) {
    if (block) resize(memory, block, size, 0);
}

bool sim_array_grow(sim_memory *memory, void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = *capacity + *capacity / 2 + FIRST_CAPACITY;
    if (grown < wanted) grown = wanted;
    if (grown > SIZE_MAX / item_size) return false;
    void *block;
    memcpy(&block, items, sizeof block);
    block = resize(memory, block, *capacity * item_size, grown * item_size);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}

static bool add_block(sim_memory *memory, sim_pool *pool, size_t size) {
    size_t count = pool->next_count ? pool->next_count : FIRST_CAPACITY;
    size_t bytes = sizeof(struct sim_pool_block) + count * size;
    struct sim_pool_block *block = resize(memory, NULL, 0, bytes);
    if (!block) return false;
    *block = (struct sim_pool_block){pool->blocks, bytes};
    pool->blocks = block;
    pool->next_count = count < MAX_BLOCK_ITEMS ? count * 2 : count;
    for (size_t i = count; i-- > 0;) sim_pool_give(pool, (char *)(block + 1) + i * size);
    return true;
}

void *sim_pool_take(sim_memory *memory, sim_pool *pool, size_t size) {
    if (!pool->spare && !add_block(memory, pool, size)) return NULL;
    void *item = pool->spare;
    memcpy(&pool->spare, item, sizeof pool->spare);
    return memset(item, 0, size);
}

void sim_pool_give(sim_pool *pool, void *item) {
    memcpy(item, &pool->spare, sizeof pool->spare);
    pool->spare = item;
}

void sim_pool_free(sim_memory *memory, sim_pool *pool) {
    while (pool->blocks) {
        struct sim_pool_block *block = pool->blocks;
        pool->blocks = block->next;
        sim_free(memory, block, block->bytes);
    }
    *pool = (sim_pool){0};
}
