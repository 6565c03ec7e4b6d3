/* A shape's convex parts, as the broad phase holds them. A function here that runs out of memory, and returns
 * no problem, fails the world. */
#ifndef SIM_PART_H
#define SIM_PART_H

#include "sim/body.h"
#include "sim/broadphase/broad_phase.h"
#include "sim/collision/manifold.h"
#include "sim/shape.h"

/* One piece of a shape's outline. A shape's parts lie in one array. */
typedef struct sim_part {
    sim_collider collider;
    broad_proxy proxy; /* its owner is the body */
    sim_shape *shape;
} sim_part;

// NOLINTBEGIN(bugprone-macro-parentheses): `part` is a name
#define SIM_EACH_PART(part, of_shape)                                                                        \
    for (sim_part *part = (of_shape)->parts; part < (of_shape)->parts + (of_shape)->outline->piece_count;    \
         part++)
// NOLINTEND(bugprone-macro-parentheses)

static inline sim_part *sim_part_at(const broad_pair *pair, int end) {
    return SIM_OWNER(pair->ends[end], sim_part, proxy);
}

static inline sim_body *sim_part_body(const sim_part *part) {
    return part->proxy.owner;
}

/* Its place among its outline's pieces. */
static inline uint32_t sim_part_index(const sim_part *part) {
    return (uint32_t)part->proxy.key;
}

/* Where it is now. */
cpBB sim_part_bounds(const sim_part *part);

/* Makes the parts of a shape that has this id. */
sim_problem sim_parts_open(sim_shape *shape, uint32_t id);
/* Gives the shape this outline, and parts to match. Its contacts stay open. A problem leaves it as it was. */
sim_problem sim_parts_replace(sim_shape *shape, sim_outline *outline);
/* Puts them in the broad phase, where they are unless their body is withdrawn. */
void sim_parts_enter(sim_shape *shape);
/* Takes them out again. For this and the next, its contacts have been closed. */
void sim_parts_withdraw(sim_shape *shape);
void sim_parts_close(sim_shape *shape);
/* Frees them without tidying up, for a world that is closing. */
void sim_parts_free(sim_shape *shape);
/* Follows a change to the body's centre of mass. */
void sim_parts_measure(sim_shape *shape);
/* Follows a teleport. */
void sim_parts_jump(sim_body *body);
/* Takes up the shape's filter and its body's type, and has its parts look for new pairs. */
void sim_parts_refile(sim_shape *shape);
/* Fails the world if the broad phase has run out of memory. Returns whether the world is still sound. */
bool sim_parts_check(sim_world *world);

#endif
