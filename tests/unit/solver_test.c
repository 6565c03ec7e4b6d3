/* The batched solver against Chipmunk's own contact loop. */
#include "random_scene.h"

#include "sim/engine/private.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static size_t one_sided_pushes(const engine_solver *solver) {
    size_t count = 0;
    for (size_t i = 0; i < solver->manifolds.count; i++) {
        const engine_manifold *m = solver->manifolds.at[i];
        count += m->pushes != SIM_PUSHES_BOTH && m->a->type == FILTER_DYNAMIC && m->b->type == FILTER_DYNAMIC;
    }
    return count;
}

/* Returns how many one-sided pushes were solved. */
static size_t compare(uint64_t seed, filter_rules rules) {
    random_scene *batched = scene_new(seed, rules, false), *plain = scene_new(seed, rules, true);
    size_t batched_steps = 0, one_sided = 0;
    for (int step = 0; step < 120; step++) {
        scene_stir(batched);
        scene_stir(plain);
        sim_world_step(&batched->world);
        sim_world_step(&plain->world);
        assert_null(batched->world.failure);
        assert_false(plain->world.engine->solver.batched);
        assert_int_equal(sim_world_digest(&batched->world), sim_world_digest(&plain->world));
        batched_steps += batched->world.engine->solver.batched;
        one_sided += one_sided_pushes(&batched->world.engine->solver);
    }
    assert_true(batched_steps > 100);
    scene_free(batched);
    scene_free(plain);
    return one_sided;
}

static void batches_give_the_same_bits(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++) compare(seed, FILTER_CHIPMUNK);
}

static void batches_give_the_same_bits_for_one_sided_pushes(void **state) {
    (void)state;
    for (uint64_t seed = 5; seed <= 8; seed++) assert_true(compare(seed, FILTER_SPRITEKIT) > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(batches_give_the_same_bits),
                                       cmocka_unit_test(batches_give_the_same_bits_for_one_sided_pushes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
