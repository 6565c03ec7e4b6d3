/* Filters as carom's own Lua holds them: a table with a key for each field of the rule set. The category and
 * the mask go by those names whatever the engine calls them. Such a key is called a slot. */
#ifndef BIND_SIDE_H
#define BIND_SIDE_H

#include "sim/world.h"

#include <lua.h>

const filter_rule_set *bind_rules(lua_State *L, int index);
const char *bind_slot_name(const filter_field *field);

/* The slots, and `sensor`, that a table has. */
filter_patch bind_to_patch(lua_State *L, int index, const filter_rule_set *rules);
/* The same and `type`, as a side in layer 0. Slots that are left out are 0. */
filter_side bind_to_side(lua_State *L, int index, const filter_rule_set *rules);

void bind_push_bits(lua_State *L, const filter_rule_set *rules, const filter_bits *bits);
/* Its `own` is the set of the slots in `own_parts`. The world is open. */
void bind_push_side(lua_State *L, const sim_world *world, const filter_side *side, unsigned own_parts);

#endif
