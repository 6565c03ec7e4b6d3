#include "bind/shape.h"

#include "bind/calls.h"
#include "bind/open.h"
#include "bind/support/bind.h"
#include "bind/support/gc_pressure.h"
#include "bind/support/geometry.h"
#include "bind/support/hooks.h"
#include "bind/support/side.h"
#include "bind/support/suggest.h"
#include "bind/support/value.h"

filter_patch bind_read_filter(lua_State *L, int index, int world_index, bind_subject subject) {
    if (!lua_istable(L, index))
        bind_refuse(L, subject, "filter must be a table, got %s", bind_show(L, index));
    bind_push_hook(L, "resolve");
    lua_pushvalue(L, world_index);
    lua_pushvalue(L, index);
    lua_call(L, 2, 2);
    if (!lua_istable(L, -2)) bind_refuse(L, subject, "%s", lua_tostring(L, -1));
    const sim_world *world = bind_test(L, world_index, &bind_world_class);
    filter_patch patch = bind_to_patch(L, lua_gettop(L) - 1, world->def.rules);
    lua_pop(L, 2);
    return patch;
}

int bind_read_layer(lua_State *L, int index, const sim_world *world, bind_subject subject) {
    if (index == 0 && world->def.rules->bits == 0)
        bind_refuse(L, subject, "under a pair table every shape needs a layer");
    if (index == 0) return -1;
    sim_text text = bind_text(L, index, subject, "layer");
    const sim_name *name = sim_name_find(&world->names, text);
    if (name && name->layer) return name->layer - 1;
    bind_guess guess = {.word = text.text};
    for (size_t i = 0; i < world->layers.count; i++) bind_guess_offer(&guess, world->layers.at[i].name->text);
    const char *shown = bind_show(L, index);
    const char *advice =
        world->layers.count > 0 ? "" : "; this world has no layers: give carom.world `filters`";
    bind_refuse(L, subject, "unknown layer %s%s", shown, bind_guess_push(L, &guess, advice));
}

void bind_push_layer(lua_State *L, int index, int layer) {
    if (layer >= 0 && lua_getiuservalue(L, bind_push_world(L, index), BIND_WORLD_LAYERS) == LUA_TTABLE)
        lua_rawgeti(L, -1, layer + 1);
    else
        lua_pushnil(L);
}

cpVect bind_one_way(lua_State *L, cpVect given, bind_subject subject) {
    if (cpvlength(given) < SIM_MIN_LENGTH)
        bind_refuse(L, subject,
                    "one_way must point to the side that blocks, as { 0, 1 } does; got no direction");
    return cpvmult(given, 1 / cpvlength(given));
}

static sim_shape *get(lua_State *L) {
    return bind_get(L, 1, &bind_shape_class);
}

static sim_shape *get_live(lua_State *L) {
    sim_shape *shape = get(L);
    bind_check_live(L, 1, shape->body->world, &shape->object);
    return shape;
}

static int shape_name(lua_State *L) {
    get(L);
    lua_getiuservalue(L, 1, BIND_NAME);
    return 1;
}

static int shape_id(lua_State *L) {
    lua_pushinteger(L, get(L)->object.id);
    return 1;
}

static int shape_body(lua_State *L) {
    get(L);
    lua_getiuservalue(L, 1, BIND_OWNER);
    return 1;
}

static int shape_destroyed(lua_State *L) {
    const sim_shape *shape = get(L);
    lua_pushboolean(L, bind_is_gone(shape->body->world, &shape->object));
    return 1;
}

static int shape_destroy(lua_State *L) {
    sim_shape *shape = get(L);
    if (bind_is_gone(shape->body->world, &shape->object)) return 0;
    sim_shape_destroy(get_live(L));
    bind_deliver(L, 1, shape->body->world);
    return 0;
}

static int shape_bounds(lua_State *L) {
    cpBB bounds = sim_shape_bounds(get(L));
    bind_push_pair(L, cpv(bounds.l, bounds.b));
    return 2 + bind_push_pair(L, cpv(bounds.r, bounds.t));
}

static int shape_set_geometry(lua_State *L) {
    static const bind_key keys[] = {BIND_GEOMETRY_KEYS(0), {NULL, 0, 0, NULL}};
    bind_geometry geometry = {0};
    get_live(L);
    lua_settop(L, 2);
    bind_read_geometry(L, bind_self, bind_options(L, 2, bind_self, keys, &geometry).given, "give one",
                       &geometry);
    sim_shape *shape = get_live(L);
    sim_outline *outline = NULL;
    sim_problem problem = bind_make_outline(&shape->body->world->memory, &geometry, &outline);
    bind_check_geometry(L, bind_self, &geometry, problem ? problem : sim_shape_set_outline(shape, outline));
    bind_add_gc_pressure(L, shape->body->world);
    return 0;
}

static int push_if_set(lua_State *L, double value, bool set) {
    if (set)
        lua_pushnumber(L, value);
    else
        lua_pushnil(L);
    return 1;
}

static int shape_density(lua_State *L) {
    double density = get(L)->material.density;
    return push_if_set(L, density, density > 0);
}

