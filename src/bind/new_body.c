/* The constructors world:body and body:shape. A body's table may hold its first shape, so they share keys. */
#include "bind/body.h"
#include "bind/calls.h"
#include "bind/character.h"
#include "bind/open.h"
#include "bind/shape.h"
#include "bind/support/bind.h"
#include "bind/support/gc_pressure.h"
#include "bind/support/geometry.h"
#include "sim/enabled.h"
#include "sim/mass.h"

typedef struct {
    bind_given given;
    bind_subject subject;
    sim_text name;

    sim_shape_def shape;
    bool sensor;
    bind_geometry geometry;
    int layer_index, filter_index;
    sim_outline *outline; /* ready made by a map importer, or NULL to make one from the keys */
    int shape_name_index; /* of a body's first shape, which a script cannot name */

    sim_body_def body;
    cpVect centre; /* NAN unless given */
    bool enabled;
    int type, ignore_index, data_index, character_index;
    bool is_character;
    sim_character_def character;
    sim_character *character_storage;
} options;

// clang-format off
enum { NAME, GEOMETRY, DENSITY = GEOMETRY + BIND_GEOMETRY_KEY_COUNT, FRICTION, ELASTICITY, ROLLING_RESISTANCE,
       SURFACE_VELOCITY, SENSOR, ONE_WAY, LAYER, FILTER, BODY_KEYS };

#define OF_SHAPE (BIND_BIT(BODY_KEYS) - BIND_BIT(GEOMETRY))

#define AT(field) offsetof(options, field)
#define SHAPE_KEYS \
    {"name", BIND_TEXT, AT(name), NULL}, \
    BIND_GEOMETRY_KEYS(AT(geometry)), \
    {"density", BIND_NUMBER, AT(shape.material.density), &bind_mass}, \
    {"friction", BIND_NUMBER, AT(shape.material.friction), &bind_coefficient}, \
    {"elasticity", BIND_NUMBER, AT(shape.material.elasticity), &bind_coefficient}, \
    {"rolling_resistance", BIND_NUMBER, AT(shape.material.rolling_resistance), &bind_coefficient}, \
    {"surface_velocity", BIND_VECTOR, AT(shape.material.surface_velocity), &bind_coordinate}, \
    {"sensor", BIND_BOOLEAN, AT(sensor), NULL}, \
    {"one_way", BIND_VECTOR, AT(shape.material.one_way), &bind_coordinate}, \
    {"layer", BIND_VALUE, AT(layer_index), NULL}, \
    {"filter", BIND_VALUE, AT(filter_index), NULL}
// clang-format on

static const bind_key shape_keys[] = {SHAPE_KEYS, {NULL, 0, 0, NULL}};

static const bind_key body_keys[] = {
    SHAPE_KEYS,
    {"type", BIND_CHOICE, AT(type), bind_type_names},
    {"position", BIND_VECTOR, AT(body.place.position), &bind_coordinate},
    {"angle", BIND_NUMBER, AT(body.place.angle), &bind_coordinate},
    {"velocity", BIND_VECTOR, AT(body.velocity.linear), &bind_coordinate},
    {"angular_velocity", BIND_NUMBER, AT(body.velocity.angular), &bind_coordinate},
    {"mass", BIND_NUMBER, AT(body.mass), &bind_mass},
    {"moment", BIND_NUMBER, AT(body.moment), &bind_mass},
    {"center_of_mass", BIND_VECTOR, AT(centre), &bind_coordinate},
    {"fixed_rotation", BIND_BOOLEAN, AT(body.fixed_rotation), NULL},
    {"gravity_scale", BIND_NUMBER, AT(body.gravity_scale), &bind_coordinate},
    {"linear_damping", BIND_NUMBER, AT(body.drag.linear_damping), &bind_coefficient},
    {"angular_damping", BIND_NUMBER, AT(body.drag.angular_damping), &bind_coefficient},
    {"ground_friction", BIND_NUMBER, AT(body.drag.ground_friction), &bind_coefficient},
    {"enabled", BIND_BOOLEAN, AT(enabled), NULL},
    {"character", BIND_VALUE, AT(character_index), NULL},
    {"ignore", BIND_VALUE, AT(ignore_index), NULL},
    {"data", BIND_VALUE, AT(data_index), NULL},
    {NULL, 0, 0, NULL},
};

enum { TYPE_OF_LAYER = -1 };

