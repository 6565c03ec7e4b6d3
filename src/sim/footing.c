#include "sim/footing.h"

#include "geometry/cast.h"
#include "sim/world.h"

/* In units of `fine` a step: a speed away from the ground that is more than the solver's error. */
#define LEAVING 0.1
/* The same for the error in a normal, as a share of the speed along the ground. */
#define LEAVING_SLOPE 0.01
/* The least upward share of a normal that bears any weight. */
#define BEARING 0.02
/* In units of `fine`: the widest gap to a support, and how far above an edge the way on is looked for. */
#define MOST_GAP 0.5
#define ABOVE_EDGE 1e-4

bool sim_character_feels(const sim_character *character, const sim_collision *c) {
    return !c->hidden && !c->manifold.yielding && sim_collision_blocks(c) &&
           sim_verdict_pushes(c->contact->verdict, c, character->body);
}

static bool meets_piece(const sim_collision *c, int end, cpVect from, cpVect along) {
    cpVect corners[SIM_MAX_PIECE_CORNERS];
    sim_convex piece = sim_convex_at(sim_collider_at(c, end)->piece, c->bodies[end]->rigid.pose, corners);
    return sim_cast(&(sim_convex){&from, 1, 0}, along, &piece, &(sim_cast_hit){0});
}

/* A round foot meets a step at its edge, where the normal is steep. That differs from a steep slope in that
 * nothing steep goes on above it. */
static bool is_edge_of_step(const sim_character *character, const sim_collision *c) {
    const sim_body *body = character->body;
    int own = c->bodies[1] == body;
    sim_convex foot = sim_collider_at(c, own)->piece, ground = sim_collider_at(c, !own)->piece;
    sim_separation gap = sim_gap(ground, c->bodies[!own]->rigid.pose, foot, body->rigid.pose);
    cpVect up = character->up,
           core = cpvsub(gap.point, cpvmult(gap.normal, gap.distance / 2 + ground.radius));
    cpVect top = cpvadd(core, cpvmult(up, ground.radius + ABOVE_EDGE * c->fine));
    double height = cpvdot(top, up) + sim_extent(foot, body->rigid.pose, cpvneg(up));
    bool on_own_corner = foot.radius == 0 && height < c->fine;
    if (on_own_corner || height > character->def.step_height + c->fine) return false;
    cpVect onward = cpvmult(cpvperp(up), cpvdot(gap.normal, cpvperp(up)) > 0 ? -1 : 1);
    onward = cpvmult(cpvadd(onward, cpvmult(up, character->slope_tangent)), c->fine);
    if (meets_piece(c, !own, top, onward)) return false;
    SIM_EACH_TOUCH(other, body) {
        if (other != c && sim_collision_blocks(other) &&
            meets_piece(other, other->bodies[0] == body, top, onward))
            return false;
    }
    return true;
}

bool sim_character_can_stand(const sim_character *character, const sim_collision *c) {
    double upward = cpvdot(sim_normal_at(c, character->body), character->up);
    if (upward >= character->slope_cosine) return true;
    return upward > BEARING && character->def.step_height > 0 && is_edge_of_step(character, c);
}

static cpVect middle_arm(const sim_collision *c, int end) {
    const sim_manifold_point *first = c->manifold.points, *last = first + c->manifold.count - 1;
    if (fabs(first->gap - last->gap) > MOST_GAP * c->fine)
        first = last = first->gap < last->gap ? first : last;
    return cpvmult(end ? cpvadd(first->arm_b, last->arm_b) : cpvadd(first->arm_a, last->arm_a), 0.5);
}

cpVect sim_velocity_of_other(const sim_collision *c, const sim_body *body) {
    int end = c->bodies[0] == body;
    const sim_rigid *other = &c->bodies[end]->rigid;
    return other->spin == 0 ? other->velocity
                            : sim_velocity_at(sim_rigid_velocity(other), middle_arm(c, end));
}

