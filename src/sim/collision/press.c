/* Keeps a body from being pressed through thin scenery.
 *
 * The solver leaves some overlap under a load, and a slow body is not swept. Once a body's middle is past a
 * wall's, the nearer way out is on the far side. So a body that is nearly that deep in a wall that pushed it
 * in the last step may slide along the wall, but goes no deeper. */
#include "sim/solver/private.h"

double engine_pair_deepest(const engine_pair *pair) {
    return 0.45 * (pair->a->shape->outline->width + pair->b->shape->outline->width) +
           0.75 * engine_pair_skin(pair);
}

static const engine_part *wall_of(const engine_pair *pair) {
    return pair->a->shape->side.type == FILTER_DYNAMIC ? pair->b : pair->a;
}

static const engine_part *other_of(const engine_pair *pair, const engine_part *part) {
    return part == pair->a ? pair->b : pair->a;
}

void engine_press_note(sim_world *world, engine_pair *pair) {
    double slow_move = other_of(pair, wall_of(pair))->shape->outline->width / 2;
    pair->pressed = pair->manifold->depth + slow_move > engine_pair_deepest(pair);
    world->engine->any_pressed |= pair->pressed;
}

static sim_convex piece_of(const engine_part *part) {
    return sim_outline_piece(part->shape->outline, part->piece);
}

/* Nothing has changed it since it was solved in the last step. */
static bool still_pushes(const sim_world *world, const engine_pair *pair) {
    const sim_contact *contact = pair->contact;
    return pair->manifold->solve_step + 1 == world->steps && contact && contact->begin_step < world->steps &&
           sim_contact_is_solid(contact) && !contact->dropping && !contact->skipped &&
           pair->a->shape->body->teleport_step != world->steps &&
           pair->b->shape->body->teleport_step != world->steps;
}

/* Returns whether it moved the body. */
static bool hold_back(const engine_pair *pair, const engine_part *wall) {
    const engine_part *part = other_of(pair, wall);
    sim_body *body = part->shape->body;
    sim_convex wall_piece = piece_of(wall), piece = piece_of(part);
    wall_piece.radius += engine_pair_skin(pair);
    cpTransform wall_then = engine_body_pose_before(wall->shape->body),
                wall_now = engine_body_pose(wall->shape->body);
    cpVect out_then = cpvmult(pair->manifold->normal, pair->manifold->a == body ? -1 : 1);
    cpVect out = cpTransformVect(wall_now, cpTransformVect(cpTransformRigidInverse(wall_then), out_then));
    double depth =
        sim_extent(wall_piece, wall_now, out) + sim_extent(piece, engine_body_pose(body), cpvneg(out));
    if (depth <= engine_pair_deepest(pair)) return false;

    double before = sim_extent(wall_piece, wall_then, out_then) +
                    sim_extent(piece, engine_body_pose_before(body), cpvneg(out_then));
    double excess = depth - cpfmax(before, engine_pair_deepest(pair));
    if (!(excess > 0) || sim_gap(wall_piece, wall_now, piece, engine_body_pose(body)).distance > 0)
        return false;
    if (wall->shape->body->type == FILTER_KINEMATIC) /* this is not swept, and a static wall may be behind */
        excess = cpfmin(excess, cpfmax(body->width / 8, sim_fine_length(part->shape, wall->shape)));
    sim_path path = engine_body_path(body);
    engine_body_put(body, (sim_place){cpvadd(path.to, cpvmult(out, excess)), path.to_angle});
    return true;
}

static bool hold_back_from(sim_world *world, filter_body_type type) {
    const engine_finder *finder = &world->engine->finder;
    bool any = false;
    for (size_t i = 0; i < finder->pairs.count && !world->failure; i++) {
        const engine_pair *pair = &finder->pairs.at[i];
        if (pair->pressed && still_pushes(world, pair) && wall_of(pair)->shape->body->type == type)
            any |= hold_back(pair, wall_of(pair));
    }
    return any;
}

/* Where a body is crushed between the two, the static wall has the last word. */
bool engine_press_hold_back(sim_world *world) {
    bool any = hold_back_from(world, FILTER_KINEMATIC);
    return hold_back_from(world, FILTER_STATIC) || any;
}
