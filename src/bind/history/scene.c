/* Shapes, joints and links as plain tables: those that the history holds, or those that are live. */
#include "bind/history/history.h"
#include "bind/history/open.h"
#include "bind/support/bind.h"
#include "bind/support/side.h"
#include "sim/contact.h"
#include "sim/history/changes.h"

#include <string.h>

static const char *const outline_names[] = {"circle", "polygon", "segment", "chain", "region"};
static const char *const passing_names[] = {
    [SIM_PASS_ACCEPT] = "accept", [SIM_PASS_ONE_WAY] = "one_way", [SIM_PASS_HELD_VERDICT] = "held"};

static void set_name(lua_State *L, const char *key, const sim_name *name) {
    bind_push_name(L, name);
    lua_setfield(L, -2, key);
}

/* What the first step saw was there in frame 0 too. */
static void set_steps(lua_State *L, uint32_t from, uint32_t to) {
    bind_set_integer(L, "from", from > 1 ? from : 0);
    if (to != SIM_FOREVER) bind_set_integer(L, "to", to);
}

static void push_points(lua_State *L, const cpVect *points, size_t count) {
    lua_createtable(L, (int)(2 * count), 0);
    for (size_t i = 0; i < count; i++) {
        bind_push_pair(L, points[i]);
        lua_rawseti(L, -3, 2 * (lua_Integer)i + 2);
        lua_rawseti(L, -2, 2 * (lua_Integer)i + 1);
    }
}

static void set_points(lua_State *L, const char *key, const cpVect *points, size_t count) {
    push_points(L, points, count);
    lua_setfield(L, -2, key);
}

static void push_outline(lua_State *L, const sim_outline *outline) {
    lua_createtable(L, 0, 3);
    bind_set_text(L, "kind", outline_names[outline->kind]);
    bind_set_number(L, "radius", outline->radius);
    lua_newtable(L);
    if (outline->points) {
        push_points(L, outline->points, outline->point_count);
        bind_append(L);
    }
    for (uint32_t i = 0; !outline->points && i < outline->piece_count; i++) {
        push_points(L, outline->corners + outline->pieces[i].first, outline->pieces[i].count);
        bind_append(L);
    }
    lua_setfield(L, -2, "paths");
}

static void push_shared_outline(lua_State *L, const sim_outline *outline, int shared) {
    if (lua_rawgetp(L, shared, outline) != LUA_TNIL) return;
    lua_pop(L, 1);
    push_outline(L, outline);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, shared, outline);
}

static void push_shared_side(lua_State *L, const sim_world *world, const sim_traits *traits, int shared) {
    const struct {
        filter_side side;
        uint32_t own_parts;
    } key = {traits->side, traits->own_parts};
    lua_pushlstring(L, (const char *)&key, sizeof key);
    if (lua_rawget(L, shared) != LUA_TNIL) return;
    lua_pop(L, 1);
    bind_push_side(L, world, &traits->side, traits->own_parts);
    lua_pushlstring(L, (const char *)&key, sizeof key);
    lua_pushvalue(L, -2);
    lua_rawset(L, shared);
}

void bind_push_span(lua_State *L, const sim_world *world, const sim_span *span, const sim_traits *traits,
                    int shared) {
    lua_createtable(L, 0, 16);
    bind_set_integer(L, "shape", span->shape);
    bind_set_integer(L, "body", span->start.body);
    set_name(L, "name", traits->shape_name);
    set_name(L, "body_name", traits->body_name);
    set_steps(L, span->from, span->to);
    if (span->destroyed) bind_set_boolean(L, "destroyed", true);
    if (span->then_disabled) bind_set_boolean(L, "then_disabled", true);
    if (traits->disabled) bind_set_boolean(L, "disabled", true);
    push_shared_outline(L, traits->outline, shared);
    lua_setfield(L, -2, "outline");
    push_shared_side(L, world, traits, shared);
    lua_setfield(L, -2, "side");
    if (!cpveql(traits->one_way, cpvzero)) set_points(L, "one_way", &traits->one_way, 1);
    bind_set_number(L, "x", span->start.position.x);
    bind_set_number(L, "y", span->start.position.y);
    bind_set_number(L, "angle", span->start.angle);
}

