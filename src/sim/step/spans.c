/* What each body may reach in a step, and so which pairs are close. */
#include "sim/sleep.h"
#include "sim/step/bounds.h"
#include "sim/step/characters.h"
#include "sim/step/stepper.h"

/* A dynamic body's spans leave it room to stray by this share of its width, and of its travel. */
#define STRAY 0.1
/* Every so many steps, a box in the tree that is far bigger than its span is drawn in. */
#define SHRINK_PERIOD 32

/* Where a body's centre of mass may go, and how far it may turn. */
typedef struct {
    step_bounds bounds;
    double turn;
} room;

/* What a leg covers until `end`. */
static inline room room_of_leg(const sim_leg *leg, double end) {
    double length = end - leg->start;
    two_doubles from = two_doubles_of(leg->place.position), velocity = two_doubles_of(leg->velocity.linear);
    two_doubles control = from + velocity * (length / 2);
    return (room){bounds_with(bounds_with(bounds_of_point(from), control),
                              two_doubles_of(sim_leg_place(leg, end).position)),
                  (fabs(leg->velocity.angular) + fabs(leg->acceleration.angular) * length / 2) * length};
}

/* Gives a body that is at the start of its leg this room, and some to stray in. */
static inline room give_room(sim_body *body, room r) {
    if (body->type == FILTER_DYNAMIC) {
        double stray = cpfmax(body->rigid.fine, STRAY * cpfmin(body->width, 100 * body->rigid.fine) / 2);
        two_doubles size = r.bounds.high - r.bounds.low;
        r.bounds = bounds_widened(r.bounds, stray + STRAY * cpfmax(size[0], size[1]));
        if (body->rigid.inverse_moment > 0) r.turn += STRAY * r.turn + stray / body->rigid.radius;
    }
    double free_turn = body->reach == 0 || r.turn >= 1 ? INFINITY : r.turn;
    body->room = bounds_as_box(r.bounds);
    body->least_angle = body->rigid.angle - free_turn;
    body->most_angle = body->rigid.angle + free_turn;
    return r;
}

static inline step_bounds bounds_of_piece(const sim_convex *piece, const cpTransform *pose) {
    two_doubles x = {pose->a, pose->b}, y = {pose->c, pose->d}, origin = {pose->tx, pose->ty};
    step_bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < piece->count; i++)
        bounds = bounds_with(bounds, x * piece->corners[i].x + y * piece->corners[i].y + origin);
    return bounds_widened(bounds, piece->radius);
}

/* It is wider by the body's fine length, since parts that are within their skin, or about to touch, must be
 * close too. */
static inline tree_box span_of(const sim_part *part, const sim_body *body, room r) {
    const sim_convex *piece = &part->collider.piece;
    two_doubles centre = two_doubles_of(body->rigid.position);
    double reach = part->collider.reach;
    step_bounds own = reach == 0 || r.turn >= 1
                          ? bounds_widened(bounds_of_point(centre), reach + piece->radius)
                          : bounds_widened(bounds_of_piece(piece, &body->rigid.pose), reach * r.turn);
    step_bounds swept = {own.low + (r.bounds.low - centre), own.high + (r.bounds.high - centre)};
    cpBB span = bounds_as_box(bounds_widened(swept, body->rigid.fine));
    return step_character_of(body) ? tree_box_of(step_character_span(body->character, span))
                                   : tree_box_of(span);
}

static inline void move_part(sim_world *world, sim_part *part, const sim_body *body, room r) {
    tree_box span = span_of(part, body, r);
    if (tree_box_holds(part->proxy.box, span) && world->steps % SHRINK_PERIOD != 0)
        part->proxy.span = span;
    else
        broad_move(&world->broad, &part->proxy, span, cpvmult(body->start.linear, world->dt));
}

static void predict(sim_stepper *s, sim_body *body) {
    sim_world *world = s->world;
    sim_leg leg = step_plan_flight(s, body);
    room r = give_room(body, room_of_leg(&leg, world->dt));
    two_doubles size = r.bounds.high - r.bounds.low;
    if (!(size[0] + size[1] + r.turn <= SIM_MAX_STATE)) {
        step_fly(s, body);
        if (!step_check_range(body)) return;
    }
    if (body->only_part) {
        move_part(world, body->only_part, body, r);
        return;
    }
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        SIM_EACH_PART(part, shape) move_part(world, part, body, r);
    }
}

