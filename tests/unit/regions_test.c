#include "outline_checks.h"

#include "geometry/regions.h"

#include <string.h>

#define SIDE 12

static const cpVect CELL = {2, 3};

/* With an empty border. `owner` is the number of the region that a flood fill finds, from 1. */
static int kinds[SIDE][SIDE], owner[SIDE][SIDE];

static int flood(int x, int y, int kind, int number) {
    if (kinds[y][x] != kind || owner[y][x]) return 0;
    owner[y][x] = number;
    return 1 + flood(x - 1, y, kind, number) + flood(x + 1, y, kind, number) + flood(x, y - 1, kind, number) +
           flood(x, y + 1, kind, number);
}

static void check_piece(const sim_outline *outline, uint32_t first, cpVect middle, int number,
                        bool covered[SIDE][SIDE]) {
    cpVect corners[4];
    for (uint32_t k = 0; k < 4; k++)
        corners[k] = cpvadd(
            middle, cpv(outline->corners[first + k].x / CELL.x, outline->corners[first + k].y / CELL.y));
    for (int y = (int)corners[3].y; y < (int)corners[1].y; y++)
        for (int x = (int)corners[3].x; x < (int)corners[1].x; x++) {
            assert_true(owner[y][x] == number && !covered[y][x]);
            covered[y][x] = true;
        }
}

static void check_grid(void) {
    sim_regions regions = {0};
    bool covered[SIDE][SIDE] = {0};
    memset(owner, 0, sizeof owner);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (kinds[y][x]) assert_true(sim_regions_add(&memory, &regions, x, y, 1, (uint32_t)kinds[y][x]));
    sim_regions_join(&regions);
    sim_region region;
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        int x = cell % SIDE;
        int y = cell / SIDE;
        if (!kinds[y][x] || owner[y][x]) continue;
        int size = flood(x, y, kinds[y][x], cell);
        assert_true(sim_regions_next(&regions, &region));
        assert_int_equal(region.kind, kinds[y][x]);
        sim_outline *outline = sim_regions_outline(&memory, &regions, &region, CELL);
        assert_near(outline->area, size * CELL.x * CELL.y);
        cpVect middle = cpv((region.left + region.right) / 2.0, (region.bottom + region.top) / 2.0);
        for (uint32_t i = 0; i < outline->piece_count; i++)
            check_piece(outline, outline->pieces[i].first, middle, cell, covered);
        sim_outline_release(&memory, outline);
    }
    assert_false(sim_regions_next(&regions, &region));
    sim_regions_free(&memory, &regions);
}

static void regions_of_random_grids_are_those_of_a_flood_fill(void **state) {
    (void)state;
    for (int round = 0; round < 2000; round++) {
        int filled = random_below(101);
        for (int y = 1; y < SIDE - 1; y++)
            for (int x = 1; x < SIDE - 1; x++)
                kinds[y][x] = random_below(100) < filled ? 1 + random_below(1 + round % 2) : 0;
        check_grid();
    }
}

static void a_block_of_cells_is_one_rectangle(void **state) {
    (void)state;
    sim_regions regions = {0};
    for (int row = -5; row < 5; row++) assert_true(sim_regions_add(&memory, &regions, -20, row, 100, 1));
    sim_regions_join(&regions);
    sim_region region;
    assert_true(sim_regions_next(&regions, &region));
    sim_outline *outline = sim_regions_outline(&memory, &regions, &region, CELL);
    assert_int_equal(outline->piece_count, 1);
    assert_same_point(outline->corners[1], cpv(100, 15));
    assert_near(outline->width, 30.0);
    assert_near(outline->unit_moment, cpMomentForBox(1, 200, 30));
    sim_outline_release(&memory, outline);
    sim_regions_free(&memory, &regions);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LEAK_CHECKED(regions_of_random_grids_are_those_of_a_flood_fill),
        LEAK_CHECKED(a_block_of_cells_is_one_rectangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
