/* The broad phase against brute force. */
#include "random_scene.h"

#include "sim/contact.h"
#include "sim/pair.h"
#include "sim/query/digest.h"
#include "sim/step/step.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const broad_pair *pair_of(const sim_part *a, const sim_part *b) {
    for (broad_pair *pair = NULL; (pair = broad_next_pair(&a->proxy, pair));) {
        if (pair->ends[1] == &b->proxy) return pair;
    }
    return NULL;
}

/* The span of a coasting body reaches into later steps. */
static tree_box span_of(const sim_part *part) {
    return sim_part_body(part)->coasting ? tree_box_of(sim_part_bounds(part)) : part->proxy.span;
}

/* A body that keeps clear of a sleeper does not wake it, even if their spans meet. */
static bool passes_sleeper(const sim_part *moving, const sim_part *still) {
    const sim_body *body = sim_part_body(moving), *sleeper = sim_part_body(still);
    return sleeper->type == FILTER_DYNAMIC && !sleeper->awake &&
           sim_gap(moving->collider.piece, body->rigid.pose, still->collider.piece, sleeper->rigid.pose)
                   .distance > 0;
}

/* Returns how many of their parts' spans meet. */
static size_t assert_paired(const sim_shape *a, const sim_shape *b) {
    size_t count = 0;
    if (a->object.destroyed || b->object.destroyed || !sim_verdict(a, b)) return 0;
    SIM_EACH_PART(x, a) {
        SIM_EACH_PART(y, b) {
            if (!tree_boxes_meet(span_of(x), span_of(y))) continue;
            const broad_pair *pair = pair_of(x, y);
            assert_non_null(pair);
            assert_true(pair->state == BROAD_CLOSE || (!x->proxy.awake && !y->proxy.awake) ||
                        passes_sleeper(x, y) || passes_sleeper(y, x));
            count++;
        }
    }
    return count;
}

static void it_misses_nothing_under_any_rule_set_of_masks(void **state) {
    (void)state;
    const char *const all[] = {"chipmunk", "box2d", "box2d3", "spritekit"};
    for (size_t rules = 0; rules < sizeof all / sizeof *all; rules++) {
        random_scene *scene = scene_new(rules + 1, all[rules], false);
        const broad_pairs *close = &scene->world.broad.close;
        size_t meeting = 0;
        for (int step = 0; step < 30; step++) {
            scene_stir(scene);
            sim_world_step(&scene->world);
            assert_null(scene->world.failure);
            for (size_t i = 1; i < close->count; i++)
                assert_true(broad_compare(&close->at[i - 1], &close->at[i]) < 0);
            for (size_t i = 0; i < scene->count; i++) {
                for (size_t j = 0; j < i; j++) meeting += assert_paired(&scene->shapes[j], &scene->shapes[i]);
            }
        }
        assert_true(meeting > 2000);
        scene_free(scene);
    }
}

/* In one of two scenes, every proxy has a box that holds the whole scene, so that all are near each other. */
static void the_size_of_its_boxes_changes_no_result(void **state) {
    (void)state;
    random_scene *usual = scene_new(5, "cocos", false), *roomy = scene_new(5, "cocos", false);
    for (int step = 0; step < 30; step++) {
        scene_stir(usual);
        scene_stir(roomy);
        for (size_t i = 0; i < roomy->count; i++) {
            if (roomy->shapes[i].object.destroyed) continue;
            SIM_EACH_PART(part, &roomy->shapes[i]) {
                part->proxy.box = tree_box_of(cpBBNew(-1e4, -1e4, 1e4, 1e4));
                broad_refile(&roomy->world.broad, &part->proxy, part->proxy.tree_index == BROAD_FIXED_TREE);
            }
        }
        sim_world_step(&usual->world);
        sim_world_step(&roomy->world);
        assert_int_equal(sim_world_digest(&usual->world), sim_world_digest(&roomy->world));
    }
    assert_true(roomy->world.broad.table.count > 2 * usual->world.broad.table.count);
    scene_free(usual);
    scene_free(roomy);
}

/* Most of its bodies fly alone, and now and then run into another. */
static random_scene *sparse_scene(uint64_t seed) {
    random_scene *scene = scene_new(seed, "box2d", false);
    sim_world_set_gravity(&scene->world, cpv(0, -100));
    for (sim_body *body = scene->bodies + 1; body < scene->bodies + scene->count; body++) {
        double x = roll(&scene->dice, -200, 400), y = roll(&scene->dice, 420, 1000),
               spin = roll(&scene->dice, -9, 9);
        assert_null(sim_body_set_place(body, (sim_place){{x, y}, x}));
        sim_velocity velocity = {cpvmult(sim_body_velocity(body).linear, 3), spin};
        if (body->type == FILTER_DYNAMIC) assert_null(sim_body_set_velocity(body, velocity));
    }
    return scene;
}

/* A body that is marked as dragged never coasts. With no drag, it still moves as any other. */
static void coasting_changes_no_result(void **state) {
    (void)state;
    size_t coasting = 0, events = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        random_scene *scenes[] = {sparse_scene(seed), sparse_scene(seed)};
        for (int step = 0; step < 60; step++) {
            for (int i = 0; i < 2; i++) {
                scene_stir(scenes[i]);
                if (step == 30) sim_world_set_gravity(&scenes[i]->world, cpv(3000, 0));
                for (size_t j = 0; j < scenes[i]->count; j++) scenes[i]->bodies[j].dragged = i == 1;
                sim_world_step(&scenes[i]->world);
                assert_null(scenes[i]->world.failure);
            }
            assert_int_equal(sim_world_digest(&scenes[0]->world), sim_world_digest(&scenes[1]->world));
            for (size_t j = 0; j < scenes[0]->count; j++) coasting += scenes[0]->bodies[j].coasting;
        }
        events += scenes[0]->world.log.count;
        for (int i = 0; i < 2; i++) scene_free(scenes[i]);
    }
    assert_true(coasting > 10000 && events > 1000);
}

static void shapes_that_ignore_each_other_are_never_paired(void **state) {
    (void)state;
    random_scene *scene = scene_new(9, "chipmunk", false);
    filter_patch group = {.bits.words[FILTER_GROUP] = 7, .parts = 1 << FILTER_GROUP};
    size_t parts = 0;
    for (size_t i = 0; i < scene->count; i++) {
        sim_shape_set_filter(&scene->shapes[i], &group);
        parts += scene->shapes[i].outline->piece_count;
    }
    sim_world_step(&scene->world);
    assert_int_equal(scene->world.broad.table.count, 0);
    for (int i = 0; i < BROAD_TREES; i++)
        assert_true(scene->world.broad.trees[i].visits <= 2 * parts); /* only the root */
    scene_free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_misses_nothing_under_any_rule_set_of_masks),
                                       cmocka_unit_test(the_size_of_its_boxes_changes_no_result),
                                       cmocka_unit_test(coasting_changes_no_result),
                                       cmocka_unit_test(shapes_that_ignore_each_other_are_never_paired)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
