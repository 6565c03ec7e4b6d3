/* Writes a world's events to files as they happen. The core calls these only where world->streams is set. */
#ifndef SIM_STREAM_H
#define SIM_STREAM_H

#include "sim/log.h"

typedef struct sim_streams sim_streams;

/* Adds an event to each stream. A failure is kept for sim_streams_flush. */
void sim_streams_write(sim_world *world, const sim_event *event);
/* A handler is about to run, and may print. */
void sim_streams_yield(sim_world *world);
/* A step, or a destroy between steps, is over. Returns 0, or the errno of a write that failed. */
int sim_streams_flush(sim_world *world);
/* Frees world->streams. Everything has been flushed. */
void sim_streams_free(sim_world *world);

#endif
