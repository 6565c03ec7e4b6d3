/* Writes a world's events to files as they happen, in whole lines. docs/formats.md describes the lines. */
#ifndef SIM_LOG_STREAM_H
#define SIM_LOG_STREAM_H

#include "sim/log/log.h"

#include <stdio.h>

#define SIM_MAX_STREAMS 2

typedef struct sim_streams sim_streams;

typedef enum { SIM_FORMAT_TEXT, SIM_FORMAT_JSONL } sim_format;

typedef struct {
    FILE *(*file)(void *owner); /* asked before each write; NULL once the owner has closed it */
    void *owner;
    sim_format format;
    uint32_t number; /* the world's, among those that share the file */
} sim_stream_def;

/* Both write the format's header at once, and return 0 or an errno. `name` is the world's. */

/* Streams every later event. EMFILE if the world has SIM_MAX_STREAMS already. */
int sim_stream_open(sim_world *world, const sim_stream_def *def, sim_text name);
/* Writes the events kept so far. */
int sim_stream_kept(sim_world *world, const sim_stream_def *def, sim_text name);

/* The core calls the rest, only where world->streams is set. */

/* Adds an event to each stream. A failure is kept for sim_streams_flush. */
void sim_streams_write(sim_world *world, const sim_event *event);
/* A handler is about to run, and may print. */
void sim_streams_yield(sim_world *world);
/* A step, or a destroy between steps, is over. Returns 0, or the errno of a write that failed. A stream that
 * has failed writes no more, so that its file has no gap, and fails every later flush. */
int sim_streams_flush(sim_world *world);
/* Frees world->streams. Everything has been flushed. */
void sim_streams_free(sim_world *world);

#endif
