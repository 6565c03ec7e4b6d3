#include "outline_checks.h"

#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const cpVect U[] = {{0, 0}, {60, 0}, {60, 60}, {40, 60}, {40, 20}, {20, 20}, {20, 60}, {0, 60}};
static const char *problem;

static sim_outline *polygon(const cpVect *points, size_t count) {
    return sim_outline_polygon(&memory, points, count, 0, &problem);
}

static bool has_edge(const sim_outline *outline, cpVect from, cpVect to) {
    for (uint32_t i = 0; i < outline->piece_count; i++) {
        const cpVect *corners = outline->corners + outline->pieces[i].first;
        for (uint32_t k = 0, count = outline->pieces[i].count; k < count; k++)
            if (cpveql(corners[k], from) && cpveql(corners[(k + 1) % count], to)) return true;
    }
    return false;
}

/* An edge of a piece is the polygon's own, or else another piece has it the other way round. */
static void check_edge(const sim_outline *outline, cpVect here, cpVect next) {
    uint32_t count = outline->point_count;
    uint32_t at = 0;
    while (at < count && !cpveql(outline->points[at], here)) at++;
    assert_true(at < count);
    cpVect after = outline->points[at + 1 < count ? at + 1 : 0];
    assert_true(cpveql(next, after) || count > 1000 || has_edge(outline, next, here));
}

/* Anticlockwise pieces whose inner edges pair off cover the polygon exactly once. Releases the outline. */
static void check_pieces(sim_outline *outline) {
    assert_non_null(outline);
    double area = 0;
    for (uint32_t i = 0; i < outline->piece_count; i++) {
        sim_piece piece = outline->pieces[i];
        const cpVect *corners = outline->corners + piece.first;
        assert_in_range(piece.count, 3, SIM_MAX_PIECE_CORNERS);
        for (uint32_t k = 0; k < piece.count; k++) {
            cpVect next = corners[(k + 1) % piece.count];
            assert_true(cpvcross(cpvsub(next, corners[k]), cpvsub(corners[(k + 2) % piece.count], next)) > 0);
            check_edge(outline, corners[k], next);
        }
        area += cpAreaForPoly((int)piece.count, corners, 0);
    }
    int count = (int)outline->point_count;
    assert_near(area, cpAreaForPoly(count, outline->points, 0));
    assert_near(outline->area, area);
    assert_same_point(outline->centroid, cpCentroidForPoly(count, outline->points));
    assert_near(outline->unit_moment,
                cpMomentForPoly(1, count, outline->points, cpvneg(outline->centroid), 0));
    assert_true(outline->width > 0);
    sim_outline_release(&memory, outline);
}

static void simple_shapes_weigh_as_in_chipmunk(void **state) {
    (void)state;
    cpVect points[] = {{1, 2}, {9, 1}, {4, 7}};
    sim_outline *ours[] = {sim_outline_circle(&memory, cpv(3, 4), 5),
                           sim_outline_box(&memory, cpv(3, 4), cpv(8, 2), 0.5),
                           sim_outline_polygon(&memory, points, 3, 0.5, &problem),
                           sim_outline_chain(&memory, points, 2, 0.5, &problem)};
    cpShape *theirs[] = {cpCircleShapeNew(NULL, 5, cpv(3, 4)),
                         cpBoxShapeNew2(NULL, cpBBNew(-1, 3, 7, 5), 0.5),
                         cpPolyShapeNew(NULL, 3, points, cpTransformIdentity, 0.5),
                         cpSegmentShapeNew(NULL, points[0], points[1], 0.5)};
    double widths[] = {10, 3, 43 / sqrt(65) + 1, 1};
    for (size_t i = 0; i < COUNT(ours); i++) {
        assert_near(ours[i]->area, cpShapeGetArea(theirs[i]));
        assert_same_point(ours[i]->centroid, cpShapeGetCenterOfGravity(theirs[i]));
        assert_near(ours[i]->width, widths[i]);
        for (int k = 0; ours[i]->kind == SIM_POLYGON && k < (int)ours[i]->corner_count; k++)
            assert_same_point(ours[i]->corners[k], cpPolyShapeGetVert(theirs[i], k));
        cpBody *body = cpBodyNew(1, 1);
        cpShapeSetBody(theirs[i], body);
        cpShapeSetMass(theirs[i], 1);
        assert_near(ours[i]->unit_moment, cpShapeGetMoment(theirs[i]));
        cpShapeFree(theirs[i]);
        cpBodyFree(body);
        sim_outline_release(&memory, ours[i]);
    }
}

