/* The keys that give a geometry, for any table of options that has one. */
#ifndef BIND_SUPPORT_GEOMETRY_H
#define BIND_SUPPORT_GEOMETRY_H

#include "bind/support/options.h"

typedef struct {
    double radius, rounding;
    cpVect size, offset, *points;
    size_t point_count;
    int points_index;
    int key;     /* the place among the keys of the one that gives its kind */
    bool faulty; /* bind_make_outline refused it */
} bind_geometry;

/* `at` is the offset of a bind_geometry in the struct that the options are read into. */
// clang-format off
#define BIND_GEOMETRY_KEYS(at) \
    {"circle", BIND_NUMBER, (at) + offsetof(bind_geometry, radius), &bind_size}, \
    {"box", BIND_VECTOR, (at) + offsetof(bind_geometry, size), &bind_size}, \
    {"polygon", BIND_VALUE, (at) + offsetof(bind_geometry, points_index), NULL}, \
    {"segment", BIND_VALUE, (at) + offsetof(bind_geometry, points_index), NULL}, \
    {"chain", BIND_VALUE, (at) + offsetof(bind_geometry, points_index), NULL}, \
    {"offset", BIND_VECTOR, (at) + offsetof(bind_geometry, offset), &bind_coordinate}, \
    {"rounding", BIND_NUMBER, (at) + offsetof(bind_geometry, rounding), &bind_distance}
// clang-format on
#define BIND_GEOMETRY_KEY_COUNT 7
#define BIND_GEOMETRY_KINDS "circle, box, polygon, segment or chain"

/* In both, `given` has a bit for each key that was given, with "circle" as the lowest. */
bool bind_has_geometry(bind_key_set given);
/* Finishes what bind_options began. This runs script code, and may leave the points on the stack. `several`
 * is the advice for a table with two geometries. */
void bind_read_geometry(lua_State *L, bind_subject subject, bind_key_set given, const char *several,
                        bind_geometry *geometry);

/* Does not raise. Give any problem to bind_check_geometry, once there is nothing to leak. */
sim_problem bind_make_outline(sim_memory *memory, bind_geometry *geometry, sim_outline **outline);
/* Raises the problem, if there is one, and names the geometry's key if that is at fault. */
void bind_check_geometry(lua_State *L, bind_subject subject, const bind_geometry *geometry,
                         sim_problem problem);

#endif
