/* A key index lists the keys of one large table, so that `next` takes constant time on it.
 *
 * Nothing tells us when a table gains a key, and looking takes a pass over it. So a key index looks only when
 * a traversal has paid for that: on reaching its end, where it appends what is new, and at the first start
 * after that, where it sorts afresh. It holds its keys weakly, and so keeps no object alive.
 *
 * Each function takes the arguments of `next`, the table at index 1 and the key at 2, with the key index
 * at 3.
 */
#ifndef HOST_DETERMINISTIC_KEY_INDEX_H
#define HOST_DETERMINISTIC_KEY_INDEX_H

#include <lua.h>
#include <stdbool.h>

/* A place in a list of `count` keys. */
typedef struct {
    int at, count;
} host_place;

/* Moves on to the next key in any list that the table still has, and pushes it and its value. */
bool host_push_next_entry(lua_State *L, int list, host_place *place);

/* Pushes a new key index on a stack that holds only the table and the key. */
void host_push_key_index(lua_State *L);

/* Pushes the key index's list, the next key and its value, and tells the key's place. False at the end. */
bool host_key_index_next(lua_State *L, host_place *place);

#endif
