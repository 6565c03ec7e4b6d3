/* Keeps bodies from snagging where two pieces of ground lie flush, whether they are of one shape or not.
 *
 * Each piece is collided alone, so a body that slides along one meets the side or the corner of the next. But
 * the face that supports the body already keeps it out of all that lies behind that face. So a piece that
 * lies wholly behind it is hidden. And where a piece rises from behind it, as a ramp does, it pushes with the
 * face that rises. Only a face that pushes the body now counts, so a neighbour that is destroyed, filtered or
 * passed through leaves a real edge. */
#include "geometry/cast.h"
#include "sim/step/stepper.h"

/* Cosines: of two normals that are the same, and of a normal that is near enough to that of a face. */
#define SAME (1 - 1e-12)
#define NEAR 0.9999
/* Likewise, of a normal that comes down on a face, and not against its edge. */
#define FROM_ABOVE 0.9
/* Likewise, of two normals that are less than a right angle apart. */
#define SAME_SIDE 0.1
/* A body that has more supports than this is compared only with the latest. */
#define MOST_COMPARED 24

/* A face, in world coordinates. */
typedef struct {
    cpVect normal;
    double level; /* how far along its normal it lies */
} plane;

/* A collision, seen from one of its ends, the ground. */
typedef struct {
    const sim_collision *collision;
    int ground;
} view;

typedef enum { CLEAR, HIDDEN, AT_FOOT } finding;

static sim_body *ground_body(view v) {
    return v.collision->bodies[v.ground];
}

static cpVect outward(view v) {
    return cpvmult(v.collision->manifold.normal, v.ground == 0 ? 1 : -1);
}

static double extent(view v, int end, cpVect direction) {
    return sim_extent(sim_collider_at(v.collision, end)->piece, v.collision->bodies[end]->rigid.pose,
                      direction);
}

static cpVect corner_of(view v, int end, uint32_t index) {
    const sim_convex *piece = &sim_collider_at(v.collision, end)->piece;
    return cpTransformPoint(v.collision->bodies[end]->rigid.pose, piece->corners[index % piece->count]);
}

static plane face_of(view v, uint32_t index) {
    cpVect start = corner_of(v, v.ground, index);
    cpVect normal = cpvnormalize(cpvrperp(cpvsub(corner_of(v, v.ground, index + 1), start)));
    return (plane){normal, cpvdot(start, normal) + sim_collider_at(v.collision, v.ground)->piece.radius};
}

static uint32_t face_count(view v) {
    uint32_t corners = sim_collider_at(v.collision, v.ground)->piece.count;
    return corners > 1 ? corners : 0;
}

/* False if the ground pushes with a corner. */
static bool find_pushing_face(view v, plane *face) {
    if (face_count(v) == 0) return false;
    const sim_convex *piece = &sim_collider_at(v.collision, v.ground)->piece;
    const cpTransform *pose = &ground_body(v)->rigid.pose;
    cpVect normal = cpvunrotate(outward(v), cpv(pose->a, pose->b));
    double best = NEAR * NEAR;
    uint32_t found = UINT32_MAX;
    for (uint32_t i = 0; i < piece->count; i++) {
        cpVect along = cpvsub(piece->corners[i + 1 < piece->count ? i + 1 : 0], piece->corners[i]);
        double facing = cpvcross(normal, along), length_squared = cpvlengthsq(along);
        if (facing > 0 && facing * facing > best * length_squared)
            best = facing * facing / length_squared, found = i;
    }
    if (found != UINT32_MAX) *face = face_of(v, found);
    return found != UINT32_MAX;
}

/* Whether the ground is of one body with a support, or at most slides along that one's face. */
static bool keeps_level(view v, view support) {
    const sim_body *a = ground_body(v), *b = ground_body(support);
    if (a == b) return true;
    if (a->type == FILTER_DYNAMIC || b->type == FILTER_DYNAMIC || a->rigid.spin != 0 || b->rigid.spin != 0)
        return false;
    cpVect slide = cpvsub(a->rigid.velocity, b->rigid.velocity);
    return fabs(cpvdot(slide, outward(support))) <= 1e-9 * cpvlength(slide);
}

static bool touches_only_behind(view v, plane face) {
    const sim_manifold *manifold = &v.collision->manifold;
    double touching = cpfmax(sim_manifold_gap(manifold), 0) + PARTING_GAP * v.collision->fine;
    for (int i = 0; i < manifold->count; i++) {
        const sim_manifold_point *point = &manifold->points[i];
        cpVect on_ground =
            cpvadd(ground_body(v)->rigid.position, v.ground == 0 ? point->arm_a : point->arm_b);
        if (point->gap <= touching && cpvdot(on_ground, face.normal) > face.level) return false;
    }
    return true;
}

