/* Names of bodies, shapes and layers. A world holds each once, so equal names are equal pointers. */
#ifndef SIM_NAMES_H
#define SIM_NAMES_H

#include "base/table.h"
#include "sim/name_index.h"

/* Any bytes. `text` is NULL for no name. */
typedef struct {
    const char *text;
    size_t length;
} sim_text;

struct sim_name {
    sim_entry entry;   /* its key is a hash of the text, the same in every run */
    sim_node in_order; /* among the world's names */
    sim_list bodies;   /* the live bodies of this name */
    sim_list watches;  /* of the handlers whose selectors hold it */
    sim_name_index indexes[SIM_NAME_INDEXES];
    uint32_t references;
    uint32_t bearers; /* live bodies and shapes */
    uint16_t layer;   /* the place, from 1, of the layer that bears it */
    bool existed;     /* something bore it, as against a selector only asking for it */
    bool asked;       /* a handler's selector held it */
    size_t length;
    char text[]; /* ends in a zero too */
};

typedef struct {
    sim_table table;
    sim_list in_order;
    bool forgetful; /* names were dropped, so an unknown one may have existed */
} sim_names;

sim_name *sim_name_find(const sim_world *world, sim_text text);
/* Sets *name to the name with one more reference, or to NULL for no text. */
sim_problem sim_name_take(sim_world *world, sim_text text, sim_name **name);
/* Takes NULL too. A name outlives its references, unless the log is not kept and there are very many. */
void sim_name_release(sim_world *world, sim_name *name);
void sim_names_free(sim_world *world);

#endif
