#include "sim/pair.h"

#include "sim/contact.h"
#include "sim/sleep.h"
#include "sim/world.h"

/* How many offers ahead a loop asks for the memory that it will need. */
#define AHEAD 4

// NOLINTBEGIN(bugprone-macro-parentheses): `pair` is a name
#define EACH_PAIR(pair, part)                                                                                \
    for (broad_pair *pair = broad_next_pair(&(part)->proxy, NULL), *next_;                                   \
         pair && (next_ = broad_next_pair(&(part)->proxy, pair), true); pair = next_)
// NOLINTEND(bugprone-macro-parentheses)

double sim_collision_least_width(const sim_collision *collision) {
    double least = INFINITY;
    for (int end = 0; end < 2; end++) {
        if (collision->bodies[end]->type == FILTER_DYNAMIC)
            least = cpfmin(least, sim_shape_at(collision->pair, end)->outline->width);
    }
    return least;
}

/* Past half their two widths, two pieces would come out on the wrong side of each other. So every tolerance
 * stays well short of that, and a piece with no width is kept a little apart from all else, out of any crack.
 */
static void set_tolerances(sim_collision *collision) {
    const sim_shape *a = sim_shape_at(collision->pair, 0), *b = sim_shape_at(collision->pair, 1);
    double fine = sim_fine_length(a, b), room = (a->outline->width + b->outline->width) / 2;
    collision->skin = cpfmax(0, 0.4 * fine - cpfmin(room, sim_collision_least_width(collision) / 2));
    collision->fine = cpfmin(fine, (room + collision->skin) / 2);
    collision->slop = cpfmin(sim_slop(a, b), room / 2);
}

static bool may_have_seams(const sim_body *body) {
    return body->type != FILTER_DYNAMIC || body->part_count > 1;
}

static void settle(sim_collision *collision) {
    set_tolerances(collision);
    collision->seamed = may_have_seams(collision->bodies[0]) || may_have_seams(collision->bodies[1]);
    collision->stale = true;
}

sim_collision *sim_collision_of(sim_world *world, broad_pair *pair) {
    if (pair->data) return pair->data;
    sim_collision *collision = pair->data =
        sim_pool_take(&world->memory, &world->collision_pool, sizeof *collision);
    if (!collision) {
        sim_world_fail(world, SIM_NO_MEMORY);
        return NULL;
    }
    world->islands_changed = true;
    collision->pair = pair;
    for (int end = 0; end < 2; end++) collision->bodies[end] = pair->ends[end]->owner;
    settle(collision);
    return collision;
}

void sim_collision_free(sim_world *world, broad_pair *pair) {
    if (!pair->data) return;
    sim_pool_give(&world->collision_pool, pair->data);
    world->islands_changed = true;
    pair->data = NULL;
}

/* A contact that outlives its verdict goes on under the old one, and must still find the pieces that it
 * slides on to. */
static uint8_t verdict_to_offer(const sim_shape *a, const sim_shape *b) {
    const sim_contact *contact = a->holding || b->holding ? sim_contact_between(a, b) : NULL;
    return contact ? contact->verdict : sim_verdict(a, b);
}

/* Asks for what a verdict will read. */
static void prefetch(broad_offer offer) {
    const broad_proxy *ends[] = {offer.a, offer.b};
    for (int end = 0; end < 2; end++) {
        const sim_part *part = SIM_OWNER(ends[end], sim_part, proxy);
        sim_prefetch(part->shape, offsetof(sim_shape, material));
        __builtin_prefetch(&part->shape->holding);
        __builtin_prefetch(&sim_part_body(part)->block_count);
    }
}

void sim_pairs_take_offers(sim_world *world) {
    broad_phase *broad = &world->broad;
    bool too_many = broad->offers.count > SIM_MAX_NEAR_PAIRS;
    for (size_t i = 0; i < broad->offers.count && !too_many && !broad->failed; i++) {
        broad_offer offer = broad->offers.at[i];
        if (i + AHEAD < broad->offers.count) prefetch(broad->offers.at[i + AHEAD]);
        uint8_t verdict = verdict_to_offer(SIM_OWNER(offer.a, sim_part, proxy)->shape,
                                           SIM_OWNER(offer.b, sim_part, proxy)->shape);
        broad_pair *pair = verdict ? broad_pair_add(broad, offer) : NULL;
        if (pair) pair->tag = verdict;
        too_many = broad->table.count > SIM_MAX_NEAR_PAIRS;
    }
    if (too_many)
        sim_world_fail(world,
                       "over " SIM_TEXT(SIM_MAX_NEAR_PAIRS) " pairs of shapes are near each other, which is "
                                                            "the limit; are many bodies in one place?");
    sim_parts_check(world);
}

static void wake_ends(const broad_pair *pair) {
    if (!sim_pair_is_solid(pair) || !broad_is_close(pair)) return;
    for (int end = 0; end < 2; end++) {
        sim_body *body = pair->ends[end]->owner;
        if (body->type == FILTER_DYNAMIC) sim_body_wake(body);
    }
}