sim_footing sim_footing_on(const sim_character *character, const sim_collision *c) {
    const sim_body *body = character->body;
    sim_footing footing = {sim_normal_at(c, body), sim_velocity_of_other(c, body)};
    if (!c->contact) return footing;
    cpVect across = cpvperp(footing.normal);
    double belt = cpvdot(c->contact->surface.surface_velocity, across);
    footing.carrier = cpvadd(footing.carrier, cpvmult(across, c->bodies[0] == body ? belt : -belt));
    return footing;
}

static double leaving_speed(const sim_body *body) {
    return LEAVING * body->rigid.fine * body->world->def.hz;
}

bool sim_character_leaves(const sim_character *character, cpVect velocity, sim_footing footing) {
    cpVect relative = cpvunrotate(cpvsub(velocity, footing.carrier), footing.normal);
    return relative.x > leaving_speed(character->body) + LEAVING_SLOPE * fabs(relative.y);
}

/* One that is still rising goes on past the edge of a step. */
static bool lands(const sim_character *character, cpVect velocity, sim_footing footing) {
    if (sim_character_leaves(character, velocity, footing)) return false;
    return sim_character_can_walk(character, footing.normal) ||
           !sim_character_leaves(character, velocity, (sim_footing){character->up, footing.carrier});
}

static double rise_on(const sim_character *character, sim_footing footing) {
    cpVect walking = cpvmult(sim_character_forward(character, footing.normal), character->walk);
    return cpvdot(cpvadd(footing.carrier, walking), character->up);
}

static double off_centre(const sim_character *character, const sim_collision *c) {
    return fabs(cpvcross(middle_arm(c, c->bodies[1] == character->body), character->up));
}

/* The support that raises it fastest leaves the others behind. Of equals, it is the one most squarely below.
 */
static bool is_better(const sim_character *character, const sim_collision *c, sim_footing footing,
                      const sim_stance *best) {
    double faster = rise_on(character, footing) - rise_on(character, best->footing);
    if (fabs(faster) > leaving_speed(character->body)) return faster > 0;
    return off_centre(character, c) < off_centre(character, best->support);
}

static sim_stance best_support(const sim_character *character, cpVect velocity, bool kept) {
    sim_stance stance = {.kept = kept};
    SIM_EACH_TOUCH(c, character->body) {
        if (!sim_character_feels(character, c)) continue;
        if (!sim_character_can_stand(character, c)) {
            stance.walls = true;
            continue;
        }
        sim_footing footing = sim_footing_on(character, c);
        if (sim_manifold_gap(&c->manifold) > MOST_GAP * c->fine) continue;
        if (!kept && !lands(character, velocity, footing)) continue;
        if (stance.support && !is_better(character, c, footing, &stance)) continue;
        stance.support = c;
        stance.footing = footing;
    }
    return stance;
}

/* Ground that turns or drops away takes the character with it. Only a change in its own velocity launches it,
 * and that shows against the ground as it last was. */
sim_stance sim_stance_of(const sim_character *character, cpVect velocity) {
    bool kept = character->grounded &&
                (character->held_down || !sim_character_leaves(character, velocity, character->footing));
    return best_support(character, velocity, kept);
}

const sim_collision *sim_character_wedge(const sim_character *character) {
    const sim_body *body = character->body;
    const sim_collision *sides[2] = {NULL, NULL};
    SIM_EACH_TOUCH(c, body) {
        sim_footing footing = sim_footing_on(character, c);
        if (sim_character_feels(character, c) && cpvdot(footing.normal, character->up) > BEARING &&
            !sim_character_leaves(character, sim_body_velocity(body).linear, footing))
            sides[cpvcross(footing.normal, character->up) > 0] = c;
    }
    return sides[1] ? sides[0] : NULL;
}

void sim_character_take_off(sim_character *character) {
    cpVect level = cpvperp(character->up);
    character->footing =
        (sim_footing){character->up, cpvmult(level, cpvdot(character->footing.carrier, level))};
    character->grounded = character->held_down = false;
    character->support = NULL;
}
