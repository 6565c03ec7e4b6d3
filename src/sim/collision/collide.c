/* Has Chipmunk collide two pieces, and mends what it gets wrong.
 *
 * Chipmunk only tells of shapes that overlap. To learn of those that do not, one is given a radius that
 * reaches the other, and its points are moved back afterwards. */
#include "sim/collision/manifold.h"

#include <chipmunk/chipmunk_private.h>

/* Rounding error in a point, as a share of the size of the numbers that it came from. */
#define NOISE 1e-12
/* In units of `fine`: more than bodies overlap even in a crowd. */
#define DEEP 30

/* One of Chipmunk's shapes, in world coordinates. It has only the fields that cpCollide reads. */
typedef struct {
    union {
        cpShape base;
        cpCircleShape circle;
        cpSegmentShape segment;
        cpPolyShape polygon;
    };
    double *radius;
    cpVect middle;
    struct cpSplittingPlane planes[SIM_MAX_PIECE_CORNERS];
} placed_shape;

static cpVect outward(cpVect from, cpVect to) {
    return cpvnormalize(cpvrperp(cpvsub(to, from)));
}

static void place(placed_shape *shape, const sim_convex *piece, const sim_rigid *rigid) {
    static const cpShapeClass classes[] = {
        {.type = CP_CIRCLE_SHAPE}, {.type = CP_SEGMENT_SHAPE}, {.type = CP_POLY_SHAPE}};
    struct cpSplittingPlane *planes = shape->planes;
    uint32_t count = piece->count;
    planes[0].v0 = cpTransformPoint(rigid->pose, piece->corners[0]);
    for (uint32_t i = 1; i < count; i++) planes[i].v0 = cpTransformPoint(rigid->pose, piece->corners[i]);
    shape->middle = cpvadd(planes[0].v0, planes[count / 2].v0);
    shape->base.klass = &classes[count < 3 ? count - 1 : 2];
    shape->base.body = (cpBody *)rigid;
    shape->base.hashid = 0;
    if (count == 1) {
        shape->circle.tc = planes[0].v0;
        shape->radius = &shape->circle.r;
    } else if (count == 2) {
        shape->segment.ta = planes[0].v0;
        shape->segment.tb = planes[1].v0;
        shape->segment.tn = outward(planes[0].v0, planes[1].v0);
        shape->segment.a_tangent = shape->segment.b_tangent = cpvzero;
        shape->radius = &shape->segment.r;
    } else {
        for (uint32_t i = 0, before = count - 1; i < count; before = i++)
            planes[i].n = outward(planes[before].v0, planes[i].v0);
        shape->polygon.planes = planes;
        shape->polygon.count = (int)count;
        shape->radius = &shape->polygon.r;
    }
    *shape->radius = piece->radius;
}

/* The edge of a polygon that a point of its own coordinates is furthest outside. False if it is inside, or
 * within `margin` of that. */
static bool find_facing_edge(const sim_convex *polygon, cpVect point, double margin, cpVect edge[2]) {
    double furthest = margin * margin;
    bool found = false;
    for (uint32_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        cpVect from = polygon->corners[before], along = cpvsub(polygon->corners[i], from);
        double beyond = cpvcross(cpvsub(point, from), along);
        if (beyond <= 0 || beyond * beyond <= furthest * cpvlengthsq(along)) continue;
        furthest = beyond * beyond / cpvlengthsq(along);
        edge[0] = from;
        edge[1] = polygon->corners[i];
        found = true;
    }
    return found;
}

/* To a circle outside it, a polygon is the same as one of its edges, which Chipmunk collides with no search.
 */
static void place_facing(placed_shape *shape, const sim_convex *piece, const sim_rigid *rigid,
                         const sim_convex *other, const sim_rigid *other_rigid) {
    cpVect edge[2];
    if (piece->count > 2 && other->count == 1) {
        cpVect centre = cpTransformPoint(other_rigid->pose, other->corners[0]);
        centre = cpvunrotate(cpvsub(centre, cpv(rigid->pose.tx, rigid->pose.ty)),
                             cpv(rigid->pose.a, rigid->pose.b));
        if (find_facing_edge(piece, centre, other_rigid->fine, edge)) {
            place(shape, &(sim_convex){edge, 2, piece->radius}, rigid);
            return;
        }
    }
    place(shape, piece, rigid);
}

