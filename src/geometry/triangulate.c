/* Triangulates a polygon, and proves it simple, in one sweep from left to right.
 *
 * The sweep line cuts the edges in `active`, from the bottom up; the solid lies between each even one and the
 * next. What is still to be filled of such a strip is bounded on the left by its front: a chain of corners
 * from the lower edge to the upper, which bulges to the right. Each new corner joins a front and clips off
 * every triangle that it can see.
 *
 * Corners are rounded to a grid, where every test is exact, so no input can make two tests disagree. */
#include "geometry/mesh.h"

#include <stdlib.h>
#include <string.h>

#define GRID_BITS 30

typedef struct {
    int32_t x, y;
    uint32_t index;
} corner;

typedef struct node {
    uint32_t corner;
    struct node *link[2]; /* by direction */
} node;

enum { DOWN, UP };

/* Edge i joins corners i and i + 1. */
typedef struct {
    const corner *left, *right;
    node *end;       /* where its strip's front meets it */
    node *rightmost; /* of that front; kept by the lower edge */
} edge;

typedef struct {
    sim_mesh *mesh;
    edge *edges;
    node *spare;
    corner *corners, *sorted;
    uint32_t *active;
    size_t count, active_count;
} sweep;

static int compare(const void *left, const void *right) {
    const corner *a = left;
    const corner *b = right;
    if (a->x != b->x) return a->x < b->x ? -1 : 1;
    return (a->y > b->y) - (a->y < b->y);
}

