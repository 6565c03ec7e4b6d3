#include "bind/support/gc_pressure.h"

#define LEAST_REPORTED_BYTES 4096
#define ALLOWED_BYTES 8e6

/* The bytes that worlds have taken since the last collection that they asked for. */
static double *pressure(lua_State *L) {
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

void bind_add_gc_pressure(lua_State *L, sim_world *world) {
    sim_memory *memory = &world->memory;
    if (memory->used < memory->reported + LEAST_REPORTED_BYTES && memory->used >= memory->reported) return;
    double *total = pressure(L);
    *total = cpfmax(0, *total + (double)memory->used - (double)memory->reported);
    memory->reported = memory->used;
}

void bind_collect_worlds(lua_State *L) {
    double *total = pressure(L);
    if (*total < ALLOWED_BYTES + 1024.0 * lua_gc(L, LUA_GCCOUNT) || lua_gc(L, LUA_GCISRUNNING) <= 0) return;
    *total = 0;
    lua_gc(L, LUA_GCCOLLECT);
}
