/* The lines of a log. Each `put` function writes one line at `at`, where there is as much room as the
 * matching `room` function asks for, and returns the end. */
#ifndef SIM_LOG_STREAM_FORMAT_H
#define SIM_LOG_STREAM_FORMAT_H

#include "filter/filter.h"
#include "sim/log/log.h"

/* Raised only when a reader of the old lines would misread the new. */
#define SIM_LOG_VERSION 1

/* What the lines say of the world that they come from. */
typedef struct {
    uint32_t number; /* among the worlds that share the file */
    const filter_rule_set *rules;
    double hz;
    cpVect gravity;
} sim_log_source;

/* What keeps a text stream's columns aligned. All zero at first. */
typedef struct {
    size_t label_width;
} sim_layout;

/* Widens the columns to hold the label, and returns the label's width. */
size_t sim_layout_fit(sim_layout *layout, const sim_label *label);

size_t sim_header_room(sim_text name);
char *sim_put_json_header(char *at, const sim_log_source *source, sim_text name);

size_t sim_event_room(const sim_event *event);
char *sim_put_json_event(char *at, const sim_log_source *source, const sim_event *event);
char *sim_put_text_event(char *at, const sim_log_source *source, const sim_event *event, sim_layout *layout);

#endif
