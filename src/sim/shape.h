/* Shapes. Each is one thing to scripts and the log, however many convex parts it has. */
#ifndef SIM_SHAPE_H
#define SIM_SHAPE_H

#include "filter/filter.h"
#include "geometry/outline.h"
#include "sim/log/log.h"
#include "sim/object.h"

/* A fine length, which is also the default slop, is this share of a shape's size, up to SIM_MOST_FINE. */
#define SIM_FINE_SHARE 0.01
#define SIM_MOST_FINE 0.1

/* Below 0, for a friction or an elasticity that the shape leaves to the other side. */
#define SIM_UNSET (-1.0)

#define SIM_NEVER UINT32_MAX

typedef struct {
    double density; /* 0 where not given */
    double friction, elasticity, rolling_resistance;
    cpVect surface_velocity;
    cpVect one_way; /* unit, in the body's coordinates; zero for a shape that blocks all round */
} sim_material;

struct sim_shape {
    sim_node in_body;
    sim_body *body;
    sim_outline *outline; /* NULL once removed */
    sim_object object;
    sim_name *name;
    filter_side side;
    sim_material material;
    union {
        struct {
            struct sim_part *parts;
            sim_list contacts;
            uint32_t old_group;  /* its excluding group until refilter_step */
            uint32_t first_step; /* that it takes part in; SIM_NEVER while its body is disabled */
            uint32_t review;     /* its place, from 1, among the shapes whose pairs are to be judged again */
            uint32_t refilter_step; /* the step before which its filter's bits last changed */
        };
        cpBB last_bounds; /* once it has no outline */
    };
    uint32_t label;     /* the log's */
    float gone_time;    /* of the impact whose handler destroyed or disabled it */
    uint16_t own_parts; /* of its side, as in filter_patch: set by the script, so its layer leaves them */
    bool holding;       /* it has had a contact that outlived its verdict */
    bool refiltered;    /* since its pairs were last judged */
    sim_node in_index[SIM_NAME_INDEXES];
};

/* The storage that a shape needs. Only one with a name is in that name's index. */
static inline size_t sim_shape_size(bool named) {
    return named ? sizeof(sim_shape) : offsetof(sim_shape, in_index[SIM_AS_NAME]);
}

typedef struct {
    sim_text name;
    sim_material material;
    filter_patch filter; /* over its layer's, and whether it is a sensor */
    int layer;           /* or -1 */
} sim_shape_def;

/* A new geometry that waits for the end of the step. */
typedef struct {
    sim_shape *shape;
    sim_outline *outline;
} sim_reshaping;

/* Takes over the outline's reference, even if it fails. The setters want a live shape. */
sim_problem sim_shape_open(sim_body *body, sim_shape *shape, const sim_shape_def *def, sim_outline *outline);
/* Call sim_world_deliver afterwards. */
void sim_shape_destroy(sim_shape *shape);
/* Marks it destroyed, and no more. */
void sim_shape_doom(sim_shape *shape);
/* Lets go of its outline, keeping its bounds. */
void sim_shape_drop_outline(sim_shape *shape);
/* Takes a destroyed shape out of the world, and ends its contacts. */
void sim_shape_remove(sim_shape *shape);

/* Whether it has been destroyed or disabled since the last step began, or was out of that step. */
bool sim_shape_is_gone(const sim_shape *shape);
/* Whether it went at an earlier time of impact in this step than that. */
bool sim_shape_was_gone_by(const sim_shape *shape, float time);
/* Follows a change to its body's `disabled`. */
void sim_shape_follow_enabled(sim_shape *shape);

/* Takes over the outline's reference, even if it fails. The next step judges whether its contacts last. */
sim_problem sim_shape_set_outline(sim_shape *shape, sim_outline *outline);
/* Gives shapes the outlines that were set in mid-step. */
void sim_shapes_catch_up(sim_world *world);
void sim_shape_set_material(sim_shape *shape, const sim_material *material);
void sim_shape_set_sensor(sim_shape *shape, bool sensor);
void sim_shape_set_filter(sim_shape *shape, const filter_patch *patch);
/* Takes all of the layer's filter, and its `sensor` unless the script has set that. */
void sim_shape_set_layer(sim_shape *shape, int layer);
/* Follows a change to its layer's filter or its body's type. */
void sim_shape_refresh(sim_shape *shape);

/* The side that this layer (or -1) stands for, with the patch laid over it. */
filter_side sim_side_of(const sim_world *world, int layer, const filter_patch *patch);
sim_label sim_shape_label(const sim_shape *shape, int layer);
/* In world coordinates. */
cpBB sim_shape_bounds(const sim_shape *shape);
/* The overlap that two shapes are allowed at rest. */
double sim_slop(const sim_shape *a, const sim_shape *b);
/* A length that is small beside both shapes, whatever the world's slop. */
double sim_fine_length(const sim_shape *a, const sim_shape *b);

#endif
