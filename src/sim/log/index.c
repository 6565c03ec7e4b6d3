#include "sim/log/index.h"

#include "sim/log/log.h"

/* Indexing a record costs about as much as this many looks at one, and so does a skip. */
#define LOOKS 16

typedef struct {
    sim_entry entry;
    SIM_ARRAY(uint32_t) places; /* rising */
} place_list;

static place_list *list_of(const sim_log_index *index, uint64_t key) {
    return (place_list *)sim_table_find(&index->lists, key, NULL);
}

static bool add_place(sim_memory *memory, sim_log_index *index, uint64_t key) {
    uint32_t place = (uint32_t)index->indexed;
    place_list *list = list_of(index, key);
    if (!list) {
        list = sim_alloc(memory, sizeof *list);
        if (list) list->entry.key = key;
        if (!list || !sim_table_add(memory, &index->lists, &list->entry)) {
            sim_free(memory, list, sizeof *list);
            return false;
        }
    }
    bool listed = list->places.count > 0 && list->places.at[list->places.count - 1] == place;
    return listed || SIM_PUSH(memory, list->places, place);
}

static bool add_side(sim_memory *memory, sim_log_index *index, const sim_label *side) {
    const sim_name *names[] = {side->body_name, side->shape_name, side->layer};
    for (size_t i = 0; i < sizeof names / sizeof(sim_name *); i++) {
        if (names[i] && !add_place(memory, index, sim_log_key(names[i], 0, 0))) return false;
    }
    return add_place(memory, index, sim_log_key(NULL, side->body_id, 0)) &&
           add_place(memory, index, sim_log_key(NULL, 0, side->shape_id));
}

/* Out of memory, searches go on without it. */
bool sim_log_index_miss(sim_memory *memory, sim_log *log) {
    sim_log_index *index = &log->index;
    if (++index->misses % LOOKS != 0 || index->misses < (uint64_t)LOOKS * log->records.count) return false;
    for (; index->indexed < log->records.count; index->indexed++) {
        const sim_record *record = &log->records.at[index->indexed];
        if (!add_side(memory, index, &log->labels.at[record->a]) ||
            !add_side(memory, index, &log->labels.at[record->b]))
            return false;
    }
    return true;
}

size_t sim_log_index_next(const sim_log *log, uint64_t key, size_t from) {
    const place_list *list = list_of(&log->index, key);
    size_t count = list ? list->places.count : 0, low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->places.at[middle] < from)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count ? list->places.at[low] : log->records.count;
}

static void free_list(sim_memory *memory, sim_entry *entry) {
    place_list *list = (place_list *)entry;
    SIM_ARRAY_FREE(memory, list->places);
    sim_free(memory, list, sizeof *list);
}

void sim_log_index_free(sim_memory *memory, sim_log_index *index) {
    sim_table_free(memory, &index->lists, free_list);
}
