/* The tree of bounding boxes against a plain list. */
#include "random_scene.h"

#include "sim/broadphase/tree.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define ITEMS 2000

typedef struct {
    tree_place place;
    tree_summary summary;
    bool present;
    int seen;
} item;

static item items[ITEMS];

static tree_summary random_summary(uint64_t *dice, cpVect area) {
    double x = roll(dice, 0, area.x), y = roll(dice, 0, area.y);
    double size = roll(dice, 0, 1) < 0.02 ? roll(dice, 0, 500) : roll(dice, 0, 10);
    uint32_t group = (uint32_t)roll(dice, 0, 3);
    return (tree_summary){tree_box_of(cpBBNew(x, y, x + size, y + size)), group, 1U << (int)roll(dice, 0, 4)};
}

static void see(void *user, tree_place *place) {
    (void)user;
    SIM_OWNER(place, item, place)->seen++;
}

static bool is_wanted(const item *it, tree_summary wanted) {
    return it->present && it->summary.classes & wanted.classes &&
           !(wanted.group && wanted.group == it->summary.group);
}

static void check_search(tree *t, sim_memory *memory, tree_summary wanted) {
    assert_true(tree_tidy(t, memory));
    tree_search(t, &wanted, see, NULL);
    for (item *it = items; it < items + ITEMS; it++) {
        bool meets = is_wanted(it, wanted) && tree_boxes_meet(it->summary.box, wanted.box);
        assert_int_equal(it->seen, meets);
        it->seen = 0;
    }
}

static double gap_between(const item *it, cpBB box) {
    tree_box own = it->summary.box;
    return hypot(fmax(0, fmax(own.l - box.r, box.l - own.r)), fmax(0, fmax(own.b - box.t, box.b - own.t)));
}

static double shrink_limit(void *user, tree_place *place) {
    const tree_nearby *search = user;
    return fmin(search->limit, gap_between(SIM_OWNER(place, item, place), search->box));
}

static void check_nearest(tree *t, tree_summary wanted, double limit) {
    cpBB box = {wanted.box.l, wanted.box.b, wanted.box.r, wanted.box.t};
    tree_nearby all = {box, limit, shrink_limit, &all}, some = {box, limit, shrink_limit, &some};
    tree_search_near(t, &all);
    tree_search_near_among(t, &some, wanted.classes, wanted.group);
    double nearest = limit, nearest_wanted = limit;
    for (const item *it = items; it < items + ITEMS; it++) {
        if (it->present) nearest = fmin(nearest, gap_between(it, box));
        if (is_wanted(it, wanted)) nearest_wanted = fmin(nearest_wanted, gap_between(it, box));
    }
    assert_true(all.limit == nearest);
    assert_true(some.limit == nearest_wanted);
}

static void churn(uint64_t seed, cpVect area) {
    sim_memory memory = plain_memory();
    tree t = {0};
    bool taken_apart = false;
    for (int round = 0; round < 30000; round++) {
        item *it = &items[(int)roll(&seed, 0, ITEMS)];
        it->summary = random_summary(&seed, area);
        bool stays = !it->present || roll(&seed, 0, 1) < 0.7;
        if (!it->present) assert_true(tree_insert(&t, &memory, &it->place, it->summary));
        if (it->present && stays) tree_update(&t, &it->place, it->summary);
        if (!stays) tree_remove(&t, &it->place);
        it->present = stays;
        assert_true(tree_relax(&t, &memory));
        taken_apart |= round > 1000 && !t.root;
        if (round % 50 != 0 || (round > 5000 && round < 15000)) continue;
        check_search(&t, &memory, random_summary(&seed, area));
        check_nearest(&t, random_summary(&seed, cpv(3000, 3000)), round % 100 ? INFINITY : 1000);
    }
    for (item *it = items; it < items + ITEMS; it++) {
        if (it->present) tree_remove(&t, &it->place);
        it->present = false;
    }
    assert_true(taken_apart);
    assert_null(t.root);
    tree_free(&t, &memory);
    assert_int_equal(memory.used, 0);
}

static void it_finds_what_a_list_does_in_square_tall_wide_and_heaped_scenes(void **state) {
    (void)state;
    const cpVect areas[] = {{500, 500}, {1, 20000}, {20000, 1}, {0, 0}};
    for (size_t i = 0; i < sizeof areas / sizeof *areas; i++) churn(i + 1, areas[i]);
}

static void it_stays_shallow_when_items_come_in_a_row(void **state) {
    (void)state;
    sim_memory memory = plain_memory();
    tree t = {0};
    for (int i = 0; i < ITEMS; i++) {
        tree_summary summary = {tree_box_of(cpBBNew(i, 0, i + 1, 1)), 0, 1};
        assert_true(tree_insert(&t, &memory, &items[i].place, summary) && tree_tidy(&t, &memory));
    }
    for (int i = 0; i < ITEMS; i++) {
        int depth = 0;
        for (const tree_node *node = items[i].place.parent; node; node = node->place.parent) depth++;
        assert_in_range(depth, 1, 7);
    }
    tree_free(&t, &memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_what_a_list_does_in_square_tall_wide_and_heaped_scenes),
        cmocka_unit_test(it_stays_shallow_when_items_come_in_a_row)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
