/* Times of first touch against the gap at many moments along the way. */
#include "random_scene.h"

#include "geometry/geometry.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define MOMENTS 1000
#define TOLERANCE 1e-3

typedef struct {
    cpVect corners[6];
    sim_convex piece;
    sim_path path;
} traveller;

static cpVect random_point(uint64_t *dice, double range) {
    double x = roll(dice, -range, range);
    return cpv(x, roll(dice, -range, range));
}

/* Up to six corners on an ellipse, which may lie off its pivot. */
static void make_random(traveller *t, uint64_t *dice, double length, double turn) {
    uint32_t count = (uint32_t)roll(dice, 1, 7);
    double width = roll(dice, 1, 10);
    cpVect offset = random_point(dice, roll(dice, 0, 1) < 0.5 ? 0 : 40);
    for (uint32_t i = 0; i < count; i++) {
        cpVect on_circle = sim_turn(2 * M_PI * i / count);
        t->corners[i] = cpvadd(offset, cpv(length * on_circle.x, width * on_circle.y));
    }
    t->piece = (sim_convex){t->corners, count, count < 3 ? roll(dice, 0.5, 3) : 0};
    t->path = (sim_path){.from = random_point(dice, 40)};
    t->path.to = cpvadd(t->path.from, random_point(dice, roll(dice, 0, 1) < 0.3 ? 0 : 60));
    t->path.from_angle = roll(dice, -4, 4);
    t->path.to_angle = t->path.from_angle + roll(dice, -turn, turn);
}

static double gap_at(const traveller *a, const traveller *b, double time) {
    return sim_gap(a->piece, sim_path_pose(&a->path, time), b->piece, sim_path_pose(&b->path, time)).distance;
}

static bool first_touch(const traveller *a, const traveller *b, double *time) {
    sim_separation separation;
    *time = 0;
    return sim_first_touch(a->piece, &a->path, b->piece, &b->path, 0, TOLERANCE, time, &separation);
}

static void it_finds_no_false_touch_and_skips_no_true_one(void **state) {
    (void)state;
    const double lengths[] = {10, 30, 1e7}, turns[] = {0, 0.1, 3, 50};
    uint64_t dice = 1;
    int touches = 0, trials = 960;
    for (int trial = 0; trial < trials; trial++) {
        traveller a, b;
        make_random(&a, &dice, lengths[trial % 3], turns[trial % 4]);
        make_random(&b, &dice, 5, turns[trial / 12 % 4]);
        const traveller *first = trial / 48 % 2 ? &a : &b, *second = first == &a ? &b : &a;
        double time;
        bool touched = first_touch(first, second, &time);
        if (touched) assert_true(gap_at(first, second, time) <= TOLERANCE);
        for (int i = 0; i < (touched ? time : 1) * MOMENTS; i++)
            assert_true(gap_at(first, second, (double)i / MOMENTS) > -1e-6);
        touches += touched;
    }
    assert_in_range(touches, trials / 5, trials * 4 / 5);
}

/* The orbit's inner edge is at 29, so the ball's centre is at 28 when they can first touch. */
static void it_follows_a_ball_out_of_an_orbit_of_a_million_turns(void **state) {
    (void)state;
    traveller moon = {{{30, 0}}, {moon.corners, 1, 1}, {.to_angle = 2e6 * M_PI}};
    traveller ball = {{{0, 0}}, {ball.corners, 1, 1}, {.to = {27, 0}}};
    double time;
    assert_false(first_touch(&moon, &ball, &time));
    ball.path.to.x = 56;
    assert_true(first_touch(&moon, &ball, &time));
    assert_true(fabs(time - 0.5) < 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_no_false_touch_and_skips_no_true_one),
        cmocka_unit_test(it_follows_a_ball_out_of_an_orbit_of_a_million_turns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
