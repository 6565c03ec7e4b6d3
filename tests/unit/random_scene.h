/* A seeded, crowded scene that keeps changing: every kind of body and shape, sensors, filters, fast bodies
 * and joints. Two scenes of one seed are built and changed alike. */
#ifndef RANDOM_SCENE_H
#define RANDOM_SCENE_H

#include "sim/joint.h"
#include "sim/world.h"

#define SCENE_ROOM 160

typedef struct {
    sim_world world;
    uint64_t dice;
    size_t count;
    sim_body bodies[SCENE_ROOM];
    sim_shape shapes[SCENE_ROOM];
    sim_joint joints[SCENE_ROOM];
} random_scene;

/* From `low` up to `high`. */
double roll(uint64_t *dice, double low, double high);
sim_memory plain_memory(void);

random_scene *scene_new(uint64_t seed, const char *rules, bool plain_solver);
/* Adds a rope of pivots that falls on the rest. */
void scene_add_rope(random_scene *scene, int links);
/* Adds, moves, refilters or destroys something. */
void scene_stir(random_scene *scene);
/* Fails the test if the world leaked. */
void scene_free(random_scene *scene);

#endif
