/* The contacts of pairs that push nothing. They change no motion, so they are found afterwards: along the
 * bodies' paths, and where all have ended. */
#include "geometry/cast.h"
#include "sim/step/stepper.h"

#include <stdlib.h>

/* A body's path, read from its end backwards, one straight stretch at a time. */
typedef struct {
    const sim_body *body;
    sim_bend from, to;
} path_reader;

static sim_bend bend_before(const sim_stepper *s, const sim_body *body, uint32_t index) {
    return index ? s->bends.at[index - 1] : (sim_bend){0, body->from, 0};
}

static path_reader read_path(const sim_stepper *s, const sim_body *body) {
    return (path_reader){
        body, bend_before(s, body, body->bend), {s->world->dt, sim_rigid_place(&body->rigid), 0}};
}

static void read_back_to(const sim_stepper *s, path_reader *reader, double time) {
    while (reader->from.time >= time && reader->from.time > 0) {
        reader->to = reader->from;
        reader->from = bend_before(s, reader->body, reader->to.before);
    }
}

static sim_place place_at(const path_reader *reader, double time) {
    const sim_bend *from = &reader->from, *to = &reader->to;
    if (time == to->time) return to->place;
    double share = (time - from->time) / (to->time - from->time);
    return (sim_place){
        cpvadd(from->place.position, cpvmult(cpvsub(to->place.position, from->place.position), share)),
        from->place.angle + (to->place.angle - from->place.angle) * share};
}

static sim_path path_between(const path_reader *reader, double start, double end) {
    sim_place from = place_at(reader, start), to = place_at(reader, end);
    return (sim_path){reader->body->rigid.centre, from.position, to.position, from.angle, to.angle};
}

static cpVect velocity_on(const sim_path *path, double length, sim_place place, cpVect point) {
    sim_velocity move = {cpvsub(path->to, path->from), path->to_angle - path->from_angle};
    return cpvmult(sim_velocity_at(move, cpvsub(point, place.position)), 1 / length);
}

/* Sets the touch if the parts overlap by this depth between these times, in which both go straight. */
static bool sweep_stretch(const path_reader readers[2], double start, double end, double depth,
                          passing_touch *found) {
    const sim_part *a = sim_part_at(found->pair, 0), *b = sim_part_at(found->pair, 1);
    sim_path paths[] = {path_between(&readers[0], start, end), path_between(&readers[1], start, end)};
    double share = 0;
    sim_separation where;
    if (!sim_first_touch(a->collider.piece, &paths[0], b->collider.piece, &paths[1], -depth, depth / 2,
                         &share, &where))
        return false;
    cpVect velocities[2];
    for (int i = 0; i < 2; i++) {
        found->places[i] = sim_path_place(&paths[i], share);
        velocities[i] = velocity_on(&paths[i], end - start, found->places[i], where.point);
    }
    found->touch = (sim_touch){.point = cpvadd(where.point, cpvzero),
                               .normal = cpvadd(where.normal, cpvzero),
                               .speed = cpvdot(cpvsub(velocities[0], velocities[1]), where.normal) + 0.0,
                               .depth = -where.distance,
                               .piece_a = sim_part_index(a),
                               .piece_b = sim_part_index(b),
                               .time = (start + (end - start) * share) / readers->body->world->dt,
                               .swept = true};
    return true;
}

/* Sets the first touch of its pair in this step, if there is one. */
static bool sweep(const sim_stepper *s, double depth, passing_touch *found) {
    const broad_pair *pair = found->pair;
    path_reader readers[] = {read_path(s, pair->ends[0]->owner), read_path(s, pair->ends[1]->owner)};
    bool met = false;
    for (double end = s->world->dt; end > 0;) {
        read_back_to(s, &readers[0], end);
        read_back_to(s, &readers[1], end);
        double start = cpfmax(readers[0].from.time, readers[1].from.time);
        met |= sweep_stretch(readers, start, end, depth, found);
        end = start;
    }
    return met;
}

static sim_contact *open_contact(const broad_pair *pair, const sim_touch *touch) {
    sim_shape *a = sim_shape_at(pair, 0), *b = sim_shape_at(pair, 1);
    sim_contact *contact = sim_verdict(a, b) == pair->tag ? sim_contact_open(a, b, pair->tag, touch) : NULL;
    if (contact) contact->certain = true;
    return contact;
}

/* Its handlers see the bodies as they were at the touch. */
static void open_swept(sim_stepper *s, const passing_touch *found) {
    broad_pair *pair = found->pair;
    if (sim_contact_between(sim_shape_at(pair, 0), sim_shape_at(pair, 1))) return;
    sim_body *bodies[] = {pair->ends[0]->owner, pair->ends[1]->owner};
    sim_rigid now[] = {bodies[0]->rigid, bodies[1]->rigid};
    for (int i = 0; i < 2; i++) {
        if (bodies[i]->awake) sim_rigid_move(&bodies[i]->rigid, found->places[i]);
    }
    sim_contact *contact = open_contact(pair, &found->touch);
    for (int i = 0; i < 2; i++) {
        bodies[i]->rigid.position = now[i].position;
        bodies[i]->rigid.angle = now[i].angle;
        bodies[i]->rigid.pose = now[i].pose;
    }
    if (contact) STEP_PUSH(s, s->contacts, contact);
}

