/* Packed numbers as text for a page. */
#ifndef BIND_HISTORY_PACK_H
#define BIND_HISTORY_PACK_H

#include "sim/history/pack.h"

#include <lua.h>

void bind_push_base64(lua_State *L, const void *bytes, size_t size);

#endif
