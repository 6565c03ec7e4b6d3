/* What each body may reach in a step, and so which pairs are close. */
#include "geometry/cast.h"
#include "sim/sleep.h"
#include "sim/step/characters.h"
#include "sim/step/stepper.h"

/* A dynamic body's spans leave it room to stray by this share of its width, and of its travel. */
#define STRAY 0.1
/* Every so many steps, a box in the tree that is far bigger than its span is drawn in. */
#define SHRINK_PERIOD 32

/* The bounds of a leg's path until `end`. */
static cpBB leg_bounds(const sim_leg *leg, double end) {
    double length = end - leg->start;
    cpVect control = cpvadd(leg->place.position, cpvmult(leg->velocity.linear, length / 2));
    cpBB bounds = cpBBExpand(cpBBNewForCircle(leg->place.position, 0), control);
    return cpBBExpand(bounds, sim_leg_place(leg, end).position);
}

/* The most that the angle changes along a leg until `end`. */
static double leg_turn(const sim_leg *leg, double end) {
    double length = end - leg->start;
    return (fabs(leg->velocity.angular) + fabs(leg->acceleration.angular) * length / 2) * length;
}

static cpBB span_of(const sim_part *part, const sim_body *body, double turn) {
    cpVect centre = body->rigid.position;
    double reach = part->collider.reach;
    cpBB bounds = turn >= 1 || reach == 0 ? cpBBNewForCircle(centre, reach + part->collider.piece.radius)
                                          : sim_widened(sim_part_bounds(part), reach * turn);
    return cpBBNew(bounds.l + (body->room.l - centre.x), bounds.b + (body->room.b - centre.y),
                   bounds.r + (body->room.r - centre.x), bounds.t + (body->room.t - centre.y));
}

/* Gives a body that is at the start of its leg room for that leg until `end`, and to go straight on from
 * there. Returns how far it may turn. */
static double make_room(sim_body *body, double end) {
    const sim_leg *leg = &body->leg;
    double rest = body->world->dt - end;
    sim_velocity last = sim_leg_velocity(leg, end);
    cpBB room = cpBBExpand(leg_bounds(leg, end),
                           cpvadd(sim_leg_place(leg, end).position, cpvmult(last.linear, rest)));
    double turn = leg_turn(leg, end) + fabs(last.angular) * rest;
    if (body->type == FILTER_DYNAMIC) {
        double stray = cpfmax(body->rigid.fine, STRAY * cpfmin(body->width, 100 * body->rigid.fine) / 2);
        room = sim_widened(room, stray + STRAY * cpfmax(room.r - room.l, room.t - room.b));
        if (body->rigid.inverse_moment > 0) turn += STRAY * turn + stray / body->rigid.radius;
    }
    body->room = room;
    body->least_angle = turn >= 1 || body->reach == 0 ? -INFINITY : leg->place.angle - turn;
    body->most_angle = turn >= 1 || body->reach == 0 ? INFINITY : leg->place.angle + turn;
    return turn;
}

/* Parts that are within their skin, or about to touch, must be close too. */
static tree_box outer_span(const sim_part *part, const sim_body *body, double turn) {
    cpBB span = sim_widened(span_of(part, body, turn), body->rigid.fine);
    return tree_box_of(step_character_of(body) ? step_character_span(body->character, span) : span);
}

static void predict(sim_stepper *s, sim_body *body) {
    sim_world *world = s->world;
    step_plan_flight(s, body);
    double turn = make_room(body, world->dt);
    if (!(body->room.r - body->room.l + body->room.t - body->room.b + turn <= SIM_MAX_STATE)) {
        step_fly(s, body);
        if (!step_check_range(body)) return;
    }
    cpVect heading = cpvmult(body->start.linear, world->dt);
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        SIM_EACH_PART(part, shape)
        broad_move(&world->broad, &part->proxy, outer_span(part, body, turn), heading,
                   world->steps % SHRINK_PERIOD == 0);
    }
}

/* A body leads to its shape, and that to its parts. Each is fetched a few bodies before it is needed. */
static void prefetch(const sim_bodies *bodies, size_t i) {
    const size_t stride = 4;
    if (i + 3 * stride >= bodies->count) return;
    step_prefetch(bodies, i, offsetof(sim_body, supports));
    __builtin_prefetch(bodies->at[i + 2 * stride]->shapes.first);
    const sim_shape *shape = SIM_FIRST(bodies->at[i + stride]->shapes, sim_shape, in_body);
    if (!shape) return;
    __builtin_prefetch(shape->outline);
    __builtin_prefetch(shape->parts);
    __builtin_prefetch(&shape->parts->collider);
    __builtin_prefetch(&shape->parts->shape);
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
        for (; predicted < world->moving.count; predicted++) {
            prefetch(&world->moving, predicted);
            if (step_moves(world->moving.at[predicted])) predict(s, world->moving.at[predicted]);
        }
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

static bool stays_in_room(const sim_body *body, double end) {
    double turn = leg_turn(&body->leg, end), angle = body->leg.place.angle;
    return cpBBContainsBB(body->room, leg_bounds(&body->leg, end)) && angle - turn >= body->least_angle &&
           angle + turn <= body->most_angle;
}

static void widen_span(sim_stepper *s, sim_part *part, tree_box span) {
    broad_phase *broad = &s->world->broad;
    if (tree_box_holds(part->proxy.span, span)) return;
    broad_move(broad, &part->proxy, tree_box_union(part->proxy.span, span), cpvzero, false);
    broad_find_offers_for(broad, &part->proxy);
    sim_pairs_take_offers(s->world);
    for (broad_pair *pair = NULL; !s->world->failure && (pair = broad_next_pair(&part->proxy, pair));) {
        if (pair->state == BROAD_CLOSE || !broad_is_close(pair)) continue;
        broad_make_close(broad, pair);
        STEP_PUSH(s, s->pending, pair);
    }
}

void step_widen_spans(sim_stepper *s, sim_body *body, double end) {
    if (stays_in_room(body, end)) return;
    double turn = make_room(body, end);
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        if (shape->first_step > s->world->steps) continue;
        SIM_EACH_PART(part, shape) widen_span(s, part, outer_span(part, body, turn));
    }
}
