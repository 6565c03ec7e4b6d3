/* Fails each allocation of a small scenario in turn. Each run must end well or in a Lua error that speaks of
 * memory, leave a world that is safe to use, and give back every byte. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <lauxlib.h>
#include <lualib.h>

#include "host/embedded.h"

typedef struct {
    size_t held;      /* bytes */
    long requests;    /* for more memory, since the scenario began */
    long first, last; /* the requests that fail */
} failing_heap;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    failing_heap *heap = user;
    if (!block) old_size = 0;
    if (new_size > old_size && ++heap->requests >= heap->first && heap->requests <= heap->last) return NULL;
    heap->held += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static void call_or_fail(lua_State *L, int results) {
    if (lua_pcall(L, 0, results, 0) != LUA_OK) fail_msg("%s", lua_tostring(L, -1));
}

/* Lua itself says "stack overflow" when a stack cannot grow. */
static bool speaks_of_memory(const char *message) {
    return message && (strstr(message, "memory") || strstr(message, "stack overflow"));
}

/* Returns whether the scenario came as far as the first failing request. */
static bool run_failing(long first, long last) {
    failing_heap heap = {0};
    lua_State *L = lua_newstate(allocate, &heap);
    luaL_openlibs(L);
    host_preload_embedded(L);
    assert_int_equal(luaL_loadfile(L, "tests/unit/allocation_scenario.lua"), LUA_OK);
    call_or_fail(L, 2);

    heap = (failing_heap){.held = heap.held, .first = first, .last = last};
    int status = lua_pcall(L, 0, 0, 0);
    bool reached = heap.requests >= first;
    heap.last = 0;
    if (status != LUA_OK) {
        const char *message = lua_tostring(L, -1);
        if (!reached || !speaks_of_memory(message))
            fail_msg("with request %ld failing: %s", first, message ? message : "an error that is no string");
        lua_pop(L, 1);
    }
    call_or_fail(L, 0);
    lua_close(L);
    if (heap.held != 0) fail_msg("with request %ld failing, %zu bytes were never freed", first, heap.held);
    return reached;
}

static void fail_in_turn(long in_a_row) {
    long first = 1;
    while (run_failing(first, first + in_a_row - 1)) first++;
    assert_true(first > 100);
}

/* Lua collects and asks once more, so it takes two failures for one of its own requests to fail. */
static void a_passing_shortage_is_survived(void **state) {
    (void)state;
    fail_in_turn(2);
}

static void a_lasting_shortage_is_survived(void **state) {
    (void)state;
    fail_in_turn(INT32_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_passing_shortage_is_survived),
        cmocka_unit_test(a_lasting_shortage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