static const options defaults = {.type = TYPE_OF_LAYER,
                                 .shape.material = {.friction = SIM_UNSET, .elasticity = SIM_UNSET},
                                 .body.gravity_scale = 1,
                                 .centre = {NAN, NAN},
                                 .enabled = true};

static bool has(const options *o, int key) {
    return o->given.given & BIND_BIT(key);
}

/* All of a shape's options that can run script code. Returns whether there is a shape. */
static bool read_shape(lua_State *L, int world_index, options *o, bool needed) {
    bind_key_set geometry = o->given.given >> GEOMETRY;
    if (!needed && !o->outline && !bind_has_geometry(geometry)) {
        if (!(o->given.given & OF_SHAPE)) return false;
        bind_refuse(L, o->subject, "%s is a key of a shape; give it a " BIND_GEOMETRY_KINDS,
                    bind_first_key(shape_keys, o->given.given & OF_SHAPE));
    }
    if (!o->outline)
        bind_read_geometry(L, o->subject, geometry, "add the second with body:shape", &o->geometry);
    if (has(o, LAYER) && has(o, FILTER))
        bind_refuse(L, o->subject,
                    "give layer or filter, not both; set_filter changes fields of a layer's filter");
    if (has(o, ONE_WAY)) o->shape.material.one_way = bind_one_way(L, o->shape.material.one_way, o->subject);
    if (has(o, FILTER)) o->shape.filter = bind_read_filter(L, o->filter_index, world_index, o->subject);
    if (has(o, SENSOR)) o->shape.filter.parts |= FILTER_PATCH_SENSOR;
    o->shape.filter.sensor = o->sensor;
    return true;
}

static sim_problem make_outline(sim_memory *memory, options *o) {
    return o->outline ? NULL : bind_make_outline(memory, &o->geometry, &o->outline);
}

static sim_shape *push_shape_handle(lua_State *L, int world_index, int body_index, int name_index) {
    sim_shape *shape = bind_new_with(L, &bind_shape_class, sim_shape_size(name_index != 0),
                                     name_index ? BIND_NAME : BIND_OWNER);
    bind_set_value(L, BIND_OWNER, body_index);
    bind_set_value(L, BIND_NAME, name_index);
    shape->object.tag = bind_anchor(L, world_index);
    return shape;
}

static sim_problem open_shape(sim_body *body, sim_shape *shape, options *o) {
    sim_outline *outline = o->outline;
    o->outline = NULL;
    return sim_shape_open(body, shape, &o->shape, outline);
}

static int body_shape(lua_State *L) {
    sim_body *body = bind_get(L, 1, &bind_body_class);
    options o = defaults;
    o.subject = bind_self;
    lua_settop(L, 2);
    int world_index = bind_push_world(L, 1);
    o.given = bind_options(L, 2, o.subject, shape_keys, &o);
    read_shape(L, world_index, &o, true);
    bind_check_live(L, 1, body->world, &body->object);
    o.shape.layer = bind_read_layer(L, o.layer_index, body->world, o.subject);
    o.shape.name = o.name;

    sim_shape *shape = push_shape_handle(L, world_index, 1, o.given.name);
    sim_problem problem = make_outline(&body->world->memory, &o);
    if (!problem) problem = open_shape(body, shape, &o);
    if (problem) bind_unanchor(L, world_index, shape->object.tag);
    bind_check_geometry(L, o.subject, &o.geometry, problem);
    return 1;
}

/* Makes all of it, or leaves nothing behind. The world is at 1. */
static sim_problem open_body(lua_State *L, sim_world *world, sim_body *body, sim_shape *shape, options *o) {
    sim_problem problem = shape ? make_outline(&world->memory, o) : NULL;
    if (!problem) problem = sim_body_open(world, body, &o->body);
    if (problem) bind_unanchor(L, 1, body->object.tag);
    bool opened = !problem;
    if (!problem && !isnan(o->centre.x)) problem = sim_mass_give_centre(body, &o->centre);
    if (!problem && !o->enabled) problem = sim_body_set_enabled(body, false);
    if (!problem && o->is_character) problem = sim_character_open(body, o->character_storage, o->character);
    if (!problem && o->ignore_index) problem = bind_apply_ignore(L, o->ignore_index, body);
    if (!problem && shape) problem = open_shape(body, shape, o);
    if (!problem) return NULL;
    if (shape) bind_unanchor(L, 1, shape->object.tag);
    if (opened) sim_body_destroy(body);
    sim_outline_release(&world->memory, o->outline);
    o->outline = NULL;
    return problem;
}

