/* Chipmunk 6, which has no masks: shapes meet if they share a layer bit. */
#include "filter/rule_set.h"

static filter_verdict judge(const filter_table *table, const filter_side *a, const filter_side *b) {
    (void)table;
    if (!filter_one_is_dynamic(a, b)) return filter_nothing("body_types");
    if (filter_shared_group(a, b)) return filter_nothing("excluding_group");
    return filter_all_or_nothing(filter_holds(a, FILTER_CATEGORY, b), "layer_bits");
}

const filter_rule_set filter_chipmunk6 = {
    .name = "chipmunk6",
    .fields = {FILTER_BITS_FIELD("layers", FILTER_CATEGORY), FILTER_GROUP_FIELD(0, UINT32_MAX)},
    .defaults.words = {[FILTER_CATEGORY] = UINT32_MAX},
    .bits = 32,
    .groups = FILTER_GROUPS_EXCLUDE,
    .joint_collide = true,
    .judge = judge,
};
