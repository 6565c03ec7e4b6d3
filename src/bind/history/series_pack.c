/* A packed series is base64 of integers, coded as the history's frames are. Each value is its step, and then
 * the bits of a float, both less those of the value before. */

#include "bind/history/open.h"
#include "bind/history/pack.h"
#include "bind/support/bind.h"
#include "sim/world.h"

#include <lauxlib.h>
#include <math.h>

typedef struct {
    const sim_track *track;
    uint32_t column;
    int64_t step, bits; /* of the value before */
} writer;

static double value_at(const writer *w, uint32_t step) {
    return sim_track_row(w->track, step)[w->column];
}

static uint8_t *put_value(writer *w, uint8_t *out, uint32_t step) {
    if (step == w->step || isnan(value_at(w, step))) return out;
    int64_t bits = sim_float_bits(value_at(w, step));
    out = sim_put_varint(sim_put_varint(out, step - w->step), bits - w->bits);
    w->step = step;
    w->bits = bits;
    return out;
}

/* The lowest and highest values of some steps, so that thinning hides no spike. */
static uint8_t *put_extremes(writer *w, uint8_t *out, uint32_t from, uint32_t end) {
    uint32_t low = from, high = from;
    for (uint32_t step = from + 1; step < end; step++) {
        if (!(value_at(w, step) >= value_at(w, low))) low = step;
        if (!(value_at(w, step) <= value_at(w, high))) high = step;
    }
    return put_value(w, put_value(w, out, low < high ? low : high), low < high ? high : low);
}

static const sim_track *check_track(lua_State *L) {
    const sim_series *series = &bind_check_world(L, 1)->series;
    size_t index = (size_t)luaL_checkinteger(L, 2) - 1;
    luaL_argcheck(L, index < series->tracks.count, 2, "no such track");
    return &series->tracks.at[index];
}

/* core.pack_series(world, track, column, from, stride). Making the buffer can run a finalizer, so the world
 * is checked again after it. */
static int pack_series(lua_State *L) {
    const sim_track *track = check_track(L);
    writer w = {.column = (uint32_t)luaL_checkinteger(L, 3) - 1};
    uint32_t end = track->first + track->rows;
    uint32_t from = (uint32_t)cpfclamp(luaL_checknumber(L, 4), track->first, end);
    uint32_t stride = (uint32_t)cpfclamp(luaL_checknumber(L, 5), 1, SIM_MAX_STEPS);
    luaL_argcheck(L, w.column < track->columns, 3, "no such column");
    uint8_t *start = lua_newuserdatauv(L, ((size_t)(end - from) / stride + 1) * 4 * SIM_MAX_VARINT_BYTES, 0);
    uint8_t *out = start;
    w.track = check_track(L);
    for (uint64_t step = from; step < end; step += stride)
        out = put_extremes(&w, out, (uint32_t)step, step + stride < end ? (uint32_t)step + stride : end);
    bind_push_base64(L, start, (size_t)(out - start));
    return 1;
}

void bind_open_series_pack(lua_State *L) {
    lua_pushcfunction(L, pack_series);
    lua_setfield(L, -2, "pack_series");
}
