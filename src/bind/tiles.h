/* core.grid: the regions of a tile map, as bodies. */
#ifndef BIND_TILES_H
#define BIND_TILES_H

#include <lua.h>

void bind_open_tiles(lua_State *L);

#endif
