#include "bind/charge.h"

#define LEAST_CHARGE 4096
#define FREE_CHARGES 8e6

/* The bytes that worlds have taken since the last collection that they asked for. */
static double *charges(lua_State *L) {
    static const char key;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &key) == LUA_TNIL) {
        lua_pop(L, 1);
        *(double *)lua_newuserdatauv(L, sizeof(double), 0) = 0;
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &key);
    }
    double *total = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return total;
}

void bind_charge(lua_State *L, sim_world *world) {
    sim_memory *memory = &world->memory;
    if (memory->used < memory->reported + LEAST_CHARGE && memory->used >= memory->reported) return;
    double *total = charges(L);
    *total = cpfmax(0, *total + (double)memory->used - (double)memory->reported);
    memory->reported = memory->used;
}

void bind_collect_worlds(lua_State *L) {
    double *total = charges(L);
    if (*total < FREE_CHARGES + 1024.0 * lua_gc(L, LUA_GCCOUNT) || lua_gc(L, LUA_GCISRUNNING) <= 0) return;
    *total = 0;
    lua_gc(L, LUA_GCCOLLECT);
}
