/* Writes events to one file, in whole lines. docs/formats.md describes the lines. */
#ifndef SIM_LOG_STREAM_H
#define SIM_LOG_STREAM_H

#include "sim/log/stream_format.h"

#include <stdio.h>

typedef enum { SIM_FORMAT_TEXT, SIM_FORMAT_JSONL } sim_format;

typedef struct {
    FILE *(*file)(void *owner); /* asked before each write; NULL once the owner has closed it */
    void *owner;
    sim_format format;
} sim_stream_def;

typedef struct {
    sim_stream_def def;
    sim_log_source source;
    sim_layout layout;
    SIM_ARRAY(char) lines; /* not yet written */
    bool regular;          /* a file on a disk */
    bool printed_to;       /* the script's own output goes there too */
    int error; /* an errno. A stream that has failed writes no more, so that its file has no gap */
} sim_stream;

/* Writes the format's header at once. `name` is the world's. Returns 0 or an errno. Free the stream either
 * way. */
int sim_stream_start(sim_memory *memory, sim_stream *out, const sim_stream_def *def, sim_log_source source,
                     sim_text name);
/* Adds a line, which may wait for the next drain. A failure is kept until then too. */
void sim_stream_add(sim_memory *memory, sim_stream *out, const sim_event *event);
/* Writes the lines that wait. Returns 0, or the errno of this or any earlier failure. */
int sim_stream_drain(sim_stream *out);
void sim_stream_free(sim_memory *memory, sim_stream *out);

#endif
