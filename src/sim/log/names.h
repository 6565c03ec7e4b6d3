/* Names of bodies, shapes and layers. A world holds each once, so equal names are equal pointers. */
#ifndef SIM_LOG_NAMES_H
#define SIM_LOG_NAMES_H

#include "base/list.h"
#include "base/problem.h"
#include "base/table.h"
#include "base/text.h"

/* How a shape bears the name. */
typedef enum { SIM_AS_LAYER, SIM_AS_NAME, SIM_NAME_INDEXES } sim_name_index_kind;

typedef struct {
    sim_list shapes;
    bool unsorted; /* they are otherwise in the order of their bodies' ids */
} sim_name_index;

/* The lists, counts and flags are the world's to keep. They start at zero. */
typedef struct sim_name {
    sim_entry entry;        /* its key is a hash of the text, the same in every run */
    sim_node in_order;      /* among the world's names */
    sim_list bodies;        /* the live bodies of this name */
    sim_list subscriptions; /* of the handlers whose selectors hold it */
    sim_name_index indexes[SIM_NAME_INDEXES];
    uint32_t references;
    uint32_t bearers; /* live bodies and shapes */
    uint16_t layer;   /* the place, from 1, of the layer that bears it */
    bool existed;     /* something bore it, as against a selector only asking for it */
    bool asked;       /* a handler's selector held it */
    size_t length;
    char text[]; /* ends in a zero too */
} sim_name;

/* Set the first two, and leave the rest zero. */
typedef struct {
    sim_memory *memory;
    bool keep_all; /* a kept log refers to names without counting */
    sim_table table;
    sim_list in_order;
    bool forgetful; /* names were dropped, so an unknown one may have existed */
} sim_names;

sim_name *sim_name_find(const sim_names *names, sim_text text);
/* Sets *name to the name with one more reference, or to NULL for no text. */
sim_problem sim_name_take(sim_names *names, sim_text text, sim_name **name);
/* Takes NULL too. A name outlives its references, unless there are very many and not all are kept. */
void sim_name_release(sim_names *names, sim_name *name);
void sim_names_free(sim_names *names);

#endif