void bind_push_pass(lua_State *L, const sim_pass *pass) {
    lua_createtable(L, 0, 5);
    bind_set_integer(L, "step", pass->step);
    bind_set_integer(L, "a", pass->a);
    bind_set_integer(L, "b", pass->b);
    bind_set_text(L, "by", passing_names[pass->by]);
    set_name(L, "where", pass->place);
}

static void set_pose(lua_State *L, const char *key, const sim_recorded_pose *pose) {
    push_points(L, &pose->position, 1);
    lua_pushnumber(L, pose->angle + 0.0);
    bind_append(L);
    lua_setfield(L, -2, key);
}

static void append_joint(lua_State *L, const sim_joint_span *joint) {
    lua_createtable(L, 0, 12);
    bind_set_integer(L, "id", joint->id);
    bind_set_text(L, "type", sim_joint_type_names[joint->type]);
    set_name(L, "name", joint->name);
    bind_set_integer(L, "a", joint->a.body);
    bind_set_integer(L, "b", joint->b.body);
    set_pose(L, "pose_a", &joint->a);
    set_pose(L, "pose_b", &joint->b);
    set_points(L, "anchor_a", &joint->anchor_a, 1);
    set_points(L, "anchor_b", &joint->anchor_b, 1);
    if (joint->type == SIM_GROOVE) set_points(L, "groove", joint->groove, 2);
    set_steps(L, joint->from, joint->to);
    bind_append(L);
}

static void append_links(lua_State *L, const sim_history *history, const sim_changes *changes) {
    for (size_t i = 0; i < history->links.count; i++) {
        const sim_link_change *change = &history->links.at[i];
        uint32_t to = 0;
        if (!sim_changes_have_link(history, changes, i, &to)) continue;
        lua_createtable(L, 0, 5);
        bind_set_text(L, "kind", bind_link_names[change->link]);
        bind_set_integer(L, "a", (uint32_t)(change->bodies >> 32));
        bind_set_integer(L, "b", (uint32_t)change->bodies);
        set_steps(L, change->from, to);
        bind_append(L);
    }
}

enum { SHARED = 2, SCENE };

/* Leaves the tables SHARED and SCENE after the one argument. */
static void begin_scene(lua_State *L) {
    static const char *const lists[] = {"spans", "joints", "links", "passes", "points"};
    lua_settop(L, 1);
    lua_newtable(L);
    lua_newtable(L);
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        lua_newtable(L);
        lua_setfield(L, SCENE, lists[i]);
    }
}

/* All that a span's colour and verdicts depend on. */
typedef struct {
    const sim_name *body_name, *shape_name;
    filter_side side;
    uint64_t own_parts;
} span_kind;

/* Whether no span before this one was of its kind. `latest` is the kind of the one just before. */
static bool is_new_kind(lua_State *L, const sim_traits *traits, span_kind *latest) {
    span_kind kind;
    memset(&kind, 0, sizeof kind);
    kind.body_name = traits->body_name;
    kind.shape_name = traits->shape_name;
    kind.side = traits->side;
    kind.own_parts = traits->own_parts;
    if (memcmp((const char *)&kind, (const char *)latest, sizeof kind) == 0) return false;
    memcpy(latest, &kind, sizeof kind);
    lua_pushlstring(L, (const char *)&kind, sizeof kind);
    lua_pushvalue(L, -1);
    bool is_new = lua_rawget(L, SHARED) == LUA_TNIL;
    lua_pop(L, 1);
    lua_pushboolean(L, true);
    lua_rawset(L, SHARED);
    return is_new;
}

static void append_spans(lua_State *L, const sim_world *world, const sim_changes *changes) {
    const sim_history *history = world->history;
    span_kind latest;
    memset(&latest, -1, sizeof latest);
    for (size_t i = 0; i < history->spans.count; i++) {
        const sim_span *span = &history->spans.at[i];
        if (!sim_span_within(history, span, 1, SIM_FOREVER) || sim_span_traits(history, span)->disabled)
            continue;
        const sim_traits *traits = sim_span_traits(history, span);
        bool changed = sim_changes_hold(changes, span->from, span->to);
        bool new_kind = changes->after > 0 && is_new_kind(L, traits, &latest);
        if (!changed && !new_kind && !(changes->bodies[span->start.body] & SIM_BODY_LINKED)) continue;
        bind_push_span(L, world, span, traits, SHARED);
        if (!changed) bind_set_boolean(L, "unchanged", true);
        bind_append(L);
        if (new_kind && span->from > changes->after) {
            lua_pushboolean(L, true);
            lua_setfield(L, SCENE, "new_kind");
        }
    }
}

