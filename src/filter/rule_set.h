/* The parts from which the rule sets make their verdicts. */
#ifndef FILTER_RULE_SET_H
#define FILTER_RULE_SET_H

#include "filter/filter.h"

// clang-format off
#define FILTER_BITS_FIELD(name, word) {name, FILTER_BITS, word, 0, 0}
#define FILTER_FLAG_FIELD(name, word) {name, FILTER_FLAG, word, 0, 0}
#define FILTER_INTEGER_FIELD(name, word, min, max) {name, FILTER_INTEGER, word, min, max}
#define FILTER_GROUP_FIELD(min, max) FILTER_INTEGER_FIELD("group", FILTER_GROUP, min, max)
// clang-format on

static inline uint32_t filter_word(const filter_side *side, unsigned word) {
    return side->bits.words[word];
}

static inline int32_t filter_signed(const filter_side *side, unsigned word) {
    return (int32_t)side->bits.words[word];
}

/* Whether one of a side's masks holds a bit of the other's category. */
static inline bool filter_holds(const filter_side *side, unsigned mask, const filter_side *other) {
    return (filter_word(side, mask) & filter_word(other, FILTER_CATEGORY)) != 0;
}

static inline bool filter_sees(const filter_side *side, const filter_side *other) {
    return filter_holds(side, FILTER_MASK, other);
}

/* As filter_sees, in a rule set of 64 bits. */
static inline bool filter_sees_64(const filter_side *side, const filter_side *other) {
    return filter_sees(side, other) || (filter_word(side, FILTER_MASK + FILTER_UPPER) &
                                        filter_word(other, FILTER_CATEGORY + FILTER_UPPER)) != 0;
}

static inline bool filter_see_each_other(const filter_side *a, const filter_side *b) {
    return filter_sees(a, b) && filter_sees(b, a);
}

static inline bool filter_one_is_dynamic(const filter_side *a, const filter_side *b) {
    return a->type == FILTER_DYNAMIC || b->type == FILTER_DYNAMIC;
}

static inline bool filter_both_are_static(const filter_side *a, const filter_side *b) {
    return a->type == FILTER_STATIC && b->type == FILTER_STATIC;
}

/* The group that both are in, or 0. */
static inline int32_t filter_shared_group(const filter_side *a, const filter_side *b) {
    return filter_word(a, FILTER_GROUP) == filter_word(b, FILTER_GROUP) ? filter_signed(a, FILTER_GROUP) : 0;
}

static inline filter_verdict filter_all_or_nothing(bool meet, const char *rule) {
    return (filter_verdict){meet, meet, meet, meet, rule};
}

static inline filter_verdict filter_nothing(const char *rule) {
    return filter_all_or_nothing(false, rule);
}

/* Box2D's rule, which several engines took over: a shared group decides by its sign, and else the masks. */
static inline filter_verdict filter_by_group_or_masks(const filter_side *a, const filter_side *b,
                                                      bool masks_agree) {
    int32_t group = filter_shared_group(a, b);
    if (group == 0) return filter_all_or_nothing(masks_agree, "masks");
    return filter_all_or_nothing(group > 0, group > 0 ? "forcing_group" : "excluding_group");
}

#endif
