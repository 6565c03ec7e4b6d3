/* Rings of one-sided pushes. Such a push has no recoil, so where contacts and joints lead it back to the body
 * that gives it, that body can speed itself up without end. Once that is seen in an island, the pushes in its
 * rings act on both bodies, for as long as any of them is still in one. */
#include "sim/step/stepper.h"

/* A body has been sped up if it has gained this share of its speed, and this many times `fine` a step. */
#define LEAST_GAIN 0.01

enum { PUSHED = 1, PUSHING = 2 };

static sim_body *pusher_of(const sim_collision *c) {
    return c->bodies[c->pair->tag & SIM_PUSHES_A ? 1 : 0];
}

static sim_body *pushed_by(const sim_collision *c) {
    return c->bodies[c->pair->tag & SIM_PUSHES_A ? 0 : 1];
}

/* The speed at which it would have as much energy without turning. */
static double speed_of(const sim_body *body) {
    const sim_rigid *rigid = &body->rigid;
    return sqrt(cpvlengthsq(rigid->velocity) +
                rigid->moment * rigid->inverse_mass * rigid->spin * rigid->spin);
}

/* Groups the bodies that act on each other both ways, and lists the one-sided pushes in `suspects`. Bodies
 * that are running away hit each other in turn, so then all that are close count, and not only those that
 * touch. */
static void sort_links(sim_stepper *s, const island *is) {
    uint32_t *groups = s->groups.at;
    s->suspects.count = 0;
    ISLAND_EACH(sim_body, body, s, is, bodies) groups[body->list_index] = body->list_index;
    ISLAND_EACH(sim_joint, joint, s, is, joints) {
        if (!joint->object.destroyed) step_unite(groups, joint->def.a, joint->def.b);
    }
    ISLAND_EACH(sim_collision, c, s, is, collisions) {
        if (!c->solved && !is->runs_away) continue;
        if ((c->pair->tag & SIM_PUSHES_BOTH) == SIM_PUSHES_BOTH)
            step_unite(groups, c->bodies[0], c->bodies[1]);
        else if (step_is_between_dynamics(c))
            STEP_PUSH(s, s->suspects, c);
    }
}

/* The second half of `groups` has what each group does. */
static uint32_t *roles_of(const sim_stepper *s, const sim_body *body) {
    return s->groups.at + s->world->moving.count + step_root_of(s->groups.at, body->list_index);
}

/* Drops the pushes by groups that nothing pushes, and on groups that push nothing. Returns whether there were
 * any. */
static bool drop_loose_ends(sim_stepper *s) {
    sim_collision **pushes = s->suspects.at;
    size_t count = s->suspects.count;
    for (size_t i = 0; i < count; i++)
        *roles_of(s, pushes[i]->bodies[0]) = *roles_of(s, pushes[i]->bodies[1]) = 0;
    for (size_t i = 0; i < count; i++) {
        *roles_of(s, pusher_of(pushes[i])) |= PUSHING;
        *roles_of(s, pushed_by(pushes[i])) |= PUSHED;
    }
    s->suspects.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (*roles_of(s, pusher_of(pushes[i])) & PUSHED && *roles_of(s, pushed_by(pushes[i])) & PUSHING)
            pushes[s->suspects.count++] = pushes[i];
    }
    return s->suspects.count < count;
}

void step_find_rings(sim_stepper *s, island *is) {
    if (!step_check_memory(s, SIM_RESERVE(&s->world->memory, s->groups, 2 * s->world->moving.count))) return;
    ISLAND_EACH(sim_collision, c, s, is, collisions) {
        is->runs_away |= c->ring == SIM_MUTUAL_RING;
        c->ring = SIM_NO_RING;
    }
    sort_links(s, is);
    while (drop_loose_ends(s)) continue;
    for (size_t i = 0; i < s->suspects.count; i++) {
        sim_collision *c = s->suspects.at[i];
        c->ring = is->runs_away ? SIM_MUTUAL_RING : SIM_WATCHED_RING;
        c->pusher_speed = (float)speed_of(pusher_of(c));
    }
    is->has_rings = s->suspects.count > 0;
}

void step_watch_rings(const sim_stepper *s, island *is, double time) {
    ISLAND_EACH(sim_collision, c, s, is, collisions) {
        if (c->ring != SIM_WATCHED_RING || !c->contact) continue;
        const sim_body *body = pusher_of(c);
        double allowed = c->pusher_speed * (1 + LEAST_GAIN) + step_acceleration_of(s, body) * time +
                         LEAST_GAIN * body->rigid.fine / s->world->dt;
        if (speed_of(body) > allowed) c->ring = SIM_MUTUAL_RING;
    }
}
