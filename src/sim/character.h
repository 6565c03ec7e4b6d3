/* Characters: upright dynamic bodies that walk. "Up" is against gravity. The step moves them in step/steer.c
 * and step/terrain.c. */
#ifndef SIM_CHARACTER_H
#define SIM_CHARACTER_H

#include "sim/body.h"

typedef struct {
    double max_slope, step_height;
} sim_character_def;

/* What a character's speed is measured against: the ground, or the level line in the air. */
typedef struct {
    cpVect normal; /* out of the ground; up in the air */
    cpVect
        carrier; /* the velocity of the ground's surface; in the air, the level part of the last ground's */
} sim_footing;

typedef struct sim_character {
    sim_body *body;
    sim_character_def def;
    double slope_cosine, slope_tangent;
    double walk; /* the speed that it has been told */
    cpVect up;   /* as the step began */

    /* As it was last steered. */
    sim_footing footing;
    struct sim_collision *support; /* its ground's; good only within a sub-step */
    double walked;                 /* `walk` then */
    double aim;                    /* that speed, as far as walls allow it */
    double grip;                   /* the friction of its feet */
    bool grounded;
    bool held_down; /* it is against a dynamic slope, which it is not to ride up */

    uint32_t first_step; /* the first that steers it */
    sim_node in_world;
} sim_character;

/* Makes a live body a character, or changes one, and fixes its rotation. The caller owns `storage`, which is
 * the body's own character if it has one, and must last as long as the body. */
sim_problem sim_character_open(sim_body *body, sim_character *storage, sim_character_def def);
/* Makes it a plain body again. Takes one that is plain too. */
void sim_character_close(sim_body *body);

void sim_character_walk(sim_character *character, double speed);
/* Sets its upward speed, relative to its ground if it has one. */
sim_problem sim_character_jump(sim_character *character, double speed);
/* The body that it stands on now, or NULL. */
sim_body *sim_character_ground(const sim_character *character);

/* Takes up the present direction of gravity. */
void sim_character_orient(sim_character *character);

#endif