static filter_body_type type_of(const options *o, const sim_world *world) {
    if (o->type != TYPE_OF_LAYER) return (filter_body_type)o->type;
    return has(o, LAYER) && !o->is_character ? world->layers.at[o->shape.layer].side.type : FILTER_DYNAMIC;
}

/* The world is at 1, and the options at 2. */
static int new_body(lua_State *L, options *o) {
    bind_check_running(L, 1);
    o->given = bind_options(L, 2, (bind_subject){"body", 0}, body_keys, o);
    o->subject = (bind_subject){"body", o->given.name};
    o->body.name = o->name;
    o->is_character =
        o->character_index && bind_read_character(L, o->character_index, o->subject, &o->character);
    bool shaped = read_shape(L, 1, o, false);
    sim_world *world = bind_check_running(L, 1);
    if (shaped) o->shape.layer = bind_read_layer(L, o->layer_index, world, o->subject);
    o->body.type = type_of(o, world);
    if (o->is_character && o->body.type != FILTER_DYNAMIC)
        bind_refuse(L, o->subject, "a character must be dynamic, got type \"%s\"",
                    bind_type_names[o->body.type]);
    if (o->ignore_index) bind_check_ignore(L, o->ignore_index, world, o->subject);

    sim_body *body = bind_new_with(L, &bind_body_class, sim_body_size(o->given.name != 0),
                                   o->given.name ? BIND_NAME : BIND_BODY_DATA);
    int handle = lua_gettop(L);
    bind_set_value(L, BIND_OWNER, 1);
    bind_set_value(L, BIND_NAME, o->given.name);
    bind_set_value(L, BIND_BODY_DATA, o->data_index);
    if (o->is_character) o->character_storage = bind_character_storage(L, handle);
    body->object.tag = bind_anchor(L, 1);
    sim_shape *shape = shaped ? push_shape_handle(L, 1, handle, o->shape_name_index) : NULL;
    bind_check_geometry(L, o->subject, &o->geometry, open_body(L, world, body, shape, o));
    lua_settop(L, handle);
    bind_add_gc_pressure(L, world);
    return 1;
}

static int world_body(lua_State *L) {
    options o = defaults;
    lua_settop(L, 2);
    return new_body(L, &o);
}

static int new_body_protected(lua_State *L) {
    options *o = lua_touserdata(L, 3);
    if (!lua_isnil(L, 4)) {
        o->shape_name_index = 4;
        o->shape.name = bind_text(L, 4, (bind_subject){"shape", 0}, "name");
    }
    return new_body(L, o);
}

void bind_body_from_outline(lua_State *L, int world_index, int options_index, int name_index, cpVect position,
                            sim_outline *outline) {
    sim_world *world = bind_test(L, world_index, &bind_world_class);
    options o = defaults;
    o.type = FILTER_STATIC;
    o.body.place.position = position;
    o.outline = outline;
    world_index = lua_absindex(L, world_index);
    options_index = lua_absindex(L, options_index);
    name_index = lua_absindex(L, name_index);
    lua_pushcfunction(L, new_body_protected);
    lua_pushvalue(L, world_index);
    lua_pushvalue(L, options_index);
    lua_pushlightuserdata(L, &o);
    lua_pushvalue(L, name_index);
    if (lua_pcall(L, 4, 1, 0) == LUA_OK) return;
    sim_outline_release(&world->memory, o.outline);
    lua_error(L);
}

static int core_option_keys(lua_State *L) {
    lua_newtable(L);
    for (int i = 0; body_keys[i].key; i++) {
        bind_push_key(L, &body_keys[i]);
        lua_pushboolean(L, (size_t)i + 1 < sizeof shape_keys / sizeof *shape_keys);
        lua_setfield(L, -2, "of_shape");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

void bind_open_new_body(lua_State *L) {
    const luaL_Reg of_world[] = {{"body", world_body}, {NULL, NULL}};
    const luaL_Reg of_body[] = {{"shape", body_shape}, {NULL, NULL}};
    bind_extend(L, "World", of_world);
    bind_extend(L, "Body", of_body);
    lua_pushcfunction(L, core_option_keys);
    lua_setfield(L, -2, "option_keys");
}
