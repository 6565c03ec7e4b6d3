/* Asking a world what is in it: by selector, by cast, by area and by distance. */
#include "sim/query/query.h"
#include "bind/open.h"
#include "bind/shape.h"
#include "bind/support/bind.h"
#include "bind/support/geometry.h"
#include "sim/query/body_contacts.h"

static void check_given(lua_State *L, int index, const char *method) {
    if (lua_isnoneornil(L, index)) bind_error(L, "%s: expected a selector, got nil", method);
}

static sim_world *select_bodies(lua_State *L, size_t most) {
    sim_world *world = bind_check_world(L, 1);
    bind_selector selector;
    bind_read_selector(L, 2, world, &selector, false);
    bind_check(L, sim_select_bodies(world, &selector.selector, most));
    return world;
}

static int world_find(lua_State *L) {
    bind_get(L, 1, &bind_world_class);
    check_given(L, 2, "find");
    const sim_world *world = select_bodies(L, 1);
    if (world->found.count == 0)
        lua_pushnil(L);
    else
        bind_push_object(L, 1, world->found.at[0]);
    return 1;
}

static int world_bodies(lua_State *L) {
    bind_push_found(L, 1, select_bodies(L, SIZE_MAX));
    return 1;
}

static int world_touching(lua_State *L) {
    sim_world *world = bind_check_running(L, 1);
    check_given(L, 2, "touching");
    check_given(L, 3, "touching");
    bind_selector a, b;
    bind_read_selector(L, 2, world, &a, true);
    bind_read_selector(L, 3, world, &b, true);
    bool touching;
    bind_check(L, sim_touching(world, &a.selector, &b.selector, &touching));
    lua_pushboolean(L, touching);
    return 1;
}

static int core_shapes(lua_State *L) {
    sim_world *world = bind_check_world(L, 1);
    bind_selector selector;
    bind_read_selector(L, 2, world, &selector, false);
    bind_check(L, sim_select_shapes(world, &selector.selector));
    bind_push_found(L, 1, world);
    return 1;
}

static int core_check_selector(lua_State *L) {
    bind_selector selector;
    bind_read_selector(L, 2, bind_check_world(L, 1), &selector, true);
    return 0;
}

typedef struct {
    sim_query query;
    int only_index, ignore_index, as_index;
    double radius;
    bool has_radius;
    bind_selector only, ignore;
    filter_side as;
} query_options;

#define AT(field) offsetof(query_options, field)
static const bind_key query_keys[] = {
    {"radius", BIND_NUMBER, AT(radius), &bind_distance}, {"only", BIND_VALUE, AT(only_index), NULL},
    {"ignore", BIND_VALUE, AT(ignore_index), NULL},      {"as", BIND_VALUE, AT(as_index), NULL},
    {"sensors", BIND_BOOLEAN, AT(query.sensors), NULL},  {NULL, 0, 0, NULL},
};

static const sim_selector *read_selector(lua_State *L, int index, sim_world *world, bind_selector *out) {
    if (index == 0) return NULL;
    bind_read_selector(L, index, world, out, false);
    return &out->selector;
}

static sim_world *read_options(lua_State *L, int index, bind_subject subject, query_options *o) {
    o->query = (sim_query){0};
    o->only_index = o->ignore_index = o->as_index = 0;
    o->radius = 0;
    o->has_radius = bind_options(L, index, subject, query_keys, o).given & BIND_BIT(0);
    bool as_filter = o->as_index && lua_type(L, o->as_index) != LUA_TSTRING;
    filter_patch patch = as_filter ? bind_read_filter(L, o->as_index, 1, subject) : (filter_patch){0};
    sim_world *world = bind_check_running(L, 1);
    if (o->as_index) {
        o->as = sim_side_of(world, bind_read_layer(L, as_filter ? 0 : o->as_index, world, subject), &patch);
        o->query.as = &o->as;
    }
    o->query.only = read_selector(L, o->only_index, world, &o->only);
    o->query.ignore = read_selector(L, o->ignore_index, world, &o->ignore);
    return world;
}

