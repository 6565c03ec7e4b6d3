/* A packed log is base64 of integers, coded as the history's frames are. Each event is:
 *
 *   its step, less that of the event before
 *   kind | notify << 1 | pushes << 2 | reason << 4
 *   a's shape id, less that of the event before
 *   b's shape id, less a's
 *
 * A begin goes on with its point's x and y, each as the bits of a float; its normal's x and y, in 1/2048; and
 * the speed and the impulse, each as the bits of a float less the last ROUGH_BITS. */

#include "bind/history/open.h"
#include "bind/history/pack.h"
#include "bind/support/bind.h"
#include "sim/world.h"

#include <lauxlib.h>

enum { ROUGH_BITS = 4, MAX_EVENT_BYTES = 10 * SIM_MAX_VARINT_BYTES };

static uint8_t *put_impact(uint8_t *out, const sim_impact *impact) {
    out = sim_put_varint(out, sim_float_bits(impact->point.x));
    out = sim_put_varint(out, sim_float_bits(impact->point.y));
    out = sim_put_varint(out, (int64_t)(impact->normal.x * SIM_PER_NORMAL));
    out = sim_put_varint(out, (int64_t)(impact->normal.y * SIM_PER_NORMAL));
    out = sim_put_varint(out, sim_float_bits(impact->speed) / (1 << ROUGH_BITS));
    return sim_put_varint(out, sim_float_bits(impact->impulse) / (1 << ROUGH_BITS));
}

static uint8_t *put_event(uint8_t *out, const sim_event *event, const sim_event *before) {
    out = sim_put_varint(out, (int64_t)event->step - before->step);
    out = sim_put_varint(out, event->kind | event->notify << 1 | event->pushes << 2 | event->reason << 4);
    out = sim_put_varint(out, (int64_t)event->a.shape_id - before->a.shape_id);
    out = sim_put_varint(out, (int64_t)event->b.shape_id - event->a.shape_id);
    return event->kind == SIM_BEGIN ? put_impact(out, &event->impact) : out;
}

/* core.pack_log(world, skipped). Growing the buffer can run a finalizer, so the world is checked again after
 * it. */
static int pack_log(lua_State *L) {
    size_t count = bind_check_world(L, 1)->log.records.count;
    size_t skipped = (size_t)cpfclamp(luaL_optnumber(L, 2, 0), 0, (double)count);
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    sim_event before = {0};
    for (size_t i = skipped; i < count; i++) {
        uint8_t *start = (uint8_t *)luaL_prepbuffsize(&bytes, MAX_EVENT_BYTES);
        sim_event event = sim_log_at(&bind_check_world(L, 1)->log, i);
        luaL_addsize(&bytes, (size_t)(put_event(start, &event, &before) - start));
        before = event;
    }
    lua_createtable(L, 0, 2);
    bind_set_integer(L, "count", (lua_Integer)(count - skipped));
    bind_push_base64(L, luaL_buffaddr(&bytes), luaL_bufflen(&bytes));
    lua_setfield(L, -2, "data");
    return 1;
}

void bind_open_log_pack(lua_State *L) {
    lua_pushcfunction(L, pack_log);
    lua_setfield(L, -2, "pack_log");
}