static int turn(const corner *a, const corner *b, const corner *c) {
    int64_t cross = (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
    return (cross > 0) - (cross < 0);
}

static edge *active(const sweep *s, size_t place) {
    return &s->edges[s->active[place]];
}

/* 1 where the corner is above the edge's line, -1 below. */
static int side_of(const edge *e, const corner *c) {
    return turn(e->left, e->right, c);
}

static bool crosses_below(const sweep *s, size_t place) {
    if (place == 0 || place >= s->active_count) return false;
    const edge *a = active(s, place - 1);
    const edge *b = active(s, place);
    return side_of(a, b->left) * side_of(a, b->right) < 0 && side_of(b, a->left) * side_of(b, a->right) < 0;
}

static size_t edges_below(const sweep *s, const corner *c) {
    size_t low = 0;
    size_t high = s->active_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (side_of(active(s, middle), c) > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_triangle(sim_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t first = (uint32_t)mesh->sides.count;
    uint32_t from[] = {a, b, c};
    for (uint32_t i = 0; i < 3; i++)
        mesh->sides.at[first + i] =
            (sim_mesh_side){from[i], first + (i + 1) % 3, first + (i + 2) % 3, SIM_NO_SIDE};
    mesh->sides.count += 3;
    mesh->face_count++;
}

static node *new_node(sweep *s, uint32_t index) {
    s->spare->corner = index;
    return s->spare++;
}

/* Joins `tip` to a front at `near`, and clips triangles off the front from there, going one way. */
static void join(sweep *s, node *tip, node *near, int way) {
    for (node *far; (far = near->link[way]) != NULL; near = far) {
        uint32_t upper = way == UP ? far->corner : near->corner;
        uint32_t lower = way == UP ? near->corner : far->corner;
        if (turn(&s->corners[tip->corner], &s->corners[upper], &s->corners[lower]) <= 0) break;
        add_triangle(s->mesh, tip->corner, upper, lower);
    }
    tip->link[way] = near;
    near->link[!way] = tip;
}

/* A corner inside a strip cuts it in two at the front's rightmost corner. Returns the upper one's new end. */
static node *split(sweep *s, size_t place, node *tip) {
    edge *above = active(s, place);
    node *old = active(s, place - 1)->rightmost;
    node *copy = new_node(s, old->corner);
    copy->link[UP] = old->link[UP];
    if (copy->link[UP]) copy->link[UP]->link[DOWN] = copy;
    if (above->end == old) above->end = copy;
    node *upper_tip = new_node(s, tip->corner);
    join(s, tip, old, DOWN);
    join(s, upper_tip, copy, UP);
    return upper_tip;
}

/* Puts the corner's edges that lead on to the right in place of the `ending` ones. Returns how many. */
static size_t replace_edges(sweep *s, const corner *c, size_t place, size_t ending) {
    uint32_t own[] = {c->index, (uint32_t)((c->index + s->count - 1) % s->count)};
    size_t starting = 2 - ending;
    if (s->edges[own[0]].left != c ||
        (starting == 2 && side_of(&s->edges[own[0]], s->edges[own[1]].right) < 0)) {
        own[0] = own[1];
        own[1] = c->index;
    }
    uint32_t *at = s->active + place;
    if (starting != ending)
        memmove(at + starting, at + ending, (s->active_count - place - ending) * sizeof *at);
    memcpy(at, own, starting * sizeof *at);
    s->active_count = s->active_count + starting - ending;
    return starting;
}

/* Returns false if the polygon is not simple. */
static bool pass_corner(sweep *s, const corner *c) {
    size_t place = edges_below(s, c);
    size_t ending = 0;
    for (; place + ending < s->active_count && side_of(active(s, place + ending), c) == 0; ending++)
        if (active(s, place + ending)->right != c) return false;

    bool solid_below = place % 2 == 1;
    node *tip = new_node(s, c->index);
    node *upper_tip = tip;
    if (ending == 0 && solid_below) upper_tip = split(s, place, tip);
    if (ending > 0) join(s, tip, active(s, place)->end, solid_below ? DOWN : UP);
    if (ending == 2 && solid_below) join(s, tip, active(s, place + 1)->end, UP);
    if (solid_below) active(s, place - 1)->rightmost = tip;

    size_t starting = replace_edges(s, c, place, ending);
    for (size_t i = 0; i < starting; i++) {
        edge *e = active(s, place + i);
        e->end = e->rightmost = i == 0 ? tip : upper_tip;
    }
    if (starting == 2 && side_of(active(s, place), active(s, place + 1)->right) == 0) return false;
    return !crosses_below(s, place) && !crosses_below(s, place + starting);
}

static void place_on_grid(sweep *s, const sim_contour *contour) {
    cpBB box = contour->bounds;
    int exponent;
    (void)frexp(cpfmax(box.r - box.l, box.t - box.b), &exponent);
    for (uint32_t i = 0; i < s->count; i++) {
        s->corners[i] = (corner){(int32_t)lround(ldexp(contour->at[i].x - box.l, GRID_BITS - exponent)),
                                 (int32_t)lround(ldexp(contour->at[i].y - box.b, GRID_BITS - exponent)), i};
        s->sorted[i] = s->corners[i];
    }
    for (size_t i = 0; i < s->count; i++) {
        const corner *a = &s->corners[i];
        const corner *b = &s->corners[(i + 1) % s->count];
        s->edges[i] = compare(a, b) < 0 ? (edge){.left = a, .right = b} : (edge){.left = b, .right = a};
    }
    qsort(s->sorted, s->count, sizeof *s->sorted, compare);
}

static bool pass_all(sweep *s) {
    for (size_t i = 1; i < s->count; i++)
        if (compare(&s->sorted[i - 1], &s->sorted[i]) == 0) return false;
    for (size_t i = 0; i < s->count; i++)
        if (!pass_corner(s, &s->corners[s->sorted[i].index])) return false;
    return true;
}

bool sim_mesh_triangulate(sim_memory *memory, sim_mesh *mesh, bool *crossed) {
    size_t count = mesh->contour->count;
    size_t node_count = 3 * count; /* a corner that splits a strip makes three */
    size_t bytes = count * (sizeof(edge) + 2 * sizeof(corner) + sizeof(uint32_t)) + node_count * sizeof(node);
    /* Each triangle uses up a node, even in a sweep that ends at a crossing. */
    if (!SIM_RESERVE(memory, mesh->sides, 3 * node_count)) return false;
    sweep s = {.mesh = mesh, .count = count, .edges = sim_alloc(memory, bytes)};
    if (!s.edges) return false;
    s.spare = (node *)(s.edges + count);
    s.corners = (corner *)(s.spare + node_count);
    s.sorted = s.corners + count;
    s.active = (uint32_t *)(s.sorted + count);
    place_on_grid(&s, mesh->contour);
    *crossed = !pass_all(&s);
    sim_free(memory, s.edges, bytes);
    return !*crossed;
}
