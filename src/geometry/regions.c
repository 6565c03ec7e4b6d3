#include "geometry/regions.h"

#include "geometry/outline_builder.h"

enum { BELOW, ABOVE };

bool sim_regions_may_add(const sim_regions *regions, int32_t column, int32_t row) {
    if (regions->runs.count == 0) return true;
    const sim_run *last = &regions->runs.at[regions->runs.count - 1];
    return row > last->row || (row == last->row && column >= last->right);
}

bool sim_regions_add(sim_memory *memory, sim_regions *regions, int32_t column, int32_t row, int32_t count,
                     uint32_t kind) {
    uint32_t index = (uint32_t)regions->runs.count;
    if (index > 0) {
        sim_run *last = &regions->runs.at[index - 1];
        if (last->row == row && last->right == column && last->kind == kind) {
            last->right += count;
            return true;
        }
    }
    sim_run run = {row, column, column + count, kind, .root = index, .height = 1, .start = index};
    return SIM_PUSH(memory, regions->runs, run);
}

static uint32_t root_of(sim_run *runs, uint32_t index) {
    while (runs[index].root != index) index = runs[index].root = runs[runs[index].root].root;
    return index;
}

/* For runs in neighbouring rows. */
static void meet(sim_run *runs, uint32_t lower, uint32_t upper) {
    sim_run *a = &runs[lower];
    sim_run *b = &runs[upper];
    int32_t shared = (a->right < b->right ? a->right : b->right) - (a->left > b->left ? a->left : b->left);
    if (a->kind != b->kind || shared <= 0) return;
    a->shared[ABOVE] += shared;
    b->shared[BELOW] += shared;
    uint32_t one = root_of(runs, lower);
    uint32_t other = root_of(runs, upper);
    runs[one].root = runs[other].root = one < other ? one : other;
    if (a->left != b->left || a->right != b->right) return;
    b->start = a->start;
    b->height = 0;
    runs[b->start].height++;
}

void sim_regions_join(sim_regions *regions) {
    sim_run *runs = regions->runs.at;
    uint32_t count = (uint32_t)regions->runs.count;
    for (uint32_t lower = 0, upper = 0; upper < count;) {
        int32_t gap = runs[upper].row - runs[lower].row;
        if (gap == 1) meet(runs, lower, upper);
        if (gap > 1 || (gap == 1 && runs[lower].right < runs[upper].right))
            lower++;
        else
            upper++;
    }
    /* A rectangle's first run also holds what lies above its top row. */
    for (uint32_t i = 0; i < count; i++) runs[runs[i].start].shared[ABOVE] = runs[i].shared[ABOVE];
    for (uint32_t i = count; i-- > 0;) {
        uint32_t root = root_of(runs, i);
        if (root == i || runs[i].height == 0) continue;
        runs[i].next = runs[root].next;
        runs[root].next = i;
    }
}

static const sim_run *next_rectangle(const sim_regions *regions, const sim_run *run) {
    return run->next ? &regions->runs.at[run->next] : NULL;
}

bool sim_regions_next(sim_regions *regions, sim_region *region) {
    while (regions->cursor < regions->runs.count) {
        uint32_t first = (uint32_t)regions->cursor++;
        const sim_run *run = &regions->runs.at[first];
        if (run->root != first) continue;
        *region = (sim_region){run->kind, run->left, run->row, run->right, run->row, first};
        for (; run; run = next_rectangle(regions, run)) {
            int32_t top = run->row + (int32_t)run->height;
            if (run->left < region->left) region->left = run->left;
            if (run->right > region->right) region->right = run->right;
            if (top > region->top) region->top = top;
        }
        return true;
    }
    return false;
}

static void place_rectangle(sim_outline *outline, uint32_t piece, cpBB box) {
    static const cpVect OUT[] = {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    uint32_t first = 4 * piece;
    outline->pieces[piece] = (sim_piece){first, 4};
    for (uint32_t i = 0; i < 4; i++) {
        outline->corners[first + i] = cpv(OUT[i].x > 0 ? box.r : box.l, OUT[i].y > 0 ? box.t : box.b);
    }
}

/* The least that is known of the region's thickness at a rectangle. Where other rows cover it, it is more
 * than the rectangle's own height. */
static double thickness(const sim_run *run, cpVect cell_size) {
    int32_t length = run->right - run->left;
    double rows = run->height + (run->shared[BELOW] == length) + (run->shared[ABOVE] == length);
    return cpfmin(length * cell_size.x, rows * cell_size.y);
}

sim_outline *sim_regions_outline(sim_memory *memory, const sim_regions *regions, const sim_region *region,
                                 cpVect cell_size) {
    const sim_run *first = &regions->runs.at[region->first];
    size_t count = 0;
    for (const sim_run *run = first; run; run = next_rectangle(regions, run)) count++;
    sim_outline *outline = sim_outline_new(memory, SIM_REGION, count, 4 * count, 0);
    if (!outline) return NULL;
    cpVect middle = cpv((region->left + region->right) / 2.0, (region->bottom + region->top) / 2.0);
    sim_mass_sum sum = {0};
    double width = INFINITY;
    uint32_t piece = 0;
    for (const sim_run *run = first; run; run = next_rectangle(regions, run)) {
        cpBB box = {(run->left - middle.x) * cell_size.x, (run->row - middle.y) * cell_size.y,
                    (run->right - middle.x) * cell_size.x, (run->row - middle.y + run->height) * cell_size.y};
        place_rectangle(outline, piece++, box);
        sim_mass_add(&sum, cpBBArea(box), cpBBCenter(box), cpMomentForBox(1, box.r - box.l, box.t - box.b));
        width = cpfmin(width, thickness(run, cell_size));
    }
    outline->area = sum.weight;
    outline->centroid = sum.centroid;
    outline->unit_moment = sum.moment / sum.weight;
    outline->width = outline->size = width;
    return outline;
}

void sim_regions_free(sim_memory *memory, sim_regions *regions) {
    SIM_ARRAY_FREE(memory, regions->runs);
}
