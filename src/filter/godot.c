/* Godot 4 and Godot 3. A sensor is an Area2D. A character is a dynamic body here, and pushing it stands for
 * stopping it. The two versions differ in whose mask counts. */
#include "filter/rule_set.h"

enum { MONITORING = FILTER_OWN, MONITORABLE, CONTACT_MONITOR, CHARACTER, INFINITE_INERTIA };

static bool is_rigid(const filter_side *side) {
    return side->type == FILTER_DYNAMIC && !filter_word(side, CHARACTER);
}

static bool monitors_contacts(const filter_side *body) {
    return is_rigid(body) && filter_word(body, CONTACT_MONITOR);
}

/* Godot files an unmonitorable area with the static bodies, and never pairs two of those. */
static bool detects(const filter_side *area, const filter_side *other) {
    if (!area->sensor || !filter_word(area, MONITORING)) return false;
    if (other->sensor) return filter_word(other, MONITORABLE);
    return other->type != FILTER_STATIC || filter_word(area, MONITORABLE);
}

/* Only Godot 3 has the field, so under Godot 4 it is 0. */
static bool ploughs_through(const filter_side *body, const filter_side *other) {
    return filter_word(body, CHARACTER) && filter_word(body, INFINITE_INERTIA) && is_rigid(other);
}

static filter_verdict judge(const filter_side *a, const filter_side *b, bool a_reacts, bool b_reacts) {
    if (a->sensor || b->sensor)
        return (filter_verdict){a_reacts && detects(a, b), b_reacts && detects(b, a), false, false, "areas"};
    if (!filter_one_is_dynamic(a, b)) return filter_nothing("body_types");
    bool touch = a_reacts || b_reacts;
    return (filter_verdict){touch && monitors_contacts(a), touch && monitors_contacts(b),
                            a_reacts && !ploughs_through(a, b), b_reacts && !ploughs_through(b, a), "bodies"};
}

static filter_verdict judge_4(const filter_table *table, const filter_side *a, const filter_side *b) {
    (void)table;
    return judge(a, b, filter_sees(a, b), filter_sees(b, a));
}

static filter_verdict judge_3(const filter_table *table, const filter_side *a, const filter_side *b) {
    (void)table;
    bool either = filter_sees(a, b) || filter_sees(b, a);
    return judge(a, b, either, either);
}

#define FIELDS                                                                                               \
    FILTER_BITS_FIELD("layer", FILTER_CATEGORY), FILTER_BITS_FIELD("mask", FILTER_MASK),                     \
        FILTER_FLAG_FIELD("monitoring", MONITORING), FILTER_FLAG_FIELD("monitorable", MONITORABLE),          \
        FILTER_FLAG_FIELD("contact_monitor", CONTACT_MONITOR), FILTER_FLAG_FIELD("character", CHARACTER)
#define DEFAULTS [FILTER_CATEGORY] = 1, [FILTER_MASK] = 1, [MONITORING] = true, [MONITORABLE] = true

const filter_rule_set filter_godot = {
    .name = "godot",
    .fields = {FIELDS},
    .defaults.words = {DEFAULTS},
    .bits = 32,
    .joint_may_block = true,
    .joint_spares_sensor = true,
    .static_pairs = true,
    .one_sided = true,
    .judge = judge_4,
};

const filter_rule_set filter_godot3 = {
    .name = "godot3",
    .fields = {FIELDS, FILTER_FLAG_FIELD("infinite_inertia", INFINITE_INERTIA)},
    .defaults.words = {DEFAULTS, [INFINITE_INERTIA] = true},
    .bits = 32,
    .joint_may_block = true,
    .joint_spares_sensor = true,
    .static_pairs = true,
    .judge = judge_3,
};
