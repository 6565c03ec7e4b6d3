/* A world: its settings, and all that it owns. Time is a step count. */
#ifndef SIM_WORLD_H
#define SIM_WORLD_H

#include "geometry/cast.h"
#include "sim/blows.h"
#include "sim/broadphase/broad_phase.h"
#include "sim/events.h"
#include "sim/handler.h"
#include "sim/limits.h"
#include "sim/observer.h"
#include "sim/perturb.h"
#include "sim/selector.h"
#include "sim/series.h"
#include "sim/shape.h"

typedef struct {
    cpVect gravity;
    double hz, damping;
    double slop; /* below 0: each pair has its own */
    int iterations;
    const filter_rule_set *rules;
    uint32_t solver_order; /* 0, or a seed for another order of the contacts within a pass */
    bool continuous, sleep, keep_log;
    bool plain_solver; /* Chipmunk's own loop, with no batches; results are the same either way */
} sim_world_def;

typedef enum {
    SIM_IDLE,
    SIM_BETWEEN, /* step handlers or the alarm run, between two steps */
    SIM_SOLVING, /* bodies move, and accept and pre_solve run */
    SIM_DELIVERING,
    SIM_CLOSED
} sim_phase;

typedef struct {
    sim_name *name;
    filter_side side; /* its type is the default of a body that is made in this layer */
} sim_layer;

typedef struct {
    sim_text name;
    filter_side side;
} sim_layer_def;

typedef struct {
    sim_shape *shape;
    sim_cast_hit hit;
    uint32_t piece;
} sim_cast_result;

struct sim_world {
    sim_world_def def;
    double dt;
    uint32_t steps; /* begun so far */
    uint32_t alarm; /* the step after which to call the caller's alarm, or 0 */
    sim_phase phase;
    bool advancing;  /* islands are on their way through the step, each at its own time */
    uint32_t island; /* then: the one whose turn it is */
    bool gravity_changed;
    bool has_brakes;      /* a body has had ground friction, or a shape rolling resistance */
    bool jolted;          /* something may have changed how a body moves */
    bool joints_changed;  /* a joint has come or gone, or one of their bodies has woken, slept or changed type
                           */
    bool islands_changed; /* likewise for a collision and for any body, or islands have merged */
    struct sim_stepper *stepper; /* made by the first step, which also sets the next */
    void (*free_stepper)(struct sim_stepper *stepper);
    sim_memory memory;
    sim_caller caller;

    /* Once set, the world can only be read and closed. */
    sim_problem failure;
    sim_label culprit; /* the body that diverged, if its id is not 0 */

    filter_table filters;
    SIM_ARRAY(sim_layer) layers;
    SIM_ARRAY(uint8_t) relations;
    sim_names names;

    uint32_t last_id[SIM_OBJECT_TYPES], live[SIM_OBJECT_TYPES];
    sim_list bodies, joints, characters;
    sim_bodies moving,
        sleeping; /* the bodies that are not static, in no order. The first has room for both */
    sim_bodies unsettled;
    SIM_ARRAY(sim_shape *) reviews;
    SIM_ARRAY(sim_deferred) deferred;
    SIM_ARRAY(sim_reshaping) reshapings;
    SIM_ARRAY(sim_object *) doomed; /* bodies and shapes destroyed in mid-step */
    SIM_ARRAY(sim_joint *) broken;
    uint32_t breakable; /* joints that can break */
    sim_object *dead;
    sim_outline *recent_outlines[8]; /* for the next shape to share, if it is alike; the latest first */

    broad_phase broad;
    sim_table links, contacts;
    sim_pool link_pool, contact_pool, collision_pool;
    uint32_t contact_count;
    sim_events events;
    sim_blows blows;

    sim_list unfiled[SIM_KINDS]; /* subscriptions of the handlers that match anything */
    uint32_t handler_count[SIM_KINDS];
    SIM_ARRAY(sim_handler *) running; /* a stack of the handlers gathered for each event under way */

    sim_log log;
    struct sim_streams *streams;
    int stream_error;             /* an errno, until the caller takes it */
    const sim_observer *observer; /* or NULL */
    struct sim_history *history;  /* what the observer keeps */
    sim_series series;
    sim_perturbation perturbation;
    SIM_ARRAY(sim_cast_result) hits; /* of the last cast */
    SIM_ARRAY(sim_object *) found;   /* the result of the last search */
};

/* `world` is zeroed and stays in place. */
void sim_world_open(sim_world *world, const sim_world_def *def, sim_memory memory);
/* Logs nothing. Not from a handler. Closing twice does nothing. */
void sim_world_close(sim_world *world);

/* Old layers keep their places. `relations` has count * count bytes under `pairs`, and is otherwise NULL. */
sim_problem sim_world_set_layers(sim_world *world, const sim_layer_def *layers, size_t count,
                                 const uint8_t *relations);

void sim_world_set_gravity(sim_world *world, cpVect gravity);

/* Removes a destroyed body or shape: at once, or when the bodies have moved. */
void sim_world_remove(sim_world *world, sim_object *object);
/* The next destroyed object whose storage the caller may let go, or NULL. Nothing is reaped under a handler.
 */
sim_object *sim_world_reap(sim_world *world);

/* Keeps the first problem. Takes NULL too. */
void sim_world_fail(sim_world *world, sim_problem problem);

#endif
