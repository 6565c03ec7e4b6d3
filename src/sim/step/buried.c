/* Pushes a body out of a concave shape that it was made in or moved into.
 *
 * Each piece would push it out by its own nearest side, which may lead into the next piece and back again. So
 * while the body's middle is inside, it is pushed along whichever of the shape's axes leaves all of it
 * soonest. */
#include "sim/one_way.h"
#include "sim/query/part_search.h"
#include "sim/step/stepper.h"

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
        sim_visit_box(shape->body->world, cpBBNewForCircle(p.point, 0), try_piece, &p);
        if (p.ahead < 0) break;
        length += p.ahead + gap;
    }
    return length;
}

static bool may_be_buried(const sim_collision *c, int ground) {
    const sim_shape *shape = sim_shape_at(c->pair, !ground), *around = sim_shape_at(c->pair, ground);
    const sim_outline *outline = shape->outline;
    return around->outline->piece_count > 1 && around->outline->kind != SIM_CHAIN &&
           outline->piece_count == 1 && outline->width > 0 &&
           -sim_manifold_gap(&c->manifold) > 0.45 * outline->width &&
           c->pair->tag & (ground == 1 ? SIM_PUSHES_A : SIM_PUSHES_B) && !sim_shape_is_one_way(around);
}

void step_push_through_middle(sim_collision *c, int ground, cpVect out, double level) {
    const sim_shape *shape = sim_shape_at(c->pair, !ground);
    cpTransform pose = shape->body->rigid.pose;
    sim_convex centre = {&shape->outline->centroid, 1, 0};
    centre.radius = sim_extent(sim_collider_at(c, !ground)->piece, pose, cpvneg(out)) +
                    cpvdot(cpTransformPoint(pose, shape->outline->centroid), out);
    sim_manifold_set_on_plane(&c->manifold, &c->bodies[0]->rigid, &c->bodies[1]->rigid, ground, &centre, out,
                              level);
}

static bool dig_out(sim_collision *c, int ground) {
    if (!may_be_buried(c, ground)) return false;
    const sim_shape *shape = sim_shape_at(c->pair, !ground), *around = sim_shape_at(c->pair, ground);
    cpVect middle = cpTransformPoint(shape->body->rigid.pose, shape->outline->centroid), out = cpvzero;
    cpVect direction = cpTransformVect(around->body->rigid.pose, cpv(0, 1));
    double shortest = INFINITY;
    for (int i = 0; i < 4; i++, direction = cpvperp(direction)) {
        double length = way_out(around, middle, direction, c->fine / 16);
        if (length == 0) return false;
        if (length < shortest) shortest = length, out = direction;
    }
    step_push_through_middle(c, ground, out, cpvdot(middle, out) + shortest + around->outline->radius);
    return true;
}

void step_dig_out(sim_collision *c) {
    if (!dig_out(c, 0) && !dig_out(c, 1)) return;
    c->contact->way_out = c;
    c->stale = true;
    c->hidden = false;
}

bool step_bars_way_out(const sim_collision *c) {
    const sim_collision *way_out = c->contact->way_out;
    return way_out && way_out != c &&
           (sim_manifold_gap(&c->manifold) < -c->fine ||
            cpvdot(c->manifold.normal, way_out->manifold.normal) < -0.1);
}