/* core.history_scene(world, after) */
static int history_scene(lua_State *L) {
    sim_changes changes = {.after = (uint32_t)luaL_optinteger(L, 2, 0)};
    const sim_world *world = bind_history_world(L);
    const sim_history *history = world->history;
    begin_scene(L);
    if (!history) return 1;
    size_t ids = (size_t)world->last_id[SIM_BODY] + 1;
    changes.bodies = memset(lua_newuserdatauv(L, ids, 0), 0, ids);
    sim_changes_find(history, &changes);
    lua_getfield(L, SCENE, "spans");
    append_spans(L, world, &changes);
    lua_getfield(L, SCENE, "joints");
    for (size_t i = 0; i < history->joints.count; i++) {
        const sim_joint_span *joint = &history->joints.at[i];
        bool seen = joint->from <= joint->to && joint->from <= history->last;
        if (seen && sim_changes_hold(&changes, joint->from, joint->to)) append_joint(L, joint);
    }
    lua_getfield(L, SCENE, "links");
    append_links(L, history, &changes);
    lua_getfield(L, SCENE, "passes");
    for (size_t i = 0; i < history->passes.count; i++) {
        if (history->passes.at[i].step <= changes.after) continue;
        bind_push_pass(L, &history->passes.at[i]);
        bind_append(L);
    }
    lua_settop(L, SCENE);
    return 1;
}

static int push_contact_points(lua_State *L) {
    const sim_frame_buffer *buffer = lua_touserdata(L, 1);
    lua_newtable(L);
    for (uint32_t i = 0; i < buffer->frames.at[0].count; i++) {
        const sim_point *point = sim_frame_buffer_item(buffer, i);
        if (point->flags & SIM_POINT_REPEAT) continue;
        double way = point->a < point->b ? 1 : -1;
        lua_createtable(L, 0, 6);
        bind_set_integer(L, "a", way > 0 ? point->a : point->b);
        bind_set_integer(L, "b", way > 0 ? point->b : point->a);
        bind_set_number(L, "x", point->position.x);
        bind_set_number(L, "y", point->position.y);
        bind_set_number(L, "nx", way * point->normal_x);
        bind_set_number(L, "ny", way * point->normal_y);
        bind_append(L);
    }
    return 1;
}

static void set_present_points(lua_State *L, sim_world *world) {
    sim_frame_buffer buffer = {0};
    bool found = sim_points_of_present(world, &buffer);
    bool pushed = found && bind_history_try(L, push_contact_points, &buffer);
    sim_frame_buffer_free(&world->memory, &buffer);
    bind_check(L, found ? NULL : SIM_NO_MEMORY);
    if (!pushed) lua_error(L);
    lua_setfield(L, SCENE, "points");
}

static int history_present(lua_State *L) {
    sim_world *world = bind_check_world(L, 1);
    begin_scene(L);
    lua_getfield(L, SCENE, "spans");
    SIM_EACH (sim_body, body, world->bodies, in_world) {
        SIM_EACH (sim_shape, shape, body->shapes, in_body) {
            if (shape->object.destroyed || body->disabled) continue;
            sim_span span = sim_span_of(shape);
            sim_traits traits = sim_traits_of(shape);
            bind_push_span(L, world, &span, &traits, SHARED);
            bind_append(L);
        }
    }
    lua_getfield(L, SCENE, "joints");
    SIM_EACH (sim_joint, joint, world->joints, in_world) {
        sim_joint_span span = sim_joint_span_of(joint);
        if (!joint->object.destroyed && sim_joint_is_enabled(joint)) append_joint(L, &span);
    }
    set_present_points(L, world);
    lua_settop(L, SCENE);
    return 1;
}

void bind_open_history_scene(lua_State *L) {
    const luaL_Reg functions[] = {
        {"history_scene", history_scene}, {"history_present", history_present}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