/* How far a body may have sunk into the ground. */
static double sinking(const sim_collision *c) {
    return 2 * cpfmax(c->slop, c->fine);
}

static bool rises_through(view v, uint32_t face, plane floor) {
    double level = floor.level - sim_collider_at(v.collision, v.ground)->piece.radius;
    return (cpvdot(corner_of(v, v.ground, face), floor.normal) > level) !=
           (cpvdot(corner_of(v, v.ground, face + 1), floor.normal) > level);
}

/* Of the ground's faces, or of those that rise through `floor` if that is given, the one that the visitor is
 * furthest outside. False if it is far behind even that. */
static bool find_outer_face(view v, const plane *floor, plane *outer) {
    double best = -INFINITY;
    for (uint32_t i = 0; i < face_count(v); i++) {
        if (floor && !rises_through(v, i, *floor)) continue;
        plane face = face_of(v, i);
        double gap = -extent(v, !v.ground, cpvneg(face.normal)) - face.level;
        if (gap > best) best = gap, *outer = face;
    }
    return best >= cpfmin(sim_manifold_gap(&v.collision->manifold), 0) - sinking(v.collision);
}

/* Whether the ground bears the visitor on a face that goes on from this one, and not on a corner. */
static bool lies_level_with(view v, plane floor) {
    plane own;
    return find_pushing_face(v, &own) && cpvdot(own.normal, floor.normal) > NEAR &&
           cpvdot(own.normal, outward(v)) > SAME;
}

/* Sets `face` to the one that is to push instead. */
static finding compare(view v, view support, bool feet, plane *face) {
    plane floor;
    if (cpvdot(outward(v), outward(support)) > SAME || !find_pushing_face(support, &floor)) return CLEAR;
    *face = floor;
    floor.level += FLUSH * v.collision->fine;
    if (extent(v, v.ground, floor.normal) <= floor.level) {
        return lies_level_with(v, floor) ? CLEAR : HIDDEN;
    }
    bool at_foot = feet && touches_only_behind(v, floor) && find_outer_face(v, &floor, face);
    return at_foot && cpvdot(face->normal, outward(v)) < NEAR ? AT_FOOT : CLEAR;
}

/* Before the contacts are open, `sure` is false, and any support that may turn out to push counts. */
static bool counts(const sim_collision *support, bool sure) {
    if (sure) return !support->suspect && sim_collision_blocks(support);
    return !support->contact || !support->contact->passing;
}

static sim_collision *next_support(const sim_collision *support, const sim_body *keeper) {
    return support->next_support[support->bodies[1] == keeper];
}

/* Compares it with the other supports of the same visitor. */
static finding compare_all(view v, bool sure, bool feet, plane *face) {
    const sim_collision *c = v.collision;
    const broad_proxy *visitor = c->pair->ends[!v.ground];
    const sim_body *keeper =
        c->bodies[!v.ground]->type == FILTER_DYNAMIC ? c->bodies[!v.ground] : ground_body(v);
    finding found = CLEAR;
    const sim_collision *other = keeper->supports;
    for (int i = 0; other && i < MOST_COMPARED; i++, other = next_support(other, keeper)) {
        view support = {other, other->pair->ends[0] == visitor};
        if (other == c || other->pair->ends[!support.ground] != visitor || !keeps_level(v, support) ||
            !counts(other, sure))
            continue;
        plane its_face;
        finding its = compare(v, support, feet, &its_face);
        if (its != CLEAR) found = its, *face = its_face;
        if (its == HIDDEN) break;
    }
    return found;
}

static finding examine(view *v, bool sure, bool feet, plane *face) {
    for (v->ground = 0; v->ground < 2; v->ground++) {
        const sim_body *ground = ground_body(*v);
        if (ground->type == FILTER_DYNAMIC && ground->part_count == 1) continue;
        finding found = compare_all(*v, sure, feet, face);
        if (found != CLEAR) return found;
    }
    return CLEAR;
}

static bool is_at_corner(view v, int end, const sim_manifold_point *point) {
    const sim_collision *c = v.collision;
    const sim_convex *piece = &sim_collider_at(c, end)->piece;
    cpVect place = cpvadd(c->bodies[end]->rigid.position, end == 0 ? point->arm_a : point->arm_b);
    for (uint32_t i = 0; i < piece->count && piece->radius == 0; i++) {
        if (cpvnear(place, corner_of(v, end, i), sinking(c))) return true;
    }
    return false;
}

