/* A body's methods. */
#include "bind/body.h"

#include "bind/calls.h"
#include "bind/open.h"
#include "bind/shape.h"
#include "bind/support/bind.h"
#include "bind/support/value.h"
#include "sim/link.h"
#include "sim/mass.h"
#include "sim/one_way.h"
#include "sim/query/body_contacts.h"

static sim_body *get(lua_State *L) {
    return bind_get(L, 1, &bind_body_class);
}

static sim_body *get_live(lua_State *L) {
    sim_body *body = get(L);
    bind_check_live(L, 1, body->world, &body->object);
    return body;
}

static bool is_gone(const sim_body *body) {
    return bind_is_gone(body->world, &body->object);
}

static int done(lua_State *L, sim_problem problem) {
    bind_check_of(L, bind_self, problem);
    return 0;
}

static int push_number(lua_State *L, double number) {
    lua_pushnumber(L, number + 0.0); /* adding 0 turns minus zero into zero */
    return 1;
}

static int push_value(lua_State *L, int value) {
    get(L);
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
    get_live(L);
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, BIND_BODY_DATA);
    return 0;
}

static int body_id(lua_State *L) {
    lua_pushinteger(L, get(L)->object.id);
    return 1;
}

static int body_destroyed(lua_State *L) {
    lua_pushboolean(L, is_gone(get(L)));
    return 1;
}

static int body_destroy(lua_State *L) {
    sim_body *body = get(L);
    if (is_gone(body)) return 0;
    sim_body_destroy(get_live(L));
    bind_deliver(L, 1, body->world);
    return 0;
}

static int body_shapes(lua_State *L) {
    const sim_body *body = get(L);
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
    lua_pushstring(L, bind_type_names[sim_body_type(get(L))]);
    return 1;
}

static int body_set_type(lua_State *L) {
    sim_body *body = get_live(L);
    return done(
        L, sim_body_set_type(body, (filter_body_type)bind_choice(L, 2, bind_self, "type", bind_type_names)));
}

static int body_position(lua_State *L) {
    return bind_push_pair(L, sim_body_place(get(L)).position);
}

static int body_set_position(lua_State *L) {
    sim_body *body = get_live(L);
    cpVect position = bind_pair(L, 2, bind_self, "position", &bind_coordinate);
    return done(L, sim_body_set_place(body, (sim_place){position, sim_body_place(body).angle}));
}

static int body_angle(lua_State *L) {
    return push_number(L, sim_body_place(get(L)).angle);
}

static int body_set_angle(lua_State *L) {
    sim_body *body = get_live(L);
    double angle = bind_number(L, 2, bind_self, "angle", &bind_coordinate);
    return done(L, sim_body_set_place(body, (sim_place){sim_body_place(body).position, angle}));
}

static int body_velocity(lua_State *L) {
    return bind_push_pair(L, sim_body_velocity(get(L)).linear);
}

static int body_set_velocity(lua_State *L) {
    sim_body *body = get_live(L);
    cpVect linear = bind_pair(L, 2, bind_self, "velocity", &bind_coordinate);
    return done(L, sim_body_set_velocity(body, (sim_velocity){linear, sim_body_velocity(body).angular}));
}

static int body_angular_velocity(lua_State *L) {
    return push_number(L, sim_body_velocity(get(L)).angular);
}

static int body_set_angular_velocity(lua_State *L) {
    sim_body *body = get_live(L);
    double angular = bind_number(L, 2, bind_self, "angular_velocity", &bind_coordinate);
    return done(L, sim_body_set_velocity(body, (sim_velocity){sim_body_velocity(body).linear, angular}));
}

static int body_mass(lua_State *L) {
    return push_number(L, sim_mass_of(get(L)).mass);
}

static int body_moment(lua_State *L) {
    return push_number(L, sim_mass_of(get(L)).moment);
}

/* Nil has it worked out from the shapes again. */
static double read_mass(lua_State *L, const char *what) {
    return lua_isnil(L, 2) ? 0 : bind_number(L, 2, bind_self, what, &bind_mass);
}

static int body_set_mass(lua_State *L) {
    sim_body *body = get_live(L);
    sim_mass_give(body, read_mass(L, "mass"), -1);
    return 0;
}

static int body_set_moment(lua_State *L) {
    sim_body *body = get_live(L);
    sim_mass_give(body, -1, read_mass(L, "moment"));
    return 0;
}

static int body_fixed_rotation(lua_State *L) {
    lua_pushboolean(L, get(L)->fixed_rotation);
    return 1;
}

static int body_set_fixed_rotation(lua_State *L) {
    sim_body *body = get_live(L);
    return done(L, sim_body_set_fixed_rotation(body, bind_boolean(L, 2, bind_self, "fixed_rotation")));
}

static int body_gravity_scale(lua_State *L) {
    return push_number(L, get(L)->gravity_scale);
}

static int body_set_gravity_scale(lua_State *L) {
    sim_body *body = get_live(L);
    sim_body_set_gravity_scale(body, bind_number(L, 2, bind_self, "gravity_scale", &bind_coordinate));
    return 0;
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
    const sim_body *body = get(L);
    if (!can_search(L, body)) return 1;
    bind_check(L, sim_body_ignored(body));
    bind_push_found(L, 3, body->world);
    return 1;
}

static int body_set_ignore(lua_State *L) {
    sim_body *body = get_live(L);
    bind_check_ignore(L, 2, body->world, bind_self);
    sim_body_clear_ignored(body);
    return done(L, bind_apply_ignore(L, 2, body));
}

