/* The batched solver against Chipmunk's own contact loop. */
#include "random_scene.h"

#include "sim/solver/private.h"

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
static size_t compare(uint64_t seed, const char *rules) {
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
    for (uint64_t seed = 1; seed <= 4; seed++) compare(seed, "chipmunk");
}

static void batches_give_the_same_bits_for_one_sided_pushes(void **state) {
    (void)state;
    for (uint64_t seed = 5; seed <= 8; seed++) assert_true(compare(seed, "spritekit") > 1000);
}

/* Chains fall one after another, so that in some steps only some of them touch anything. */
static random_scene *with_chains(bool plain_solver) {
    random_scene *scene = scene_new(9, "chipmunk", plain_solver);
    for (size_t i = 1; i < scene->count; i++) sim_body_destroy(&scene->bodies[i]);
    for (size_t link = 0; scene->count < SCENE_ROOM; link++) {
        size_t i = scene->count++, chain = link / 4;
        sim_body_def body = {.place.position = {20 + 12 * (double)(link % 4), 20 + 60 * (double)chain},
                             .gravity_scale = 1};
        body.velocity.linear.y = 10 * (double)(link % 4);
        sim_outline *outline = sim_outline_circle(&scene->world.memory, cpvzero, 5);
        assert_null(sim_body_open(&scene->world, &scene->bodies[i], &body));
        assert_null(
            sim_shape_open(&scene->bodies[i], &scene->shapes[i], &(sim_shape_def){.layer = -1}, outline));
        sim_joint_def pin = {.type = SIM_PIN, .a = &scene->bodies[i - 1], .b = &scene->bodies[i]};
        pin.settings = (sim_joint_settings){.max_force = INFINITY, .break_force = INFINITY, .length = 12};
        if (link % 4 > 0) assert_null(sim_joint_open(&scene->joints[i], &pin, (sim_text){0}));
    }
    return scene;
}

static void joints_solved_apart_give_the_same_bits(void **state) {
    (void)state;
    random_scene *apart = with_chains(false), *plain = with_chains(true);
    size_t mixed_steps = 0;
    for (int step = 0; step < 120; step++) {
        sim_world_step(&apart->world);
        sim_world_step(&plain->world);
        assert_int_equal(sim_world_digest(&apart->world), sim_world_digest(&plain->world));
        const engine *e = apart->world.engine;
        mixed_steps += e->stretches.at[0].touching && !e->stretches.at[e->stretches.count - 1].touching;
    }
    assert_true(mixed_steps > 10);
    scene_free(apart);
    scene_free(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(joints_solved_apart_give_the_same_bits),
                                       cmocka_unit_test(batches_give_the_same_bits),
                                       cmocka_unit_test(batches_give_the_same_bits_for_one_sided_pushes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
