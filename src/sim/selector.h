/* Selectors: sets of bodies, shapes and names. */
#ifndef SIM_SELECTOR_H
#define SIM_SELECTOR_H

#include "sim/log/log.h"
#include "sim/object.h"

/* A name, or else the id of a body or a shape. A term with neither matches nothing. */
typedef struct {
    sim_name *name;
    uint32_t body_id, shape_id;
    sim_object
        *object; /* the body or shape, where the caller has it; good only for the call it is passed to */
} sim_term;

typedef struct {
    sim_term *terms;
    size_t count;
    bool any, sorted;
} sim_selector;

/* May reorder the terms, so that a long list is quick to match. */
void sim_selector_prepare(sim_selector *selector);

bool sim_selects(const sim_selector *selector, const sim_label *label);
bool sim_selects_shape(const sim_selector *selector, const sim_shape *shape);

typedef enum { SIM_NO_MATCH, SIM_MATCH, SIM_MATCH_TURNED } sim_match;
/* Whether x and y, in this order or else in the other, match a and b. */
sim_match sim_selects_pair(const sim_selector *a, const sim_selector *b, const sim_label *x,
                           const sim_label *y);

/* For a search of the log that has just met an event of another pair: where to go on, from `from` or later,
 * without passing an event between a and b. */
size_t sim_skip_events(sim_world *world, const sim_selector *a, const sim_selector *b, size_t from);

/* About how much work it is to go through the contacts of all that it matches. SIZE_MAX if finding those
 * takes a search of the world. */
size_t sim_selector_breadth(const sim_selector *selector);
/* Puts up to `most` live bodies that match in world->found, oldest first. */
sim_problem sim_select_bodies(sim_world *world, const sim_selector *selector, size_t most);
/* Puts the live shapes that match in world->found, oldest first. */
sim_problem sim_select_shapes(sim_world *world, const sim_selector *selector);
/* Sorts world->found by id and drops repeats. */
void sim_sort_found(sim_world *world);

#endif