/* With no cached start, Chipmunk's search begins across the line between the shapes' bounds, and finds no
 * normal if those are concentric. */
static void aim_search(placed_shape *a, placed_shape *b) {
    cpVect between = cpveql(a->middle, b->middle) ? cpv(1, 0.3) : cpvsub(b->middle, a->middle);
    a->base.bb = cpBBNew(0, 0, 0, 0);
    b->base.bb = cpBBNewForCircle(between, 0);
}

/* Chipmunk cannot tell the two ends of a segment apart if it lies along the normal. */
static bool is_end_on(const cpShape *shape, cpVect normal) {
    return shape->klass->type == CP_SEGMENT_SHAPE &&
           fabs(cpvdot(((const cpSegmentShape *)shape)->tn, normal)) < 1e-6;
}

/* Beside a segment, a circle's normal is the segment's but for rounding, which is left out. */
static cpVect squared_normal(const struct cpCollisionInfo *info) {
    if (info->a->klass->type != CP_CIRCLE_SHAPE || info->b->klass->type != CP_SEGMENT_SHAPE) return info->n;
    cpVect face = ((const cpSegmentShape *)info->b)->tn;
    return fabs(cpvcross(face, info->n)) < 1e-9 ? cpvmult(face, copysign(1, cpvdot(face, info->n))) : info->n;
}

/* Keeps the points that face each other along the normal. Chipmunk also pairs the ends of edges that do not,
 * and where two edges lie exactly in line, it may take them to touch however far apart they are. */
static void keep_facing(const struct cpCollisionInfo *info, double growth, sim_found_points *found) {
    /* Against a circle, it adds a polygon's rounding on the wrong side. */
    bool misplaced = info->a->klass->type == CP_CIRCLE_SHAPE && info->b->klass->type == CP_POLY_SHAPE;
    double rounding = misplaced ? ((const cpPolyShape *)info->b)->r : 0;
    found->normal = squared_normal(info);
    found->count = 0;
    if (!(cpvlengthsq(info->n) > 0.5)) return;
    if (info->a->klass->type != CP_CIRCLE_SHAPE &&
        (is_end_on(info->a, info->n) || is_end_on(info->b, info->n)))
        return;
    for (int i = 0; i < info->count; i++) {
        cpVect on_a = cpvsub(info->arr[i].r1, cpvmult(info->n, growth));
        cpVect on_b = cpvsub(info->arr[i].r2, cpvmult(info->n, 2 * rounding));
        double noise = NOISE * (growth + fabs(on_a.x) + fabs(on_a.y) + fabs(on_b.x) + fabs(on_b.y));
        cpVect between = cpvsub(on_b, on_a);
        if (!(fabs(cpvcross(between, info->n)) <= noise + 1e-6 * fabs(cpvdot(between, info->n)))) continue;
        if (found->count > 0 && cpvnear(on_a, found->on_a[0], noise)) continue;
        found->on_a[found->count] = on_a;
        found->on_b[found->count++] = on_b;
    }
}

static double extent(const placed_shape *shape, const sim_convex *piece, cpVect direction) {
    double most = -INFINITY;
    for (uint32_t i = 0; i < piece->count; i++) most = cpfmax(most, cpvdot(shape->planes[i].v0, direction));
    return most + piece->radius;
}

/* Where a corner lies exactly on a corner, Chipmunk's search may end on the wrong sides. It then gives the
 * way out through the far side, or takes the pieces to be apart or touching along a normal that does not part
 * them. */