static void disturb(sim_world *world, broad_pair *pair) {
    broad_unpark(&world->broad, pair);
    wake_ends(pair);
    if (pair->data) settle(pair->data);
}

void sim_pairs_disturb(sim_shape *shape) {
    SIM_EACH_PART(part, shape) {
        EACH_PAIR(pair, part) disturb(shape->body->world, pair);
    }
}

void sim_pairs_wake(sim_shape *shape) {
    SIM_EACH_PART(part, shape) {
        EACH_PAIR(pair, part) wake_ends(pair);
    }
}

static void remove_pair(sim_world *world, broad_pair *pair) {
    wake_ends(pair);
    sim_collision_free(world, pair);
    broad_pair_remove(&world->broad, pair);
}

void sim_pairs_forget_review(sim_shape *shape) {
    sim_world *world = shape->body->world;
    if (!shape->review) return;
    sim_shape *last = world->reviews.at[--world->reviews.count];
    world->reviews.at[shape->review - 1] = last;
    last->review = shape->review;
    shape->review = 0;
}

/* Gives the collision to a new pair, which has `heir` in place of `old`. False if out of memory. */
static bool move_collision(sim_world *world, sim_collision *collision, const sim_part *old, sim_part *heir) {
    broad_pair *from = collision->pair;
    broad_proxy *ends[] = {from->ends[0], from->ends[1]};
    ends[ends[1] == &old->proxy] = &heir->proxy;
    broad_pair *to = broad_pair_add(&world->broad, (broad_offer){ends[0], ends[1]});
    if (!to) return false;
    to->tag = from->tag;
    to->held = true;
    to->data = collision;
    from->data = NULL;
    world->islands_changed = true;
    collision->pair = to;
    collision->manifold.cache = 0;
    settle(collision);
    return true;
}

void sim_pairs_hand_over(sim_part *old) {
    sim_shape *shape = old->shape;
    sim_world *world = shape->body->world;
    bool has_heir = sim_part_index(old) < shape->outline->piece_count;
    sim_part *heir = shape->parts + (has_heir ? sim_part_index(old) : 0);
    EACH_PAIR(pair, old) {
        sim_collision *collision = pair->data;
        if (collision && collision->contact) {
            const sim_node *first = collision->contact->collisions.first;
            bool wanted = has_heir || !first->next;
            if (!wanted || !move_collision(world, collision, old, heir)) sim_contact_take_away(collision);
        }
        sim_collision_free(world, pair);
        broad_pair_remove(&world->broad, pair);
    }
}

void sim_pairs_remove(sim_shape *shape) {
    SIM_EACH_PART(part, shape) {
        EACH_PAIR(pair, part) remove_pair(shape->body->world, pair);
    }
}

void sim_pairs_want_review(sim_shape *shape) {
    sim_world *world = shape->body->world;
    if (!shape->outline || shape->review) return;
    if (SIM_PUSH(&world->memory, world->reviews, shape))
        shape->review = (uint32_t)world->reviews.count;
    else
        sim_world_fail(world, SIM_NO_MEMORY);
}

void sim_pairs_want_refilter(sim_shape *shape) {
    shape->refiltered = true;
    sim_pairs_want_review(shape);
}

/* From now on, the shape with fewer parts is offered all that it comes near, whatever the filters say. */
static void hold_on(sim_shape *a, sim_shape *b) {
    sim_shape *shape = a->outline->piece_count < b->outline->piece_count ? a : b;
    if (shape->holding || a->outline->piece_count + b->outline->piece_count == 2) return;
    shape->holding = true;
    sim_parts_refile(shape);
}

static void review_pair(sim_world *world, broad_pair *pair) {
    sim_shape *a = sim_shape_at(pair, 0), *b = sim_shape_at(pair, 1);
    uint8_t verdict = sim_verdict(a, b);
    sim_contact *contact = sim_contact_between(a, b);
    wake_ends(pair);
    if (contact && sim_contact_review(contact, verdict)) {
        if (verdict != contact->verdict) hold_on(a, b);
        verdict = contact->verdict;
    }
    if (!verdict) {
        remove_pair(world, pair);
        return;
    }
    /* A pair that was found after a handler changed a filter may have joined a contact of another verdict. */
    if (verdict != pair->tag && !pair->held) sim_collision_free(world, pair);
    pair->tag = verdict;
    disturb(world, pair);
}

void sim_pairs_review(sim_world *world) {
    while (world->reviews.count > 0 && !world->failure) {
        sim_shape *shape = world->reviews.at[world->reviews.count - 1];
        sim_pairs_forget_review(shape);
        if (shape->refiltered) sim_parts_refile(shape);
        shape->refiltered = false;
        SIM_EACH_PART(part, shape) {
            EACH_PAIR(pair, part) review_pair(world, pair);
        }
    }
}
