/* What each body may reach in a step, and so which pairs are close.
 *
 * A simple body that flies alone and undisturbed is coasting. A step only moves it, and once in a few steps
 * gives it a rough span that holds all its true ones until the next time. It is planned like any other as
 * soon as that makes a solid pair close, or it is woken. So coasting affects only the speed. */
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

static inline void move_part(sim_world *world, sim_part *part, const sim_body *body, tree_box span) {
    if (tree_box_holds(part->proxy.box, span) && world->steps % SHRINK_PERIOD != 1)
        part->proxy.span = span;
    else
        broad_move(&world->broad, &part->proxy, span, cpvmult(body->start.linear, world->dt));
}

static void predict(sim_stepper *s, sim_body *body) {
    sim_world *world = s->world;
    body->coasting = false;
    sim_leg leg = step_plan_flight(s, body);
    room r = give_room(body, room_of_leg(&leg, world->dt));
    two_doubles size = r.bounds.high - r.bounds.low;
    if (!(size[0] + size[1] + r.turn <= SIM_MAX_STATE)) {
        step_fly(s, body);
        if (!step_check_range(body)) return;
    }
    if (body->only_part) {
        move_part(world, body->only_part, body, span_of(body->only_part, body, r));
        return;
    }
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        SIM_EACH_PART(part, shape) move_part(world, part, body, span_of(part, body, r));
    }
}

void step_coast(sim_stepper *s, sim_body *body) {
    const double stray_share = 0.25; /* of its radius: more than all that a true span allows for straying */
    sim_world *world = s->world;
    body->coasting |= body->only_part && !body->character && body->joint_count == 0 && !body->dragged &&
                      world->def.damping == 1;
    if (!body->coasting || !body->only_part)
        return; /* one that has just gained a part is about to be woken */
    const sim_rigid *rigid = &body->rigid;
    double dt = world->dt, time = (COASTING_STEPS + 1) * dt,
           turn = cpfmin(1, (1 + STRAY) * fabs(rigid->spin) * dt);
    sim_velocity acceleration = {cpvmult(s->gravity, body->gravity_scale), 0};
    step_bounds path = room_of_leg(&(sim_leg){0, body->from, body->start, acceleration}, time).bounds;
    cpVect most = cpvmult(acceleration.linear, time);
    double speed =
        cpfmax(fabs(body->start.linear.x) + fabs(most.x), fabs(body->start.linear.y) + fabs(most.y));
    double margin = (1 + stray_share) * rigid->radius + turn * body->reach + STRAY * speed * dt;
    move_part(world, body->only_part, body, tree_box_of(bounds_as_box(bounds_widened(path, margin))));
}

void step_stop_coasting(sim_stepper *s, sim_body *body) {
    if (!body->coasting) return;
    if (s->world->advancing) {
        sim_rigid_move(&body->rigid, body->from);
        sim_rigid_set_velocity(&body->rigid, body->start);
    }
    predict(s, body);
    if (s->world->advancing) step_fly(s, body);
}

static void stop_coasting(sim_stepper *s, const broad_pair *pair) {
    for (int end = 0; end < 2; end++) step_stop_coasting(s, pair->ends[end]->owner);
}

static bool is_asleep(const sim_body *body) {
    return body->type == FILTER_DYNAMIC && !body->awake;
}

/* Whether its body is sure to be in an island, and so to be given other legs than that of a free flight. */
static bool is_held(const sim_part *part) {
    for (broad_pair *pair = NULL; (pair = broad_next_pair(&part->proxy, pair));) {
        if (pair->held && sim_pair_is_solid(pair) && broad_is_close(pair)) return true;
    }
    return false;
}

/* Draws a body's room in, so that a part of it stays within this distance of where it is. False if its leg,
 * kept up to the end of the step, would not. */
static bool confine(sim_body *body, const sim_part *part, double distance) {
    const sim_world *world = body->world;
    sim_leg leg = body->leg;
    if (!world->advancing && is_held(part)) leg.acceleration = (sim_velocity){0};
    room r = room_of_leg(&leg, world->dt);
    two_doubles size = r.bounds.high - r.bounds.low;
    double reach = part->collider.reach, spare = distance - (size[0] + size[1] + reach * r.turn);
    if (!(spare > TOUCHING_GAP * body->rigid.fine)) return false;
    cpBB most = bounds_as_box(bounds_widened(r.bounds, spare / 4)), *was = &body->room;
    *was = cpBBNew(cpfmax(was->l, most.l), cpfmax(was->b, most.b), cpfmin(was->r, most.r),
                   cpfmin(was->t, most.t));
    double turn = reach > 0 ? r.turn + spare / 2 / reach : INFINITY;
    body->least_angle = cpfmax(body->least_angle, body->rigid.angle - turn);
    body->most_angle = cpfmin(body->most_angle, body->rigid.angle + turn);
    return true;
}

