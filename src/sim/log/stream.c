#include "sim/log/stream.h"

#include "sim/log/stream_file.h"

#include <errno.h>

/* A step with very many events is written in pieces of about this size. */
#define BATCH_BYTES 65536

int sim_stream_drain(sim_stream *out) {
    if (out->lines.count > 0) {
        FILE *file = out->def.file(out->def.owner);
        out->error = file ? sim_write_lines(file, out->regular, out->lines.at, out->lines.count) : EBADF;
        out->lines.count = 0;
    }
    return out->error;
}

/* Where a line of up to `size` bytes may go, or NULL if the stream has failed. */
static char *room(sim_memory *memory, sim_stream *out, size_t size) {
    if (out->error) return NULL;
    if (SIM_RESERVE(memory, out->lines, out->lines.count + size)) return out->lines.at + out->lines.count;
    if (!sim_stream_drain(out)) out->error = ENOMEM;
    return NULL;
}

void sim_stream_add(sim_memory *memory, sim_stream *out, const sim_event *event) {
    char *at = room(memory, out, sim_event_room(event));
    if (!at) return;
    at = out->def.format == SIM_FORMAT_JSONL ? sim_put_json_event(at, &out->source, event)
                                             : sim_put_text_event(at, &out->source, event, &out->layout);
    out->lines.count = (size_t)(at - out->lines.at);
    if (out->lines.count >= BATCH_BYTES) sim_stream_drain(out);
}

int sim_stream_start(sim_memory *memory, sim_stream *out, const sim_stream_def *def, sim_log_source source,
                     sim_text name) {
    FILE *file = def->file(def->owner);
    *out = (sim_stream){
        .def = *def, .source = source, .regular = file && sim_is_regular(file), .printed_to = file == stdout};
    char *at = def->format == SIM_FORMAT_JSONL ? room(memory, out, sim_header_room(name)) : NULL;
    if (at) out->lines.count = (size_t)(sim_put_json_header(at, &source, name) - at);
    return sim_stream_drain(out);
}

void sim_stream_free(sim_memory *memory, sim_stream *out) {
    SIM_ARRAY_FREE(memory, out->lines);
}
