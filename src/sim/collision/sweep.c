/* Sweeps fast bodies along this step's move, in order of time, so that no contact is skipped.
 *
 * A hit that would go deep halts the bodies that it pushes where they first touch. The usual test then finds
 * them touching, and the solver turns them. The time that they lose is added to their next move, so no
 * distance is lost. Halting a body changes its other hits, so those are found again in further rounds. */
#include "sim/solver/private.h"

#include "sim/one_way.h"

#include <stdlib.h>

#define MAX_ROUNDS 32

typedef struct {
    size_t pair;
    double time;
    sim_separation where;
    cpVect lift_a, lift_b;
    bool blocks;
} hit;

/* A halted body that was hit by something moving that it cannot push. */
typedef struct {
    size_t pair;
    sim_body *body, *carrier;
    double time;
    sim_place place;
    sim_place from; /* with `fast`, of the body's own move */
    bool fast;
} carry;

struct engine_sweeper {
    SIM_ARRAY(size_t) pairs; /* those with a fast part */
    SIM_ARRAY(hit) hits;
    SIM_ARRAY(sim_body *) halted;
    SIM_ARRAY(carry) carries;
    uint32_t round; /* a body bears this number if its hits of this round are out of date */
    double begun;   /* the time in the step at which the moves being swept begin */
};

/* The two parts of a pair, in motion. */
typedef struct {
    sim_body *body_a, *body_b;
    sim_convex a, b;
    sim_path path_a, path_b;
    double fine;  /* a length that is small beside both */
    double width; /* of the thinner fast body */
} motion;

static motion motion_of(const engine_pair *pair) {
    const sim_shape *a = pair->a->shape, *b = pair->b->shape;
    motion m = {a->body,
                b->body,
                sim_outline_piece(a->outline, pair->a->piece),
                sim_outline_piece(b->outline, pair->b->piece),
                engine_body_path(a->body),
                engine_body_path(b->body),
                sim_fine_length(a, b),
                cpfmin(pair->a->fast ? a->body->width : INFINITY, pair->b->fast ? b->body->width : INFINITY)};
    m.a.radius += engine_pair_skin(pair);
    return m;
}

static sim_separation gap_at(const motion *m, double time) {
    return sim_gap(m->a, sim_path_pose(&m->path_a, time), m->b, sim_path_pose(&m->path_b, time));
}

static bool reaches(const motion *m, double depth, double tolerance, hit *h) {
    return sim_first_touch(m->a, &m->path_a, m->b, &m->path_b, -depth, tolerance, &h->time, &h->where);
}

/* Two bodies that fly together are no faster, to each other, than two slow ones. */
static bool is_slow_together(const motion *m) {
    const sim_path *a = &m->path_a, *b = &m->path_b;
    double turning = fabs(a->to_angle - a->from_angle) * m->body_a->reach +
                     fabs(b->to_angle - b->from_angle) * m->body_b->reach;
    double apart = cpvdist(cpvsub(a->to, a->from), cpvsub(b->to, b->from));
    return a->stop == b->stop && apart + turning <= m->width / 2;
}

/* A thin body may have sunk so far into the floor that it would pass under a wall that stands on it. So it is
 * swept as if just clear of the floor, and is raised there if it hits. */
cpVect engine_sweep_lift(const sim_body *body) {
    cpVect way_out = body->fast ? body->way_out : cpvzero;
    double depth = cpvlength(way_out);
    if (depth <= body->width / 4) return cpvzero;
    const sim_shape *shape = SIM_FIRST(body->shapes, sim_shape, in_body);
    return cpvmult(way_out, 1 + 4 * sim_fine_length(shape, shape) / depth);
}

static cpVect lift(sim_path *path, const sim_body *body) {
    cpVect by = engine_sweep_lift(body);
    path->from = cpvadd(path->from, by);
    path->to = cpvadd(path->to, by);
    return by;
}

/* The depth at which a fast body is sliding, unless it has been raised. */
static double sliding_depth(const sim_body *body, cpVect lifted) {
    return body->fast && cpveql(lifted, cpvzero) ? cpvlength(body->way_out) : 0;
}

/* How deep the pair may go before it has to be halted. Sliding at the depth that it has already, over a seam
 * too, is left alone. But the parts must never go so deep that they come out on the wrong side. */
