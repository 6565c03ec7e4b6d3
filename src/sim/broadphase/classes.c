#include "sim/broadphase/classes.h"

static uint64_t bit(size_t index) {
    return (uint64_t)1 << index;
}

static void judge(broad_classes *classes, const filter_table *table, size_t index) {
    broad_class *class = &classes->at[index];
    class->meets = bit(BROAD_OTHER_CLASS);
    for (size_t i = 0; i < classes->count; i++) {
        broad_class *other = &classes->at[i];
        other->meets &= ~bit(index);
        if (!filter_classes_meet(table, &class->side, &other->side)) continue;
        class->meets |= bit(i);
        other->meets |= bit(index);
    }
}

static size_t find(broad_classes *classes, sim_memory *memory, const filter_table *table, filter_side side) {
    size_t index = classes->count;
    for (size_t i = 0; i < classes->count; i++) {
        if (filter_sides_equal(&classes->at[i].side, &side)) return i;
        if (classes->at[i].users == 0) index = i;
    }
    if (index == BROAD_OTHER_CLASS) return index;
    if (index == classes->count && !SIM_PUSH(memory, *classes, (broad_class){0})) return BROAD_OTHER_CLASS;
    classes->at[index].side = side;
    judge(classes, table, index);
    return index;
}

uint8_t broad_class_join(broad_classes *classes, sim_memory *memory, const filter_table *table,
                         filter_side side) {
    size_t index = find(classes, memory, table, filter_class_of(table, side));
    if (index != BROAD_OTHER_CLASS) classes->at[index].users++;
    return (uint8_t)index;
}

void broad_class_leave(broad_classes *classes, uint8_t index) {
    if (index != BROAD_OTHER_CLASS) classes->at[index].users--;
}

void broad_classes_judge(broad_classes *classes, const filter_table *table) {
    for (size_t i = 0; i < classes->count; i++) judge(classes, table, i);
}
