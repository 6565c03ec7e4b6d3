#include "filter/filter.h"

#include <stddef.h>

static const filter_rule_set rule_sets[FILTER_RULES_COUNT] = {
    [FILTER_CHIPMUNK] = {.name = "chipmunk",
                         .bits = 32,
                         .defaults = {.category = UINT32_MAX, .mask = UINT32_MAX},
                         .group_max = UINT32_MAX,
                         .joint_collide = true,
                         .joint_may_block = true},
    [FILTER_CHIPMUNK6] = {.name = "chipmunk6",
                          .bits = 32,
                          .defaults = {.category = UINT32_MAX},
                          .group_max = UINT32_MAX,
                          .joint_collide = true},
    [FILTER_BOX2D] = {.name = "box2d",
                      .bits = 16,
                      .defaults = {.category = 1, .mask = UINT16_MAX},
                      .group_min = INT16_MIN,
                      .group_max = INT16_MAX,
                      .joint_may_block = true},
    [FILTER_BOX2D3] = {.name = "box2d3",
                       .bits = 64,
                       .defaults = {.category = 1, .mask = UINT64_MAX},
                       .group_min = INT32_MIN,
                       .group_max = INT32_MAX,
                       .joint_may_block = true,
                       .static_pairs = true},
    [FILTER_COCOS] = {.name = "cocos",
                      .bits = 32,
                      .defaults = {.category = UINT32_MAX, .mask = UINT32_MAX},
                      .group_min = INT32_MIN,
                      .group_max = INT32_MAX,
                      .joint_collide = true,
                      .joint_may_block = true,
                      .holds_verdict = true,
                      .static_pairs = true},
    [FILTER_SPRITEKIT] = {.name = "spritekit",
                          .bits = 32,
                          .defaults = {.category = UINT32_MAX, .mask = UINT32_MAX},
                          .group_min = INT32_MIN,
                          .group_max = INT32_MAX,
                          .joint_collide = true,
                          .joint_may_block = true},
    [FILTER_PAIRS] = {.name = "pairs", .joint_may_block = true},
};

const filter_rule_set *filter_rule_set_of(filter_rules rules) {
    return &rule_sets[rules];
}

bool filter_group_excludes(filter_rules rules, int64_t group) {
    if (rules == FILTER_PAIRS) return false;
    return rule_sets[rules].group_min < 0 ? group < 0 : group != 0;
}

static filter_verdict all_or_nothing(bool meet, filter_rule rule) {
    return (filter_verdict){meet, meet, meet, (uint8_t)rule};
}

static bool accepts(const filter_side *side, const filter_side *other) {
    return (side->bits.mask & other->bits.category) != 0;
}

static bool tests(const filter_side *side, const filter_side *other) {
    return (side->bits.contact_test & other->bits.category) != 0;
}

static bool share_positive_group(const filter_side *a, const filter_side *b) {
    return a->bits.group > 0 && a->bits.group == b->bits.group;
}

static filter_verdict judge_masks(const filter_side *a, const filter_side *b) {
    return all_or_nothing(accepts(a, b) && accepts(b, a), FILTER_BY_MASKS);
}

static filter_verdict judge_box2d(const filter_side *a, const filter_side *b) {
    return share_positive_group(a, b) ? all_or_nothing(true, FILTER_BY_FORCING_GROUP) : judge_masks(a, b);
}

/* Box2D 3 searches its trees by category before it applies the rule of Box2D 2, so a group cannot force what
 * the search never finds. Each sensor makes a search of its own, with its mask. */
static filter_verdict judge_box2d3(const filter_side *a, const filter_side *b) {
    filter_verdict verdict = judge_box2d(a, b);
    if (!verdict.notify) return verdict;
    if (a->sensor || b->sensor) {
        bool found = (a->sensor && accepts(a, b)) || (b->sensor && accepts(b, a));
        return found ? verdict : all_or_nothing(false, FILTER_BY_SENSOR_MASK);
    }
    return (a->bits.category | b->bits.category) ? verdict : all_or_nothing(false, FILTER_BY_NO_CATEGORY);
}

static filter_verdict judge_cocos(const filter_side *a, const filter_side *b) {
    filter_verdict verdict = judge_box2d(a, b);
    verdict.notify = tests(a, b) && tests(b, a);
    return verdict;
}

static filter_verdict judge_spritekit(const filter_side *a, const filter_side *b) {
    bool notify = tests(a, b) || tests(b, a);
    if (share_positive_group(a, b)) return (filter_verdict){notify, true, true, FILTER_BY_FORCING_GROUP};
    return (filter_verdict){notify, accepts(a, b), accepts(b, a), FILTER_BY_MASKS};
}

static filter_verdict judge_pairs(const filter_table *table, const filter_side *a, const filter_side *b) {
    if (a->layer < 0 || b->layer < 0) return all_or_nothing(false, FILTER_BY_PAIR_TABLE);
    uint8_t relation = table->relations[(size_t)a->layer * (size_t)table->layer_count + (size_t)b->layer];
    bool push = relation == FILTER_COLLIDE;
    return (filter_verdict){relation != FILTER_NOTHING, push, push, FILTER_BY_PAIR_TABLE};
}

/* The verdict for two free dynamic bodies that share no excluding group. */
static filter_verdict judge_filters(const filter_table *table, const filter_side *a, const filter_side *b) {
    switch (table->rules) {
    case FILTER_CHIPMUNK:
        return judge_masks(a, b);
    case FILTER_CHIPMUNK6:
        return all_or_nothing((a->bits.category & b->bits.category) != 0, FILTER_BY_LAYER_BITS);
    case FILTER_BOX2D:
        return judge_box2d(a, b);
    case FILTER_BOX2D3:
        return judge_box2d3(a, b);
    case FILTER_COCOS:
        return judge_cocos(a, b);
    case FILTER_SPRITEKIT:
        return judge_spritekit(a, b);
    default:
        return judge_pairs(table, a, b);
    }
}

static bool types_can_meet(filter_rules rules, const filter_side *a, const filter_side *b) {
    if (a->type == FILTER_DYNAMIC || b->type == FILTER_DYNAMIC) return true;
    switch (rules) {
    case FILTER_CHIPMUNK:
    case FILTER_PAIRS:
        return a->type != FILTER_STATIC || b->type != FILTER_STATIC;
    case FILTER_BOX2D3:
        return a->sensor || b->sensor;
    default:
        return rules == FILTER_COCOS;
    }
}

filter_verdict filter_judge(const filter_table *table, const filter_side *a, const filter_side *b,
                            filter_link link) {
    bool sensor = a->sensor || b->sensor;
    if (link == FILTER_LINK_SAME_BODY) return all_or_nothing(false, FILTER_BY_SAME_BODY);
    if (link == FILTER_LINK_IGNORE) return all_or_nothing(false, FILTER_BY_IGNORE);
    if (link == FILTER_LINK_JOINT && !(sensor && table->rules == FILTER_BOX2D3))
        return all_or_nothing(false, FILTER_BY_JOINT);
    if (!types_can_meet(table->rules, a, b)) return all_or_nothing(false, FILTER_BY_BODY_TYPES);
    if (a->bits.group == b->bits.group && filter_group_excludes(table->rules, a->bits.group))
        return all_or_nothing(false, FILTER_BY_EXCLUDING_GROUP);

    filter_verdict verdict = judge_filters(table, a, b);
    verdict.push_a = verdict.push_a && !sensor && a->type == FILTER_DYNAMIC;
    verdict.push_b = verdict.push_b && !sensor && b->type == FILTER_DYNAMIC;
    return verdict;
}
