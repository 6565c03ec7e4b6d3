#include "bind/support/geometry.h"

enum { CIRCLE, BOX, POLYGON, SEGMENT, CHAIN, KINDS };

static const bind_key keys[] = {BIND_GEOMETRY_KEYS(0)};
_Static_assert(sizeof keys / sizeof *keys == BIND_GEOMETRY_KEY_COUNT, "the count is out of date");

static bind_key_set kinds_in(bind_key_set given) {
    return given & (BIND_BIT(KINDS) - 1);
}

bool bind_has_geometry(bind_key_set given) {
    return kinds_in(given) != 0;
}

void bind_read_geometry(lua_State *L, bind_subject subject, bind_key_set given, const char *several,
                        bind_geometry *geometry) {
    bind_key_set kinds = kinds_in(given), second = kinds & (kinds - 1);
    if (!kinds) bind_refuse(L, subject, "a shape needs one of " BIND_GEOMETRY_KINDS);
    geometry->key = __builtin_ctzll(kinds);
    const char *key = keys[geometry->key].key;
    if (second)
        bind_refuse(L, subject, "%s and %s are two shapes; %s", key, bind_first_key(keys, second), several);
    if (!geometry->points_index) return;
    geometry->points = bind_points(L, geometry->points_index, subject, key, &geometry->point_count);
    if (geometry->key == SEGMENT && geometry->point_count != 2)
        bind_refuse(L, subject, "segment must be two points, got %I; a chain takes more",
                    (lua_Integer)geometry->point_count);
    for (size_t i = 0; i < geometry->point_count; i++)
        geometry->points[i] = cpvadd(geometry->points[i], geometry->offset);
}

sim_problem bind_make_outline(sim_memory *memory, bind_geometry *geometry, sim_outline **outline) {
    sim_problem problem = NULL;
    if (geometry->key == CIRCLE)
        *outline = sim_outline_circle(memory, geometry->offset, geometry->radius + geometry->rounding);
    else if (geometry->key == BOX)
        *outline = sim_outline_box(memory, geometry->offset, geometry->size, geometry->rounding);
    else
        *outline = (geometry->key == POLYGON ? sim_outline_polygon : sim_outline_chain)(
            memory, geometry->points, geometry->point_count, geometry->rounding, &problem);
    if (*outline) return NULL;
    geometry->faulty = problem != NULL;
    return problem ? problem : SIM_NO_MEMORY;
}

void bind_check_geometry(lua_State *L, bind_subject subject, const bind_geometry *geometry,
                         sim_problem problem) {
    if (geometry->faulty) bind_refuse(L, subject, "%s: %s", keys[geometry->key].key, problem);
    bind_check_of(L, subject, problem);
}
