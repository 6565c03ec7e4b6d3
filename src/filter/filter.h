/* Filters, and the verdict on two of them. The step, the queries and every tool that explains a filter call
 * filter_judge, so they cannot disagree. What each engine decides is in its own file, beside this one. */
#ifndef FILTER_FILTER_H
#define FILTER_FILTER_H

#include <stdbool.h>
#include <stdint.h>

enum { FILTER_MAX_LAYERS = 256 };

typedef enum { FILTER_DYNAMIC, FILTER_KINEMATIC, FILTER_STATIC } filter_body_type;

/* What ties two shapes' bodies together. A joint counts only if its `collide` is false. Where several hold,
 * give the last of them in this list. */
typedef enum { FILTER_LINK_NONE, FILTER_LINK_JOINT, FILTER_LINK_IGNORE, FILTER_LINK_SAME_BODY } filter_link;

/* What a pair table says of two layers. */
typedef enum { FILTER_NOTHING, FILTER_SENSE, FILTER_COLLIDE } filter_relation;

/* Places in filter_bits. A rule set numbers its other fields from FILTER_OWN, and one without groups may use
 * the group's place as it likes. One of 64 bits keeps the upper half of a field FILTER_UPPER places on. */
enum { FILTER_CATEGORY, FILTER_MASK, FILTER_GROUP, FILTER_OWN, FILTER_UPPER = FILTER_OWN, FILTER_WORDS = 9 };

/* The values of a rule set's fields. Words that it does not use are 0. */
typedef struct {
    uint32_t words[FILTER_WORDS];
} filter_bits;

/* All that a rule set may ask of one shape. It has no padding, so its bytes can be hashed. */
typedef struct {
    filter_bits bits;
    int16_t layer; /* index from 0, or -1 */
    uint8_t type;  /* a filter_body_type */
    bool sensor;
} filter_side;

enum { FILTER_PATCH_SENSOR = 1 << FILTER_WORDS };

/* Some parts of a side, to be laid over it. */
typedef struct {
    filter_bits bits;
    uint16_t parts; /* a bit for each word that it holds, and FILTER_PATCH_SENSOR */
    bool sensor;
} filter_patch;

/* A pair where neither is told and neither is pushed is no contact at all. */
typedef struct {
    bool told_a, told_b, push_a, push_b;
    const char *rule; /* the name of the rule that decided, such as "masks" */
} filter_verdict;

typedef enum { FILTER_BITS, FILTER_INTEGER, FILTER_FLAG } filter_field_kind;

typedef struct {
    const char *name; /* as scripts and files write it */
    filter_field_kind kind;
    unsigned word;
    int64_t min, max; /* of an integer */
} filter_field;

/* Which groups keep their members apart. */
typedef enum { FILTER_NO_GROUPS, FILTER_GROUPS_EXCLUDE, FILTER_NEGATIVE_GROUPS_EXCLUDE } filter_groups;

typedef struct filter_table filter_table;

typedef struct {
    const char *name;
    filter_field fields[FILTER_WORDS + 1]; /* up to one with no name */
    filter_bits defaults;
    int bits; /* width of category and masks; 0 for a pair table */
    filter_groups groups;
    bool joint_collide;       /* a joint's `collide` where the script does not say */
    bool tethers_collide;     /* that is true, though, of a pin, slide or spring to a static body */
    bool joint_may_block;     /* whether `collide = false` is allowed */
    bool joint_spares_sensor; /* whether a sensor still meets what such a joint blocks */
    bool joins_any_types;     /* whether a joint needs no dynamic body, for it may be there only to block */
    bool holds_verdict;       /* a contact keeps its first verdict, unless an excluding group ends it */
    bool static_pairs;        /* whether two static bodies can ever make a contact */
    bool one_sided;           /* whether filters can push one of two dynamic bodies and not the other */
    /* For bodies that nothing links. It may push any side: filter_judge spares those that cannot be pushed.
     */
    filter_verdict (*judge)(const filter_table *table, const filter_side *a, const filter_side *b);
} filter_rule_set;

struct filter_table {
    const filter_rule_set *rules;
    int layer_count;
    const uint8_t *relations; /* a pair table's: layer_count rows of layer_count filter_relation, symmetric */
};

/* Every rule set, and then NULL. */
extern const filter_rule_set *const filter_rule_sets[];
/* NULL if there is none of this name. */
const filter_rule_set *filter_rule_set_named(const char *name);

/* Symmetric: swapping a and b swaps only who is told and who is pushed. */
filter_verdict filter_judge(const filter_table *table, const filter_side *a, const filter_side *b,
                            filter_link link);

static inline bool filter_notifies(filter_verdict verdict) {
    return verdict.told_a || verdict.told_b;
}

static inline bool filter_meets(filter_verdict verdict) {
    return filter_notifies(verdict) || verdict.push_a || verdict.push_b;
}

bool filter_bits_equal(const filter_bits *a, const filter_bits *b);
bool filter_sides_equal(const filter_side *a, const filter_side *b);
filter_side filter_patched(filter_side side, const filter_patch *patch);

/* The side's group if shapes that share it never meet, whatever else holds. Otherwise 0. */
uint32_t filter_excluding_group(const filter_rule_set *rules, const filter_side *side);

/* One side that stands for all which differ from this one only in the number of their group, or in a layer
 * that the rule set does not look at. */
filter_side filter_class_of(const filter_table *table, filter_side side);
/* Whether any member of one class can meet any of the other. */
bool filter_classes_meet(const filter_table *table, const filter_side *a, const filter_side *b);

/* A field's value: its bits, its number, or 0 or 1. */
int64_t filter_get(const filter_rule_set *rules, const filter_field *field, const filter_bits *bits);
void filter_put(const filter_rule_set *rules, const filter_field *field, filter_patch *patch, int64_t value);

#endif