/* Whether one part is asleep, and the other can be kept from it. It is asked again if that one leaves its
 * room. */
static bool leaves_sleeper_alone(sim_world *world, broad_pair *pair) {
    int sleeper = is_asleep(pair->ends[1]->owner);
    const sim_part *still = sim_part_at(pair, sleeper), *moving = sim_part_at(pair, !sleeper);
    sim_body *body = sim_part_body(moving);
    if (!is_asleep(sim_part_body(still)) || body->type != FILTER_DYNAMIC || !body->awake || body->character)
        return false;
    sim_collision *c = sim_collision_of(world, pair);
    if (c) step_collide(c);
    return c && confine(body, moving, c->manifold.clearance - 2 * TOUCHING_GAP * c->fine);
}

/* Whether a pair that has come to seem close really is. One that pushes nothing can do no harm by it. */
static bool is_truly_close(void *stepper, broad_pair *pair) {
    sim_stepper *s = stepper;
    if (pair->held || !sim_pair_is_solid(pair)) return true;
    stop_coasting(s, pair);
    if (broad_is_close(pair) && !leaves_sleeper_alone(s->world, pair)) return true;
    sim_collision_free(s->world, pair);
    return false;
}

/* A body's flags tell whether the rest of it is needed, and that leads to its part. Each is fetched a few
 * bodies ahead. */
static void prefetch(const sim_bodies *bodies, size_t i) {
    if (i + 2 * STEP_AHEAD >= bodies->count) return;
    __builtin_prefetch(&bodies->at[i + 2 * STEP_AHEAD]->coasting);
    const sim_body *far = bodies->at[i + STEP_AHEAD], *near = bodies->at[i + STEP_AHEAD / 2];
    if (!far->coasting) sim_prefetch(far, offsetof(sim_body, supports));
    if (!near->coasting && near->only_part) sim_prefetch(near->only_part, offsetof(sim_part, proxy.key));
}

static __attribute__((flatten)) void predict_from(sim_stepper *s, size_t first, bool new_gravity) {
    const sim_bodies *moving = &s->world->moving;
    for (size_t i = first; i < moving->count; i++) {
        sim_body *body = moving->at[i];
        prefetch(moving, i);
        if ((!body->coasting || new_gravity) && step_moves(s, body)) predict(s, body);
    }
}

static bool takes_part(const broad_pair *pair) {
    uint32_t step = sim_shape_at(pair, 0)->body->world->steps;
    return sim_shape_at(pair, 0)->first_step <= step && sim_shape_at(pair, 1)->first_step <= step;
}

sim_collision *step_list_pair(sim_stepper *s, broad_pair *pair) {
    if (!sim_pair_is_solid(pair) || (!pair->data && !takes_part(pair))) return NULL;
    if (!pair->data) stop_coasting(s, pair);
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
    bool new_gravity = !cpveql(s->gravity, world->def.gravity);
    s->gravity = world->def.gravity;
    do {
        predict_from(s, predicted, new_gravity);
        predicted = world->moving.count;
        if (world->failure) return;
        broad_find_offers(broad, SIM_MAX_NEAR_PAIRS);
        sim_pairs_take_offers(world);
        (s->sifted ? broad_sift_near : broad_sift)(broad);
        s->sifted = true;
        broad_confirm(broad, is_truly_close, s);
        broad_merge(broad);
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
    if (!tree_box_holds(part->proxy.span, span)) {
        broad_place(broad, &part->proxy, tree_box_union(part->proxy.span, span));
        broad_find_offers_for(broad, &part->proxy);
        sim_pairs_take_offers(s->world);
    }
    for (broad_pair *pair = NULL; !s->world->failure && (pair = broad_next_pair(&part->proxy, pair));) {
        if (pair->state == BROAD_CLOSE || !broad_is_close(pair) || !is_truly_close(s, pair)) continue;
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
