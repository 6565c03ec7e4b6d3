/* Sorts shapes into classes of like filter, and asks the rule set which classes can ever meet. */
#include "sim/solver/private.h"

#define OTHERS (ENGINE_CLASSES - 1)

static uint64_t bit(size_t index) {
    return (uint64_t)1 << index;
}

static void judge_class(sim_world *world, size_t index) {
    engine_finder *finder = &world->engine->finder;
    engine_class *class = &finder->classes.at[index];
    class->meets = bit(OTHERS);
    for (size_t i = 0; i < finder->classes.count; i++) {
        engine_class *other = &finder->classes.at[i];
        other->meets &= ~bit(index);
        if (!filter_classes_meet(&world->filters, &class->side, &other->side)) continue;
        class->meets |= bit(i);
        other->meets |= bit(index);
    }
}

static size_t find_class(sim_world *world, filter_side side) {
    engine_finder *finder = &world->engine->finder;
    size_t index = finder->classes.count;
    for (size_t i = 0; i < finder->classes.count; i++) {
        if (filter_sides_equal(&finder->classes.at[i].side, &side)) return i;
        if (finder->classes.at[i].users == 0) index = i;
    }
    if (index == OTHERS) return OTHERS;
    if (index == finder->classes.count && !SIM_PUSH(&world->memory, finder->classes, (engine_class){0}))
        return OTHERS;
    finder->classes.at[index].side = side;
    judge_class(world, index);
    return index;
}

void engine_class_join(sim_shape *shape) {
    sim_world *world = shape->body->world;
    shape->class_index =
        shape->holding ? OTHERS : (uint8_t)find_class(world, filter_class_of(&world->filters, shape->side));
    if (shape->class_index != OTHERS) world->engine->finder.classes.at[shape->class_index].users++;
}

void engine_class_leave(sim_shape *shape) {
    if (shape->class_index != OTHERS)
        shape->body->world->engine->finder.classes.at[shape->class_index].users--;
}

uint32_t engine_class_meets(const sim_shape *shape) {
    if (shape->class_index == OTHERS) return UINT32_MAX;
    uint64_t meets = shape->body->world->engine->finder.classes.at[shape->class_index].meets;
    return (uint32_t)(meets | meets >> 32);
}

void engine_layers_changed(sim_world *world) {
    for (size_t i = 0; i < world->engine->finder.classes.count; i++) judge_class(world, i);
}
