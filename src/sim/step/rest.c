/* What each island is left as after a step: asleep if it is held at rest, and reported if it could not be
 * solved.
 *
 * What the solver leaves over dies away, while a drift or a creep, however slow, does not. So an island
 * sleeps once it has stood dead still, or has been calm for a spell in which it never came near its speed of
 * the spell before and was not at its fastest at the end, nor moving steadily. */
#include "sim/sleep.h"
#include "sim/step/stepper.h"

/* Speeds, in units of `fine` a second: one that is calm; one that is calm in a pile; and one that is only
 * rounding. */
#define CALM 0.3
#define CALM_IN_PILE 20
#define STILL 1e-7
#define STILL_STEPS 2
#define SPELL_SECONDS 0.1
#define SLOWED 0.8
/* In units of `fine`: the error, over steps in a row, past which an island's motion is visibly wrong. */
#define WRONG 20
/* A crowd is never solved exactly while it is thrown about. It is wrong only if it also overlaps this deeply.
 */
#define WRONG_IN_CROWD 50

static double motion_of(const sim_body *body) {
    const sim_rigid *rigid = &body->rigid;
    sim_velocity move = {cpvsub(rigid->position, body->from.position), rigid->angle - body->from.angle};
    return cpfmax(sim_rigid_speed(rigid, sim_rigid_velocity(rigid)),
                  sim_rigid_speed(rigid, move) * body->world->def.hz) /
           rigid->fine;
}

/* At the end of a spell: whether the bodies have kept their speed, as on a belt, or lost it at an even rate,
 * as at the top of a slow swing. An error that dies away does neither. */
static bool moves_steadily(const sim_stepper *s, sim_body *const *bodies, size_t count) {
    const double margin = 0.01; /* any wider, and a tall stack that sways would never sleep */
    double now = 0, peak = 0, acceleration = 0, dt = s->world->dt;
    for (size_t i = 0; i < count; i++) {
        sim_body *body = bodies[i];
        const sim_rigid *rigid = &body->rigid;
        sim_velocity velocity = sim_rigid_velocity(rigid), gain = sim_velocity_add(velocity, body->start, -1);
        now = cpfmax(now, sim_rigid_speed(rigid, velocity) / rigid->fine);
        peak = cpfmax(now, cpfmax(peak, body->calm.peak));
        acceleration =
            cpfmax(acceleration, sim_rigid_speed(rigid, gain) / rigid->fine / (dt - body->leg.start));
    }
    /* A body that slows has its peak in the middle of the spell's first step. */
    double even_loss = acceleration * dt * (floor(SPELL_SECONDS * s->world->def.hz) + 0.5);
    return now > (1 - margin) * peak || fabs(now - fabs(peak - even_loss)) < margin * even_loss;
}

/* What a pile's solves leave over can set a body rolling in a hollow, where nothing slows it down. A true
 * creep takes much of the pile with it. */
static bool few_move(sim_body *const *bodies, size_t count, double fastest) {
    const double share = 0.25; /* of the fastest's speed, which their mean stays under */
    double total = 0;
    for (size_t i = 0; i < count; i++) total += motion_of(bodies[i]);
    return total < share * fastest * (double)count;
}

static bool is_driving(const sim_body *body) {
    return body->type == FILTER_KINEMATIC && body->awake &&
           !sim_velocity_is_zero(sim_rigid_velocity(&body->rigid));
}

static bool is_driven(const sim_stepper *s, const island *is) {
    ISLAND_EACH(sim_collision, c, s, is, collisions) {
        if (is_driving(c->bodies[0]) || is_driving(c->bodies[1])) return true;
    }
    ISLAND_EACH(sim_joint, joint, s, is, joints) {
        if (is_driving(joint->def.a) || is_driving(joint->def.b)) return true;
    }
    return false;
}

/* A crowd that weighs on a wall. What its solves leave over is larger than elsewhere, and dies away slowly.
 */
static bool is_pile(const sim_stepper *s, const island *is) {
    if (!step_pace(s, is).crowded) return false;
    ISLAND_EACH(sim_collision, c, s, is, collisions) {
        if (c->solved && !step_is_between_dynamics(c) && c->manifold.points[0].force.x > 0) return true;
    }
    return false;
}

/* Some of an island's bodies, which sleep together or not at all. */
static void rest_together(sim_stepper *s, const island *is, sim_body *const *bodies, size_t count,
                          bool pile) {
    sim_calm calm = {UINT32_MAX, 0, 0};
    double motion = 0, limit = pile ? CALM_IN_PILE : CALM;
    for (size_t i = 0; i < count; i++) {
        sim_body *body = bodies[i];
        motion = cpfmax(motion, motion_of(body));
        calm.peak = (float)cpfmax(motion, cpfmax(calm.peak, body->calm.peak));
        calm.earlier_peak = (float)cpfmax(calm.earlier_peak, body->calm.earlier_peak);
        if (body->calm.steps < calm.steps) calm.steps = body->calm.steps;
        if (calm.peak > limit) break;
    }
    bool sleeps = false;
    if (calm.peak > limit || is->error > 0) {
        calm = (sim_calm){0};
    } else if (++calm.steps >= STILL_STEPS && calm.peak <= STILL) {
        sleeps = !is_driven(s, is);
    } else if (calm.steps > SPELL_SECONDS * s->world->def.hz) {
        bool slowing = calm.peak < SLOWED * calm.earlier_peak && (float)motion < calm.peak;
        bool rattles = pile && calm.earlier_peak > 0 && calm.peak <= CALM && few_move(bodies, count, motion);
        sleeps = (rattles || (slowing && !moves_steadily(s, bodies, count))) && !is_driven(s, is);
        calm = (sim_calm){.earlier_peak = pile ? fmaxf(calm.peak, calm.earlier_peak) : calm.peak};
    }
    for (size_t i = 0; i < count; i++) {
        sim_body *body = bodies[i];
        body->calm = calm;
        if (sleeps) sim_body_sleep(body);
    }
}

