/* carom's own pair table: one relation for each two layers. */
#include "filter/rule_set.h"

#include <stddef.h>

static filter_verdict judge(const filter_table *table, const filter_side *a, const filter_side *b) {
    if (filter_both_are_static(a, b)) return filter_nothing("body_types");
    if (a->layer < 0 || b->layer < 0) return filter_nothing("pair_table");
    uint8_t relation = table->relations[(size_t)a->layer * (size_t)table->layer_count + (size_t)b->layer];
    bool told = relation != FILTER_NOTHING, push = relation == FILTER_COLLIDE;
    return (filter_verdict){told, told, push, push, "pair_table"};
}

const filter_rule_set filter_pairs = {
    .name = "pairs",
    .tethers_collide = true,
    .joint_may_block = true,
    .judge = judge,
};
