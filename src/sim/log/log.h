/* The log: one begin and one separate for each contact. */
#ifndef SIM_LOG_LOG_H
#define SIM_LOG_LOG_H

#include "sim/log/index.h"
#include "sim/log/names.h"

#include <chipmunk/chipmunk.h>

/* The log holds only the first two. */
typedef enum {
    SIM_BEGIN,
    SIM_SEPARATE,
    SIM_ENTER,
    SIM_EXIT,
    SIM_ACCEPT,
    SIM_PRE_SOLVE,
    SIM_POST_SOLVE,
    SIM_STEP,
    SIM_KINDS
} sim_kind;

typedef enum { SIM_MOVED, SIM_DESTROYED, SIM_FILTERED } sim_reason;

/* Bit 1 is a, bit 2 is b. */
typedef enum { SIM_PUSHES_NONE, SIM_PUSHES_A, SIM_PUSHES_B, SIM_PUSHES_BOTH } sim_pushes;

static inline uint8_t sim_pushes_turned(uint8_t pushes) {
    return (uint8_t)((pushes & SIM_PUSHES_A) << 1 | pushes >> 1);
}

/* The names that scripts and files use, by value. Each list ends in NULL. */
extern const char *const sim_kind_names[];
extern const char *const sim_reason_names[];
extern const char *const sim_pushes_names[];

/* One side of a contact. Each name is NULL where not set. The layer is the one it had at the begin. */
typedef struct {
    uint32_t body_id, shape_id;
    sim_name *body_name, *shape_name, *layer;
} sim_label;

/* Finite, and never minus zero. */
typedef struct {
    cpVect point, normal; /* the normal goes from a to b */
    double speed, impulse;
} sim_impact;

typedef struct {
    uint32_t step;
    uint8_t kind, reason, pushes;
    bool notify;
    sim_label a, b;
    sim_impact impact; /* all zero in a separate */
} sim_event;

/* An event as it is kept: its labels and impact are places in the log's other arrays. */
typedef struct {
    uint32_t step, a, b, impact;
    uint8_t kind, reason, pushes;
    bool notify;
} sim_record;

typedef struct sim_log {
    SIM_ARRAY(sim_record) records;
    SIM_ARRAY(sim_label) labels;
    SIM_ARRAY(sim_impact) impacts;
    sim_log_index index;
    uint64_t count, hash; /* of every event, kept or not */
} sim_log;

/* Stores an event. So that a shape's events can share a label, the caller holds a number for each shape, 0 at
 * first, and passes those of the event's two. False if out of memory. */
bool sim_log_keep(sim_memory *memory, sim_log *log, const sim_event *event, uint32_t *a_label,
                  uint32_t *b_label);
/* Adds an event, kept or not, to the count and the hash. */
void sim_log_count(sim_log *log, const sim_event *event);
/* `index` is below records.count. */
sim_event sim_log_at(const sim_log *log, size_t index);
/* The index of the first kept event in this step or a later one. */
size_t sim_log_seek(const sim_log *log, uint32_t step);
void sim_log_free(sim_memory *memory, sim_log *log);

/* The same event with a and b swapped. */
sim_event sim_event_turned(const sim_event *event);

#endif
