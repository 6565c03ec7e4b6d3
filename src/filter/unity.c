/* Unity 2D. A sensor is a trigger. The category is the bit of the collider's layer, and the mask is that
 * layer's row of the collision matrix. */
#include "filter/rule_set.h"

enum { PRIORITY = FILTER_GROUP, INCLUDE, EXCLUDE, FORCE_SEND, FORCE_RECEIVE, CALLBACK, FULL_CONTACTS };

static bool has_full_contacts(const filter_side *side) {
    return side->type == FILTER_KINEMATIC && filter_word(side, FULL_CONTACTS);
}

static bool types_meet(const filter_side *a, const filter_side *b) {
    if (a->sensor || b->sensor) return !filter_both_are_static(a, b);
    return filter_one_is_dynamic(a, b) || has_full_contacts(a) || has_full_contacts(b);
}

static bool wants(const filter_side *side, const filter_side *other) {
    return (filter_sees(side, other) || filter_holds(side, INCLUDE, other)) &&
           !filter_holds(side, EXCLUDE, other);
}

static bool has_overrides(const filter_side *side) {
    return filter_word(side, INCLUDE) || filter_word(side, EXCLUDE);
}

static filter_verdict judge_layers(const filter_side *a, const filter_side *b) {
    bool by_a = wants(a, b), by_b = wants(b, a);
    if (by_a == by_b || !(has_overrides(a) || has_overrides(b)))
        return filter_all_or_nothing(by_a && by_b, "matrix");
    if (has_overrides(a) != has_overrides(b))
        return filter_all_or_nothing(has_overrides(a) ? by_a : by_b, "sole_override");
    int32_t priority_a = filter_signed(a, PRIORITY), priority_b = filter_signed(b, PRIORITY);
    return filter_all_or_nothing(priority_a != priority_b && (priority_a > priority_b ? by_a : by_b),
                                 "priority");
}

static bool receives_force(const filter_side *side, const filter_side *other) {
    return filter_holds(side, FORCE_RECEIVE, other) && filter_holds(other, FORCE_SEND, side);
}

static filter_verdict judge(const filter_table *table, const filter_side *a, const filter_side *b) {
    (void)table;
    if (!types_meet(a, b)) return filter_nothing("body_types");
    filter_verdict layers = judge_layers(a, b);
    if (!filter_meets(layers)) return layers;
    return (filter_verdict){filter_holds(a, CALLBACK, b), filter_holds(b, CALLBACK, a), receives_force(a, b),
                            receives_force(b, a), layers.rule};
}

const filter_rule_set filter_unity = {
    .name = "unity",
    .fields = {FILTER_BITS_FIELD("layer", FILTER_CATEGORY), FILTER_BITS_FIELD("mask", FILTER_MASK),
               FILTER_BITS_FIELD("include_layers", INCLUDE), FILTER_BITS_FIELD("exclude_layers", EXCLUDE),
               FILTER_INTEGER_FIELD("layer_override_priority", PRIORITY, INT32_MIN, INT32_MAX),
               FILTER_BITS_FIELD("force_send_layers", FORCE_SEND),
               FILTER_BITS_FIELD("force_receive_layers", FORCE_RECEIVE),
               FILTER_BITS_FIELD("callback_layers", CALLBACK),
               FILTER_FLAG_FIELD("use_full_kinematic_contacts", FULL_CONTACTS)},
    .defaults.words = {[FILTER_CATEGORY] = 1,
                       [FILTER_MASK] = UINT32_MAX,
                       [FORCE_SEND] = UINT32_MAX,
                       [FORCE_RECEIVE] = UINT32_MAX,
                       [CALLBACK] = UINT32_MAX},
    .bits = 32,
    .joint_may_block = true,
    .one_sided = true,
    .judge = judge,
};
