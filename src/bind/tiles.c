/* core.grid: the regions of a tile map, as bodies. */
#include "bind/body.h"
#include "bind/open.h"
#include "bind/support/bind.h"
#include "geometry/regions.h"
#include "sim/limits.h"

#define GRID "carom.core.Grid"
/* Sums and differences of two of these fit in 32 bits. */
#define MAX_CELL 500000000

typedef struct {
    sim_memory memory;
    sim_regions regions;
    sim_region region;
    enum { ADDING, AT_REGION, FINISHED } stage;
} grid;

static int core_grid(lua_State *L) {
    grid *self = lua_newuserdatauv(L, sizeof *self, 0);
    *self = (grid){0};
    self->memory.resize = lua_getallocf(L, &self->memory.user);
    luaL_setmetatable(L, GRID);
    return 1;
}

static int grid_finish(lua_State *L) {
    grid *self = luaL_checkudata(L, 1, GRID);
    sim_regions_free(&self->memory, &self->regions);
    self->stage = FINISHED;
    return 0;
}

static int32_t check_cell(lua_State *L, int index, lua_Integer least) {
    lua_Integer value = luaL_checkinteger(L, index);
    luaL_argcheck(L, value >= least && value <= MAX_CELL, index, "out of range");
    return (int32_t)value;
}

static int grid_add(lua_State *L) {
    grid *self = luaL_checkudata(L, 1, GRID);
    int32_t column = check_cell(L, 2, -MAX_CELL);
    int32_t row = check_cell(L, 3, -MAX_CELL);
    int32_t count = check_cell(L, 4, 1);
    int32_t kind = check_cell(L, 5, 0);
    luaL_argcheck(L, self->stage == ADDING && sim_regions_may_add(&self->regions, column, row), 2,
                  "out of order");
    if (!sim_regions_add(&self->memory, &self->regions, column, row, count, (uint32_t)kind))
        bind_error(L, "not enough memory");
    return 0;
}

static int grid_next(lua_State *L) {
    grid *self = luaL_checkudata(L, 1, GRID);
    if (self->stage == ADDING) sim_regions_join(&self->regions);
    if (!sim_regions_next(&self->regions, &self->region)) return grid_finish(L);
    self->stage = AT_REGION;
    lua_pushinteger(L, self->region.kind);
    return 1;
}

static bool in_reach(cpVect point) {
    return cpfabs(point.x) <= SIM_MAX_LENGTH && cpfabs(point.y) <= SIM_MAX_LENGTH;
}

static int grid_body(lua_State *L) {
    grid *self = luaL_checkudata(L, 1, GRID);
    lua_settop(L, 8);
    luaL_checktype(L, 3, LUA_TTABLE);
    cpVect origin = {luaL_checknumber(L, 4), luaL_checknumber(L, 5)};
    cpVect cell = {luaL_checknumber(L, 6), luaL_checknumber(L, 7)};
    luaL_argcheck(L, self->stage == AT_REGION, 1, "not at a region");
    if (!(cell.x >= SIM_MIN_LENGTH && cell.y >= SIM_MIN_LENGTH))
        bind_error(L, "a cell must be at least %f wide and high", SIM_MIN_LENGTH);
    cpVect low = {origin.x + self->region.left * cell.x, origin.y + self->region.bottom * cell.y};
    cpVect high = {origin.x + self->region.right * cell.x, origin.y + self->region.top * cell.y};
    if (!in_reach(low) || !in_reach(high)) bind_error(L, "the map reaches more than 1e9 from the origin");
    sim_world *world = bind_check_running(L, 2);
    sim_outline *outline = sim_regions_outline(&world->memory, &self->regions, &self->region, cell);
    if (!outline) bind_error(L, "not enough memory");
    bind_body_from_outline(L, 2, 3, 8, cpvlerp(low, high, 0.5), outline);
    return 1;
}

void bind_open_tiles(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"add", grid_add}, {"next", grid_next}, {"body", grid_body}, {"__gc", grid_finish}, {NULL, NULL}};
    luaL_newmetatable(L, GRID);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    lua_pushcfunction(L, core_grid);
    lua_setfield(L, -2, "grid");
}
