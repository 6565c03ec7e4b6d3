/* SpriteKit: each body is pushed by its own mask, and either side can ask that the game be told. */
#include "filter/rule_set.h"

enum { CONTACT_TEST = FILTER_OWN };

static filter_verdict judge(const filter_table *table, const filter_side *a, const filter_side *b) {
    (void)table;
    int32_t group = filter_shared_group(a, b);
    if (!filter_one_is_dynamic(a, b)) return filter_nothing("body_types");
    if (group < 0) return filter_nothing("excluding_group");
    bool told = filter_holds(a, CONTACT_TEST, b) || filter_holds(b, CONTACT_TEST, a);
    if (group > 0) return (filter_verdict){told, told, true, true, "forcing_group"};
    return (filter_verdict){told, told, filter_sees(a, b), filter_sees(b, a), "masks"};
}

const filter_rule_set filter_spritekit = {
    .name = "spritekit",
    .fields = {FILTER_BITS_FIELD("category", FILTER_CATEGORY), FILTER_BITS_FIELD("collision", FILTER_MASK),
               FILTER_BITS_FIELD("contact_test", CONTACT_TEST), FILTER_GROUP_FIELD(INT32_MIN, INT32_MAX)},
    .defaults.words = {[FILTER_CATEGORY] = UINT32_MAX, [FILTER_MASK] = UINT32_MAX},
    .bits = 32,
    .groups = FILTER_NEGATIVE_GROUPS_EXCLUDE,
    .joint_collide = true,
    .joint_may_block = true,
    .one_sided = true,
    .judge = judge,
};
