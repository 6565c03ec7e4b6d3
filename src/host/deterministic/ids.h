/* `tostring` and `%p` show a number given to each object the first time that it is shown, not its address. */
#ifndef HOST_DETERMINISTIC_IDS_H
#define HOST_DETERMINISTIC_IDS_H

#include <lua.h>

#include "host/wrap.h"

void host_open_ids(lua_State *L);

/* The real address. In the executable, lua_topointer gives the id. */
const void *host_address(lua_State *L, int index) HOST_ORIGINAL(lua_topointer);

#endif
