#include "bind/history/pack.h"

#include "bind/history/history.h"
#include "bind/history/open.h"
#include "bind/support/bind.h"

#include <math.h>
#include <string.h>

/* Four for three bytes. */
static inline void put_letters(char *out, const uint8_t *in) {
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = (uint32_t)in[0] << 16 | (uint32_t)in[1] << 8 | in[2];
    out[0] = letters[bits >> 18];
    out[1] = letters[bits >> 12 & 63];
    out[2] = letters[bits >> 6 & 63];
    out[3] = letters[bits & 63];
}

void bind_push_base64(lua_State *L, const void *bytes, size_t size) {
    const uint8_t *in = bytes;
    size_t length = (size + 2) / 3 * 4;
    luaL_Buffer buffer;
    char *out = luaL_buffinitsize(L, &buffer, length);
    size_t whole = size - size % 3;
    for (size_t i = 0; i < whole; i += 3, out += 4) put_letters(out, in + i);
    if (whole < size) {
        put_letters(out, (const uint8_t[]){in[whole], whole + 1 < size ? in[whole + 1] : 0, 0});
        memset(out + 1 + (size - whole), '=', 3 - (size - whole));
    }
    luaL_pushresultsize(&buffer, length);
}

static int push_frames(lua_State *L) {
    const sim_packed *packed = lua_touserdata(L, 1);
    lua_createtable(L, 0, 5);
    bind_push_base64(L, packed->bytes.at, packed->bytes.count);
    lua_setfield(L, -2, "data");
    bind_set_integer(L, "stride", packed->stride);
    bind_set_integer(L, "entries", (lua_Integer)packed->entries);
    bind_set_integer(L, "whole_frames", (lua_Integer)packed->whole_frames);
    bind_set_number(L, "unit", packed->unit);
    return 1;
}

/* The arguments are (world, unit, max_bytes, from). */
static int pack(lua_State *L, bool points) {
    sim_world *world = bind_history_world(L);
    const sim_history *history = world->history;
    sim_packed packed = {.unit = luaL_checknumber(L, 2),
                         .max_bytes = (size_t)cpfclamp(luaL_checknumber(L, 3), 0, UINT32_MAX) / 4 * 3,
                         .from = (uint32_t)luaL_optinteger(L, 4, 0)};
    luaL_argcheck(L, isnormal(packed.unit), 2, "not a length");
    sim_frame_buffer present = {0};
    const sim_frame_buffer *buffer = &present;
    sim_problem problem = NULL;
    if (history && world->steps > 0)
        buffer = points ? &history->points : &history->keyframes.buffer;
    else if (!(points ? sim_points_of_present : sim_keyframes_of_present)(world, &present))
        problem = SIM_NO_MEMORY;
    if (!problem) problem = (points ? sim_pack_points : sim_pack_keyframes)(world, buffer, &packed);
    sim_frame_buffer_free(&world->memory, &present);
    bool pushed = !problem && bind_history_try(L, push_frames, &packed);
    SIM_ARRAY_FREE(&world->memory, packed.bytes);
    bind_check(L, problem);
    return pushed ? 1 : lua_error(L);
}

static int history_keyframes(lua_State *L) {
    return pack(L, false);
}

static int history_points(lua_State *L) {
    return pack(L, true);
}

static int base64(lua_State *L) {
    size_t size = 0;
    const char *text = luaL_checklstring(L, 1, &size);
    bind_push_base64(L, text, size);
    return 1;
}

void bind_open_history_pack(lua_State *L) {
    const luaL_Reg functions[] = {{"history_keyframes", history_keyframes},
                                  {"history_points", history_points},
                                  {"base64", base64},
                                  {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
