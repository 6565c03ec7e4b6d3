/* What two bodies have between them: contacts, `ignore`, and joints that block. */
#ifndef SIM_LINK_H
#define SIM_LINK_H

#include "base/table.h"
#include "filter/filter.h"
#include "sim/object.h"

/* One body's wish to ignore another. Both hold it in their `links`. */
typedef struct {
    sim_node node;
    sim_link *link;
    sim_body *body;
    bool ignores; /* this end's body ignores the other */
} sim_link_end;

struct sim_link {
    sim_entry entry;
    sim_list contacts;
    sim_link_end ends[2]; /* the older body first; in the bodies' lists only while one ignores the other */
    uint32_t joints;      /* that block */
};

/* The link of two bodies, made if need be. NULL if out of memory. */
sim_link *sim_link_take(sim_world *world, sim_body *a, sim_body *b);
/* Frees the link if nothing is left in it. */
void sim_link_tidy(sim_world *world, sim_link *link);

filter_link sim_link_between(const sim_body *a, const sim_body *b);
/* Counts a joint that starts or stops blocking. */
sim_problem sim_link_block(sim_body *a, sim_body *b, bool blocks);

sim_problem sim_body_ignore(sim_body *body, sim_body *other);
/* Forgets whom this body ignores and, if it is destroyed, who ignores it. */
void sim_body_clear_ignored(sim_body *body);
/* Puts the bodies that it ignores in world->found, oldest first. */
sim_problem sim_body_ignored(const sim_body *body);

#endif
