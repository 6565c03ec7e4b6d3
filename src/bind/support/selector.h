/* Reads selectors. No script code runs in doing so, and the result is good until some does. */
#ifndef BIND_SUPPORT_SELECTOR_H
#define BIND_SUPPORT_SELECTOR_H

#include "bind/support/error.h"

typedef struct {
    sim_selector selector;
    sim_term few[4];
} bind_selector;

/* Nil selects anything. Where `strict`, a name that never existed is an error. A list may leave values on
 * the stack, which keep the result good. */
void bind_read_selector(lua_State *L, int index, sim_world *world, bind_selector *out, bool strict);
/* The same, but the terms stay in the script's order. */
void bind_read_terms(lua_State *L, int index, sim_world *world, bind_selector *out, bool strict);
/* The text of a selector's term, or none where that is a handle. */
sim_text bind_term_text(lua_State *L, int index, size_t term);
/* The one live body that a selector matches. */
sim_body *bind_one_body(lua_State *L, int index, sim_world *world, bind_subject subject, const char *what);

#endif
