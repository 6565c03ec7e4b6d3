/* Defold. A sensor is a trigger. One world holds 16 group names, but a project may have several worlds, so
 * there are bits for 64. */
#include "filter/rule_set.h"

enum { EVENT_COLLISION = FILTER_MASK + FILTER_UPPER + 1, EVENT_CONTACT, EVENT_TRIGGER };

/* The group "default" has the highest bit, so that other names are numbered from the lowest. */
#define DEFAULT_GROUP (1U << 31U)

/* A pair with a trigger has no contact points, but still sends collision_response. */
static bool listens(const filter_side *side, bool trigger) {
    return filter_word(side, EVENT_COLLISION) || filter_word(side, trigger ? EVENT_TRIGGER : EVENT_CONTACT);
}

static filter_verdict judge(const filter_table *table, const filter_side *a, const filter_side *b) {
    (void)table;
    if (filter_both_are_static(a, b)) return filter_nothing("body_types");
    if (!filter_sees_64(a, b) || !filter_sees_64(b, a)) return filter_nothing("masks");
    bool trigger = a->sensor || b->sensor;
    return (filter_verdict){listens(a, trigger), listens(b, trigger), true, true, "masks"};
}

const filter_rule_set filter_defold = {
    .name = "defold",
    .fields = {FILTER_BITS_FIELD("group", FILTER_CATEGORY), FILTER_BITS_FIELD("mask", FILTER_MASK),
               FILTER_FLAG_FIELD("event_collision", EVENT_COLLISION),
               FILTER_FLAG_FIELD("event_contact", EVENT_CONTACT),
               FILTER_FLAG_FIELD("event_trigger", EVENT_TRIGGER)},
    .defaults.words = {[FILTER_CATEGORY + FILTER_UPPER] = DEFAULT_GROUP,
                       [FILTER_MASK + FILTER_UPPER] = DEFAULT_GROUP,
                       [EVENT_COLLISION] = true,
                       [EVENT_CONTACT] = true,
                       [EVENT_TRIGGER] = true},
    .bits = 64,
    .joint_may_block = true,
    .judge = judge,
};
