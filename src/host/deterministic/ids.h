/* `tostring` and `%p` show a number given to each object the first time that it is shown, not its address. */
#ifndef HOST_DETERMINISTIC_IDS_H
#define HOST_DETERMINISTIC_IDS_H

#include <lua.h>

void host_open_ids(lua_State *L);

#endif
