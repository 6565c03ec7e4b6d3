/* One sub-step of an island: solve, look ahead, move, and solve again. */
#include "sim/step/substep.h"

#include "sim/step/characters.h"

/* How often a sub-step is solved again for touches that its own solution brings about, before it stops for
 * them. */
#define MOST_TRIES 4
/* Stops in a step, in units of what the island's pace allows. Past them, it stays where it is. */
#define MOST_STOPS 4
#define SPARE_SUBSTEPS 2048

static void touch(const substep *u) {
    const slice *run = &u->is->collisions;
    step_touch(u->s, u->s->island_collisions.at + run->first, run->count, u->is->time, ON_THE_WAY);
}

/* Solves the first half, and gives the bodies their legs. */
static void plan(substep *u) {
    sim_stepper *s = u->s;
    double left = s->world->dt - u->is->time;
    u->usual = step_usual_length(s, u->is, u->pace, u->need);
    u->length = left / cpfmax(1, ceil(left / u->usual - 1e-6));
    if (s->world->has_brakes) substep_give_ground_friction(u);
    ISLAND_EACH(sim_body, body, s, u->is, bodies) {
        body->start = sim_rigid_velocity(&body->rigid);
        step_accelerate(s, body, u->length / 2);
    }
    solver_first_half(s->solver, u->length, u->usual);
    solver_push_out(s->solver);
    sim_world_fail(s->world, solver_problem(s->solver));
    if (s->world->failure) return;
    size_t index = 0;
    ISLAND_EACH(sim_body, body, s, u->is, bodies) {
        step_check_range(body);
        step_plan_leg(body, u->is->time, u->length, solver_push_of(s->solver, index++));
    }
    ISLAND_EACH(sim_body, body, s, u->is, bodies) {
        if (!s->world->failure) step_widen_spans(s, body, u->is->time + u->length);
    }
}

/* The solve may have spun a body up so much that the sub-step has become too long for it. */
static double safe_length(const substep *u) {
    if (u->is->joints.count == 0 && u->pace.crowded) return u->length;
    double need = 0;
    ISLAND_EACH(sim_collision, c, u->s, u->is, collisions) {
        if (c->solved || c->awaited) need = cpfmax(need, step_contact_need(c, u->pace));
    }
    double needed = step_usual_length(u->s, u->is, u->pace, need);
    return needed < u->length * 0.6 ? needed : u->length;
}

/* Undoes a plan, which was made for the first so many of the island's bodies. */
static void give_up(const substep *u, uint32_t count) {
    solver_give_up(u->s->solver);
    for (uint32_t i = 0; i < count; i++) {
        sim_body *body = u->s->island_bodies.at[u->is->bodies.first + i];
        sim_rigid_set_velocity(&body->rigid, body->start);
    }
}

static void move(const substep *u, double length) {
    sim_stepper *s = u->s;
    island *is = u->is;
    ISLAND_EACH(sim_body, body, s, is, bodies) {
        if (length < u->length)
            sim_rigid_set_velocity(&body->rigid,
                                   sim_velocity_add(body->start, body->leg.acceleration, length / 2));
    }
    solver_end_at(s->solver, length);
    ISLAND_EACH(sim_body, body, s, is, bodies) {
        step_take_leg(s, body, length);
        step_accelerate(s, body, length / 2);
    }
    is->time = s->world->dt - (is->time + length) <= 1e-9 * s->world->dt ? s->world->dt : is->time + length;
    ISLAND_EACH(sim_joint, joint, s, is, joints) {
        step_pose(joint->def.a, is->time);
        step_pose(joint->def.b, is->time);
    }
    solver_second_half(s->solver);
    if (is->has_rings) step_watch_rings(s, is, length);
    solver_trouble trouble = solver_take_trouble(s->solver);
    is->error = cpfmax(is->error, trouble.error);
    is->failures += trouble.count;
    double leeway = step_leeway(s, u->pace);
    ISLAND_EACH(sim_collision, c, s, is, collisions) {
        c->admitted = false;
        c->leeway = (float)(leeway * c->fine);
    }
}

static void stay(const substep *u) {
    ISLAND_EACH(sim_body, body, u->s, u->is, bodies) {
        body->start = sim_rigid_velocity(&body->rigid);
        body->leg = (sim_leg){.start = u->is->time, .place = sim_rigid_place(&body->rigid)};
    }
    u->is->time = u->s->world->dt;
    u->is->error = INFINITY;
}

static void walk(const substep *u) {
    if (step_climb(u->s, u->is)) touch(u);
    step_steer(u->s, u->is);
}

void step_substep(sim_stepper *s, island *is) {
    substep u = {.s = s, .is = is, .pace = step_pace(s, is)};
    if (is->time > 0) touch(&u);
    if (++is->substeps > MOST_STOPS * s->world->dt / u.pace.shortest + SPARE_SUBSTEPS) {
        stay(&u);
        return;
    }
    if (u.pace.crowded) step_admit_likely(s, is, u.pace, s->world->dt - is->time);
    for (int tries = 1; !s->world->failure; tries++) {
        if (s->world->characters.first) walk(&u);
        substep_solve_impacts(&u);
        plan(&u);
        uint32_t planned = is->bodies.count;
        if (s->world->failure) return;
        if (step_take_pending(s, is)) {
            give_up(&u, planned);
            u.pace = step_pace(s, is);
            touch(&u);
            continue;
        }
        double length = step_look_ahead(s, is, u.pace, safe_length(&u), tries < MOST_TRIES);
        if (s->coming.count == 0) {
            move(&u, length);
            if (s->world->characters.first) step_follow_ground(s, is, length);
            return;
        }
        give_up(&u, planned);
        step_admit_coming(s);
    }
}