static void winding_start_and_spare_points_change_nothing(void **state) {
    (void)state;
    cpVect other[] = {{30, 20}, {40, 20}, {40, 60}, {40, 60}, {60, 60}, {60, 0},
                      {10, 0},  {0, 0},   {0, 60},  {20, 60}, {20, 20}, {30, 20}};
    sim_outline *a = polygon(U, COUNT(U));
    sim_outline *b = polygon(other, COUNT(other));
    assert_int_equal(a->piece_count, 3);
    assert_int_equal(b->corner_count, a->corner_count);
    assert_memory_equal(a->corners, b->corners, a->corner_count * sizeof(cpVect));
    check_pieces(a);
    check_pieces(b);
}

static void a_concave_polygon_is_as_wide_as_its_thinnest_limb(void **state) {
    (void)state;
    cpVect ell[] = {{0, 0}, {100, 0}, {100, 4}, {30, 4}, {30, 100}, {0, 100}};
    cpVect hourglass[] = {{0, 0}, {100, 0}, {53, 50}, {100, 100}, {0, 100}, {47, 50}};
    cpVect dented[] = {{0, 0}, {100, 0}, {100, 50}, {51, 50}, {50, 49}, {49, 50}, {0, 50}};
    sim_outline *outlines[] = {polygon(U, COUNT(U)), polygon(ell, 6), polygon(hourglass, 6),
                               polygon(dented, 7)};
    double widths[] = {20, 4, 6, 49};
    for (size_t i = 0; i < COUNT(outlines); i++) {
        assert_near(outlines[i]->width, widths[i]);
        check_pieces(outlines[i]);
    }
}

static void bad_outlines_are_refused_with_the_cause(void **state) {
    (void)state;
    cpVect pentagram[] = {{0, 10}, {-6, -8}, {10, 3}, {-10, 3}, {6, -8}};
    cpVect line[] = {{0.1, 0.1}, {0.3, 0.3}, {0.7, 0.7}};
    cpVect dot[] = {{1, 1}, {1, 1}, {1, 1}};
    assert_null(polygon(pentagram, 5));
    assert_non_null(strstr(problem, "crosses"));
    assert_null(polygon(line, 3));
    assert_non_null(strstr(problem, "no area"));
    assert_null(sim_outline_chain(&memory, dot, 3, 0, &problem));
    assert_non_null(strstr(problem, "no length"));
    assert_null(polygon(U, SIM_MAX_OUTLINE_POINTS + 1));
    assert_non_null(strstr(problem, "more than 100000 points"));
}

static double turn(cpVect a, cpVect b, cpVect c) {
    return cpvcross(cpvsub(b, a), cpvsub(c, a));
}

static bool lies_on(cpVect a, cpVect b, cpVect point) {
    return turn(a, b, point) == 0 && cpvdot(cpvsub(a, point), cpvsub(b, point)) <= 0;
}

