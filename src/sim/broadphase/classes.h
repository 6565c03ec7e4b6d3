/* Sorts filters into classes, and asks the rule set which classes can ever meet, so that the trees can leave
 * out whole branches. */
#ifndef SIM_BROADPHASE_CLASSES_H
#define SIM_BROADPHASE_CLASSES_H

#include "base/memory.h"
#include "filter/filter.h"

/* The class that takes all filters for which there is no room, and meets every other. */
#define BROAD_OTHER_CLASS 63

typedef struct {
    filter_side side;
    uint64_t meets;
    uint32_t users;
} broad_class;

typedef SIM_ARRAY(broad_class) broad_classes;

/* Returns the side's class, which has one more user until broad_class_leave. */
uint8_t broad_class_join(broad_classes *classes, sim_memory *memory, const filter_table *table,
                         filter_side side);
void broad_class_leave(broad_classes *classes, uint8_t index);
/* Follows a change to the pair table. */
void broad_classes_judge(broad_classes *classes, const filter_table *table);

/* As the trees have them: a class's own bit, and the bits of those that it meets. */
static inline uint32_t broad_class_bit(uint8_t index) {
    return 1U << index % 32;
}

static inline uint32_t broad_class_meets(const broad_classes *classes, uint8_t index) {
    uint64_t meets = index == BROAD_OTHER_CLASS ? UINT64_MAX : classes->at[index].meets;
    return (uint32_t)(meets | meets >> 32);
}

#endif
