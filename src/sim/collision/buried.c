/* Pushes a body out of a concave shape that it was made in or moved into.
 *
 * Each piece would push it out by its own nearest side, which may lead into the next piece and back again. So
 * while the body's middle is inside, it is pushed along whichever of the shape's axes leaves all of it
 * soonest. */
#include "sim/solver/private.h"

#include "sim/one_way.h"

/* A way out that crosses more pieces than this is taken to end there. */
#define MAX_CROSSED 32

/* A point on its way through a shape, in world coordinates. */
typedef struct {
    const sim_shape *shape;
    cpVect point, direction;
    double ahead; /* how far the pieces that hold the point reach beyond it, or below 0 if none does */
} probe;

static double try_piece(void *user, sim_shape *shape, uint32_t index, const sim_convex *placed) {
    (void)index;
    probe *p = user;
    if (shape != p->shape) return 1;
    const cpVect *corners = placed->corners;
    double ahead = INFINITY;
    for (uint32_t i = 0; i < placed->count; i++) {
        cpVect outward = cpvrperp(cpvsub(corners[(i + 1) % placed->count], corners[i]));
        double room = cpvdot(cpvsub(corners[i], p->point), outward), speed = cpvdot(p->direction, outward);
        if (room < 0) return 1;
        if (speed > 0) ahead = cpfmin(ahead, room / speed);
    }
    p->ahead = cpfmax(p->ahead, ahead);
    return 1;
}

/* 0 if the start is outside. Each stride goes on by `gap`, to get into the next piece. */
static double way_out(const sim_shape *shape, cpVect start, cpVect direction, double gap) {
    double length = 0;
    for (int crossed = 0; crossed < MAX_CROSSED; crossed++) {
        probe p = {shape, cpvadd(start, cpvmult(direction, length)), direction, -1};
        engine_visit_box(shape->body->world, cpBBNewForCircle(p.point, 0), try_piece, &p);
        if (p.ahead < 0) break;
        length += p.ahead + gap;
    }
    return length;
}

static bool may_be_buried(const engine_pair *pair, const engine_part *part, const engine_part *ground) {
    const sim_outline *outline = part->shape->outline;
    return ground->seamed && ground->shape->outline->kind != SIM_CHAIN && !part->seamed &&
           outline->width > 0 && pair->manifold->depth > 0.45 * outline->width &&
           pair->verdict & (part == pair->a ? SIM_PUSHES_A : SIM_PUSHES_B) &&
           !sim_shape_is_one_way(ground->shape);
}

static bool dig_out(engine_pair *pair, const engine_part *part, const engine_part *ground) {
    if (!may_be_buried(pair, part, ground)) return false;
    const sim_shape *shape = part->shape;
    cpTransform pose = engine_body_pose(shape->body);
    cpVect middle = cpTransformPoint(pose, shape->outline->centroid), out = cpvzero;
    cpVect direction = cpTransformVect(engine_body_pose(ground->shape->body), cpv(0, 1));
    double shortest = INFINITY;
    for (int i = 0; i < 4; i++, direction = cpvperp(direction)) {
        double length = way_out(ground->shape, middle, direction, sim_fine_length(shape, ground->shape) / 16);
        if (length == 0) return false;
        if (length < shortest) shortest = length, out = direction;
    }
    double height = shortest + ground->shape->outline->radius;
    double behind = sim_extent(sim_outline_piece(shape->outline, 0), pose, cpvneg(out)) + cpvdot(middle, out);
    engine_manifold_redirect(pair->manifold, ground->shape->body, out, cpvadd(middle, cpvmult(out, height)),
                             height + behind);
    return true;
}

bool engine_dig_out(engine_pair *pair) {
    return dig_out(pair, pair->a, pair->b) || dig_out(pair, pair->b, pair->a);
}
