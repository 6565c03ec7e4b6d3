/* Box2D 3.1, with contact and sensor events on. */
#include "filter/rule_set.h"

static bool has_category(const filter_side *side) {
    return filter_word(side, FILTER_CATEGORY) || filter_word(side, FILTER_CATEGORY + FILTER_UPPER);
}

/* Box2D 3 searches its trees by category before it applies the rule of Box2D 2, so a group cannot force what
 * the search never finds. Each sensor makes a search of its own, with its mask. */
static filter_verdict judge(const filter_table *table, const filter_side *a, const filter_side *b) {
    (void)table;
    bool sensor = a->sensor || b->sensor, a_sees = filter_sees_64(a, b), b_sees = filter_sees_64(b, a);
    if (!sensor && !filter_one_is_dynamic(a, b)) return filter_nothing("body_types");
    filter_verdict verdict = filter_by_group_or_masks(a, b, a_sees && b_sees);
    if (!filter_meets(verdict)) return verdict;
    if (sensor)
        return (a->sensor && a_sees) || (b->sensor && b_sees) ? verdict : filter_nothing("sensor_mask");
    return has_category(a) || has_category(b) ? verdict : filter_nothing("no_category");
}

const filter_rule_set filter_box2d3 = {
    .name = "box2d3",
    .fields = {FILTER_BITS_FIELD("category", FILTER_CATEGORY), FILTER_BITS_FIELD("mask", FILTER_MASK),
               FILTER_GROUP_FIELD(INT32_MIN, INT32_MAX)},
    .defaults.words =
        {[FILTER_CATEGORY] = 1, [FILTER_MASK] = UINT32_MAX, [FILTER_MASK + FILTER_UPPER] = UINT32_MAX},
    .bits = 64,
    .groups = FILTER_NEGATIVE_GROUPS_EXCLUDE,
    .joint_may_block = true,
    .joint_spares_sensor = true,
    .static_pairs = true,
    .judge = judge,
};
