/* The pair finder against brute force. */
#include "random_scene.h"

#include "sim/solver/private.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void propose_parts(sim_world *world, const sim_shape *a, const sim_shape *b) {
    for (engine_part *x = a->parts; x; x = x->next) {
        for (engine_part *y = b->parts; y; y = y->next) engine_pairs_propose(world, x, y);
    }
}

/* Has the next step test every two parts, however far apart and whatever their classes. */
static void propose_everything(random_scene *scene) {
    for (size_t i = 0; i < scene->count; i++) {
        for (size_t j = 0; j < i; j++) propose_parts(&scene->world, &scene->shapes[i], &scene->shapes[j]);
    }
}

static void assert_in_shape_order(const engine_finder *finder) {
    for (size_t i = 1; i < finder->pairs.count; i++) {
        const engine_pair *x = &finder->pairs.at[i - 1], *y = &finder->pairs.at[i];
        assert_true(y->a->shape->object.id < y->b->shape->object.id);
        assert_true(x->key <= y->key);
        if (x->key == y->key)
            assert_true(x->a == y->a ? x->b->piece < y->b->piece : x->a->piece < y->a->piece);
    }
}

static void compare(uint64_t seed, const char *rules) {
    random_scene *found = scene_new(seed, rules, false), *forced = scene_new(seed, rules, false);
    for (int step = 0; step < 60; step++) {
        scene_stir(found);
        scene_stir(forced);
        propose_everything(forced);
        sim_world_step(&found->world);
        sim_world_step(&forced->world);
        assert_null(found->world.failure);
        assert_in_shape_order(&found->world.engine->finder);
        assert_int_equal(sim_world_digest(&found->world), sim_world_digest(&forced->world));
    }
    assert_true(found->world.log.count > 200);
    scene_free(found);
    scene_free(forced);
}

static void it_misses_nothing_under_any_rule_set_of_masks(void **state) {
    (void)state;
    const char *const all[] = {"chipmunk", "box2d", "box2d3", "cocos", "spritekit"};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) compare(i + 1, all[i]);
}

static void shapes_that_ignore_each_other_are_never_paired(void **state) {
    (void)state;
    random_scene *scene = scene_new(9, "chipmunk", false);
    for (size_t i = 0; i < scene->count; i++)
        sim_shape_set_filter(&scene->shapes[i],
                             &(filter_patch){.bits.words[FILTER_GROUP] = 7, .parts = 1U << FILTER_GROUP});
    sim_world_step(&scene->world);
    assert_int_equal(scene->world.engine->finder.pairs.count, 0);
    assert_true(scene->world.engine->finder.trees[0].visits <=
                scene->world.engine->part_count); /* only the root */
    scene_free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_misses_nothing_under_any_rule_set_of_masks),
                                       cmocka_unit_test(shapes_that_ignore_each_other_are_never_paired)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
