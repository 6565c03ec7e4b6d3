/* Keeps characters on the ground where a plain body would be stopped by it or leave it. Both are done by
 * casting the character against the parts that are close to it, and moving it there before its contacts are
 * next looked at. */
#include "geometry/cast.h"
#include "sim/one_way.h"
#include "sim/step/characters.h"

/* In units of `fine`: how far a cast keeps from a wall, whose seams it would catch on; how far onto a step a
 * character is put; and how far it follows ground that has not sloped or stepped at all. */
#define WALL_CLEARANCE 0.1
#define TOEHOLD 1
#define LEAST_DROP 2
/* A cast that heads into a surface by less than this share of its length runs along it. */
#define GRAZING 1e-6

typedef struct {
    sim_collision *collision; /* NULL if nothing is in the way */
    double fraction;
    cpVect normal;
    cpVect end; /* the offset at which it stops */
} cast_result;

/* How far the ground may fall away from a character that goes this far along it. */
static double deepest_drop(const sim_character *character, double travel) {
    return character->def.step_height + travel / character->slope_cosine + travel +
           LEAST_DROP * character->body->rigid.fine;
}

cpBB step_character_span(const sim_character *character, cpBB span) {
    const sim_body *body = character->body;
    double travel = cpfmax(fabs(character->walk), fabs(character->walked)) * body->world->dt;
    cpBB below = cpBBOffset(span, cpvmult(character->up, -deepest_drop(character, travel)));
    return cpBBMerge(sim_widened(span, character->def.step_height), below);
}

static bool may_block(const sim_collision *c, const sim_body *body, const sim_cast_hit *hit) {
    const sim_shape *a = sim_shape_at(c->pair, 0), *b = sim_shape_at(c->pair, 1),
                    *other = a->body == body ? b : a;
    const sim_contact *contact = sim_contact_between(a, b);
    if (other->object.destroyed || (contact && (contact->passing || contact->skipped))) return false;
    return !sim_shape_is_one_way(other) ||
           (hit->depth <= 2 * c->fine + c->slop && sim_one_way_bears(other, hit->normal));
}

static void cast_at(sim_collision *c, const sim_body *body, cpVect from, cpVect along, double time,
                    cast_result *first) {
    int own = c->bodies[1] == body;
    step_pose(c->bodies[!own], time);
    cpVect corners[2][SIM_MAX_PIECE_CORNERS];
    cpTransform pose = cpTransformMult(cpTransformTranslate(from), body->rigid.pose);
    sim_convex mover = sim_convex_at(sim_collider_at(c, own)->piece, pose, corners[0]);
    sim_convex target =
        sim_convex_at(sim_collider_at(c, !own)->piece, c->bodies[!own]->rigid.pose, corners[1]);
    sim_cast_hit hit;
    if (!sim_cast(&mover, along, &target, &hit) || hit.fraction > first->fraction) return;
    if (cpvdot(hit.normal, along) >= -GRAZING * cpvlength(along) || !may_block(c, body, &hit)) return;
    if (first->collision && hit.fraction == first->fraction &&
        broad_compare(&first->collision->pair, &c->pair) < 0)
        return;
    first->collision = c;
    first->fraction = hit.fraction;
    first->normal = hit.normal;
}

/* `from` is an offset from where the body is. */
static cast_result cast(const sim_body *body, cpVect from, cpVect along, double time) {
    cast_result first = {.fraction = 1};
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        SIM_EACH_PART(part, shape) {
            for (broad_pair *pair = NULL; (pair = broad_next_pair(&part->proxy, pair));) {
                sim_collision *c = pair->data;
                if (c && pair->state == BROAD_CLOSE && sim_verdict_pushes(pair->tag, c, body))
                    cast_at(c, body, from, along, time, &first);
            }
        }
    }
    first.end = cpvadd(from, cpvmult(along, first.fraction));
    return first;
}

/* The level offset that takes it clear of the walls that it touches. */
static cpVect clear_of_walls(const sim_character *character) {
    cpVect level = cpvperp(character->up);
    double least = 0, most = 0;
    SIM_EACH_TOUCH(c, character->body) {
        double facing = cpvdot(sim_normal_at(c, character->body), level);
        if (!sim_character_feels(character, c) || fabs(facing) < 0.5 || sim_character_can_stand(character, c))
            continue;
        double offset = cpfmax(0, WALL_CLEARANCE * c->fine - sim_manifold_gap(&c->manifold)) / facing;
        least = cpfmin(least, offset);
        most = cpfmax(most, offset);
    }
    return cpvmult(level, least + most);
}

/* Moves it to the end of a cast, if it can stand there. */
static bool put_down(sim_character *character, cast_result landing) {
    sim_collision *c = landing.collision;
    if (!c) return false;
    sim_rigid *rigid = &character->body->rigid;
    sim_place was = sim_rigid_place(rigid);
    sim_manifold manifold = c->manifold;
    bool stale = c->stale;
    sim_rigid_move(rigid, (sim_place){cpvadd(was.position, landing.end), was.angle});
    step_collide(c);
    if (sim_character_can_stand(character, c)) {
        step_change_support(character, c);
        return true;
    }
    sim_rigid_move(rigid, was);
    c->manifold = manifold;
    c->stale = stale;
    return false;
}

/* Its feet may have sunk into the ground, so a step seems that much higher. */
static double greatest_lift(const sim_character *character, const sim_collision *wall) {
    return character->def.step_height + wall->fine + wall->slop;
}

