#include "sim/history/motion_index.h"

#include "sim/history/record.h"

#include <stdlib.h>
#include <string.h>

static bool index_spans(sim_world *world, sim_multimap *map) {
    const sim_history *history = world->history;
    bool done = sim_multimap_reset(&world->memory, map, 2 * history->spans.count);
    for (size_t i = 0; done && i < history->spans.count; i++) {
        sim_label label = sim_span_label(world, &history->spans.at[i]);
        const uint64_t keys[] = {sim_log_key(NULL, label.body_id, 0), sim_log_key(NULL, 0, label.shape_id)};
        const sim_name *names[] = {label.body_name, label.shape_name, label.layer};
        for (int j = 0; j < 2; j++) done &= sim_multimap_add(&world->memory, map, keys[j], i);
        for (int j = 0; j < 3; j++)
            done &= !names[j] || sim_multimap_add(&world->memory, map, sim_log_key(names[j], 0, 0), i);
    }
    return done;
}

/* They are added backwards, so as to be found in order. */
static bool index_keyframes(sim_world *world, sim_multimap *map) {
    const sim_frame_buffer *buffer = &world->history->keyframes.buffer;
    bool done = sim_multimap_reset(&world->memory, map, world->history->spans.count);
    for (size_t i = buffer->frames.count; done && i-- > 0;) {
        const sim_frame *frame = &buffer->frames.at[i];
        for (uint32_t j = frame->first + frame->count; j-- > frame->first + frame->waypoints;) {
            const sim_keyframe *keyframe = sim_frame_buffer_item(buffer, j);
            done &=
                sim_multimap_add(&world->memory, map, keyframe->pose.body, (uint64_t)frame->step << 32 | j);
        }
    }
    return done;
}

static bool index_tracks(sim_world *world, sim_multimap *map) {
    const sim_series *series = &world->series;
    bool done = sim_multimap_reset(&world->memory, map, series->tracks.count);
    for (size_t i = 0; done && i < series->tracks.count; i++)
        done = sim_multimap_add(&world->memory, map, sim_log_key(NULL, series->tracks.at[i].body_id, 0), i);
    return done;
}

bool sim_motion_index_update(sim_world *world) {
    sim_motion_index *index = &world->series.index;
    const sim_history *history = world->history;
    const size_t made_of[] = {world->steps, world->series.tracks.count, history ? history->last : 0,
                              history ? history->keyframes.buffer.bytes.count : 0};
    if (memcmp(made_of, index->made_of, sizeof made_of) == 0 && index->whole) return true;
    memcpy(index->made_of, made_of, sizeof made_of);
    index->whole =
        index_tracks(world, &index->tracks) &&
        (!history || (index_spans(world, &index->spans) && index_keyframes(world, &index->keyframes)));
    return index->whole;
}

static bool add_record(sim_world *world, bool spans, size_t place, sim_body_records *found) {
    uint32_t body =
        spans ? world->history->spans.at[place].start.body : world->series.tracks.at[place].body_id;
    return SIM_PUSH(&world->memory, *found, ((sim_body_record){body, (uint32_t)place}));
}

static int by_place(const void *left, const void *right) {
    const sim_body_record *a = left, *b = right;
    return SIM_COMPARE(a->place, b->place);
}

bool sim_motion_index_find(sim_world *world, const sim_selector *selector, bool spans,
                           sim_body_records *found) {
    bool done = true;
    if (selector->any) {
        size_t count = spans ? world->history->spans.count : world->series.tracks.count;
        for (size_t i = 0; done && i < count; i++) done = add_record(world, spans, i, found);
        return done;
    }
    const sim_multimap *map = spans ? &world->series.index.spans : &world->series.index.tracks;
    for (const sim_term *term = selector->terms; term < selector->terms + selector->count; term++) {
        uint64_t key = sim_log_key(term->name, term->body_id, term->shape_id);
        for (const sim_multimap_entry *entry = NULL; done && (entry = sim_multimap_next(map, key, entry));)
            done = add_record(world, spans, entry->value, found);
    }
    if (found->count > 1) qsort(found->at, found->count, sizeof *found->at, by_place);
    return done;
}
