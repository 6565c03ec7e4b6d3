/* Cocos2d-x 3.17 and 4: both sides must agree, to push and to be told. */
#include "filter/rule_set.h"

enum { CONTACT_TEST = FILTER_OWN };

static filter_verdict judge(const filter_table *table, const filter_side *a, const filter_side *b) {
    (void)table;
    filter_verdict verdict = filter_by_group_or_masks(a, b, filter_see_each_other(a, b));
    if (filter_shared_group(a, b) >= 0)
        verdict.told_a = verdict.told_b =
            filter_holds(a, CONTACT_TEST, b) && filter_holds(b, CONTACT_TEST, a);
    return verdict;
}

const filter_rule_set filter_cocos = {
    .name = "cocos",
    .fields = {FILTER_BITS_FIELD("category", FILTER_CATEGORY), FILTER_BITS_FIELD("collision", FILTER_MASK),
               FILTER_BITS_FIELD("contact_test", CONTACT_TEST), FILTER_GROUP_FIELD(INT32_MIN, INT32_MAX)},
    .defaults.words = {[FILTER_CATEGORY] = UINT32_MAX, [FILTER_MASK] = UINT32_MAX},
    .bits = 32,
    .groups = FILTER_NEGATIVE_GROUPS_EXCLUDE,
    .joint_collide = true,
    .joint_may_block = true,
    .holds_verdict = true,
    .static_pairs = true,
    .judge = judge,
};
