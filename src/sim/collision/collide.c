/* Has Chipmunk collide two parts, mends what it gets wrong, and keeps their manifold. */
#include "sim/solver/private.h"

static double *radius_of_segment(engine_part *part) {
    return &((cpSegmentShape *)&part->cp)->r;
}

double engine_pair_skin(const engine_pair *pair) {
    if (pair->a->skin == 0 || pair->b->skin == 0) return 0;
    return cpfmax(0, cpfmin(pair->a->skin, pair->b->skin) - *radius_of_segment(pair->a) -
                         *radius_of_segment(pair->b));
}

void engine_overlap_of(cpShape *a, cpShape *b, cpCollisionID *id, engine_overlap *overlap) {
    /* The search starts across the line between the bounds' centres. If they coincide it finds no normal. */
    cpBB bounds = a->bb;
    bool concentric = *id == 0 && cpveql(cpBBCenter(bounds), cpBBCenter(b->bb));
    if (concentric) a->bb = cpBBOffset(bounds, cpv(-1, -0.3));
    /* The order decides which of two points is solved first. Chipmunk's own tree puts a static shape first.
     */
    bool swap = a->klass == b->klass && ((const sim_body *)b->body)->type == FILTER_STATIC;
    struct cpCollisionInfo info = cpCollide(swap ? b : a, swap ? a : b, *id, overlap->points);
    if (concentric) a->bb = bounds;
    *id = info.id;
    overlap->normal = cpv(info.n.x, info.n.y);
    overlap->count = info.count;
    overlap->turned = info.a != a;

    /* Against a circle, Chipmunk adds a polygon's rounding on the wrong side. */
    if (info.count == 0 || info.a->klass->type != CP_CIRCLE_SHAPE || info.b->klass->type != CP_POLY_SHAPE)
        return;
    double rounding = ((const cpPolyShape *)info.b)->r;
    if (rounding > 0) overlap->points[0].r2 = cpvsub(overlap->points[0].r2, cpvmult(info.n, 2 * rounding));
}

static void overlap_with_skin(engine_pair *pair, double skin, engine_overlap *overlap) {
    double *radius = radius_of_segment(pair->a), own = *radius;
    *radius += skin;
    engine_overlap_of(&pair->a->cp, &pair->b->cp, &pair->collision_id, overlap);
    *radius = own;
}

/* For pieces that lie exactly in line, which can leave Chipmunk with no normal or a false one. */
static void overlap_by_gap(engine_pair *pair, double skin, engine_overlap *overlap) {
    const sim_shape *a = pair->a->shape, *b = pair->b->shape;
    sim_separation gap = sim_gap(sim_outline_piece(a->outline, pair->a->piece), engine_body_pose(a->body),
                                 sim_outline_piece(b->outline, pair->b->piece), engine_body_pose(b->body));
    cpVect half = cpvmult(gap.normal, (gap.distance - skin) / 2);
    *overlap = (engine_overlap){.normal = gap.normal, .count = gap.distance <= skin};
    overlap->points[0].r1 = cpvsub(gap.point, half);
    overlap->points[0].r2 = cpvadd(gap.point, half);
    pair->collision_id = 0;
}

/* As in Chipmunk, a point keeps the impulses of the same point if that was solved within three steps, but
 * they are applied again only if it was the step before. */
static void take_points(const sim_world *world, engine_manifold *manifold, const engine_overlap *overlap) {
    bool recent = manifold->solve_step == manifold->touch_step;
    int old_count = recent ? manifold->count : 0;
    struct {
        cpHashValue hash;
        double normal, tangent;
    } old[CP_MAX_CONTACTS_PER_ARBITER];
    for (int i = 0; i < CP_MAX_CONTACTS_PER_ARBITER && i < old_count; i++) {
        old[i].hash = manifold->points[i].hash;
        old[i].normal = manifold->points[i].normal_impulse;
        old[i].tangent = manifold->points[i].tangent_impulse;
    }
    manifold->warm = recent && manifold->solve_step + 1 == world->steps;
    manifold->unapplied = cpvzero;
    manifold->depth = 0;
    for (int i = 0; i < overlap->count; i++) {
        const struct cpContact *found = &overlap->points[i];
        engine_point *point = &manifold->points[i];
        cpVect impulse = cpvzero;
        for (int j = 0; j < CP_MAX_CONTACTS_PER_ARBITER && j < old_count; j++) {
            if (old[j].hash == found->hash) impulse = cpv(old[j].normal, old[j].tangent);
        }
        point->r1 = cpvsub(found->r1, engine_rigid(manifold->a)->p);
        point->r2 = cpvsub(found->r2, engine_rigid(manifold->b)->p);
        point->normal_impulse = impulse.x;
        point->tangent_impulse = impulse.y;
        point->hash = found->hash;
        if (!manifold->warm) manifold->unapplied = cpvadd(manifold->unapplied, impulse);
        manifold->depth = cpfmax(manifold->depth, cpvdot(cpvsub(found->r1, found->r2), overlap->normal));
    }
    manifold->count = (uint8_t)overlap->count;
    manifold->normal = cpv(overlap->normal.x, overlap->normal.y);
    manifold->touch_step = world->steps;
}

