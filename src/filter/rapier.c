/* Rapier 2D, as JavaScript has it: 16 bits of membership and 16 of filter. */
#include "filter/rule_set.h"

enum { SOLVER_CATEGORY = FILTER_OWN, SOLVER_MASK, TYPES, EVENTS, DOMINANCE };

/* The bits of ActiveCollisionTypes, by two filter_body_type. */
static const uint32_t type_bits[3][3] = {
    {0x1, 0xc, 0x2},
    {0xc, 0xcc00, 0x2200},
    {0x2, 0x2200, 0x20},
};

static bool solves_with(const filter_side *side, const filter_side *other) {
    return (filter_word(side, SOLVER_MASK) & filter_word(other, SOLVER_CATEGORY)) != 0;
}

static bool dominates(const filter_side *side, const filter_side *other) {
    return other->type == FILTER_DYNAMIC && filter_signed(side, DOMINANCE) > filter_signed(other, DOMINANCE);
}

static filter_verdict judge(const filter_table *table, const filter_side *a, const filter_side *b) {
    (void)table;
    if (!((filter_word(a, TYPES) | filter_word(b, TYPES)) & type_bits[a->type][b->type]))
        return filter_nothing("active_types");
    if (!filter_see_each_other(a, b)) return filter_nothing("masks");
    bool told = filter_word(a, EVENTS) || filter_word(b, EVENTS),
         solved = solves_with(a, b) && solves_with(b, a);
    return (filter_verdict){told, told, solved && !dominates(a, b), solved && !dominates(b, a), "masks"};
}

const filter_rule_set filter_rapier = {
    .name = "rapier",
    .fields = {FILTER_BITS_FIELD("category", FILTER_CATEGORY), FILTER_BITS_FIELD("mask", FILTER_MASK),
               FILTER_BITS_FIELD("solver_category", SOLVER_CATEGORY),
               FILTER_BITS_FIELD("solver_mask", SOLVER_MASK), FILTER_BITS_FIELD("types", TYPES),
               FILTER_FLAG_FIELD("events", EVENTS), FILTER_INTEGER_FIELD("dominance", DOMINANCE, -127, 127)},
    .defaults.words = {[FILTER_CATEGORY] = UINT16_MAX,
                       [FILTER_MASK] = UINT16_MAX,
                       [SOLVER_CATEGORY] = UINT16_MAX,
                       [SOLVER_MASK] = UINT16_MAX,
                       [TYPES] = 0xf},
    .bits = 16,
    .joint_collide = true,
    .joint_may_block = true,
    .joint_spares_sensor = true,
    .joins_any_types = true,
    .static_pairs = true,
    .one_sided = true,
    .judge = judge,
};