/* Lists an island's bodies in `found`: first those of the pile, whose number it returns, and
 * then the loose ones, which move, and have no joint or contact with another. */
static size_t sort_out_loose(sim_stepper *s, const island *is) {
    uint32_t *bound = s->groups.at;
    ISLAND_EACH(sim_body, body, s, is, bodies)
    bound[body->list_index] = body->joint_count > 0 || motion_of(body) <= STILL;
    ISLAND_EACH(sim_collision, c, s, is, collisions) {
        if (c->contact && step_is_between_dynamics(c))
            bound[c->bodies[0]->list_index] = bound[c->bodies[1]->list_index] = true;
    }
    size_t first = 0, last = is->bodies.count;
    ISLAND_EACH(sim_body, body, s, is, bodies) s->found.at[bound[body->list_index] ? first++ : --last] = body;
    return first;
}

/* A body that is only near a pile, such as a ball that rolls under an arch of it, stays awake by itself. */
static void rest_pile(sim_stepper *s, const island *is) {
    sim_world *world = s->world;
    size_t awake = world->moving.count;
    if (!step_check_memory(s, SIM_RESERVE(&world->memory, s->groups, awake) &&
                                  SIM_RESERVE(&world->memory, s->found, is->bodies.count)))
        return;
    size_t bound = sort_out_loose(s, is);
    rest_together(s, is, s->found.at, bound, true);
    for (size_t i = bound; i < is->bodies.count; i++) s->found.at[i]->calm = (sim_calm){0};
    if (world->moving.count == awake) return;
    ISLAND_EACH(sim_collision, c, s, is, collisions)
    c->pair->doubted =
        !c->contact && step_is_between_dynamics(c) && c->bodies[0]->awake != c->bodies[1]->awake;
}

static void rest_island(sim_stepper *s, const island *is) {
    if (is->error == 0 && is_pile(s, is))
        rest_pile(s, is);
    else
        rest_together(s, is, s->island_bodies.at + is->bodies.first, is->bodies.count, false);
}

/* With nothing to hold it, a body is at rest only if nothing moves it at all. */
static void rest_alone(const sim_stepper *s, sim_body *body) {
    bool still = sim_velocity_is_zero(body->start) && sim_velocity_is_zero(sim_rigid_velocity(&body->rigid));
    body->calm.steps = still ? body->calm.steps + 1 : 0;
    if (body->calm.steps >= STILL_STEPS && s->world->def.sleep) sim_body_sleep(body);
}

static bool looks_right(const sim_stepper *s, const island *is) {
    if (!step_pace(s, is).crowded || is->joints.count > 0) return false;
    if (is_driven(s, is)) return true; /* what a kinematic body crushes has to overlap */
    ISLAND_EACH(sim_collision, c, s, is, collisions) {
        if (c->solved && sim_manifold_gap(&c->manifold) < -WRONG_IN_CROWD * c->fine) return false;
    }
    return true;
}

/* It is named by its heaviest body. */
static void note_error(sim_stepper *s, const island *is) {
    sim_body *heaviest = s->island_bodies.at[is->bodies.first];
    double error = 0;
    bool reported = false;
    ISLAND_EACH(sim_body, body, s, is, bodies) {
        if (body->rigid.mass > heaviest->rigid.mass) heaviest = body;
        error = cpfmax(error, body->error);
        reported |= body->reported;
    }
    error = looks_right(s, is) ? 0 : error + is->error;
    if (error > WRONG && !reported) STEP_PUSH(s, s->unsolved, heaviest);
    ISLAND_EACH(sim_body, body, s, is, bodies) {
        body->error = (float)error;
        body->reported |= error > WRONG;
    }
}

void step_rest(sim_stepper *s) {
    sim_world *world = s->world;
    if (world->failure) return;
    for (size_t i = 0; i < s->attended.count; i++) {
        if (!s->attended.at[i]->island) rest_alone(s, s->attended.at[i]);
    }
    for (const island *is = s->islands.at; is < s->islands.at + s->islands.count; is++) {
        if (is->merged) continue;
        if (is->error > 0)
            note_error(s, is);
        else
            ISLAND_EACH(sim_body, body, s, is, bodies) body->error = 0;
        if (world->def.sleep) rest_island(s, is);
    }
}
