/* The rule sets: pure functions from two filters to a verdict. The step, the queries and every tool that
 * explains a filter call filter_judge, so they cannot disagree. */
#ifndef FILTER_FILTER_H
#define FILTER_FILTER_H

#include <stdbool.h>
#include <stdint.h>

enum { FILTER_MAX_LAYERS = 256 };

typedef enum {
    FILTER_CHIPMUNK,
    FILTER_CHIPMUNK6,
    FILTER_BOX2D,
    FILTER_BOX2D3,
    FILTER_COCOS,
    FILTER_SPRITEKIT,
    FILTER_PAIRS,
    FILTER_RULES_COUNT
} filter_rules;

typedef enum { FILTER_DYNAMIC, FILTER_KINEMATIC, FILTER_STATIC } filter_body_type;

/* What ties two shapes' bodies together. A joint counts only if its `collide` is false. Where several hold,
 * give the last of them in this list. */
typedef enum { FILTER_LINK_NONE, FILTER_LINK_JOINT, FILTER_LINK_IGNORE, FILTER_LINK_SAME_BODY } filter_link;

/* What a pair table says of two layers. */
typedef enum { FILTER_NOTHING, FILTER_SENSE, FILTER_COLLIDE } filter_relation;

/* Chipmunk 6's `layers` is kept in `category`, and Cocos' and SpriteKit's `collision` in `mask`. */
typedef struct {
    uint64_t category, mask, contact_test;
    int64_t group;
} filter_bits;

/* All that a rule set may ask of one shape. */
typedef struct {
    filter_bits bits;
    int16_t layer; /* index from 0, or -1 */
    uint8_t type;  /* a filter_body_type */
    bool sensor;
} filter_side;

typedef struct {
    filter_rules rules;
    int layer_count;
    const uint8_t *relations; /* `pairs` only: layer_count rows of layer_count filter_relation, symmetric */
} filter_table;

/* The rule that decided a verdict. */
typedef enum {
    FILTER_BY_SAME_BODY,
    FILTER_BY_IGNORE,
    FILTER_BY_JOINT,
    FILTER_BY_BODY_TYPES,
    FILTER_BY_EXCLUDING_GROUP,
    FILTER_BY_FORCING_GROUP,
    FILTER_BY_MASKS,
    FILTER_BY_LAYER_BITS,
    FILTER_BY_NO_CATEGORY,
    FILTER_BY_SENSOR_MASK,
    FILTER_BY_PAIR_TABLE
} filter_rule;

/* A pair with no notify and no push is no contact at all. */
typedef struct {
    bool notify, push_a, push_b;
    uint8_t rule; /* a filter_rule */
} filter_verdict;

typedef struct {
    const char *name;
    filter_bits defaults;
    int64_t group_min, group_max;
    int bits;             /* width of category and masks; 0 for a pair table */
    bool joint_collide;   /* a joint's `collide` where the script does not say */
    bool joint_may_block; /* whether `collide = false` is allowed */
    bool holds_verdict;   /* a contact keeps its first verdict, unless filter_group_excludes ends it */
    bool static_pairs;    /* whether two static bodies can ever make a contact */
} filter_rule_set;

const filter_rule_set *filter_rule_set_of(filter_rules rules);

/* Symmetric: swapping a and b swaps only push_a and push_b. */
filter_verdict filter_judge(const filter_table *table, const filter_side *a, const filter_side *b,
                            filter_link link);

/* Whether two shapes that share this group never meet, whatever else holds. */
bool filter_group_excludes(filter_rules rules, int64_t group);

#endif