static int shape_friction(lua_State *L) {
    double friction = get(L)->material.friction;
    return push_if_set(L, friction, friction >= 0);
}

static int shape_elasticity(lua_State *L) {
    double elasticity = get(L)->material.elasticity;
    return push_if_set(L, elasticity, elasticity >= 0);
}

static int shape_rolling_resistance(lua_State *L) {
    return bind_push_number(L, get(L)->material.rolling_resistance);
}

/* Sets one number of the material. Nil unsets it. */
static int set_number(lua_State *L, size_t offset, const char *what, const bind_range *range, double unset) {
    sim_shape *shape = get_live(L);
    sim_material material = shape->material;
    *(double *)((char *)&material + offset) =
        lua_isnil(L, 2) ? unset : bind_number(L, 2, bind_self, what, range);
    sim_shape_set_material(shape, &material);
    return 0;
}

static int shape_set_density(lua_State *L) {
    return set_number(L, offsetof(sim_material, density), "density", &bind_mass, 0);
}

static int shape_set_friction(lua_State *L) {
    return set_number(L, offsetof(sim_material, friction), "friction", &bind_coefficient, SIM_UNSET);
}

static int shape_set_elasticity(lua_State *L) {
    return set_number(L, offsetof(sim_material, elasticity), "elasticity", &bind_coefficient, SIM_UNSET);
}

static int shape_set_rolling_resistance(lua_State *L) {
    return set_number(L, offsetof(sim_material, rolling_resistance), "rolling_resistance", &bind_coefficient,
                      0);
}

static int shape_surface_velocity(lua_State *L) {
    return bind_push_pair(L, get(L)->material.surface_velocity);
}

static int shape_set_surface_velocity(lua_State *L) {
    sim_shape *shape = get_live(L);
    sim_material material = shape->material;
    material.surface_velocity = bind_pair(L, 2, bind_self, "surface_velocity", &bind_coordinate);
    sim_shape_set_material(shape, &material);
    return 0;
}

static int shape_one_way(lua_State *L) {
    cpVect side = get(L)->material.one_way;
    return cpveql(side, cpvzero) ? push_if_set(L, 0, false) : bind_push_pair(L, side);
}

static int shape_set_one_way(lua_State *L) {
    sim_shape *shape = get_live(L);
    sim_material material = shape->material;
    bool all_round = !lua_toboolean(L, 2) && lua_isnoneornil(L, 3);
    material.one_way =
        all_round ? cpvzero
                  : bind_one_way(L, bind_pair(L, 2, bind_self, "one_way", &bind_coordinate), bind_self);
    sim_shape_set_material(shape, &material);
    return 0;
}

static int shape_sensor(lua_State *L) {
    lua_pushboolean(L, get(L)->side.sensor);
    return 1;
}

static int shape_set_sensor(lua_State *L) {
    sim_shape *shape = get_live(L);
    sim_shape_set_sensor(shape, bind_boolean(L, 2, bind_self, "sensor"));
    return 0;
}

static int shape_layer(lua_State *L) {
    bind_push_layer(L, 1, get(L)->side.layer);
    return 1;
}

static int shape_set_layer(lua_State *L) {
    sim_shape *shape = get_live(L);
    sim_shape_set_layer(shape, bind_read_layer(L, 2, shape->body->world, bind_self));
    return 0;
}

static int shape_filter(lua_State *L) {
    const sim_shape *shape = get(L);
    bind_push_hook(L, "describe");
    bind_push_world(L, 1);
    bind_push_bits(L, shape->body->world->def.rules, &shape->side.bits);
    lua_call(L, 2, 1);
    return 1;
}

static int shape_set_filter(lua_State *L) {
    get_live(L);
    lua_settop(L, 2);
    filter_patch patch = bind_read_filter(L, 2, bind_push_world(L, 1), bind_self);
    sim_shape_set_filter(get_live(L), &patch);
    return 0;
}

static int core_side(lua_State *L) {
    const sim_shape *shape = get(L);
    bind_push_side(L, bind_check_world(L, bind_push_world(L, 1)), &shape->side, shape->own_parts);
    return 1;
}

#define METHOD(name)                                                                                         \
    { #name, shape_##name }
#define PROPERTY(name) METHOD(name), METHOD(set_##name)

void bind_open_shape(lua_State *L) {
    const luaL_Reg methods[] = {
        METHOD(name),      METHOD(id),         METHOD(body),         METHOD(destroy),
        METHOD(destroyed), METHOD(bounds),     METHOD(set_geometry), PROPERTY(rolling_resistance),
        PROPERTY(density), PROPERTY(friction), PROPERTY(elasticity), PROPERTY(surface_velocity),
        PROPERTY(one_way), PROPERTY(sensor),   PROPERTY(layer),      PROPERTY(filter),
        {NULL, NULL}};
    const luaL_Reg of_core[] = {{"side", core_side}, {NULL, NULL}};
    bind_define(L, &bind_shape_class, "Shape", methods);
    lua_pop(L, 1);
    luaL_setfuncs(L, of_core, 0);
}
