/* Chipmunk 7, and pymunk. */
#include "filter/rule_set.h"

static filter_verdict judge(const filter_table *table, const filter_side *a, const filter_side *b) {
    (void)table;
    if (filter_both_are_static(a, b)) return filter_nothing("body_types");
    if (filter_shared_group(a, b)) return filter_nothing("excluding_group");
    return filter_all_or_nothing(filter_see_each_other(a, b), "masks");
}

const filter_rule_set filter_chipmunk = {
    .name = "chipmunk",
    .fields = {FILTER_BITS_FIELD("category", FILTER_CATEGORY), FILTER_BITS_FIELD("mask", FILTER_MASK),
               FILTER_GROUP_FIELD(0, UINT32_MAX)},
    .defaults.words = {[FILTER_CATEGORY] = UINT32_MAX, [FILTER_MASK] = UINT32_MAX},
    .bits = 32,
    .groups = FILTER_GROUPS_EXCLUDE,
    .joint_collide = true,
    .joint_may_block = true,
    .judge = judge,
};
