/* Takes every body to the end of the step. Each island goes at its own pace, and the one that is furthest
 * behind goes next, so that when two meet, neither is more than a sub-step ahead. */
#include "sim/step/stepper.h"

static bool is_sooner(island_turn a, island_turn b) {
    return a.time != b.time ? a.time < b.time : a.island < b.island;
}

static void add_turn(sim_stepper *s, island_turn turn) {
    if (!STEP_PUSH(s, s->turns, turn)) return;
    island_turn *heap = s->turns.at;
    size_t i = s->turns.count - 1;
    for (; i > 0 && is_sooner(turn, heap[(i - 1) / 2]); i = (i - 1) / 2) heap[i] = heap[(i - 1) / 2];
    heap[i] = turn;
}

static uint32_t take_turn(sim_stepper *s) {
    island_turn *heap = s->turns.at, first = heap[0], last = heap[--s->turns.count];
    size_t i = 0;
    for (size_t child; (child = 2 * i + 1) < s->turns.count; i = child) {
        if (child + 1 < s->turns.count && is_sooner(heap[child + 1], heap[child])) child++;
        if (!is_sooner(heap[child], last)) break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return first.island;
}

static bool is_forced(const sim_rigid *rigid) {
    return !cpveql(rigid->force, cpvzero) || rigid->torque != 0;
}

/* A force stays until all have moved, since the island may yet be taken back. */
static void arrive(sim_stepper *s, const island *is) {
    ISLAND_EACH(sim_body, body, s, is, bodies) {
        step_check_range(body);
        if (is_forced(&body->rigid)) STEP_PUSH(s, s->attended, body);
    }
}

static void give_turn(sim_stepper *s, uint32_t index) {
    island *is = &s->islands.at[index];
    if (is->merged) return;
    s->world->island = index + 1;
    step_substep(s, is);
    if (is->time < s->world->dt)
        add_turn(s, (island_turn){is->time, index});
    else
        arrive(s, is);
}

static void finish(sim_body *body) {
    sim_rigid *rigid = &body->rigid;
    step_pose(body, body->world->dt);
    step_check_range(body);
    if (body->type != FILTER_DYNAMIC || !is_forced(rigid)) return;
    body->calm = (sim_calm){0};
    rigid->force = cpvzero;
    rigid->torque = 0;
}

/* Whether a lone body has no force to clear, and is nowhere near sleep. */
static bool only_flies(const sim_body *body) {
    return !is_forced(&body->rigid) && body->calm.steps == 0 && !sim_velocity_is_zero(body->start);
}

/* Neighbours in the list are taken to be alike. */
static void prefetch(const sim_bodies *moving, size_t i, bool renewing) {
    if (i < STEP_AHEAD) return;
    const sim_body *far = moving->at[i - STEP_AHEAD], *near = moving->at[i - STEP_AHEAD / 2];
    sim_prefetch(far, offsetof(sim_body, leg));
    if (renewing || !moving->at[i]->coasting)
        sim_prefetch(&far->leg, offsetof(sim_body, room) - offsetof(sim_body, leg));
    if (renewing && near->only_part) sim_prefetch(&near->only_part->proxy, offsetof(broad_proxy, key));
}

/* It goes backwards, since the bodies that were planned last are still in the cache. */
static __attribute__((flatten)) void fly_lone_bodies(sim_stepper *s) {
    const sim_bodies *moving = &s->world->moving;
    bool renewing = s->world->steps % COASTING_STEPS == 1;
    s->attended.count = 0;
    if (s->island_bodies.count == moving->count) return;
    for (size_t i = moving->count; i-- > 0;) {
        sim_body *body = moving->at[i];
        prefetch(moving, i, renewing);
        if (body->island) continue;
        bool flies = body->type == FILTER_DYNAMIC && step_moves(s, body);
        if (flies) step_fly(s, body);
        if (!body->coasting && !(flies && only_flies(body)))
            STEP_PUSH(s, s->attended, body);
        else if (step_check_range(body) && renewing)
            step_coast(s, body);
    }
}

void step_advance(sim_stepper *s) {
    sim_world *world = s->world;
    if (world->failure) return;
    world->advancing = true;
    s->turns.count = s->bends.count = 0;
    fly_lone_bodies(s);
    for (uint32_t i = 0; i < s->islands.count && !world->failure; i++) give_turn(s, i);
    while (s->turns.count > 0 && !world->failure) give_turn(s, take_turn(s));
    for (size_t i = s->attended.count; i-- > 0;) {
        if (step_moves(s, s->attended.at[i])) finish(s->attended.at[i]);
    }
    broad_merge(&world->broad);
    sim_parts_check(world);
    world->advancing = false;
}
