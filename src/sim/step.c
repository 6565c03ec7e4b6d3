/* One step of a world, as a list of phases. */
#include "sim/history/history.h"
#include "sim/joint.h"
#include "sim/mass.h"
#include "sim/solver/engine.h"
#include "sim/world.h"
#include "sim/world_log.h"

static sim_problem likely_cause(const sim_body *body) {
    SIM_EACH (sim_joint_end, end, body->joints, node) {
        if (end->joint->def.type == SIM_SPRING || end->joint->def.type == SIM_ROTARY_SPRING)
            return "a spring on it is probably too stiff for its mass at this hz; "
                   "lower the stiffness, or raise the mass, the damping or hz";
    }
    if (body->joint_count > 0)
        return "its joints probably cannot all hold, or join masses that differ too much";
    return "a force, gravity, damping or an elasticity above 1 probably kept speeding it up";
}

static void check_for_divergence(sim_world *world) {
    sim_body *body = engine_find_diverged(world);
    if (!body || world->failure) return;
    sim_world_fail(world, likely_cause(body));
    world->culprit = (sim_label){.body_id = body->object.id, .body_name = body->name};
    if (body->name) body->name->references++;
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

static void advance(sim_world *world) {
    sim_mass_settle_all(world);
    if (world->history && world->steps == 0) sim_history_start(world);
    world->steps++;
    world->phase = SIM_SOLVING;
    engine_step(world);

    world->phase = SIM_DELIVERING;
    check_for_divergence(world);
    sim_events_weigh(world);
    if (world->history && !world->failure) sim_history_step(world);
    if (!world->failure) sim_joints_break(world);
    sim_bodies_catch_up(world);
    remove_doomed(world);
    sim_events_deliver(world);
    report_broken_joints(world);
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
    if (sim_handlers_run_step(world)) {
        advance(world);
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