static int by_time(const void *left, const void *right) {
    const passing_touch *x = left, *y = right;
    return x->touch.time != y->touch.time ? SIM_COMPARE(x->touch.time, y->touch.time)
                                          : broad_compare(&x->pair, &y->pair);
}

static bool is_fast(const broad_pair *pair) {
    return sim_part_body(sim_part_at(pair, 0))->fast || sim_part_body(sim_part_at(pair, 1))->fast;
}

/* The most that a point of it has moved in this step. Only a fast body's bends are kept, so this is NAN for a
 * slow one that may have had any. */
static double straight_travel(const sim_body *body) {
    const sim_rigid *rigid = &body->rigid;
    if (!body->awake) return 0;
    if (body->island && body->leg.start > 0) return NAN;
    return cpvdist(rigid->position, body->from.position) +
           fabs(rigid->angle - body->from.angle) * body->reach;
}

static bool overlaps(const broad_pair *pair, sim_manifold *manifold) {
    const sim_part *a = sim_part_at(pair, 0), *b = sim_part_at(pair, 1);
    return sim_overlap(manifold, &a->collider, &sim_part_body(a)->rigid, &b->collider,
                       &sim_part_body(b)->rigid);
}

/* Slow parts are seen where the step ends, unless they clip each other's corners and are apart again by then.
 */
static bool meets_on_the_way(const sim_stepper *s, passing_touch *found) {
    const sim_part *a = sim_part_at(found->pair, 0), *b = sim_part_at(found->pair, 1);
    double fine = sim_fine_length(a->shape, b->shape);
    if (is_fast(found->pair)) return sweep(s, 0.01 * fine, found);
    double travel = straight_travel(sim_part_body(a)) + straight_travel(sim_part_body(b));
    return s->world->def.continuous && travel > 2 * fine && sweep(s, fine, found) &&
           !overlaps(found->pair, &(sim_manifold){0});
}

static void begin_overlap(sim_stepper *s, broad_pair *pair, const sim_manifold *manifold) {
    sim_collision *c = sim_collision_of(s->world, pair);
    if (!c) return;
    c->manifold = *manifold;
    sim_contact *contact = sim_contact_between(sim_shape_at(pair, 0), sim_shape_at(pair, 1));
    if (!contact) {
        sim_touch touch = sim_touch_of(c);
        touch.time = 1;
        touch.swept = is_fast(pair);
        contact = open_contact(pair, &touch);
    }
    if (contact) sim_contact_add(contact, c);
}

static void test_overlap(sim_stepper *s, broad_pair *pair) {
    sim_collision *c = pair->data;
    sim_contact *contact = c ? c->contact : NULL;
    sim_manifold fresh = {0}, *manifold = contact ? &c->manifold : &fresh;
    if (overlaps(pair, manifold)) {
        if (!contact) begin_overlap(s, pair, manifold);
    } else if (contact) {
        sim_contact_take_away(c);
        STEP_PUSH(s, s->contacts, contact);
    }
}

/* That of a coasting body holds several steps, so this gives one for the last alone. */
static inline __attribute__((always_inline)) tree_box span_in_step(const broad_proxy *proxy) {
    const sim_body *body = proxy->owner;
    if (!body->coasting) return proxy->span;
    cpBB path = cpBBExpand(cpBBNewForCircle(body->from.position, 0), body->rigid.position);
    return tree_box_of(sim_widened(path, body->rigid.radius + body->rigid.fine));
}

static bool may_meet(const broad_pair *pair) {
    return pair->held || tree_boxes_meet(span_in_step(pair->ends[0]), span_in_step(pair->ends[1]));
}

static void list_sensing(sim_stepper *s) {
    s->sensing.count = 0;
    for (size_t i = 0; i < s->world->broad.close.count; i++) {
        broad_pair *pair = s->world->broad.close.at[i];
        if (!sim_pair_is_solid(pair) && may_meet(pair)) STEP_PUSH(s, s->sensing, pair);
    }
}

void step_sense(sim_stepper *s) {
    sim_world *world = s->world;
    if (world->failure) return;
    list_sensing(s);
    s->passing.count = s->contacts.count = 0;
    for (size_t i = 0; i < s->sensing.count; i++) {
        passing_touch found = {.pair = s->sensing.at[i]};
        if (!found.pair->held && meets_on_the_way(s, &found)) STEP_PUSH(s, s->passing, found);
    }
    if (s->passing.count > 1) qsort(s->passing.at, s->passing.count, sizeof *s->passing.at, by_time);
    for (size_t i = 0; i < s->passing.count && !world->failure; i++) open_swept(s, &s->passing.at[i]);
    for (size_t i = 0; i < s->sensing.count && !world->failure; i++) test_overlap(s, s->sensing.at[i]);
    step_close_parted(s);
}
