/* The solver's batches against Chipmunk's own functions. */
#include "random_scene.h"

#include "sim/query/digest.h"
#include "sim/solver/rows.h"
#include "sim/step/step.h"
#include "sim/step/stepper.h"

#include <dlfcn.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static size_t chipmunk_passes;

/* Stands before Chipmunk's own, to count the calls. */
void cpArbiterApplyImpulse(cpArbiter *arbiter) {
    static void (*own)(cpArbiter *);
    if (!own) own = (void (*)(cpArbiter *))dlsym(RTLD_NEXT, "cpArbiterApplyImpulse");
    chipmunk_passes++;
    own(arbiter);
}

static size_t chipmunk_passes_in_step(random_scene *scene) {
    chipmunk_passes = 0;
    sim_world_step(&scene->world);
    return chipmunk_passes;
}

static size_t one_sided_pushes(const sim_world *world) {
    size_t count = 0;
    for (size_t i = 0; i < world->stepper->solid.count; i++) {
        const sim_collision *c = world->stepper->solid.at[i];
        count += c->contact && (c->pair->tag & SIM_PUSHES_BOTH) != SIM_PUSHES_BOTH &&
                 c->bodies[0]->type == FILTER_DYNAMIC && c->bodies[1]->type == FILTER_DYNAMIC;
    }
    return count;
}

/* Returns how many one-sided pushes were solved. */
static size_t compare(uint64_t seed, const char *rules) {
    random_scene *batched = scene_new(seed, rules, false), *plain = scene_new(seed, rules, true);
    size_t one_sided = 0;
    scene_add_rope(batched, 17);
    scene_add_rope(plain, 17);
    for (int step = 0; step < 12; step++) {
        scene_stir(batched);
        scene_stir(plain);
        assert_true(2 * chipmunk_passes_in_step(batched) < chipmunk_passes_in_step(plain));
        if (batched->world.failure) fail_msg("seed %d: %s", (int)seed, batched->world.failure);
        assert_int_equal(sim_world_digest(&batched->world), sim_world_digest(&plain->world));
        one_sided += one_sided_pushes(&batched->world);
    }
    assert_true(batched->world.stepper->solver->joints.pivots.capacity > 2);
    scene_free(batched);
    scene_free(plain);
    return one_sided;
}

static void contacts_and_pivots_get_the_same_bits(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 2; seed++) compare(seed, "chipmunk");
}

static void one_sided_pushes_get_the_same_bits(void **state) {
    (void)state;
    for (uint64_t seed = 5; seed <= 10; seed += 5) assert_true(compare(seed, "spritekit") > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(contacts_and_pivots_get_the_same_bits),
                                       cmocka_unit_test(one_sided_pushes_get_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
