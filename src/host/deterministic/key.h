/* The order of table keys: integers from 1 up, other integers, floats, strings by their bytes, false, true,
 * then objects from the oldest. What has only an address (a light userdata or C function) comes last. */
#ifndef HOST_DETERMINISTIC_KEY_H
#define HOST_DETERMINISTIC_KEY_H

#include <lua.h>
#include <stdint.h>

typedef struct {
    uint64_t value;   /* orders keys of one rank; of a string, its first bytes */
    const char *text; /* of a string, which the caller keeps alive */
    size_t length;
    int rank;
    int slot; /* free for the caller to use */
} host_key;

/* Describes any value but nil. Needs one free place on the stack. */
void host_read_key(lua_State *L, int index, host_key *key);

/* Below, at or above 0, as for qsort. */
int host_compare_keys(const host_key *a, const host_key *b);

void host_sort_keys(host_key *keys, size_t count);

#endif
