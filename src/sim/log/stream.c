#include "sim/log/stream.h"

#include "sim/log/stream_file.h"
#include "sim/log/stream_format.h"
#include "sim/world.h"

#include <errno.h>

/* A step with very many events is written in pieces of about this size. */
#define BATCH_BYTES 65536

typedef struct {
    sim_stream_def def;
    sim_layout layout;
    SIM_ARRAY(char) lines; /* not yet written */
    bool regular;          /* a file on a disk */
    bool printed_to;       /* the script's own output goes there too */
    int error;
} stream;

struct sim_streams {
    stream at[SIM_MAX_STREAMS];
    int count;
};

static int drain(stream *out) {
    if (out->lines.count > 0) {
        FILE *file = out->def.file(out->def.owner);
        out->error = file ? sim_write_lines(file, out->regular, out->lines.at, out->lines.count) : EBADF;
        out->lines.count = 0;
    }
    return out->error;
}

/* Where a line of up to `size` bytes may go, or NULL if the stream has failed. */
static char *room(sim_world *world, stream *out, size_t size) {
    if (out->error) return NULL;
    if (SIM_RESERVE(&world->memory, out->lines, out->lines.count + size))
        return out->lines.at + out->lines.count;
    if (!drain(out)) out->error = ENOMEM;
    return NULL;
}

static void add_event(sim_world *world, stream *out, const sim_event *event) {
    char *at = room(world, out, sim_event_room(event));
    if (!at) return;
    at = out->def.format == SIM_FORMAT_JSONL
             ? sim_put_json_event(at, world, out->def.number, event)
             : sim_put_text_event(at, world, out->def.number, event, &out->layout);
    out->lines.count = (size_t)(at - out->lines.at);
    if (out->lines.count >= BATCH_BYTES) drain(out);
}

static int start(sim_world *world, stream *out, const sim_stream_def *def, sim_text name) {
    FILE *file = def->file(def->owner);
    *out = (stream){.def = *def, .regular = file && sim_is_regular(file), .printed_to = file == stdout};
    char *at = def->format == SIM_FORMAT_JSONL ? room(world, out, sim_header_room(name)) : NULL;
    if (at) out->lines.count = (size_t)(sim_put_json_header(at, world, def->number, name) - at);
    return drain(out);
}

int sim_stream_open(sim_world *world, const sim_stream_def *def, sim_text name) {
    if (!world->streams) world->streams = sim_alloc(&world->memory, sizeof *world->streams);
    if (!world->streams) return ENOMEM;
    if (world->streams->count == SIM_MAX_STREAMS) return EMFILE;
    return start(world, &world->streams->at[world->streams->count++], def, name);
}

int sim_stream_kept(sim_world *world, const sim_stream_def *def, sim_text name) {
    stream out;
    start(world, &out, def, name);
    for (size_t i = 0; i < world->log.records.count && !out.error; i++) {
        sim_event event = sim_log_at(&world->log, i);
        add_event(world, &out, &event);
    }
    drain(&out);
    SIM_ARRAY_FREE(&world->memory, out.lines);
    return out.error;
}

void sim_streams_write(sim_world *world, const sim_event *event) {
    for (int i = 0; i < world->streams->count; i++) add_event(world, &world->streams->at[i], event);
}

void sim_streams_yield(sim_world *world) {
    for (int i = 0; i < world->streams->count; i++)
        if (world->streams->at[i].printed_to) drain(&world->streams->at[i]);
}

int sim_streams_flush(sim_world *world) {
    int first_error = 0;
    for (int i = 0; i < world->streams->count; i++) {
        int error = drain(&world->streams->at[i]);
        if (!first_error) first_error = error;
    }
    return first_error;
}

void sim_streams_free(sim_world *world) {
    for (int i = 0; i < world->streams->count; i++)
        SIM_ARRAY_FREE(&world->memory, world->streams->at[i].lines);
    sim_free(&world->memory, world->streams, sizeof *world->streams);
    world->streams = NULL;
}
