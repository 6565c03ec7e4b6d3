/* One step of a world, as a list of phases. */
#include "sim/step/step.h"

#include "sim/history/history.h"
#include "sim/mass.h"
#include "sim/sleep.h"
#include "sim/step/characters.h"
#include "sim/step/stepper.h"
#include "sim/world_log.h"

static void free_stepper(sim_stepper *s) {
    sim_memory *memory = &s->world->memory;
    solver_free(s->solver);
    SIM_ARRAY_FREE(memory, s->solid);
    SIM_ARRAY_FREE(memory, s->sensing);
    SIM_ARRAY_FREE(memory, s->joints);
    SIM_ARRAY_FREE(memory, s->asleep);
    SIM_ARRAY_FREE(memory, s->islands);
    SIM_ARRAY_FREE(memory, s->island_bodies);
    SIM_ARRAY_FREE(memory, s->island_collisions);
    SIM_ARRAY_FREE(memory, s->island_joints);
    SIM_ARRAY_FREE(memory, s->turns);
    SIM_ARRAY_FREE(memory, s->bends);
    SIM_ARRAY_FREE(memory, s->unsolved);
    SIM_ARRAY_FREE(memory, s->attended);
    SIM_ARRAY_FREE(memory, s->groups);
    SIM_ARRAY_FREE(memory, s->found);
    SIM_ARRAY_FREE(memory, s->coming);
    SIM_ARRAY_FREE(memory, s->passing);
    SIM_ARRAY_FREE(memory, s->suspects);
    SIM_ARRAY_FREE(memory, s->watched);
    SIM_ARRAY_FREE(memory, s->pending);
    SIM_ARRAY_FREE(memory, s->contacts);
    sim_free(memory, s, sizeof *s);
}

/* NULL if out of memory. */
static sim_stepper *stepper_of(sim_world *world) {
    if (!world->stepper && (world->stepper = sim_alloc(&world->memory, sizeof *world->stepper))) {
        const sim_world_def *def = &world->def;
        world->free_stepper = free_stepper;
        world->stepper->world = world;
        world->stepper->solver =
            solver_new(&world->memory, (solver_options){world->dt, def->iterations, def->plain_solver});
    }
    if (world->stepper && world->stepper->solver) return world->stepper;
    sim_world_fail(world, SIM_NO_MEMORY);
    return NULL;
}

static void take_up_changes(sim_stepper *s) {
    sim_world *world = s->world;
    if (world->gravity_changed) sim_world_wake(world);
    world->gravity_changed = s->sifted = false;
    sim_pairs_review(world);
}

/* A handler may change a velocity or wake a body, and so bring other pairs close. */
static void find_touches(sim_stepper *s) {
    sim_world *world = s->world;
    step_find_pairs(s);
    step_list_sleepers(s);
    for (;;) {
        world->jolted = false;
        step_touch(s, s->solid.at, s->solid.count, 0, AT_START);
        if (!world->jolted || world->failure) return;
        step_find_pairs(s);
    }
}

static void remove_doomed(sim_world *world) {
    for (size_t i = 0; i < world->doomed.count; i++) sim_world_remove(world, world->doomed.at[i]);
    world->doomed.count = 0;
}

static void report_broken_joints(sim_world *world) {
    for (size_t i = 0; i < world->broken.count && !world->failure; i++) {
        if (world->streams) sim_streams_yield(world);
        world->caller.joint_broke(world->caller.user, world->broken.at[i]);
        sim_events_deliver(world);
    }
    world->broken.count = 0;
}

static void flush(sim_world *world) {
    int error = world->streams ? sim_streams_flush(world) : 0;
    if (error) world->stream_error = error;
}

static void report_unsolved(sim_stepper *s) {
    sim_world *world = s->world;
    for (size_t i = 0; i < s->unsolved.count && !world->failure; i++) {
        if (world->streams) sim_streams_yield(world);
        if (world->caller.unsolved) world->caller.unsolved(world->caller.user, s->unsolved.at[i]);
    }
    s->unsolved.count = 0;
}

static void take_step(sim_stepper *s) {
    sim_world *world = s->world;
    sim_mass_settle_all(world);
    if (world->history && world->steps == 0) sim_history_start(world);
    world->steps++;

    world->phase = SIM_SOLVING;
    take_up_changes(s);
    step_steer_in_air(s);
    find_touches(s);
    step_build_islands(s);
    step_advance(s);
    step_touch(s, s->solid.at, s->solid.count, world->dt, AT_END);
    step_sense(s);

    world->phase = SIM_DELIVERING;
    sim_events_total_impulses(world);
    if (world->history && !world->failure) sim_history_step(world, &s->bends);
    step_rest(s);
    if (!world->failure) sim_joints_break(world);
    sim_bodies_catch_up(world);
    sim_shapes_catch_up(world);
    remove_doomed(world);
    sim_events_deliver(world);
    report_broken_joints(world);
    report_unsolved(s);
    flush(world);
}

static void ring_alarm(sim_world *world) {
    if (world->alarm == 0 || world->steps < world->alarm || world->failure) return;
    world->alarm = 0;
    world->phase = SIM_BETWEEN;
    world->caller.alarm(world->caller.user);
}

void sim_world_step(sim_world *world) {
    if (world->steps >= SIM_MAX_STEPS)
        sim_world_fail(world, "a world takes at most " SIM_TEXT(SIM_MAX_STEPS) " steps");
    world->phase = SIM_BETWEEN;
    if (stepper_of(world) && sim_handlers_run_step(world)) {
        take_step(world->stepper);
        ring_alarm(world);
    }
    world->phase = SIM_IDLE;
}

void sim_world_deliver(sim_world *world) {
    sim_phase phase = world->phase;
    if ((phase != SIM_IDLE && phase != SIM_BETWEEN) || world->events.done.count == 0) return;
    world->phase = SIM_DELIVERING;
    sim_events_deliver(world);
    flush(world);
    world->phase = phase;
}