static bool is_astray(const placed_shape shapes[2], const sim_rigid *rigids[2], const sim_collider *a,
                      const sim_collider *b, const sim_found_points *found) {
    if (found->count == 0 || a->piece.count == 1 || b->piece.count == 1) return false;
    cpVect normal = found->normal;
    int last = found->count - 1;
    double gap = cpfmin(cpvdot(cpvsub(found->on_b[0], found->on_a[0]), normal),
                        cpvdot(cpvsub(found->on_b[last], found->on_a[last]), normal));
    double fine = cpfmin(rigids[0]->fine, rigids[1]->fine);
    if (gap < -DEEP * fine)
        return sim_gap(a->piece, rigids[0]->pose, b->piece, rigids[1]->pose).distance > gap / 2;
    return -extent(&shapes[0], &a->piece, normal) - extent(&shapes[1], &b->piece, cpvneg(normal)) <
           gap - cpfmax(gap, fine / 2) / 2;
}

static void turn_round(sim_found_points *found) {
    found->normal = cpvneg(found->normal);
    for (int i = 0; i < found->count; i++) {
        cpVect on_a = found->on_a[i];
        found->on_a[i] = found->on_b[i];
        found->on_b[i] = on_a;
    }
}

static void find_by_distance(const sim_collider *a, const sim_rigid *rigid_a, const sim_collider *b,
                             const sim_rigid *rigid_b, sim_found_points *found) {
    sim_separation gap = sim_gap(a->piece, rigid_a->pose, b->piece, rigid_b->pose);
    cpVect half = cpvmult(gap.normal, gap.distance / 2);
    *found = (sim_found_points){gap.normal, 1, {cpvsub(gap.point, half)}, {cpvadd(gap.point, half)}};
}

/* Returns false if they are apart by more than `growth`. */
static bool find(const sim_collider *a, const sim_rigid *rigid_a, const sim_collider *b,
                 const sim_rigid *rigid_b, double growth, uint32_t *cache, sim_found_points *found) {
    placed_shape shapes[2];
    place_facing(&shapes[0], &a->piece, rigid_a, &b->piece, rigid_b);
    place_facing(&shapes[1], &b->piece, rigid_b, &a->piece, rigid_a);
    bool turned = shapes[0].base.klass->type > shapes[1].base.klass->type;
    placed_shape *first = &shapes[turned], *second = &shapes[!turned];
    *first->radius += growth;
    if (*cache == 0) aim_search(first, second);

    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
    struct cpCollisionInfo info = cpCollide(&first->base, &second->base, *cache, points);
    if (info.count == 0 && growth == 0) return false;
    keep_facing(&info, growth, found);
    if (turned) turn_round(found);
    if (growth > 0 && is_astray(shapes, (const sim_rigid *[]){rigid_a, rigid_b}, a, b, found))
        found->count = 0;
    *cache = found->count > 0 ? info.id : 0;
    if (found->count > 0) return true;
    find_by_distance(a, rigid_a, b, rigid_b, found);
    return growth > 0 || cpvdot(cpvsub(found->on_b[0], found->on_a[0]), found->normal) <= 0;
}

void sim_collide(sim_manifold *manifold, const sim_collider *a, const sim_rigid *rigid_a,
                 const sim_collider *b, const sim_rigid *rigid_b, double skin) {
    cpVect apart = cpvsub(rigid_b->position, rigid_a->position);
    double beyond_all =
        2 * (fabs(apart.x) + fabs(apart.y) + a->reach + b->reach) + a->piece.radius + b->piece.radius;
    sim_found_points found;
    find(a, rigid_a, b, rigid_b, beyond_all, &manifold->cache, &found);
    sim_manifold_set(manifold, &found, rigid_a, rigid_b, skin);
    manifold->reach_a = a->reach;
    manifold->reach_b = b->reach;
}

bool sim_overlap(sim_manifold *manifold, const sim_collider *a, const sim_rigid *rigid_a,
                 const sim_collider *b, const sim_rigid *rigid_b) {
    sim_found_points found;
    uint32_t cache = 0;
    if (!find(a, rigid_a, b, rigid_b, 0, &cache, &found)) return false;
    sim_manifold_set(manifold, &found, rigid_a, rigid_b, 0);
    return true;
}
