/* Logs what a step found and hands it to the handlers, in the contract's order. */
#ifndef SIM_EVENTS_H
#define SIM_EVENTS_H

#include "sim/object.h"

typedef SIM_ARRAY(sim_contact *) sim_contact_queue;

typedef struct {
    sim_contact_queue filtered, begun, solved, parted; /* by the step */
    sim_contact_queue destroyed;                       /* by scripts */
    sim_contact_queue done;                            /* closed, and free to go once all is delivered */
    double time;                                       /* of impact, for the event being handled */
} sim_events;

/* Fails the world if out of memory. */
void sim_events_push(sim_world *world, sim_contact_queue *queue, sim_contact *contact);
/* Puts what one destroy queued, from `first` on, in shape order. */
void sim_events_sort_destroyed(sim_world *world, size_t first);
/* Reads the impulses of the contacts that the step solved, before anything can end them. */
void sim_events_total_impulses(sim_world *world);
/* Empties every queue, and whatever handlers add on the way. */
void sim_events_deliver(sim_world *world);
void sim_events_free(sim_world *world);

#endif
