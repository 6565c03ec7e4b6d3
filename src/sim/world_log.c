#include "sim/world_log.h"

#include "sim/world.h"

#include <errno.h>

struct sim_streams {
    sim_stream at[SIM_MAX_STREAMS];
    int count;
};

/* Lines cannot wait for the widest name, so the columns start wide enough for the shapes that are there. */
static void fit_columns(const sim_world *world, sim_layout *layout) {
    SIM_EACH (sim_body, body, world->bodies, in_world) {
        SIM_EACH (sim_shape, shape, body->shapes, in_body) {
            sim_label label = sim_shape_label(shape, shape->side.layer);
            sim_layout_fit(layout, &label);
        }
    }
}

static void stream_event(sim_world *world, sim_stream *out, const sim_event *event) {
    if (out->def.format == SIM_FORMAT_TEXT && out->layout.label_width == 0 && !out->error)
        fit_columns(world, &out->layout);
    sim_stream_add(&world->memory, out, event);
}

sim_problem sim_world_log(sim_world *world, const sim_event *event, sim_shape *a, sim_shape *b) {
    sim_log *log = &world->log;
    if (log->records.count >= SIM_MAX_EVENTS)
        return "the log is at its limit of " SIM_TEXT(
            SIM_MAX_EVENTS) " events; stream it with keep_log = false";
    if (world->def.keep_log && !sim_log_keep(&world->memory, log, event, &a->label, &b->label))
        return SIM_NO_MEMORY;
    sim_log_count(log, event);
    for (int i = 0; world->streams && i < world->streams->count; i++)
        stream_event(world, &world->streams->at[i], event);
    return NULL;
}

static int start(sim_world *world, sim_stream *out, const sim_stream_def *def, uint32_t number,
                 sim_text name) {
    sim_log_source source = {number, world->def.rules, world->def.hz, world->def.gravity};
    return sim_stream_start(&world->memory, out, def, source, name);
}

int sim_stream_open(sim_world *world, const sim_stream_def *def, uint32_t number, sim_text name) {
    if (!world->streams) world->streams = sim_alloc(&world->memory, sizeof *world->streams);
    if (!world->streams) return ENOMEM;
    if (world->streams->count == SIM_MAX_STREAMS) return EMFILE;
    return start(world, &world->streams->at[world->streams->count++], def, number, name);
}

int sim_stream_kept(sim_world *world, const sim_stream_def *def, uint32_t number, sim_text name) {
    sim_stream out;
    start(world, &out, def, number, name);
    for (size_t i = 0; i < world->log.records.count && !out.error; i++) {
        sim_event event = sim_log_at(&world->log, i);
        stream_event(world, &out, &event);
    }
    int error = sim_stream_drain(&out);
    sim_stream_free(&world->memory, &out);
    return error;
}

void sim_streams_yield(sim_world *world) {
    for (int i = 0; i < world->streams->count; i++)
        if (world->streams->at[i].printed_to) sim_stream_drain(&world->streams->at[i]);
}

int sim_streams_flush(sim_world *world) {
    int first_error = 0;
    for (int i = 0; i < world->streams->count; i++) {
        int error = sim_stream_drain(&world->streams->at[i]);
        if (!first_error) first_error = error;
    }
    return first_error;
}

void sim_streams_free(sim_world *world) {
    for (int i = 0; i < world->streams->count; i++) sim_stream_free(&world->memory, &world->streams->at[i]);
    sim_free(&world->memory, world->streams, sizeof *world->streams);
    world->streams = NULL;
}
