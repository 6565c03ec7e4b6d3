#include "random_scene.h"

#include "sim/step/step.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define FIRST_BODIES 110

double roll(uint64_t *dice, double low, double high) {
    *dice = *dice * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(*dice >> 11) * 0x1p-53;
}

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user, (void)old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

sim_memory plain_memory(void) {
    return (sim_memory){.resize = resize};
}

static int pick(random_scene *scene, int choices) {
    return (int)roll(&scene->dice, 0, choices);
}

static cpVect random_vector(random_scene *scene, double low, double high) {
    double x = roll(&scene->dice, low, high);
    return cpv(x, roll(&scene->dice, low, high));
}

/* There are more different filters than the pair finder has classes. */
static filter_patch random_filter(random_scene *scene) {
    filter_patch patch = {.parts = 0xf};
    uint32_t *words = patch.bits.words;
    words[FILTER_CATEGORY] = 1U << (unsigned)pick(scene, 4);
    words[FILTER_MASK] = 31U & ~(1U << (unsigned)pick(scene, 4));
    words[FILTER_OWN] = (uint32_t)pick(scene, 16);
    words[FILTER_GROUP] = (uint32_t)(pick(scene, 3) ? 0 : pick(scene, 5) - 2);
    return patch;
}

static sim_outline *random_outline(random_scene *scene) {
    static const cpVect corner[] = {{0, 0}, {24, 0}, {24, 8}, {8, 8}, {8, 24}, {0, 24}};
    sim_memory *memory = &scene->world.memory;
    const char *problem;
    int kind = pick(scene, 10);
    if (kind == 0) return sim_outline_polygon(memory, corner, 6, 0, &problem);
    if (kind == 1) return sim_outline_chain(memory, corner, 2 + (size_t)pick(scene, 2), 0, &problem);
    if (kind < 6) return sim_outline_circle(memory, cpvzero, roll(&scene->dice, 3, 12));
    return sim_outline_box(memory, cpvzero, random_vector(scene, 6, 24), 0);
}

static void add(random_scene *scene, const sim_body_def *body, const sim_shape_def *shape,
                sim_outline *outline) {
    size_t i = scene->count++;
    assert_null(sim_body_open(&scene->world, &scene->bodies[i], body));
    assert_null(sim_shape_open(&scene->bodies[i], &scene->shapes[i], shape, outline));
}

static void add_bin(random_scene *scene) {
    static const cpVect bin[] = {{-40, -40}, {240, -40}, {240, 400}, {200, 400},
                                 {200, 0},   {0, 0},     {0, 400},   {-40, 400}};
    const char *problem;
    sim_shape_def shape = {
        .layer = -1, .material.friction = 0.8, .filter = {.bits.words = {16, 31}, .parts = 0x3}};
    add(scene, &(sim_body_def){.type = FILTER_STATIC}, &shape,
        sim_outline_polygon(&scene->world.memory, bin, 8, 0, &problem));
}

static void add_random_body(random_scene *scene) {
    int kind = pick(scene, 16);
    sim_body_def body = {.type = kind == 0   ? FILTER_STATIC
                                 : kind == 1 ? FILTER_KINEMATIC
                                             : FILTER_DYNAMIC,
                         .gravity_scale = 1};
    body.place.position = random_vector(scene, 10, 190);
    body.place.angle = roll(&scene->dice, 0, 6);
    body.mass = roll(&scene->dice, 0.5, 4);
    double speed = kind == 0 ? 0 : kind == 2 ? 3000 : 60;
    body.velocity.linear = random_vector(scene, -speed, speed);
    sim_shape_def shape = {.layer = -1, .filter = random_filter(scene)};
    shape.filter.sensor = pick(scene, 10) == 0;
    shape.filter.parts |= FILTER_PATCH_SENSOR;
    shape.material.friction = roll(&scene->dice, 0, 1);
    shape.material.elasticity = roll(&scene->dice, 0, 0.6);
    shape.material.surface_velocity = pick(scene, 8) ? cpvzero : cpv(30, 0);
    add(scene, &body, &shape, random_outline(scene));
}

