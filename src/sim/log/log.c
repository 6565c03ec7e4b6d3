#include "sim/log/log.h"

#include "base/hash.h"

const char *const sim_kind_names[] = {"begin",     "separate",   "enter", "exit", "accept",
                                      "pre_solve", "post_solve", "step",  NULL};
const char *const sim_reason_names[] = {"moved", "destroyed", "filtered", NULL};
const char *const sim_pushes_names[] = {"none", "a", "b", "both", NULL};

static uint64_t hash_of(const sim_name *name) {
    return name ? name->entry.key : 0;
}

static uint64_t hash_event(uint64_t seed, const sim_event *event) {
    const sim_label *a = &event->a, *b = &event->b;
    unsigned flags = event->kind | event->reason << 4U | event->pushes << 8U | event->notify << 12U;
    struct {
        uint64_t words[9];
        sim_impact impact;
    } bytes = {{(uint64_t)event->step << 32 | flags, (uint64_t)a->body_id << 32 | a->shape_id,
                (uint64_t)b->body_id << 32 | b->shape_id, hash_of(a->body_name), hash_of(a->shape_name),
                hash_of(a->layer), hash_of(b->body_name), hash_of(b->shape_name), hash_of(b->layer)},
               event->impact};
    return sim_hash(seed, &bytes, sizeof bytes);
}

/* A shape's events share one label for as long as its layer stays the same. The caller has made room for one
 * more. */
static uint32_t place_of(sim_log *log, const sim_label *label, uint32_t *known) {
    if (*known == 0 || log->labels.at[*known - 1].layer != label->layer) {
        log->labels.at[log->labels.count++] = *label;
        *known = (uint32_t)log->labels.count;
    }
    return *known - 1;
}

bool sim_log_keep(sim_memory *memory, sim_log *log, const sim_event *event, uint32_t *a_label,
                  uint32_t *b_label) {
    if (!SIM_RESERVE(memory, log->labels, log->labels.count + 2)) return false;
    sim_record record = {
        event->step,  0, 0, (uint32_t)log->impacts.count, event->kind, event->reason, event->pushes,
        event->notify};
    record.a = place_of(log, &event->a, a_label);
    record.b = place_of(log, &event->b, b_label);
    if (event->kind == SIM_BEGIN && !SIM_PUSH(memory, log->impacts, event->impact)) return false;
    return SIM_PUSH(memory, log->records, record);
}

void sim_log_count(sim_log *log, const sim_event *event) {
    log->count++;
    log->hash = hash_event(log->hash, event);
}

sim_event sim_log_at(const sim_log *log, size_t index) {
    const sim_record *record = &log->records.at[index];
    sim_event event = {.step = record->step,
                       .kind = record->kind,
                       .reason = record->reason,
                       .pushes = record->pushes,
                       .notify = record->notify,
                       .a = log->labels.at[record->a],
                       .b = log->labels.at[record->b]};
    if (record->kind == SIM_BEGIN) event.impact = log->impacts.at[record->impact];
    return event;
}

size_t sim_log_seek(const sim_log *log, uint32_t step) {
    size_t low = 0, high = log->records.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (log->records.at[middle].step < step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void sim_log_free(sim_memory *memory, sim_log *log) {
    SIM_ARRAY_FREE(memory, log->records);
    SIM_ARRAY_FREE(memory, log->labels);
    SIM_ARRAY_FREE(memory, log->impacts);
    sim_log_index_free(memory, &log->index);
}

sim_event sim_event_turned(const sim_event *event) {
    sim_event turned = *event;
    turned.a = event->b;
    turned.b = event->a;
    turned.pushes = sim_pushes_turned(event->pushes);
    turned.impact.normal = cpvsub(cpvzero, event->impact.normal);
    return turned;
}
