/* The parts of carom.core. Each adds to the table on top of the stack. */
#ifndef BIND_OPEN_H
#define BIND_OPEN_H

#include <lua.h>

/* This one first: the others add methods to the world. */
void bind_open_world(lua_State *L);

void bind_open_step(lua_State *L);
void bind_open_handler(lua_State *L);
void bind_open_events(lua_State *L);
void bind_open_query(lua_State *L);
void bind_open_joint(lua_State *L);
void bind_open_shape(lua_State *L);
void bind_open_contact(lua_State *L);
void bind_open_filter(lua_State *L);
void bind_open_tiles(lua_State *L);
void bind_open_map_formats(lua_State *L);
void bind_open_stream(lua_State *L);
void bind_open_series(lua_State *L);
void bind_open_text(lua_State *L);
void bind_open_body(lua_State *L);
/* After bind_open_body. */
void bind_open_new_body(lua_State *L);
void bind_open_body_dynamics(lua_State *L);
void bind_open_character(lua_State *L);

#endif
