/* The one list of the rule sets. Each is defined in the file of its name, and has its words and lints in
 * lua/carom/filters/rule_sets. */
#include "filter/filter.h"

#include <string.h>

// clang-format off
#define EACH_RULE_SET(DO) \
    DO(chipmunk) DO(chipmunk6) DO(box2d) DO(box2d3) DO(cocos) DO(spritekit) \
    DO(godot) DO(godot3) DO(unity) DO(defold) DO(rapier) DO(matter) DO(pairs)
// clang-format on

#define DECLARE(name) extern const filter_rule_set filter_##name;
#define ADDRESS(name) &filter_##name,

EACH_RULE_SET(DECLARE)
const filter_rule_set *const filter_rule_sets[] = {EACH_RULE_SET(ADDRESS) NULL};

const filter_rule_set *filter_rule_set_named(const char *name) {
    const filter_rule_set *const *rules = filter_rule_sets;
    while (*rules && strcmp((*rules)->name, name) != 0) rules++;
    return *rules;
}
