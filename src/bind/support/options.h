/* Reads a table of options into a struct. One list of keys drives the parsing, the checks and the
 * suggestions. */
#ifndef BIND_SUPPORT_OPTIONS_H
#define BIND_SUPPORT_OPTIONS_H

#include "bind/support/value.h"

/* The types of keys, each with the C type of the field that it fills. */
typedef enum {
    BIND_NUMBER,  /* double */
    BIND_INTEGER, /* lua_Integer */
    BIND_BOOLEAN, /* bool */
    BIND_VECTOR,  /* cpVect */
    BIND_TEXT,    /* sim_text */
    BIND_CHOICE,  /* int */
    BIND_VALUE    /* int: its place on the stack */
} bind_type;

typedef struct {
    const char *key;
    bind_type type;
    size_t offset;
    const void *allowed; /* a bind_range, or the list of choices */
} bind_key;

/* A bit for each key, by its place in the list. */
typedef uint64_t bind_key_set;
#define BIND_MAX_KEYS 64
#define BIND_BIT(key) ((bind_key_set)1 << (key))

typedef struct {
    bind_key_set given;
    int name; /* the place on the stack of the key "name", or 0 */
} bind_given;

/* `keys` ends in a NULL key, and has "name" first if at all. Nil is an empty table. Fields that are not given
 * keep their defaults. The values stay on the stack, and a "name" names a subject that is not a handle. */
bind_given bind_options(lua_State *L, int index, bind_subject subject, const bind_key *keys, void *out);

/* Reads the value at `index` as this key's, into `out`. */
void bind_read_key(lua_State *L, int index, bind_subject subject, const bind_key *key, void *out);
/* Pushes a table that describes the key: a carom.core.OptionKey. */
void bind_push_key(lua_State *L, const bind_key *key);
/* The name of the first key among these bits. */
const char *bind_first_key(const bind_key *keys, bind_key_set bits);

#endif
