#include "sim/history/changes.h"

bool sim_changes_have_link(const sim_history *history, const sim_changes *changes, size_t index,
                           uint32_t *to) {
    const sim_link_change *link = &history->links.at[index];
    bool ends = index + 1 < history->links.count && link[1].bodies == link->bodies;
    *to = ends ? link[1].from - 1 : SIM_FOREVER;
    if (link->link == FILTER_LINK_NONE || link->from > *to || link->from > history->last) return false;
    uint8_t marks = changes->bodies[link->bodies >> 32] | changes->bodies[(uint32_t)link->bodies];
    return sim_changes_hold(changes, link->from, *to) || (marks & SIM_BODY_CHANGED);
}

void sim_changes_find(const sim_history *history, sim_changes *changes) {
    for (size_t i = 0; i < history->spans.count; i++) {
        const sim_span *span = &history->spans.at[i];
        if (sim_changes_hold(changes, span->from, span->to))
            changes->bodies[span->start.body] = SIM_BODY_CHANGED;
    }
    for (size_t i = 0; i < history->links.count; i++) {
        uint32_t to = 0;
        if (!sim_changes_have_link(history, changes, i, &to)) continue;
        changes->bodies[history->links.at[i].bodies >> 32] |= SIM_BODY_LINKED;
        changes->bodies[(uint32_t)history->links.at[i].bodies] |= SIM_BODY_LINKED;
    }
}
