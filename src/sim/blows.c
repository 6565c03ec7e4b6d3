#include "sim/blows.h"

#include "sim/world.h"

/* A body that was set moving by a blow that never came strikes no blows either. */
static bool never_came(const sim_blow *blow) {
    return sim_shape_was_gone_by(blow->striker, blow->time) ||
           sim_shape_was_gone_by(blow->struck, blow->time) || blow->striker->body->spared;
}

static sim_problem spare(const sim_blow *blow) {
    sim_body *body = blow->body;
    const sim_rigid *rigid = &body->rigid;
    cpVect centre = cpvsub(rigid->position, cpvmult(blow->change.linear, blow->time_left));
    double angle = rigid->angle - blow->change.angular * blow->time_left;
    cpTransform pose = sim_pose(rigid->centre, centre, angle);
    body->spared = true;
    sim_problem problem = sim_body_set_place(body, (sim_place){{pose.tx, pose.ty}, angle});
    return problem ? problem
                   : sim_body_set_velocity(body, sim_velocity_add(sim_body_velocity(body), blow->change, -1));
}

static sim_problem settle(const sim_blow *blow) {
    sim_body *body = blow->body;
    bool moved_by_script = body->teleport_step > body->world->steps && !body->spared;
    if (body->object.destroyed || body->disabled || moved_by_script) return NULL;
    if (body->type == FILTER_DYNAMIC) return never_came(blow) ? spare(blow) : NULL;
    bool stuck =
        body->type == FILTER_STATIC && body == blow->striker->body && blow->time >= body->retype_time;
    return stuck ? sim_body_set_place(body, blow->place) : NULL;
}

void sim_blows_settle(sim_world *world) {
    sim_blows *blows = &world->blows;
    for (size_t i = 0; i < blows->count && !world->failure; i++) sim_world_fail(world, settle(&blows->at[i]));
    for (size_t i = 0; i < blows->count; i++) blows->at[i].body->spared = false;
    blows->count = 0;
}
