/* A body's methods, but for those of body_dynamics.c. */
#include "bind/body.h"

#include "bind/calls.h"
#include "bind/open.h"
#include "bind/shape.h"
#include "bind/support/bind.h"
#include "bind/support/value.h"
#include "sim/character.h"
#include "sim/enabled.h"
#include "sim/link.h"
#include "sim/one_way.h"
#include "sim/query/body_contacts.h"

sim_body *bind_get_body(lua_State *L) {
    return bind_get(L, 1, &bind_body_class);
}

sim_body *bind_get_live_body(lua_State *L) {
    sim_body *body = bind_get_body(L);
    bind_check_live(L, 1, body->world, &body->object);
    return body;
}

static bool is_gone(const sim_body *body) {
    return bind_is_gone(body->world, &body->object);
}

static int push_value(lua_State *L, int value) {
    bind_get_body(L);
    lua_getiuservalue(L, 1, value);
    return 1;
}

static int body_name(lua_State *L) {
    return push_value(L, BIND_NAME);
}

static int body_world(lua_State *L) {
    return push_value(L, BIND_OWNER);
}

static int body_data(lua_State *L) {
    return push_value(L, BIND_BODY_DATA);
}

static int body_set_data(lua_State *L) {
    bind_get_live_body(L);
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, BIND_BODY_DATA);
    return 0;
}

static int body_id(lua_State *L) {
    lua_pushinteger(L, bind_get_body(L)->object.id);
    return 1;
}

static int body_destroyed(lua_State *L) {
    lua_pushboolean(L, is_gone(bind_get_body(L)));
    return 1;
}

static int body_destroy(lua_State *L) {
    sim_body *body = bind_get_body(L);
    if (is_gone(body)) return 0;
    sim_body_destroy(bind_get_live_body(L));
    bind_deliver(L, 1, body->world);
    return 0;
}

static int body_enabled(lua_State *L) {
    lua_pushboolean(L, !bind_get_body(L)->disabled);
    return 1;
}

static int body_set_enabled(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    bind_check_of(L, bind_self, sim_body_set_enabled(body, bind_boolean(L, 2, bind_self, "enabled")));
    if (body->world->events.done.count > 0) bind_deliver(L, 1, body->world);
    return 0;
}