static int body_set_filter(lua_State *L) {
    get_live(L);
    lua_settop(L, 2);
    filter_patch patch = bind_read_filter(L, 2, bind_push_world(L, 1), bind_self);
    SIM_EACH (sim_shape, shape, get_live(L)->shapes, in_body) sim_shape_set_filter(shape, &patch);
    return 0;
}

static int body_set_layer(lua_State *L) {
    const sim_body *body = get_live(L);
    int layer = bind_read_layer(L, 2, body->world, bind_self);
    SIM_EACH (sim_shape, shape, body->shapes, in_body) sim_shape_set_layer(shape, layer);
    return 0;
}

/* The optional point after a force or an impulse. */
static const cpVect *read_point(lua_State *L, cpVect *point) {
    if (lua_isnoneornil(L, 4) && lua_isnoneornil(L, 5)) return NULL;
    *point = bind_pair(L, 4, bind_self, "the point", &bind_coordinate);
    return point;
}

static int body_apply_force(lua_State *L) {
    sim_body *body = get_live(L);
    cpVect force = bind_pair(L, 2, bind_self, "force", &bind_force), point;
    sim_body_apply_force(body, force, read_point(L, &point), 0);
    return 0;
}

static int body_apply_impulse(lua_State *L) {
    sim_body *body = get_live(L);
    cpVect impulse = bind_pair(L, 2, bind_self, "impulse", &bind_force), point;
    return done(L, sim_body_apply_impulse(body, impulse, read_point(L, &point)));
}

static int body_apply_torque(lua_State *L) {
    sim_body *body = get_live(L);
    sim_body_apply_force(body, cpvzero, NULL, bind_number(L, 2, bind_self, "torque", &bind_force));
    return 0;
}

typedef struct {
    lua_State *L;
    bind_selector wanted;
    lua_Integer count;
} listing;

/* The world is at 3, and the list on top. */
static void list_contact(void *user, const sim_body_contact *standing) {
    static const char *const keys[] = {"body", "shape", "own_shape", "point", "normal", "solid"};
    listing *list = user;
    lua_State *L = list->L;
    if (!sim_selects_shape(&list->wanted.selector, standing->other)) return;
    lua_createtable(L, 0, 6);
    int entry = lua_gettop(L);
    bind_push_object(L, 3, &standing->other->body->object);
    bind_push_object(L, 3, &standing->other->object);
    bind_push_object(L, 3, &standing->own->object);
    bind_push_vector(L, standing->point);
    bind_push_vector(L, standing->normal);
    lua_pushboolean(L, standing->solid);
    for (size_t i = sizeof keys / sizeof *keys; i-- > 0;) lua_setfield(L, entry, keys[i]);
    lua_rawseti(L, -2, ++list->count);
}

static int body_contacts(lua_State *L) {
    const sim_body *body = get(L);
    if (!can_search(L, body)) return 1;
    listing list = {.L = L};
    bind_read_selector(L, 2, body->world, &list.wanted, false);
    lua_newtable(L);
    sim_body_visit_contacts(body, list_contact, &list);
    return 1;
}

static int body_grounded(lua_State *L) {
    static const bind_range slope_range = {0, M_PI, false};
    const sim_body *body = get(L), *ground = NULL;
    double slope = lua_isnoneornil(L, 2)
                       ? M_PI / 4
                       : bind_number(L, 2, bind_self, "max_slope, in radians,", &slope_range);
    if (can_search(L, body)) ground = sim_body_ground(body, slope);
    if (ground)
        bind_push_object(L, 3, &ground->object);
    else
        lua_pushnil(L);
    return 1;
}

static int body_drop_through(lua_State *L) {
    sim_body_drop_through(get_live(L));
    return 0;
}

static int core_link(lua_State *L) {
    const sim_body *a = get(L), *b = bind_get(L, 2, &bind_body_class);
    bool comparable = a == b || (a->world == b->world && !is_gone(a));
    lua_pushstring(L, bind_link_names[comparable ? sim_link_between(a, b) : FILTER_LINK_NONE]);
    return 1;
}

#define METHOD(name)                                                                                         \
    { #name, body_##name }
#define PROPERTY(name) METHOD(name), METHOD(set_##name)

void bind_open_body(lua_State *L) {
    const luaL_Reg methods[] = {METHOD(name),
                                METHOD(id),
                                METHOD(world),
                                METHOD(destroy),
                                METHOD(destroyed),
                                METHOD(shapes),
                                PROPERTY(type),
                                PROPERTY(position),
                                PROPERTY(angle),
                                PROPERTY(velocity),
                                PROPERTY(angular_velocity),
                                PROPERTY(mass),
                                PROPERTY(moment),
                                PROPERTY(fixed_rotation),
                                PROPERTY(gravity_scale),
                                PROPERTY(ignore),
                                PROPERTY(data),
                                METHOD(set_filter),
                                METHOD(set_layer),
                                METHOD(apply_force),
                                METHOD(apply_impulse),
                                METHOD(apply_torque),
                                METHOD(contacts),
                                METHOD(grounded),
                                METHOD(drop_through),
                                {NULL, NULL}};
    const luaL_Reg of_core[] = {{"link", core_link}, {NULL, NULL}};
    bind_define(L, &bind_body_class, "Body", methods);
    lua_pop(L, 1);
    luaL_setfuncs(L, of_core, 0);
}
