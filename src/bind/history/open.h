/* The history's parts of carom.core. Each adds to the table on top of the stack. */
#ifndef BIND_HISTORY_OPEN_H
#define BIND_HISTORY_OPEN_H

#include <lua.h>

void bind_open_history(lua_State *L);
void bind_open_history_scene(lua_State *L);
void bind_open_history_pack(lua_State *L);
void bind_open_log_pack(lua_State *L);
void bind_open_series_pack(lua_State *L);

#endif
