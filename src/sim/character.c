#include "sim/character.h"

#include "sim/footing.h"
#include "sim/sleep.h"
#include "sim/world.h"

/* Keeps a slope of exactly `max_slope` walkable, despite rounding. */
#define SLOPE_LEEWAY 1e-6

void sim_character_orient(sim_character *character) {
    const sim_body *body = character->body;
    cpVect gravity = body->world->def.gravity;
    if (gravity.x == 0)
        character->up = cpv(0, gravity.y > 0 ? -1 : 1);
    else
        character->up = cpvnormalize(cpvneg(gravity));
    if (body->gravity_scale < 0) character->up = cpvneg(character->up);
}

sim_problem sim_character_open(sim_body *body, sim_character *storage, sim_character_def def) {
    sim_problem problem = sim_body_set_fixed_rotation(body, true);
    if (problem) return problem;
    if (!body->character) {
        *storage = (sim_character){.body = body, .first_step = body->world->steps + 1};
        sim_character_orient(storage);
        storage->footing.normal = storage->up;
        sim_list_append(&body->world->characters, &storage->in_world);
        body->character = storage;
    }
    cpVect slope = sim_turn(def.max_slope + SLOPE_LEEWAY);
    storage->def = def;
    storage->slope_cosine = slope.x;
    storage->slope_tangent = slope.y / slope.x;
    sim_body_wake(body);
    return NULL;
}

void sim_character_close(sim_body *body) {
    if (!body->character) return;
    sim_list_remove(&body->world->characters, &body->character->in_world);
    if (body->object.destroyed) return; /* its getters keep their last values */
    body->character = NULL;
    sim_body_wake(body);
}

void sim_character_walk(sim_character *character, double speed) {
    if (speed != character->walk) sim_body_wake(character->body);
    character->walk = speed;
}

sim_problem sim_character_jump(sim_character *character, double speed) {
    sim_body *body = character->body;
    if (sim_body_type(body) != FILTER_DYNAMIC) return NULL;
    sim_character_orient(character);
    sim_velocity velocity = sim_body_velocity(body);
    sim_stance stance = sim_stance_of(character, velocity.linear);
    cpVect up = character->up, carrier = stance.support ? stance.footing.carrier : cpvzero;
    cpVect level = cpvsub(velocity.linear, cpvmult(up, cpvdot(velocity.linear, up)));
    velocity.linear = cpvadd(level, cpvmult(up, speed + cpvdot(carrier, up)));
    sim_problem problem = sim_body_set_velocity(body, velocity);
    if (!problem) sim_character_take_off(character);
    return problem;
}

sim_body *sim_character_ground(const sim_character *character) {
    const sim_body *body = character->body;
    sim_stance stance = sim_stance_of(character, sim_body_velocity(body).linear);
    const sim_collision *support = stance.support ? stance.support : sim_character_wedge(character);
    return support ? sim_other_body(support, body) : NULL;
}