static double allowed_depth(const engine_pair *pair, const motion *m, const hit *h, double depth_now) {
    double sunk = cpfmax(sliding_depth(m->body_a, h->lift_a), sliding_depth(m->body_b, h->lift_b));
    double room = cpfmax(2 * m->fine, depth_now > 0 ? m->width / 4 : 0);
    return cpfmax(cpfmin(cpfmax(sunk, depth_now) + room, engine_pair_deepest(pair)), depth_now + m->fine / 4);
}

/* Whether the step ends with an overlap that the solver can handle as it does a slow body's. */
static bool ends_gently(const motion *m, cpVect normal) {
    sim_separation end = gap_at(m, 1);
    return end.distance < 0 && end.distance > -m->width / 4 && cpvdot(end.normal, normal) > 0.9;
}

/* `h` holds the first touch. It is moved on if the parts were already overlapping. */
static bool blocks(const engine_pair *pair, const motion *m, hit *h) {
    double depth_now = -(h->time == 0 ? h->where : gap_at(m, 0)).distance;
    hit deep = *h;
    if (!reaches(m, allowed_depth(pair, m, h, depth_now), m->fine / 8, &deep)) return false;
    if (depth_now <= 0) return !ends_gently(m, h->where.normal);
    *h = deep;
    return true;
}

static bool may_block(const sim_contact *contact) {
    return sim_contact_is_solid(contact) && !contact->dropping;
}

static void find_hit(sim_world *world, size_t index) {
    const engine_pair *pair = &world->engine->finder.pairs.at[index];
    const sim_contact *contact = pair->contact;
    if (contact ? !may_block(contact) : !pair->verdict) return;
    motion m = motion_of(pair);
    bool solid = (contact ? contact->verdict : pair->verdict) & SIM_PUSHES_BOTH;
    double skin = m.fine * (solid ? 0.5 : 0.01);
    hit h = {.pair = index};
    if (is_slow_together(&m)) return;
    if (solid && !(pair->manifold && pair->manifold->touch_step + 1 == world->steps)) {
        h.lift_a = lift(&m.path_a, m.body_a);
        h.lift_b = lift(&m.path_b, m.body_b);
    }
    if (!reaches(&m, skin, skin / 2, &h)) return;
    h.blocks = solid && blocks(pair, &m, &h);
    if ((h.blocks || !contact) && !SIM_PUSH(&world->memory, world->engine->sweeper->hits, h))
        sim_world_fail(world, SIM_NO_MEMORY);
}

/* Only a handler's query can see the parts, and a body may have very many. */
static void put(sim_body *body, sim_place place, bool watched) {
    if (body->type != FILTER_STATIC) (watched ? engine_body_put : engine_body_show_at)(body, place);
}

/* Gives all the pairs of these two shapes their contact, which is opened if they have none. */
static void share_contact(engine_finder *finder, size_t index, const sim_touch *touch) {
    size_t first = index;
    while (first > 0 && finder->pairs.at[first - 1].key == finder->pairs.at[index].key) first--;
    size_t count = engine_pairs_run(finder, first);
    engine_pair *run = &finder->pairs.at[first];
    sim_contact *contact = engine_run_contact(run, count);
    if (!contact)
        contact = sim_contact_open(run->a->shape, run->b->shape, finder->pairs.at[index].verdict, touch);
    for (size_t i = 0; i < count; i++) run[i].contact = contact;
}

/* Opens the contact and asks its handlers, who see the bodies as they are at the hit. Returns it if it
 * blocks. */
static sim_contact *admit(sim_world *world, const hit *h) {
    engine_pair *pair = &world->engine->finder.pairs.at[h->pair];
    sim_body *a = pair->a->shape->body, *b = pair->b->shape->body;
    sim_path path_a = engine_body_path(a), path_b = engine_body_path(b);
    bool watched = world->handler_count[SIM_ACCEPT] || world->handler_count[SIM_PRE_SOLVE];
    put(a, sim_path_place(&path_a, h->time), watched);
    put(b, sim_path_place(&path_b, h->time), watched);

    double begun = world->engine->sweeper->begun, time = begun + (1 - begun) * h->time;
    sim_touch touch = {h->where.point, h->where.normal, pair->a->piece, pair->b->piece, time, true};
    if (!pair->contact) share_contact(&world->engine->finder, h->pair, &touch);
    sim_contact *contact = pair->contact;
    if (contact && h->blocks) sim_contact_touch(contact, &touch);
    bool blocked = contact && h->blocks && may_block(contact) &&
                   (!contact->one_way || sim_one_way_faces(contact, touch.normal)) &&
                   sim_contact_weigh(contact);

    put(a, (sim_place){path_a.to, path_a.to_angle}, watched);
    put(b, (sim_place){path_b.to, path_b.to_angle}, watched);
    return blocked ? contact : NULL;
}

