/* What bodies, shapes, joints and handlers share.
 *
 * The caller supplies each one's zeroed storage, and keeps it in place until sim_world_reap hands it back or
 * the world is closed. A destroyed object's values can be read for as long as the caller keeps it. */
#ifndef SIM_OBJECT_H
#define SIM_OBJECT_H

#include "base/list.h"
#include "base/memory.h"
#include "base/problem.h"

typedef struct sim_world sim_world;
typedef struct sim_body sim_body;
typedef struct sim_shape sim_shape;
typedef struct sim_joint sim_joint;
typedef struct sim_handler sim_handler;
typedef struct sim_contact sim_contact;
typedef struct sim_link sim_link;
typedef struct sim_name sim_name;

typedef enum { SIM_BODY, SIM_SHAPE, SIM_JOINT, SIM_HANDLER, SIM_OBJECT_TYPES } sim_object_type;

typedef struct sim_object {
    struct sim_object *next_dead;
    sim_list subscriptions; /* of the handlers whose selectors hold this object */
    uint32_t id;            /* counted from 1 for each type */
    int tag;                /* the caller's own */
    uint32_t history;       /* the history's own */
    uint8_t type;           /* sim_object_type */
    bool destroyed, reaped;
} sim_object;

/* Gives the object its type and the next id. */
sim_problem sim_object_open(sim_world *world, sim_object *object, sim_object_type type);
/* Marks it destroyed, to be reaped once no event refers to it. */
void sim_object_bury(sim_world *world, sim_object *object);

/* A key for two ids, the same in either order, that sorts by the lower and then the higher. */
static inline uint64_t sim_pair_key(uint32_t a, uint32_t b) {
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

/* For qsort. */
#define SIM_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
