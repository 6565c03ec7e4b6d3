/* The impacts with which a sub-step starts, which change velocities in an instant. */
#include "sim/step/substep.h"

/* Impacts at one moment: how often those that they cause are taken up, and waves times pairs in each. */
#define MOST_IMPACTS 4
#define WORK_ON_WAVES 16384
#define LEAST_WAVES 4

static bool take_jolts(const substep *u) {
    bool jolted = false;
    ISLAND_EACH(sim_body, body, u->s, u->is, bodies) {
        jolted |= body->jolted && body->joint_count > 0;
        body->jolted = false;
    }
    return jolted;
}

static bool is_swept(const sim_collision *c) {
    return c->bodies[0]->fast || c->bodies[1]->fast;
}

/* Whether a handler may yet want the impact undone. */
static bool is_blow(const substep *u) {
    const uint32_t *handlers = u->s->world->handler_count;
    return u->hit && (is_swept(u->hit) || u->is->has_blows) && handlers[SIM_BEGIN] + handlers[SIM_ACCEPT] > 0;
}

static float time_of_touch(const substep *u) {
    const sim_contact *contact = u->hit->contact;
    if (!is_swept(u->hit)) return 0;
    return (float)(contact->swept && contact->begin_step == u->s->world->steps
                       ? contact->time
                       : u->is->time / u->s->world->dt);
}

/* Lists a blow for each body, with its velocity in place of the change. */
static void begin_blows(const substep *u) {
    sim_world *world = u->s->world;
    const sim_collision *c = u->hit;
    int faster = cpvlengthsq(c->bodies[1]->rigid.velocity) > cpvlengthsq(c->bodies[0]->rigid.velocity);
    sim_blow blow = {.time_left = world->dt - u->is->time,
                     .striker = sim_shape_at(c->pair, faster),
                     .struck = sim_shape_at(c->pair, !faster),
                     .time = time_of_touch(u)};
    u->is->has_blows = true;
    ISLAND_EACH(sim_body, body, u->s, u->is, bodies) {
        blow.body = body;
        blow.place = sim_body_stepped_place(body);
        blow.change = sim_rigid_velocity(&body->rigid);
        STEP_PUSH(u->s, world->blows, blow);
    }
}

static void end_blows(sim_blows *blows, size_t first) {
    size_t kept = first;
    for (size_t i = first; i < blows->count; i++) {
        sim_blow blow = blows->at[i];
        blow.change = sim_velocity_add(sim_rigid_velocity(&blow.body->rigid), blow.change, -1);
        if (!sim_velocity_is_zero(blow.change)) blows->at[kept++] = blow;
    }
    blows->count = kept;
}

static void solve_impact(const substep *u) {
    sim_blows *blows = &u->s->world->blows;
    size_t first = blows->count;
    if (is_blow(u)) begin_blows(u);
    substep_give_touches(u);
    double work = u->pace.hurried ? 0 : WORK_ON_WAVES;
    solver_impact(u->s->solver, (int)cpfmax(LEAST_WAVES, work / (u->is->collisions.count + 15.0)));
    ISLAND_EACH(sim_body, body, u->s, u->is, bodies) step_check_range(body);
    if (u->is->has_rings) step_watch_rings(u->s, u->is, 0);
    end_blows(blows, first);
}

void substep_solve_impacts(substep *u) {
    bool jolted = u->is->joints.count > 0 && take_jolts(u);
    substep_give_island(u);
    for (int i = 0; (u->hit || (jolted && i == 0)) && i < MOST_IMPACTS; i++) {
        solve_impact(u);
        substep_give_island(u);
    }
}
