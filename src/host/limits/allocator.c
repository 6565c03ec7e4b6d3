/* An object's block starts with its birth number (its place in the order of allocation), so Lua's pointer to
 * an object is one word off alignment; that is how one is known when it is freed. The API gives only the
 * payload of a userdata, which is its last part, so a userdata carries the number at its end as well. The
 * number's low bit tells that it does. */
#include "host/limits/allocator.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "host/limits/pages.h"
#include "host/limits/stop.h"
#include "host/limits/wrap.h"

enum { WORD = sizeof(uint64_t), MEGABYTE = 1 << 20 };

static uint64_t births;
static size_t limit = SIZE_MAX, hard_limit = SIZE_MAX;
static char refusal[80];

void host_limit_memory(double megabytes) {
    limit = megabytes > 0 ? (size_t)(megabytes * MEGABYTE) : SIZE_MAX;
    hard_limit = megabytes > 0 ? limit + (limit / 4) : SIZE_MAX;
    (void)snprintf(refusal, sizeof refusal, "memory limit of %.10g MB reached (--max-memory)", megabytes);
}

/* The first collection runs the finalizers, and the second frees what they held. */
static void collect_or_stop(lua_State *L) {
    for (int i = 0; i < 2 && host_held() > limit; i++) lua_gc(L, LUA_GCCOLLECT);
    if (host_held() > limit) host_stop_from_hook(L, refusal);
}

static void admit(size_t growth) {
    size_t held = host_held();
    if (growth <= limit && held <= limit - growth) return;
    if (growth > hard_limit || held > hard_limit - growth) host_stop(refusal);
    host_interrupt(collect_or_stop);
}

static void *new_object(size_t size, bool is_userdata) {
    char *block = host_take(WORD + size + (is_userdata ? WORD : 0));
    if (!block) return NULL;
    uint64_t birth = (++births << 1) | is_userdata;
    memcpy(block, &birth, WORD);
    if (is_userdata) memcpy(block + WORD + size, &birth, WORD);
    return block + WORD;
}

static uint64_t word_at(const char *place) {
    uint64_t word = 0;
    memcpy(&word, place, WORD);
    return word;
}

static void release(char *block, size_t size) {
    if ((uintptr_t)block % HOST_ALIGNMENT == 0)
        host_give(block, size);
    else
        host_give(block - WORD, WORD + size + (word_at(block - WORD) & 1 ? WORD : 0));
}

/* For a new block, Lua passes the type of the object as `old_size`. It never resizes an object. */
void *host_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    if (new_size == 0) {
        if (block) release(block, old_size);
        return NULL;
    }
    if (block) {
        if (new_size > old_size) admit(new_size - old_size);
        return host_retake(block, old_size, new_size);
    }
    admit(new_size);
    if (old_size < LUA_TTABLE || old_size > LUA_TTHREAD) return host_take(new_size);
    return new_object(new_size, old_size == LUA_TUSERDATA);
}

uint64_t host_birth(lua_State *L, int index) {
    const char *address = host_address(L, index);
    switch (lua_type(L, index)) {
    case LUA_TUSERDATA:
        return word_at(address + lua_rawlen(L, index));
    case LUA_TTHREAD:
        return word_at((const char *)lua_getextraspace(address) - WORD);
    default:
        return word_at(address - WORD);
    }
}