static cpVect read_point(lua_State *L, int index, bind_subject subject) {
    if (index == 2) bind_get(L, 1, &bind_world_class);
    return bind_pair(L, index, subject, "each coordinate", &bind_coordinate);
}

static sim_world *cast(lua_State *L, bind_subject subject, bool all) {
    cpVect from = read_point(L, 2, subject), to = read_point(L, 4, subject);
    query_options o;
    sim_world *world = read_options(L, 6, subject, &o);
    bind_check(L, sim_query_ray(world, &o.query, from, to, o.radius, all));
    return world;
}

static int push_hit(lua_State *L, const sim_cast_result *result) {
    bind_push_object(L, 1, &result->shape->object);
    bind_push_pair(L, result->hit.point);
    bind_push_pair(L, result->hit.normal);
    lua_pushnumber(L, result->hit.fraction + 0.0);
    return 6;
}

static int push_first_hit(lua_State *L, const sim_world *world) {
    if (world->hits.count > 0) return push_hit(L, &world->hits.at[0]);
    lua_pushnil(L);
    return 1;
}

static int world_raycast(lua_State *L) {
    return push_first_hit(L, cast(L, (bind_subject){"raycast", 0}, false));
}

static int world_raycast_all(lua_State *L) {
    static const char *const keys[] = {"shape", "x", "y", "nx", "ny", "fraction"};
    const sim_world *world = cast(L, (bind_subject){"raycast_all", 0}, true);
    lua_createtable(L, (int)world->hits.count, 0);
    for (size_t i = 0; i < world->hits.count; i++) {
        lua_createtable(L, 0, 6);
        int entry = lua_gettop(L);
        for (int key = push_hit(L, &world->hits.at[i]); key-- > 0;) lua_setfield(L, entry, keys[key]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int push_area(lua_State *L, int index, bind_subject subject, cpBB box, double radius) {
    query_options o;
    sim_world *world = read_options(L, index, subject, &o);
    if (o.radius > 0) bind_refuse(L, subject, "radius is not an option here; query_shape takes one");
    bind_check(L, sim_query_area(world, &o.query, box, radius));
    bind_push_found(L, 1, world);
    return 1;
}

static int world_query_point(lua_State *L) {
    const bind_subject subject = {"query_point", 0};
    return push_area(L, 4, subject, cpBBNewForCircle(read_point(L, 2, subject), 0), 0);
}

static int world_query_box(lua_State *L) {
    const bind_subject subject = {"query_box", 0};
    cpBB box = cpBBNewForCircle(read_point(L, 2, subject), 0);
    return push_area(L, 6, subject, cpBBExpand(box, read_point(L, 4, subject)), 0);
}

static int world_query_circle(lua_State *L) {
    const bind_subject subject = {"query_circle", 0};
    cpBB box = cpBBNewForCircle(read_point(L, 2, subject), 0);
    return push_area(L, 5, subject, box, bind_number(L, 4, subject, "the radius", &bind_distance));
}

/* The `what` of shapecast and query_shape, at 2, and their options. */
typedef struct {
    bind_geometry geometry;
    sim_place place;
    bind_selector shapes;
    query_options options;
    sim_outline *outline;
    sim_probe probe;
} probe_call;

static const bind_key probe_keys[] = {
    BIND_GEOMETRY_KEYS(offsetof(probe_call, geometry)),
    {"position", BIND_VECTOR, offsetof(probe_call, place.position), &bind_coordinate},
    {"angle", BIND_NUMBER, offsetof(probe_call, place.angle), &bind_coordinate},
    {NULL, 0, 0, NULL},
};

static void read_body_probe(lua_State *L, sim_world *world, bind_subject subject, probe_call *call) {
    if (lua_type(L, 2) != LUA_TSTRING && !bind_test(L, 2, &bind_body_class) &&
        !bind_test(L, 2, &bind_shape_class))
        bind_refuse(L, subject, "expected a shape, a body, a name or a table such as { circle = 5 }, got %s",
                    bind_show(L, 2));
    call->probe.body = bind_one_body(L, 2, world, subject, "what is tested");
    call->probe.shapes = read_selector(L, 2, world, &call->shapes);
}

/* Nothing may raise between this and the release of call->outline. */
static sim_world *read_probe(lua_State *L, int options_index, bind_subject subject, probe_call *call) {
    lua_settop(L, options_index);
    bool is_geometry = lua_istable(L, 2);
    if (is_geometry)
        bind_read_geometry(L, subject, bind_options(L, 2, subject, probe_keys, call).given, "give one",
                           &call->geometry);
    sim_world *world = read_options(L, options_index, subject, &call->options);
    call->probe.margin = call->options.radius;
    if (!is_geometry) {
        read_body_probe(L, world, subject, call);
        return world;
    }
    bind_check_geometry(L, subject, &call->geometry,
                        bind_make_outline(&world->memory, &call->geometry, &call->outline));
    call->probe.outline = call->outline;
    call->probe.pose = sim_pose(cpvzero, call->place.position, call->place.angle);
    return world;
}

static int world_shapecast(lua_State *L) {
    const bind_subject subject = {"shapecast", 0};
    bind_get(L, 1, &bind_world_class);
    cpVect along = read_point(L, 3, subject);
    probe_call call = {0};
    sim_world *world = read_probe(L, 5, subject, &call);
    sim_problem problem = sim_query_cast(world, &call.options.query, &call.probe, along);
    sim_outline_release(&world->memory, call.outline);
    bind_check(L, problem);
    return push_first_hit(L, world);
}

static int world_query_shape(lua_State *L) {
    bind_get(L, 1, &bind_world_class);
    probe_call call = {0};
    sim_world *world = read_probe(L, 3, (bind_subject){"query_shape", 0}, &call);
    sim_problem problem = sim_query_overlap(world, &call.options.query, &call.probe);
    sim_outline_release(&world->memory, call.outline);
    bind_check(L, problem);
    bind_push_found(L, 1, world);
    return 1;
}

static double limit_of(const query_options *o) {
    return o->has_radius ? o->radius : INFINITY;
}

static int world_nearest(lua_State *L) {
    const bind_subject subject = {"nearest", 0};
    cpVect point = read_point(L, 2, subject);
    query_options o;
    sim_world *world = read_options(L, 4, subject, &o);
    sim_nearest nearest;
    bind_check(L, sim_query_nearest(world, &o.query, point, limit_of(&o), &nearest));
    if (!nearest.b) {
        lua_pushnil(L);
        return 1;
    }
    bind_push_object(L, 1, &nearest.b->object);
    bind_push_pair(L, nearest.on_b);
    lua_pushnumber(L, nearest.distance);
    return 4;
}

static int world_distance(lua_State *L) {
    bind_get(L, 1, &bind_world_class);
    check_given(L, 2, "distance");
    check_given(L, 3, "distance");
    query_options o;
    sim_world *world = read_options(L, 4, (bind_subject){"distance", 0}, &o);
    bind_selector a, b;
    bind_read_selector(L, 2, world, &a, true);
    bind_read_selector(L, 3, world, &b, true);
    sim_nearest nearest;
    bind_check(L, sim_query_distance(world, &o.query, &a.selector, &b.selector, limit_of(&o), &nearest));
    if (!nearest.b) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushnumber(L, nearest.distance);
    bind_push_pair(L, nearest.on_a);
    bind_push_pair(L, nearest.on_b);
    return 5;
}

void bind_open_query(lua_State *L) {
    const luaL_Reg of_world[] = {{"find", world_find},
                                 {"bodies", world_bodies},
                                 {"touching", world_touching},
                                 {"raycast", world_raycast},
                                 {"raycast_all", world_raycast_all},
                                 {"query_point", world_query_point},
                                 {"query_box", world_query_box},
                                 {"query_circle", world_query_circle},
                                 {"shapecast", world_shapecast},
                                 {"query_shape", world_query_shape},
                                 {"nearest", world_nearest},
                                 {"distance", world_distance},
                                 {NULL, NULL}};
    const luaL_Reg of_core[] = {
        {"shapes", core_shapes}, {"check_selector", core_check_selector}, {NULL, NULL}};
    bind_extend(L, "World", of_world);
    luaL_setfuncs(L, of_core, 0);
}