static void halt(sim_world *world, const hit *h, sim_body *body, sim_body *other, bool other_is_pushed) {
    engine_sweeper *s = world->engine->sweeper;
    const sim_body *first = world->engine->finder.pairs.at[h->pair].a->shape->body;
    bool kept = true;
    if (h->time < body->stop) {
        kept = body->stop < 1 || SIM_PUSH(&world->memory, s->halted, body);
        body->stop = h->time;
        body->carried = body == first ? h->lift_a : h->lift_b; /* until it is set back */
        body->round = s->round;
    }
    carry c = {.pair = h->pair,
               .body = body,
               .carrier = other,
               .time = h->time,
               .from = body->from,
               .fast = body->fast};
    if (!other_is_pushed && other->type != FILTER_STATIC) kept &= SIM_PUSH(&world->memory, s->carries, c);
    if (!kept) sim_world_fail(world, SIM_NO_MEMORY);
}

/* A hit waits for the next round if either body's path has changed, and so must the bodies' later hits. The
 * last round drops only hits that come after a halt. */
static bool must_wait(const engine_sweeper *s, const hit *h, sim_body *a, sim_body *b, bool last) {
    bool stale_a = a->round == s->round, stale_b = b->round == s->round;
    if (last) return (stale_a && h->time > a->stop) || (stale_b && h->time > b->stop);
    if (!stale_a && !stale_b) return false;
    if (a->type == FILTER_DYNAMIC) a->round = s->round;
    if (b->type == FILTER_DYNAMIC) b->round = s->round;
    return true;
}

static void take_hit(sim_world *world, const hit *h, bool last) {
    const engine_pair *pair = &world->engine->finder.pairs.at[h->pair];
    sim_body *a = pair->a->shape->body, *b = pair->b->shape->body;
    if (must_wait(world->engine->sweeper, h, a, b, last)) return;
    const sim_contact *contact = admit(world, h);
    if (!contact) return;
    if (contact->verdict & SIM_PUSHES_A) halt(world, h, a, b, contact->verdict & SIM_PUSHES_B);
    if (contact->verdict & SIM_PUSHES_B) halt(world, h, b, a, contact->verdict & SIM_PUSHES_A);
}

static int by_time(const void *left, const void *right) {
    const hit *x = left, *y = right;
    return x->time != y->time ? SIM_COMPARE(x->time, y->time) : SIM_COMPARE(x->pair, y->pair);
}

/* Returns whether there was any hit. */
static bool run_round(sim_world *world, int number) {
    engine_sweeper *s = world->engine->sweeper;
    s->hits.count = 0;
    for (size_t i = 0; i < s->pairs.count; i++) {
        const engine_pair *pair = &world->engine->finder.pairs.at[s->pairs.at[i]];
        if (number == 1 || pair->a->shape->body->round == s->round || pair->b->shape->body->round == s->round)
            find_hit(world, s->pairs.at[i]);
    }
    if (s->hits.count == 0) return false;
    s->round++;
    qsort(s->hits.at, s->hits.count, sizeof(hit), by_time);
    for (size_t i = 0; i < s->hits.count && !world->failure; i++)
        take_hit(world, &s->hits.at[i], number == MAX_ROUNDS);
    return true;
}

/* Where the body ends if it keeps its place on the carrier. False if a later halt undid the hit. */
static bool place_carried(const sim_world *world, carry *c) {
    motion m = motion_of(&world->engine->finder.pairs.at[c->pair]);
    if (gap_at(&m, c->time).distance > 0) return false;
    sim_path own = engine_body_path(c->body), path = engine_body_path(c->carrier);
    sim_place then = sim_path_place(&own, c->time);
    cpVect on_carrier =
        cpTransformPoint(cpTransformRigidInverse(sim_path_pose(&path, c->time)), then.position);
    double turn =
        c->body->fixed_rotation ? 0 : sim_path_place(&path, 1).angle - sim_path_place(&path, c->time).angle;
    c->place = (sim_place){cpTransformPoint(sim_path_pose(&path, 1), on_carrier), then.angle + turn};
    return true;
}

