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

static void give_turn(sim_stepper *s, uint32_t index) {
    island *is = &s->islands.at[index];
    if (is->merged) return;
    s->world->island = index + 1;
    step_substep(s, is);
    if (is->time < s->world->dt) add_turn(s, (island_turn){is->time, index});
}

static void finish(sim_body *body) {
    sim_rigid *rigid = &body->rigid;
    step_pose(body, body->world->dt);
    step_check_range(body);
    if (body->type != FILTER_DYNAMIC) return;
    if (!cpveql(rigid->force, cpvzero) || rigid->torque != 0) body->calm = (sim_calm){0};
    rigid->force = cpvzero;
    rigid->torque = 0;
}

void step_advance(sim_stepper *s) {
    sim_world *world = s->world;
    if (world->failure) return;
    world->advancing = true;
    s->turns.count = s->bends.count = 0;
    for (size_t i = 0; i < world->moving.count; i++) {
        sim_body *body = world->moving.at[i];
        step_prefetch(&world->moving, i, offsetof(sim_body, start));
        if (body->type == FILTER_DYNAMIC && !body->island && step_moves(body)) step_fly(s, body);
    }
    for (uint32_t i = 0; i < s->islands.count && !world->failure; i++) give_turn(s, i);
    while (s->turns.count > 0 && !world->failure) give_turn(s, take_turn(s));
    for (size_t i = 0; i < world->moving.count; i++) {
        step_prefetch(&world->moving, i, offsetof(sim_body, world));
        if (step_moves(world->moving.at[i])) finish(world->moving.at[i]);
    }
    broad_merge(&world->broad);
    sim_parts_check(world);
    world->advancing = false;
}
