/* Any bytes as harmless text. Control characters, line separators and direction overrides are escaped. The
 * `put` functions write at `at`, add no zero byte, and return the end. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stddef.h>

/* Any bytes. `text` is NULL for no text at all. */
typedef struct {
    const char *text;
    size_t length;
} sim_text;

/* The most bytes that one byte of a text can become. */
#define SIM_ESCAPE_ROOM 6

/* The inside of a JSON string. Each byte of bad UTF-8 becomes U+FFFD. */
char *sim_put_json_text(char *at, sim_text text);
/* For a terminal, with escapes as in Lua: \n, \x1b. Bad UTF-8 is spelt out too. */
char *sim_put_terminal_text(char *at, sim_text text);
/* How many columns of a terminal it takes, once escaped. */
size_t sim_terminal_width(sim_text text);

#endif