static void set_back(sim_body *body) {
    sim_path path = engine_body_path(body);
    sim_place place = sim_path_place(&path, 1);
    engine_body_put(body, (sim_place){cpvadd(place.position, body->carried), place.angle});
    body->lag = cpfmin(1, (1 - body->stop) * (1 + body->made_up));
    body->carried = cpvzero;
    body->stop = 1;
    if (body->fast) engine_body_fall(body, -body->lag); /* or each bounce would gain height */
}

/* The moves of fast parts, or else those of bodies that are being carried, past static shapes. */
static bool is_swept(const engine_sweeper *s, const engine_pair *pair, bool carrying) {
    if (!carrying) return (pair->a->fast | pair->b->fast) & tree_boxes_meet(pair->a->span, pair->b->span);
    const sim_body *a = pair->a->shape->body, *b = pair->b->shape->body;
    return (a->round == s->round && b->type == FILTER_STATIC) ||
           (b->round == s->round && a->type == FILTER_STATIC);
}

static inline void run_rounds(sim_world *world, bool carrying) {
    const engine_finder *finder = &world->engine->finder;
    engine_sweeper *s = world->engine->sweeper;
    s->pairs.count = s->halted.count = 0;
    if (!SIM_RESERVE(&world->memory, s->pairs, finder->pairs.count)) sim_world_fail(world, SIM_NO_MEMORY);
    if (world->failure) return;
    for (size_t i = 0; i < finder->pairs.count; i++) {
        s->pairs.at[s->pairs.count] = i;
        s->pairs.count += is_swept(s, &finder->pairs.at[i], carrying);
    }
    for (int number = 1; number <= MAX_ROUNDS && !world->failure && run_round(world, number);) number++;
}

/* Keeps each body's first carry, and gives those bodies the number of a new round. */
static void choose_carries(sim_world *world) {
    engine_sweeper *s = world->engine->sweeper;
    size_t kept = 0;
    s->round++;
    for (size_t i = 0; i < s->carries.count; i++) {
        carry *c = &s->carries.at[i];
        if (c->body->round == s->round || !place_carried(world, c)) continue;
        c->body->round = s->round;
        s->begun = cpfmax(s->begun, c->time);
        s->carries.at[kept++] = *c;
    }
    s->carries.count = kept;
}

/* A body that a static wall stops is left there, and its carrier goes on without it. */
static void carry_along(sim_world *world) {
    engine_sweeper *s = world->engine->sweeper;
    for (size_t i = 0; i < s->carries.count; i++)
        engine_body_move_on(s->carries.at[i].body, s->carries.at[i].place);
    engine_pairs_find(world);
    run_rounds(world, true);
    for (size_t i = 0; i < s->carries.count; i++) {
        sim_body *body = s->carries.at[i].body;
        sim_path path = engine_body_path(body);
        sim_place place = sim_path_place(&path, 1);
        engine_body_put(body, (sim_place){cpvadd(place.position, body->carried), place.angle});
        body->carried = cpvsub(path.to, path.from);
        if (body->stop < 1) body->lag = 0;
        body->stop = 1;
        body->from = s->carries.at[i].from;
        body->fast = s->carries.at[i].fast;
    }
}

bool engine_sweep(sim_world *world) {
    engine *e = world->engine;
    if (!e->sweeper) e->sweeper = sim_alloc(&world->memory, sizeof *e->sweeper);
    engine_sweeper *s = e->sweeper;
    if (!s) sim_world_fail(world, SIM_NO_MEMORY);
    if (!s || world->failure) return false;
    s->carries.count = 0;
    s->begun = 0;
    run_rounds(world, false);
    choose_carries(world);
    for (size_t i = 0; i < s->halted.count; i++) set_back(s->halted.at[i]);
    if (s->carries.count > 0) carry_along(world);
    return s->carries.count > 0;
}

void engine_sweeper_free(sim_world *world) {
    engine_sweeper *s = world->engine->sweeper;
    if (!s) return;
    SIM_ARRAY_FREE(&world->memory, s->pairs);
    SIM_ARRAY_FREE(&world->memory, s->hits);
    SIM_ARRAY_FREE(&world->memory, s->halted);
    SIM_ARRAY_FREE(&world->memory, s->carries);
    sim_free(&world->memory, s, sizeof *s);
}
