/* Matter.js. It has no kinematic bodies: what a game moves by hand is static there. */
#include "filter/rule_set.h"

static filter_verdict judge(const filter_table *table, const filter_side *a, const filter_side *b) {
    (void)table;
    if (!filter_one_is_dynamic(a, b)) return filter_nothing("body_types");
    return filter_by_group_or_masks(a, b, filter_see_each_other(a, b));
}

const filter_rule_set filter_matter = {
    .name = "matter",
    .fields = {FILTER_BITS_FIELD("category", FILTER_CATEGORY), FILTER_BITS_FIELD("mask", FILTER_MASK),
               FILTER_GROUP_FIELD(INT32_MIN, INT32_MAX)},
    .defaults.words = {[FILTER_CATEGORY] = 1, [FILTER_MASK] = UINT32_MAX},
    .bits = 32,
    .groups = FILTER_NEGATIVE_GROUPS_EXCLUDE,
    .joint_collide = true,
    .judge = judge,
};
