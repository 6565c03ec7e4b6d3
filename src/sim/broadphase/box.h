/* Bounding boxes in single precision, tested with the compiler's vector types. */
#ifndef SIM_BROADPHASE_BOX_H
#define SIM_BROADPHASE_BOX_H

#include <chipmunk/chipmunk.h>
#include <stdbool.h>
#include <stdint.h>

typedef float four_floats __attribute__((vector_size(16), aligned(4)));
typedef int32_t four_ints __attribute__((vector_size(16)));
typedef uint64_t two_words __attribute__((vector_size(16)));

typedef union {
    struct {
        float l, b, r, t;
    };
    four_floats sides;
} tree_box;

/* Holds nothing, and meets nothing. */
static const tree_box tree_nowhere = {{INFINITY, INFINITY, -INFINITY, -INFINITY}};

/* The smallest box, or nearly, that holds these bounds. */
static inline tree_box tree_box_of(cpBB bb) {
    const four_floats outwards = {-1, -1, 1, 1};
    four_floats nearest = {(float)bb.l, (float)bb.b, (float)bb.r, (float)bb.t};
    four_floats size = (four_floats)((four_ints)nearest & INT32_MAX);
    return (tree_box){.sides = nearest + outwards * (size * 0x1p-22F + 1e-30F)};
}

/* Whether a's low sides are no higher than b's, and its high sides no lower. */
static inline bool tree_box_holds(tree_box a, tree_box b) {
    const four_floats inwards = {1, 1, -1, -1};
    two_words fails = (two_words)(a.sides * inwards > b.sides * inwards);
    return !(fails[0] | fails[1]);
}

static inline tree_box tree_box_union(tree_box a, tree_box b) {
    return (tree_box){
        {a.l < b.l ? a.l : b.l, a.b < b.b ? a.b : b.b, a.r > b.r ? a.r : b.r, a.t > b.t ? a.t : b.t}};
}

static inline bool tree_boxes_meet(tree_box a, tree_box b) {
    two_words corners = (two_words)b.sides;
    return tree_box_holds(a, (tree_box){.sides = (four_floats)(two_words){corners[1], corners[0]}});
}

#endif
