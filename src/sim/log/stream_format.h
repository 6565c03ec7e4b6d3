/* The lines of a log. Each `put` function writes one line at `at`, where there is as much room as the
 * matching `room` function asks for, and returns the end. `number` is the world's. */
#ifndef SIM_LOG_STREAM_FORMAT_H
#define SIM_LOG_STREAM_FORMAT_H

#include "sim/log/log.h"

/* Raised only when a reader of the old lines would misread the new. */
#define SIM_LOG_VERSION 1

/* What keeps a text stream's columns aligned. All zero at first. */
typedef struct {
    size_t label_width;
} sim_layout;

size_t sim_header_room(sim_text name);
char *sim_put_json_header(char *at, const sim_world *world, uint32_t number, sim_text name);

size_t sim_event_room(const sim_event *event);
char *sim_put_json_event(char *at, const sim_world *world, uint32_t number, const sim_event *event);
char *sim_put_text_event(char *at, const sim_world *world, uint32_t number, const sim_event *event,
                         sim_layout *layout);

#endif
