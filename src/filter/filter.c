#include "filter/rule_set.h"

#include <string.h>

_Static_assert(sizeof(filter_side) == sizeof(filter_bits) + 4, "a side is compared by its bytes");

filter_verdict filter_judge(const filter_table *table, const filter_side *a, const filter_side *b,
                            filter_link link) {
    bool sensor = a->sensor || b->sensor;
    if (link == FILTER_LINK_SAME_BODY) return filter_nothing("same_body");
    if (link == FILTER_LINK_IGNORE) return filter_nothing("ignore");
    if (link == FILTER_LINK_JOINT && !(sensor && table->rules->joint_spares_sensor))
        return filter_nothing("joint");

    filter_verdict verdict = table->rules->judge(table, a, b);
    verdict.push_a = verdict.push_a && !sensor && a->type == FILTER_DYNAMIC;
    verdict.push_b = verdict.push_b && !sensor && b->type == FILTER_DYNAMIC;
    return verdict;
}

bool filter_bits_equal(const filter_bits *a, const filter_bits *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

bool filter_sides_equal(const filter_side *a, const filter_side *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

filter_side filter_patched(filter_side side, const filter_patch *patch) {
    for (unsigned word = 0; word < FILTER_WORDS && patch->parts >> word; word++) {
        if (patch->parts & 1U << word) side.bits.words[word] = patch->bits.words[word];
    }
    if (patch->parts & FILTER_PATCH_SENSOR) side.sensor = patch->sensor;
    return side;
}

static bool in_negative_group(const filter_rule_set *rules, const filter_side *side) {
    return rules->groups == FILTER_NEGATIVE_GROUPS_EXCLUDE && filter_signed(side, FILTER_GROUP) < 0;
}

uint32_t filter_excluding_group(const filter_rule_set *rules, const filter_side *side) {
    bool excludes = rules->groups == FILTER_GROUPS_EXCLUDE || in_negative_group(rules, side);
    return excludes ? filter_word(side, FILTER_GROUP) : 0;
}

filter_side filter_class_of(const filter_table *table, filter_side side) {
    if (table->rules->groups != FILTER_NO_GROUPS && filter_word(&side, FILTER_GROUP) != 0)
        side.bits.words[FILTER_GROUP] = in_negative_group(table->rules, &side) ? (uint32_t)-1 : 1;
    if (!table->relations) side.layer = -1;
    return side;
}

/* Their members may share a group or not, so both are tried. */
bool filter_classes_meet(const filter_table *table, const filter_side *a, const filter_side *b) {
    filter_side other_group = *b;
    if (table->rules->groups != FILTER_NO_GROUPS) other_group.bits.words[FILTER_GROUP] *= 2;
    return filter_meets(filter_judge(table, a, b, FILTER_LINK_NONE)) ||
           filter_meets(filter_judge(table, a, &other_group, FILTER_LINK_NONE));
}

static bool has_upper_half(const filter_rule_set *rules, const filter_field *field) {
    return rules->bits > 32 && field->kind == FILTER_BITS;
}

int64_t filter_get(const filter_rule_set *rules, const filter_field *field, const filter_bits *bits) {
    uint32_t lower = bits->words[field->word];
    if (has_upper_half(rules, field))
        return (int64_t)((uint64_t)bits->words[field->word + FILTER_UPPER] << 32U | lower);
    return field->min < 0 ? (int64_t)(int32_t)lower : (int64_t)lower;
}

static void put_word(filter_patch *patch, unsigned word, uint64_t value) {
    patch->bits.words[word] = (uint32_t)value;
    patch->parts |= 1U << word;
}

void filter_put(const filter_rule_set *rules, const filter_field *field, filter_patch *patch, int64_t value) {
    put_word(patch, field->word, (uint64_t)value);
    if (has_upper_half(rules, field)) put_word(patch, field->word + FILTER_UPPER, (uint64_t)value >> 32U);
}