/* Whether they touch only where a sharp corner of each meets the other's. */
static bool is_corner_on_corner(view v) {
    const sim_collision *c = v.collision;
    const sim_manifold_point *first = c->manifold.points, *last = first + c->manifold.count - 1;
    const sim_manifold_point *nearest = first->gap <= last->gap ? first : last;
    bool one_place = cpfmax(first->gap, last->gap) > PARTING_GAP * c->fine ||
                     cpvnear(first->arm_a, last->arm_a, sinking(c));
    return one_place && is_at_corner(v, !v.ground, nearest) && is_at_corner(v, v.ground, nearest);
}

/* A flat side that has sunk a little, and is a little tilted, would ride up on the corners of the ground. And
 * a corner on a corner could have any of many normals, but only that of a face can hide the next piece. */
void step_square_to_ground(sim_collision *c) {
    view v = {c, c->bodies[0]->type == FILTER_DYNAMIC};
    plane face = {0};
    if (ground_body(v)->type == FILTER_DYNAMIC) return;
    bool squared = find_pushing_face(v, &face) ? c->manifold.count == 2
                                               : is_corner_on_corner(v) && find_outer_face(v, NULL, &face) &&
                                                     cpvdot(face.normal, outward(v)) > SAME_SIDE;
    if (squared) c->manifold.normal = cpvmult(face.normal, v.ground == 0 ? 1 : -1);
}

bool step_faces_corner(const sim_collision *c) {
    view v = {c, c->bodies[0]->type == FILTER_DYNAMIC};
    plane face;
    return ground_body(v)->type != FILTER_DYNAMIC && !find_pushing_face(v, &face);
}

void step_add_support(sim_collision *c) {
    for (int end = 0; end < 2; end++) {
        if (c->bodies[end]->type != FILTER_DYNAMIC) continue;
        c->next_support[end] = c->bodies[end]->supports;
        c->bodies[end]->supports = c;
    }
}

bool step_may_be_at_seam(const sim_collision *c) {
    plane face;
    return examine(&(view){c, 0}, false, true, &face) != CLEAR;
}

/* A body that tips on its support may bring another corner down on the piece, from above. */
static bool may_tip_on_to(view v, plane floor) {
    const sim_body *visitor = v.collision->bodies[!v.ground];
    double spin =
        cpfmax(fabs(visitor->rigid.spin), fabs(sim_leg_velocity(&visitor->leg, visitor->world->dt).angular));
    return sim_collider_at(v.collision, !v.ground)->reach * spin * visitor->world->dt > v.collision->fine &&
           cpvdot(outward(v), floor.normal) > FROM_ABOVE;
}

bool step_is_hidden(const sim_collision *c) {
    view v = {c, 0};
    plane face;
    return c->seamed && examine(&v, true, false, &face) == HIDDEN && !may_tip_on_to(v, face);
}

static void push_with(sim_collision *c, int ground, plane face) {
    sim_manifold_set_on_plane(&c->manifold, &c->bodies[0]->rigid, &c->bodies[1]->rigid, ground,
                              &sim_collider_at(c, !ground)->piece, face.normal, face.level + c->skin);
    c->stale = true;
}

bool step_mend_seam(sim_collision *c) {
    view v = {c, 0};
    plane face;
    finding found = examine(&v, true, true, &face);
    if (found != CLEAR) push_with(c, v.ground, face);
    return found == HIDDEN;
}

static void mend_admitted(sim_collision *c) {
    view v = {c, 0};
    plane face;
    finding found = examine(&v, true, true, &face);
    c->hidden = c->suspect = found == HIDDEN && !may_tip_on_to(v, face);
    if (found == AT_FOOT || c->hidden) push_with(c, v.ground, face);
}

void step_admit_support(sim_collision *c) {
    if (!c->seamed || !c->contact) return;
    mend_admitted(c);
    if (!c->touching) step_add_support(c);
    for (int end = 0; end < 2; end++) {
        if (c->bodies[end]->type != FILTER_DYNAMIC) continue;
        sim_collision *other = c->bodies[end]->supports;
        for (int i = 0; other && i < MOST_COMPARED; i++, other = next_support(other, c->bodies[end])) {
            if (other != c && other->admitted && !other->hidden) mend_admitted(other);
        }
    }
}
