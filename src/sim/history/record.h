/* What the history holds. Changes are kept exactly, each with the steps that saw it; motion and contact
 * points are kept in frames, which thin out. If changes outgrow their budget, or memory runs out, the history
 * stops, and is good up to its `last` step. The names that it points to last, because the log is kept. */
#ifndef SIM_HISTORY_RECORD_H
#define SIM_HISTORY_RECORD_H

#include "sim/history/history.h"
#include "sim/history/keyframes.h"
#include "sim/history/points.h"
#include "sim/joint.h"
#include "sim/world.h"

/* The `to` of something that lasts. */
#define SIM_FOREVER UINT32_MAX
#define SIM_RECENT_TRAITS 64

/* All that is recorded of a shape except its ids and its place. Shapes that are alike mostly share one. */
typedef struct {
    sim_outline *outline; /* holds a reference */
    sim_name *body_name, *shape_name;
    filter_side side;
    cpVect one_way;
    uint16_t own_parts; /* as the shape's */
    bool disabled;      /* its body is */
} sim_traits;

/* One shape for as long as its traits stayed the same: from one step to another, both included. One that no
 * step saw ends before it starts. */
typedef struct {
    sim_recorded_pose start; /* just before step `from` */
    uint32_t shape, from, to;
    uint32_t traits : 29;
    uint32_t destroyed : 1;     /* it ended with its shape */
    uint32_t then_disabled : 1; /* it ended as its body was disabled */
    uint32_t own_traits : 1;    /* it was the first to have its traits, and so pays for them */
} sim_span;

typedef struct {
    uint32_t id, from, to;
    sim_joint_type type;
    sim_name *name;
    sim_recorded_pose a, b; /* just before step `from` */
    cpVect anchor_a, anchor_b, groove[2];
} sim_joint_span;

typedef struct {
    uint64_t bodies; /* a sim_pair_key */
    uint32_t from, order;
    filter_link link;
} sim_link_change;

/* A pair table, from one step until the next table's. */
typedef struct {
    uint32_t from;
    int layer_count;
    size_t first; /* among the history's relations */
} sim_table_change;

typedef struct {
    uint64_t bodies;     /* a sim_pair_key */
    uint32_t step, a, b; /* shape ids; `a` has the one-way side, if that let them pass */
    uint8_t by;          /* sim_passing */
    sim_name *place;     /* of the handler, or NULL */
} sim_pass;

struct sim_history {
    uint32_t last;        /* the last step recorded */
    uint32_t last_body;   /* the id of the newest body that it saw */
    uint32_t last_change; /* no later step sees a change that has been recorded */
    bool stopped;
    size_t spent, budget; /* bytes, for changes; what is still alive does not count */

    SIM_ARRAY(sim_span) spans; /* in order of `from`; a shape's `history` is its latest, from 1 */
    SIM_ARRAY(sim_traits) traits;
    uint32_t recent[SIM_RECENT_TRAITS]; /* places in `traits`, from 1, by their hash */
    SIM_ARRAY(sim_joint_span) joints;
    SIM_ARRAY(sim_link_change) links;
    size_t sorted_links;
    SIM_ARRAY(sim_table_change) tables;
    SIM_ARRAY(uint8_t) relations;
    SIM_ARRAY(sim_pass) passes;

    sim_keyframes keyframes;
    sim_frame_buffer points; /* of sim_point */
    struct sim_meetings *meetings;
};

/* Gives the history the larger budget that a replay needs, and has it keep contact points. */
void sim_history_extend(sim_world *world);
/* Makes it ready to be read: gives the last step a frame, and sorts the links by bodies and step. */
void sim_history_flush(sim_world *world);

/* Takes no reference. */
sim_traits sim_traits_of(const sim_shape *shape);
/* These two leave `from` at 0, and the first leaves out the traits. */
sim_span sim_span_of(const sim_shape *shape);
sim_joint_span sim_joint_span_of(const sim_joint *joint);
bool sim_traits_equal(const sim_traits *a, const sim_traits *b);
/* The index of traits equal to these, which are added unless recent ones are. False if out of memory. */
bool sim_traits_take(sim_world *world, const sim_traits *traits, uint32_t *index);

static inline const sim_traits *sim_span_traits(const sim_history *history, const sim_span *span) {
    return &history->traits.at[span->traits];
}

/* Whether a recorded step from `from` to `to` saw it. */
bool sim_span_within(const sim_history *history, const sim_span *span, uint32_t from, uint32_t to);
sim_label sim_span_label(const sim_world *world, const sim_span *span);
bool sim_span_selected(const sim_world *world, const sim_span *span, const sim_selector *selector);
/* A shape as it was in a step, or NULL. */
const sim_span *sim_span_then(const sim_history *history, uint32_t shape, uint32_t step);
/* What blocked two bodies in a step. The history has been flushed. */
filter_link sim_link_then(const sim_history *history, uint32_t body_a, uint32_t body_b, uint32_t step);
/* The world's rules and pair table as they were in a step. */
filter_table sim_table_then(const sim_world *world, uint32_t step);

#endif