static bool edges_cross(const cpVect *p, int count, int i, int k) {
    cpVect a = p[i];
    cpVect b = p[(i + 1) % count];
    cpVect c = p[k];
    cpVect d = p[(k + 1) % count];
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

static bool is_simple(const cpVect *p, int count) {
    for (int i = 0; i < count; i++)
        for (int k = 0; k < count; k++) {
            int next = (i + 1) % count;
            if (edges_cross(p, count, i, k) || (k != i && k != next && lies_on(p[i], p[next], p[k])))
                return false;
        }
    return true;
}

/* Swaps the ends of crossing edges, which shortens the outline, until none cross. */
static void untangle(cpVect *p, int count) {
    for (bool again = true; again;) {
        again = false;
        for (int i = 0; i < count; i++)
            for (int k = i + 2; k < count; k++) {
                if (!edges_cross(p, count, i, k)) continue;
                again = true;
                for (int low = i + 1, high = k; low < high; low++, high--) {
                    cpVect kept = p[low];
                    p[low] = p[high];
                    p[high] = kept;
                }
            }
    }
}

static bool doubles_back(const cpVect *p, int count) {
    for (int i = 0; i < count; i++) {
        cpVect a = p[i];
        cpVect b = p[(i + 1) % count];
        cpVect c = p[(i + 2) % count];
        if (turn(a, b, c) == 0 && cpvdot(cpvsub(b, a), cpvsub(c, b)) <= 0) return true;
    }
    return false;
}

/* Small grids give many upright edges, corners in line and corners on edges. */
static void random_outlines_are_cut_up_exactly_if_simple(void **state) {
    (void)state;
    int seen[2] = {0};
    for (int round = 0; round < 20000; round++) {
        cpVect points[60];
        int count = 3 + random_below(round % 10 ? 10 : 57);
        int grid = 4 + random_below(count * 2);
        for (int i = 0; i < count; i++) points[i] = cpv(random_below(grid), random_below(grid));
        if (round % 4 != 1) untangle(points, count);
        if (doubles_back(points, count)) continue;
        bool simple = is_simple(points, count);
        seen[simple]++;
        double area = fabs(cpAreaForPoly(count, points, 0));
        double scale = simple && round % 3 == 0 ? 0.1 : 1;
        for (int i = 0; i < count; i++) points[i] = cpvmult(points[i], scale);
        sim_outline *outline = polygon(points, (size_t)count);
        assert_int_equal(outline != NULL, simple);
        if (!outline) continue;
        assert_near(outline->area, area * scale * scale);
        check_pieces(outline);
    }
    assert_true(seen[0] > 2000 && seen[1] > 2000);
}

static void large_outlines_are_cut_into_pieces_that_chipmunk_can_index(void **state) {
    (void)state;
    static cpVect points[3000];
    int counts[] = {SIM_MAX_PIECE_CORNERS, SIM_MAX_PIECE_CORNERS + 1, 3000};
    for (size_t k = 0; k < COUNT(counts); k++) {
        for (int i = 0; i < counts[k]; i++) points[i] = cpvmult(cpvforangle(2 * CP_PI * i / counts[k]), 100);
        sim_outline *outline = polygon(points, (size_t)counts[k]);
        assert_int_equal(outline->piece_count == 1, k == 0);
        assert_true(outline->piece_count < 50 && outline->width > 199.9);
        check_pieces(outline);
    }
    for (int i = 0; i < 3000; i++) points[i] = cpvmult(points[i], 1 + random_below(100));
    check_pieces(polygon(points, 3000));
}

static void a_chain_has_a_piece_for_each_straight_stretch(void **state) {
    (void)state;
    cpVect points[] = {{2, 0}, {3, 0}, {4, 0}, {4, 3}, {0, 0}, {2, 0}};
    sim_outline *open = sim_outline_chain(&memory, points, 4, 0, &problem);
    assert_int_equal(open->piece_count, 2);
    assert_near(open->size, 5.0);
    assert_same_point(open->centroid, cpv(3.6, 0.9));
    cpVect corners[] = {{2, 0}, {4, 0}, {4, 0}, {4, 3}};
    for (size_t i = 0; i < 4; i++) assert_same_point(open->corners[i], corners[i]);
    sim_outline *loop = sim_outline_chain(&memory, points, 6, 0, &problem);
    assert_int_equal(loop->piece_count, 3);
    assert_near(loop->size, 12.0);
    assert_same_point(loop->points[3], loop->points[0]);
    sim_outline_release(&memory, open);
    sim_outline_release(&memory, loop);
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    sim_outline *outline = NULL;
    for (int allowed = 0; !outline; allowed++) {
        assert_int_equal(memory.used, 0);
        int granted = allowed;
        memory.user = &granted;
        outline = polygon(U, COUNT(U));
        memory.user = NULL;
        assert_null(problem);
    }
    check_pieces(outline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LEAK_CHECKED(simple_shapes_weigh_as_in_chipmunk),
        LEAK_CHECKED(winding_start_and_spare_points_change_nothing),
        LEAK_CHECKED(a_concave_polygon_is_as_wide_as_its_thinnest_limb),
        LEAK_CHECKED(bad_outlines_are_refused_with_the_cause),
        LEAK_CHECKED(random_outlines_are_cut_up_exactly_if_simple),
        LEAK_CHECKED(large_outlines_are_cut_into_pieces_that_chipmunk_can_index),
        LEAK_CHECKED(a_chain_has_a_piece_for_each_straight_stretch),
        LEAK_CHECKED(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