/* Joins the newest body to another, if the two can take the joint. */
static void add_random_joint(random_scene *scene) {
    static const sim_joint_type types[] = {SIM_PIN, SIM_SLIDE, SIM_SPRING, SIM_MOTOR};
    size_t i = scene->count - 1;
    sim_joint_def def = {.a = &scene->bodies[i], .b = &scene->bodies[pick(scene, (int)i)]};
    def.type = types[pick(scene, 4)];
    double distance = cpvdist(sim_body_place(def.a).position, sim_body_place(def.b).position);
    def.settings = sim_joint_defaults();
    def.settings.max_force = 1e5;
    def.settings.length = def.settings.max = distance;
    def.settings.min = 0;
    def.settings.stiffness = 40;
    def.settings.damping = 1;
    def.settings.rate = 2;
    def.settings.collide = pick(scene, 2);
    if (def.a->type == FILTER_DYNAMIC) assert_null(sim_joint_open(&scene->joints[i], &def, (sim_text){0}));
}

random_scene *scene_new(uint64_t seed, const char *rules, bool plain_solver) {
    random_scene *scene = calloc(1, sizeof *scene);
    assert_non_null(scene);
    scene->dice = seed;
    sim_world_def def = {.gravity = {0, -900},
                         .hz = 60,
                         .damping = 1,
                         .slop = -1,
                         .iterations = 10,
                         .rules = filter_rule_set_named(rules),
                         .continuous = true,
                         .sleep = true,
                         .plain_solver = plain_solver};
    sim_world_open(&scene->world, &def, plain_memory());
    add_bin(scene);
    while (scene->count < FIRST_BODIES) {
        add_random_body(scene);
        if (pick(scene, 6) == 0) add_random_joint(scene);
    }
    return scene;
}

void scene_add_rope(random_scene *scene, int links) {
    for (int i = 0; i < links; i++) {
        size_t link = scene->count;
        sim_body_def body = {.type = FILTER_DYNAMIC, .gravity_scale = 1, .mass = roll(&scene->dice, 0.5, 4)};
        body.place.position = cpv(5 + 10 * i, 230);
        add(scene, &body, &(sim_shape_def){.layer = -1, .filter = random_filter(scene)},
            sim_outline_box(&scene->world.memory, cpvzero, cpv(10, 3), 0));
        sim_joint_def def = {
            .type = SIM_PIVOT, .a = &scene->bodies[i ? link - 1 : 0], .b = &scene->bodies[link]};
        def.anchor_a = i ? cpv(5, 0) : cpv(0, 230);
        def.anchor_b = cpv(-5, 0);
        def.settings = sim_joint_defaults();
        if (i == 7) def.settings.max_force = 1e6;
        assert_null(sim_joint_open(&scene->joints[link], &def, (sim_text){0}));
    }
}

void scene_stir(random_scene *scene) {
    size_t i = 1 + (size_t)pick(scene, (int)scene->count - 1);
    sim_body *body = &scene->bodies[i];
    filter_patch filter = random_filter(scene);
    int change = body->object.destroyed ? 0 : pick(scene, 6);
    if (change <= 1 && scene->count < SCENE_ROOM) add_random_body(scene);
    if (change == 2) assert_null(sim_body_set_place(body, (sim_place){random_vector(scene, 10, 190), 1}));
    if (change == 3) sim_shape_set_filter(&scene->shapes[i], &filter);
    if (change == 4) assert_null(sim_body_set_type(body, (filter_body_type)pick(scene, 3)));
    if (change == 5) sim_body_destroy(body);
    sim_world_deliver(&scene->world);
}

void scene_free(random_scene *scene) {
    sim_world_close(&scene->world);
    assert_int_equal(scene->world.memory.used, 0);
    free(scene);
}