static bool find_overlap(engine_pair *pair, engine_overlap *overlap) {
    double skin = engine_pair_skin(pair);
    cpBB a = pair->a->cp.bb, b = pair->b->cp.bb;
    if ((a.l - skin > b.r) | (b.l > a.r + skin) | (a.b - skin > b.t) | (b.b > a.t + skin)) {
        pair->collision_id = 0; /* or the result would depend on how long the pair stays listed */
        return false;
    }
    if (skin > 0)
        overlap_with_skin(pair, skin, overlap);
    else
        engine_overlap_of(&pair->a->cp, &pair->b->cp, &pair->collision_id, overlap);
    if (overlap->count > 0 && !(cpvlengthsq(overlap->normal) > 0.5)) overlap_by_gap(pair, skin, overlap);
    return overlap->count > 0;
}

bool engine_collide(sim_world *world, engine_pair *pair) {
    engine_overlap overlap;
    if (!find_overlap(pair, &overlap)) return false;
    if (!pair->manifold)
        pair->manifold =
            sim_pool_take(&world->memory, &world->engine->finder.manifolds, sizeof *pair->manifold);
    engine_manifold *manifold = pair->manifold;
    if (!manifold) {
        sim_world_fail(world, SIM_NO_MEMORY);
        return false;
    }
    manifold->ghost = (pair->a->seamed || pair->b->seamed) && engine_is_ghost(pair, &overlap);
    if (manifold->turned != overlap.turned) pair->steady = false;
    manifold->turned = overlap.turned;
    manifold->a = (sim_body *)(overlap.turned ? pair->b : pair->a)->cp.body;
    manifold->b = (sim_body *)(overlap.turned ? pair->a : pair->b)->cp.body;
    take_points(world, manifold, &overlap);
    return true;
}

void engine_manifold_redirect(engine_manifold *manifold, const sim_body *pusher, cpVect normal, cpVect point,
                              double depth) {
    bool first = manifold->a == pusher;
    cpVect on_pusher = cpvsub(point, engine_rigid(pusher)->p);
    cpVect on_other =
        cpvsub(cpvsub(point, cpvmult(normal, depth)), engine_rigid(first ? manifold->b : manifold->a)->p);
    manifold->normal = first ? normal : cpvneg(normal);
    manifold->count = 1;
    manifold->depth = depth;
    manifold->unapplied = cpvzero;
    manifold->points[0] =
        (engine_point){.r1 = first ? on_pusher : on_other, .r2 = first ? on_other : on_pusher};
}

const engine_manifold *engine_manifold_read(const engine_manifold *manifold, engine_patch *patch) {
    cpVect centres = cpvadd(engine_rigid(manifold->a)->p, engine_rigid(manifold->b)->p);
    cpVect offsets = cpvzero, impulse = cpvneg(manifold->unapplied);
    for (int i = 0; i < manifold->count; i++) {
        const engine_point *point = &manifold->points[i];
        offsets = cpvadd(offsets, cpvadd(point->r1, point->r2));
        impulse = cpvadd(impulse, cpv(point->normal_impulse, point->tangent_impulse));
    }
    patch->point = cpvmult(cpvadd(centres, cpvmult(offsets, 1.0 / manifold->count)), 0.5);
    patch->normal = manifold->turned ? cpvneg(manifold->normal) : manifold->normal;
    patch->solved = manifold->solving;
    patch->impulse = manifold->solving ? cpvrotate(patch->normal, impulse) : cpvzero;
    patch->depth = manifold->depth;
    return manifold->next;
}