/* A body leads to its part. Each is fetched a few bodies before it is needed. */
static void prefetch(const sim_bodies *bodies, size_t i) {
    if (i + STEP_AHEAD >= bodies->count) return;
    step_prefetch(bodies->at[i + STEP_AHEAD], offsetof(sim_body, supports));
    const sim_part *part = bodies->at[i + STEP_AHEAD / 2]->only_part;
    if (part) step_prefetch(part, offsetof(sim_part, proxy.key));
}

static __attribute__((flatten)) void predict_from(sim_stepper *s, size_t first) {
    const sim_bodies *moving = &s->world->moving;
    for (size_t i = first; i < moving->count; i++) {
        prefetch(moving, i);
        if (step_moves(s, moving->at[i])) predict(s, moving->at[i]);
    }
}

static bool takes_part(const broad_pair *pair) {
    uint32_t step = sim_shape_at(pair, 0)->body->world->steps;
    return sim_shape_at(pair, 0)->first_step <= step && sim_shape_at(pair, 1)->first_step <= step;
}

sim_collision *step_list_pair(sim_stepper *s, broad_pair *pair) {
    if (!sim_pair_is_solid(pair) || (!pair->data && !takes_part(pair))) return NULL;
    sim_collision *collision = sim_collision_of(s->world, pair);
    return collision && STEP_PUSH(s, s->solid, collision) ? collision : NULL;
}

/* Lists the close pairs, and wakes the sleepers among the solid ones. */
static void list_pairs(sim_stepper *s) {
    const broad_pairs *close = &s->world->broad.close;
    s->solid.count = 0;
    for (size_t i = 0; i < close->count; i++) {
        const sim_collision *collision = step_list_pair(s, close->at[i]);
        for (int end = 0; collision && s->world->sleeping.count > 0 && end < 2; end++) {
            sim_body *body = collision->bodies[end];
            if (!body->awake && body->type == FILTER_DYNAMIC) sim_body_wake_now(body);
        }
    }
}

/* What wakes may reach further sleepers, so this goes on until nothing more does. */
void step_find_pairs(sim_stepper *s) {
    sim_world *world = s->world;
    broad_phase *broad = &world->broad;
    size_t predicted = 0;
    s->gravity = world->def.gravity;
    do {
        predict_from(s, predicted);
        predicted = world->moving.count;
        if (world->failure) return;
        broad_find_offers(broad, SIM_MAX_NEAR_PAIRS);
        sim_pairs_take_offers(world);
        (s->sifted ? broad_sift_near : broad_sift)(broad);
        s->sifted = true;
        for (size_t i = 0; i < broad->left.count; i++) sim_collision_free(world, broad->left.at[i]);
        if (!sim_parts_check(world)) return;
        list_pairs(s);
    } while (predicted < world->moving.count);
}

static bool stays_in_room(const sim_body *body, room needed) {
    double angle = body->leg.place.angle;
    return cpBBContainsBB(body->room, bounds_as_box(needed.bounds)) &&
           angle - needed.turn >= body->least_angle && angle + needed.turn <= body->most_angle;
}

static void widen_span(sim_stepper *s, sim_part *part, tree_box span) {
    broad_phase *broad = &s->world->broad;
    if (tree_box_holds(part->proxy.span, span)) return;
    broad_place(broad, &part->proxy, tree_box_union(part->proxy.span, span));
    broad_find_offers_for(broad, &part->proxy);
    sim_pairs_take_offers(s->world);
    for (broad_pair *pair = NULL; !s->world->failure && (pair = broad_next_pair(&part->proxy, pair));) {
        if (pair->state == BROAD_CLOSE || !broad_is_close(pair)) continue;
        broad_make_close(broad, pair);
        STEP_PUSH(s, s->pending, pair);
    }
}

/* The new room is also enough to go straight on from the end of the leg. */
void step_widen_spans(sim_stepper *s, sim_body *body, double end) {
    room r = room_of_leg(&body->leg, end);
    if (stays_in_room(body, r)) return;
    double rest = s->world->dt - end;
    sim_velocity last = sim_leg_velocity(&body->leg, end);
    cpVect beyond = cpvadd(sim_leg_place(&body->leg, end).position, cpvmult(last.linear, rest));
    r = give_room(body,
                  (room){bounds_with(r.bounds, two_doubles_of(beyond)), r.turn + fabs(last.angular) * rest});
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        if (shape->first_step > s->world->steps) continue;
        SIM_EACH_PART(part, shape) widen_span(s, part, span_of(part, body, r));
    }
}
