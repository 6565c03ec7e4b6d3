#include "bind/history/pack.h"

#include "bind/history/history.h"
#include "bind/history/open.h"
#include "bind/support/bind.h"

void bind_push_base64(lua_State *L, const void *bytes, size_t size) {
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *in = bytes;
    size_t length = (size + 2) / 3 * 4;
    luaL_Buffer buffer;
    char *out = luaL_buffinitsize(L, &buffer, length);
    for (size_t i = 0; i < size; i += 3) {
        bool second = i + 1 < size, third = i + 2 < size;
        uint32_t bits =
            (uint32_t)in[i] << 16 | (second ? (uint32_t)in[i + 1] << 8 : 0) | (third ? in[i + 2] : 0);
        *out++ = letters[bits >> 18];
        *out++ = letters[bits >> 12 & 63];
        *out++ = (char)(second ? letters[bits >> 6 & 63] : '=');
        *out++ = (char)(third ? letters[bits & 63] : '=');
    }
    luaL_pushresultsize(&buffer, length);
}

static int push_frames(lua_State *L) {
    const sim_packed *packed = lua_touserdata(L, 1);
    lua_createtable(L, 0, 5);
    lua_createtable(L, (int)packed->steps.count, 0);
    for (size_t i = 0; i < packed->steps.count; i++) {
        lua_pushinteger(L, packed->steps.at[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "steps");
    bind_set_integer(L, "stride", packed->stride);
    bind_push_base64(L, packed->bytes.at, packed->bytes.count);
    lua_setfield(L, -2, "data");
    bind_set_number(L, "unit", packed->unit);
    bind_set_number(L, "angle_unit", SIM_PACKED_ANGLE_UNIT);
    return 1;
}

static int pack(lua_State *L, bool points) {
    sim_world *world = bind_history_world(L);
    const sim_history *history = world->history;
    size_t max_bytes = (size_t)cpfclamp(luaL_checknumber(L, 2), 0, UINT32_MAX) / 4 * 3;
    sim_packed packed = {.stride = 1, .unit = 1};
    sim_problem problem =
        history ? sim_history_pack(world, points ? &history->points : &history->poses, max_bytes, &packed)
                : NULL;
    bool pushed = !problem && bind_history_try(L, push_frames, &packed);
    sim_packed_free(&world->memory, &packed);
    bind_check(L, problem);
    return pushed ? 1 : lua_error(L);
}

static int history_poses(lua_State *L) {
    return pack(L, false);
}

static int history_points(lua_State *L) {
    return pack(L, true);
}

void bind_open_history_pack(lua_State *L) {
    const luaL_Reg functions[] = {
        {"history_poses", history_poses}, {"history_points", history_points}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