/* Goes up, forward and down. A riser that leans back needs a longer way forward. */
static bool climb(sim_character *character, const sim_collision *wall, cpVect way, double time) {
    const sim_body *body = character->body;
    cpVect up = character->up, normal = sim_normal_at(wall, body), start = clear_of_walls(character);
    double height = character->def.step_height, fine = wall->fine;
    double lean = cpfclamp(cpvdot(normal, up) / -cpvdot(normal, way), 0, 1);
    double stride = cpfmax(sim_manifold_gap(&wall->manifold), 0) + TOEHOLD * fine + lean * height;
    cpVect raised = cast(body, start, cpvmult(up, greatest_lift(character, wall)), time).end;
    cast_result over = cast(body, raised, cpvsub(cpvmult(way, stride), start), time);
    if (over.collision) return false;
    cast_result landing = cast(body, over.end, cpvsub(start, raised), time);
    return cpvdot(landing.end, up) > 0 && put_down(character, landing);
}

static bool is_met_low(const sim_character *character, const sim_collision *wall) {
    const sim_rigid *rigid = &character->body->rigid;
    int own = wall->bodies[1] == character->body;
    sim_convex foot = sim_collider_at(wall, own)->piece;
    double sole = -sim_extent(foot, rigid->pose, cpvneg(character->up));
    for (int i = 0; i < wall->manifold.count; i++) {
        const sim_manifold_point *point = &wall->manifold.points[i];
        double height =
            cpvdot(cpvadd(rigid->position, own ? point->arm_b : point->arm_a), character->up) - sole;
        bool nearest = point->gap <= sim_manifold_gap(&wall->manifold) + wall->fine / 2;
        if (nearest && height > greatest_lift(character, wall)) return false;
    }
    return true;
}

static const sim_collision *step_ahead(const sim_character *character, cpVect way) {
    SIM_EACH_TOUCH(c, character->body) {
        cpVect normal = sim_normal_at(c, character->body);
        if (cpvdot(normal, way) < -0.1 && sim_character_feels(character, c) && is_met_low(character, c) &&
            !sim_character_can_stand(character, c))
            return c;
    }
    return NULL;
}

bool step_climb(sim_stepper *s, const island *is) {
    bool moved = false;
    ISLAND_EACH(sim_body, body, s, is, bodies) {
        sim_character *character = step_character_of(body);
        if (!character || character->walk == 0) continue;
        cpVect way = cpvmult(sim_character_forward(character, character->up), character->walk > 0 ? 1 : -1);
        const sim_collision *wall = step_ahead(character, way);
        if (!wall || !sim_stance_of(character, body->rigid.velocity).support ||
            !climb(character, wall, way, is->time))
            continue;
        SIM_EACH_TOUCH(c, body) c->admitted = false;
        moved = true;
    }
    return moved;
}

static bool still_bears(const sim_character *character, sim_collision *c, double time) {
    step_pose(sim_other_body(c, character->body), time);
    return sim_character_feels(character, c) && step_update_gap(c) <= TOUCHING_GAP * c->fine &&
           sim_character_can_stand(character, c);
}

static sim_collision *touching_support(const sim_character *character, double time) {
    if (still_bears(character, character->support, time)) return character->support;
    SIM_EACH_TOUCH(c, character->body) {
        if (c != character->support && still_bears(character, c, time)) return c;
    }
    return NULL;
}

/* On its way up round the edge of a step, straight down would take it back. */
static bool follow_edge(sim_character *character, double reach, double time) {
    const sim_body *body = character->body;
    cpVect climbing = cpvsub(body->rigid.velocity, character->footing.carrier);
    if (sim_character_can_walk(character, character->footing.normal) || cpvdot(climbing, character->up) <= 0)
        return false;
    return put_down(character,
                    cast(body, cpvzero, cpvmult(sim_normal_at(character->support, body), -reach), time));
}

/* What it only grazes on the way down is passed at a second try. */
static bool drop(sim_character *character, double reach, double time) {
    const sim_body *body = character->body;
    cpVect from = clear_of_walls(character), down = cpvmult(character->up, -reach);
    cast_result landing = cast(body, from, down, time);
    if (!landing.collision) return false;
    if (put_down(character, landing)) return true;
    from = cpvadd(from, cpvmult(landing.normal, WALL_CLEARANCE * landing.collision->fine));
    return put_down(character, cast(body, from, down, time));
}

static void follow_ground(sim_character *character, double time, double length) {
    sim_body *body = character->body;
    cpVect velocity = body->rigid.velocity;
    sim_footing was = character->footing;
    character->footing.carrier = sim_footing_on(character, character->support).carrier;
    bool launched = !character->held_down && sim_character_leaves(character, velocity, was) &&
                    sim_character_leaves(character, velocity, character->footing);
    character->held_down = false;
    sim_collision *support = touching_support(character, time);
    if (support) {
        if (support != character->support || !cpveql(sim_normal_at(support, body), was.normal))
            step_change_support(character, support);
        return;
    }
    double reach = deepest_drop(character, cpvdist(velocity, character->footing.carrier) * length);
    if (launched || !(follow_edge(character, reach, time) || drop(character, reach, time)))
        sim_character_take_off(character);
}

void step_follow_ground(sim_stepper *s, const island *is, double length) {
    ISLAND_EACH(sim_body, body, s, is, bodies) {
        sim_character *character = step_character_of(body);
        if (character && character->support) follow_ground(character, is->time, length);
    }
}
