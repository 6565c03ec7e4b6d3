/* Hands a world's events to its log, and to the files that it streams to. */
#ifndef SIM_WORLD_LOG_H
#define SIM_WORLD_LOG_H

#include "sim/log/stream.h"
#include "sim/object.h"

#define SIM_MAX_STREAMS 2

/* Logs an event between these shapes, and streams it. A failed write is kept for sim_streams_flush. */
sim_problem sim_world_log(sim_world *world, const sim_event *event, sim_shape *a, sim_shape *b);

/* Both write the format's header at once, and return 0 or an errno. `number` and `name` are the world's. */

/* Streams every later event. EMFILE if the world has SIM_MAX_STREAMS already. */
int sim_stream_open(sim_world *world, const sim_stream_def *def, uint32_t number, sim_text name);
/* Writes the events kept so far. */
int sim_stream_kept(sim_world *world, const sim_stream_def *def, uint32_t number, sim_text name);

/* Call the rest only where world->streams is set. */

/* A handler is about to run, and may print: writes the lines that should come before its output. */
void sim_streams_yield(sim_world *world);
/* A step, or a destroy between steps, is over. Returns 0, or the errno of any write that has failed. */
int sim_streams_flush(sim_world *world);
/* Frees world->streams. Everything has been flushed. */
void sim_streams_free(sim_world *world);

#endif
