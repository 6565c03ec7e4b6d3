/* Handlers. Each subscribes to the names and objects in a selector, so that an event looks only at the
 * handlers that may want it. */
#ifndef SIM_HANDLER_H
#define SIM_HANDLER_H

#include "sim/selector.h"

/* A handler's place in the list of one name, one object, or its whole kind. */
typedef struct {
    sim_node node;
    sim_list *list; /* NULL once it has left */
    sim_handler *handler;
} sim_subscription;

struct sim_handler {
    sim_object object; /* its id gives the order in which handlers run */
    uint8_t kind;      /* sim_kind */
    bool observer;     /* it hears an event even if an earlier handler of that event destroyed a body */
    sim_name *place;   /* where an accept handler was registered, with a reference; else NULL */
    sim_selector a, b; /* their names hold a reference each, which the handler takes over */
    sim_subscription *subscriptions; /* room for one more than the longer selector has terms */
    size_t subscription_count, live_subscriptions;
};

/* What pre_solve may change for one step. */
typedef struct {
    double friction, elasticity;
    cpVect surface_velocity; /* of b's surface relative to a's */
} sim_surface;

/* One call of a handler, turned to the order that it asked for. */
typedef struct {
    const sim_event *event;
    sim_shape *a, *b;
    sim_surface surface; /* what the handler leaves here counts, in pre_solve */
    double depth;
} sim_call;

/* How the world reaches its caller's code. None of these may jump out. */
typedef struct {
    /* Returns false if the handler refuses the contact, or is a step handler that failed. For those, `call`
     * is NULL. */
    bool (*handle)(void *user, const sim_handler *handler, sim_call *call);
    void (*joint_broke)(void *user, sim_joint *joint);
    /* The island of this body could not be solved, and it has not been reported before. */
    void (*unsolved)(void *user, const sim_body *body);
    void (*alarm)(void *user);
    void *user;
} sim_caller;

/* The caller has filled in kind, observer, the selectors and the room for subscriptions. */
sim_problem sim_handler_add(sim_world *world, sim_handler *handler);
/* Removing twice does nothing. */
void sim_handler_remove(sim_world *world, sim_handler *handler);
/* For a handler that is reaped, or that could not be added. */
void sim_handler_release_names(sim_world *world, sim_handler *handler);
/* Takes a reaped object out of its handlers, and removes those that can now match nothing. */
void sim_handlers_forget(sim_world *world, sim_object *object);

/* Runs the handlers that match this event of a contact. Returns the first that refused it, or NULL. */
const sim_handler *sim_handlers_run(sim_world *world, sim_contact *contact, const sim_event *event);
/* False if one failed, and the step is not to be taken. */
bool sim_handlers_run_step(sim_world *world);

#endif
