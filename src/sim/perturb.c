#include "sim/perturb.h"

#include "base/hash.h"
#include "sim/world.h"

/* Along each axis, at most this share of a body's radius; for its velocity, as much in a second. */
#define NUDGE_SHARE 1e-4

/* From -1 to 1. */
static double draw(uint64_t *state) {
    *state = sim_hash(0, state, sizeof *state);
    return (double)(*state >> 11) * 0x1p-52 - 1;
}

static cpVect nudged(cpVect vector, double most, uint64_t *state) {
    vector.x += most * draw(state);
    vector.y += most * draw(state);
    return vector;
}

static void nudge(sim_world *world, sim_body *body) {
    uint64_t state = (uint64_t)world->perturbation.seed << 32 | body->object.id;
    double most = NUDGE_SHARE * sim_body_radius(body);
    sim_place place = sim_body_place(body);
    sim_velocity velocity = sim_body_velocity(body);
    place.position = nudged(place.position, most, &state);
    velocity.linear = nudged(velocity.linear, most, &state);
    sim_world_fail(world, sim_body_set_place(body, place));
    sim_world_fail(world, sim_body_set_velocity(body, velocity));
}

/* The newest bodies are at the end of the world's list. */
void sim_perturb(sim_world *world) {
    sim_node *first = world->bodies.first;
    for (sim_node *node = first ? first->prev : NULL; node; node = node == first ? NULL : node->prev) {
        sim_body *body = SIM_OWNER(node, sim_body, in_world);
        if (body->object.id <= world->perturbation.last_body) break;
        if (sim_body_type(body) == FILTER_DYNAMIC) nudge(world, body);
    }
    world->perturbation.last_body = world->last_id[SIM_BODY];
}