static int body_shapes(lua_State *L) {
    const sim_body *body = bind_get_body(L);
    int world_index = bind_push_world(L, 1);
    lua_Integer count = 0;
    lua_newtable(L);
    if (is_gone(body)) return 1;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        if (shape->object.destroyed) continue;
        bind_push_object(L, world_index, &shape->object);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int body_type(lua_State *L) {
    lua_pushstring(L, bind_type_names[sim_body_type(bind_get_body(L))]);
    return 1;
}

static int body_set_type(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    return bind_done(
        L, sim_body_set_type(body, (filter_body_type)bind_choice(L, 2, bind_self, "type", bind_type_names)));
}

static int body_position(lua_State *L) {
    return bind_push_pair(L, sim_body_place(bind_get_body(L)).position);
}

static int body_set_position(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    cpVect position = bind_pair(L, 2, bind_self, "position", &bind_coordinate);
    return bind_done(L, sim_body_set_place(body, (sim_place){position, sim_body_place(body).angle}));
}

static int body_angle(lua_State *L) {
    return bind_push_number(L, sim_body_place(bind_get_body(L)).angle);
}

static int body_set_angle(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    double angle = bind_number(L, 2, bind_self, "angle", &bind_coordinate);
    return bind_done(L, sim_body_set_place(body, (sim_place){sim_body_place(body).position, angle}));
}

static int body_velocity(lua_State *L) {
    return bind_push_pair(L, sim_body_velocity(bind_get_body(L)).linear);
}

static int body_set_velocity(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    cpVect linear = bind_pair(L, 2, bind_self, "velocity", &bind_coordinate);
    return bind_done(L, sim_body_set_velocity(body, (sim_velocity){linear, sim_body_velocity(body).angular}));
}

static int body_angular_velocity(lua_State *L) {
    return bind_push_number(L, sim_body_velocity(bind_get_body(L)).angular);
}

static int body_set_angular_velocity(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    double angular = bind_number(L, 2, bind_self, "angular_velocity", &bind_coordinate);
    return bind_done(L, sim_body_set_velocity(body, (sim_velocity){sim_body_velocity(body).linear, angular}));
}

static int body_to_world(lua_State *L) {
    cpTransform pose = sim_body_pose(bind_get_body(L));
    return bind_push_pair(L,
                          cpTransformPoint(pose, bind_pair(L, 2, bind_self, "the point", &bind_coordinate)));
}

static int body_to_local(lua_State *L) {
    cpTransform pose = sim_body_pose(bind_get_body(L));
    cpVect point = bind_pair(L, 2, bind_self, "the point", &bind_coordinate);
    return bind_push_pair(L, cpvunrotate(cpvsub(point, cpv(pose.tx, pose.ty)), cpv(pose.a, pose.b)));
}

static int body_velocity_at(lua_State *L) {
    sim_body *body = bind_get_body(L);
    return bind_push_pair(
        L, sim_body_velocity_at(body, bind_pair(L, 2, bind_self, "the point", &bind_coordinate)));
}

/* Pushes item `i` of a list, taking a lone value as a list of one. False, with nothing pushed, past the end.
 */
static bool push_listed(lua_State *L, int index, lua_Integer i) {
    if (lua_istable(L, index))
        return i <= (lua_Integer)lua_rawlen(L, index) && (lua_rawgeti(L, index, i), true);
    return i == 1 && !lua_isnoneornil(L, index) && (lua_pushvalue(L, index), true);
}

void bind_check_ignore(lua_State *L, int index, const sim_world *world, bind_subject subject) {
    for (lua_Integer i = 1; push_listed(L, index, i); i++) {
        const sim_body *other = bind_test(L, -1, &bind_body_class);
        if (!other)
            bind_refuse(L, subject, "ignore must be a body or a list of bodies, got %s", bind_show(L, -1));
        if (other->world != world)
            bind_refuse(L, subject, "ignore: %s is of another world", bind_show(L, -1));
        lua_pop(L, 1);
    }
}

sim_problem bind_apply_ignore(lua_State *L, int index, sim_body *body) {
    sim_problem problem = NULL;
    for (lua_Integer i = 1; !problem && push_listed(L, index, i); i++) {
        sim_body *other = bind_test(L, -1, &bind_body_class);
        if (other && other->world == body->world) problem = sim_body_ignore(body, other);
        lua_pop(L, 1);
    }
    return problem;
}

/* Pushes the world, for a getter that searches it. False, with an empty list pushed, if the body is gone. */
static bool can_search(lua_State *L, const sim_body *body) {
    lua_settop(L, 2);
    if (is_gone(body)) {
        lua_newtable(L);
        return false;
    }
    bind_check_running(L, bind_push_world(L, 1));
    return true;
}

static int body_ignore(lua_State *L) {
    const sim_body *body = bind_get_body(L);
    if (!can_search(L, body)) return 1;
    bind_check(L, sim_body_ignored(body));
    bind_push_found(L, 3, body->world);
    return 1;
}

static int body_set_ignore(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    bind_check_ignore(L, 2, body->world, bind_self);
    sim_body_clear_ignored(body);
    return bind_done(L, bind_apply_ignore(L, 2, body));
}

static int body_set_filter(lua_State *L) {
    bind_get_live_body(L);
    lua_settop(L, 2);
    filter_patch patch = bind_read_filter(L, 2, bind_push_world(L, 1), bind_self);
    SIM_EACH (sim_shape, shape, bind_get_live_body(L)->shapes, in_body) sim_shape_set_filter(shape, &patch);
    return 0;
}

static int body_set_layer(lua_State *L) {
    const sim_body *body = bind_get_live_body(L);
    int layer = bind_read_layer(L, 2, body->world, bind_self);
    SIM_EACH (sim_shape, shape, body->shapes, in_body) sim_shape_set_layer(shape, layer);
    return 0;
}

typedef struct {
    lua_State *L;
    bind_selector wanted;
    lua_Integer count;
} listing;

/* The world is at 3, and the list on top. */
static void list_contact(void *user, const sim_body_contact *standing) {
    static const char *const keys[] = {"body", "shape", "own_shape", "point", "normal", "depth", "solid"};
    listing *list = user;
    lua_State *L = list->L;
    if (!sim_selects_shape(&list->wanted.selector, standing->other)) return;
    lua_createtable(L, 0, 7);
    int entry = lua_gettop(L);
    bind_push_object(L, 3, &standing->other->body->object);
    bind_push_object(L, 3, &standing->other->object);
    bind_push_object(L, 3, &standing->own->object);
    bind_push_vector(L, standing->point);
    bind_push_vector(L, standing->normal);
    bind_push_number(L, standing->depth);
    lua_pushboolean(L, standing->solid);
    for (size_t i = sizeof keys / sizeof *keys; i-- > 0;) lua_setfield(L, entry, keys[i]);
    lua_rawseti(L, -2, ++list->count);
}

static int body_contacts(lua_State *L) {
    const sim_body *body = bind_get_body(L);
    if (!can_search(L, body)) return 1;
    listing list = {.L = L};
    bind_read_selector(L, 2, body->world, &list.wanted, false);
    lua_newtable(L);
    sim_body_visit_contacts(body, list_contact, &list);
    return 1;
}

static int body_grounded(lua_State *L) {
    static const bind_range slope_range = {0, M_PI, false};
    const sim_body *body = bind_get_body(L), *ground = NULL;
    double slope = lua_isnoneornil(L, 2)
                       ? M_PI / 4
                       : bind_number(L, 2, bind_self, "max_slope, in radians,", &slope_range);
    bool walks = body->character && lua_isnoneornil(L, 2);
    if (can_search(L, body))
        ground = walks ? sim_character_ground(body->character) : sim_body_ground(body, slope);
    if (ground)
        bind_push_object(L, 3, &ground->object);
    else
        lua_pushnil(L);
    return 1;
}

static int body_drop_through(lua_State *L) {
    sim_body_drop_through(bind_get_live_body(L));
    return 0;
}

static int core_link(lua_State *L) {
    const sim_body *a = bind_get_body(L), *b = bind_get(L, 2, &bind_body_class);
    bool comparable = a == b || (a->world == b->world && !is_gone(a));
    lua_pushstring(L, bind_link_names[comparable ? sim_link_between(a, b) : FILTER_LINK_NONE]);
    return 1;
}

void bind_open_body(lua_State *L) {
    const luaL_Reg methods[] = {BODY_METHOD(name),
                                BODY_METHOD(id),
                                BODY_METHOD(world),
                                BODY_METHOD(destroy),
                                BODY_METHOD(destroyed),
                                BODY_METHOD(shapes),
                                BODY_PROPERTY(type),
                                BODY_PROPERTY(position),
                                BODY_PROPERTY(angle),
                                BODY_PROPERTY(velocity),
                                BODY_PROPERTY(angular_velocity),
                                BODY_METHOD(to_local),
                                BODY_METHOD(to_world),
                                BODY_METHOD(velocity_at),
                                BODY_PROPERTY(enabled),
                                BODY_PROPERTY(ignore),
                                BODY_PROPERTY(data),
                                BODY_METHOD(set_filter),
                                BODY_METHOD(set_layer),
                                BODY_METHOD(contacts),
                                BODY_METHOD(grounded),
                                BODY_METHOD(drop_through),
                                {NULL, NULL}};
    const luaL_Reg of_core[] = {{"link", core_link}, {NULL, NULL}};
    bind_define(L, &bind_body_class, "Body", methods);
    lua_pop(L, 1);
    luaL_setfuncs(L, of_core, 0);
}
