/* Chipmunk's contact loop, four points at a time. Every sum is done in Chipmunk's order, so the results are
 * the same to the bit; tests/unit/solver_test.c holds it to that. The compiler's vector types make it
 * portable, and on x86-64 the loader picks an AVX2 build of the two passes where the CPU has it. */
#include "sim/solver/private.h"

#include <string.h>

#if defined(__x86_64__) && defined(__GLIBC__)
#define FOR_EACH_CPU __attribute__((target_clones("avx2", "default")))
#else
#define FOR_EACH_CPU
#endif
/* Each build of a pass needs its own copy of the helpers. */
#define HELPER static inline __attribute__((always_inline))

#define LANES SCHEDULE_LANES
typedef double lanes __attribute__((vector_size(8 * LANES), aligned(8)));
typedef double pair __attribute__((vector_size(16), aligned(8)));

/* Four elements, by their places in two vectors laid end to end. */
#if __has_builtin(__builtin_shufflevector)
#define PICK_4(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#else
#define ELEMENT(a, b, i) ((i) < sizeof(a) / 8 ? (a) : (b))[(i) % (sizeof(a) / 8)]
#define PICK_4(a, b, i, j, k, l)                                                                             \
    ((lanes){ELEMENT(a, b, i##U), ELEMENT(a, b, j##U), ELEMENT(a, b, k##U), ELEMENT(a, b, l##U)})
#endif

typedef struct {
    lanes x, y;
} vectors;

/* A body's motion while it is being solved. SPINS holds its true spin and then its bias. */
enum { VELOCITY, BIAS, SPINS, MOTION_PAIRS };
typedef struct {
    pair at[MOTION_PAIRS];
} slot;

typedef struct {
    vectors velocity, bias, spins;
} motions;

typedef struct {
    pair *slot[LANES];
    vectors arm;
    lanes inverse_mass, inverse_moment;
} side;

typedef struct {
    side a, b;
    vectors normal, belt;
    lanes friction, normal_mass, tangent_mass, bias, bounce;
    lanes normal_impulse, tangent_impulse;
    lanes bias_impulse; /* until the warm start: 1 where the old impulses apply, else 0 */
} batch;

typedef struct {
    sim_body *body;
    uint32_t ready; /* for the schedule */
} member;

struct engine_batches {
    SIM_ARRAY(batch) batches;
    SIM_ARRAY(engine_point *) points; /* by batch and lane */
    SIM_ARRAY(slot) slots;            /* the first serves empty lanes */
    SIM_ARRAY(member) members;        /* by slot */
    SIM_ARRAY(uint32_t) jointed;      /* slots whose bodies the joints change between our passes */
};

HELPER void gather_pair(vectors *out, const pair *const at[LANES], int field) {
    lanes even = PICK_4(at[0][field], at[2][field], 0, 1, 2, 3),
          odd = PICK_4(at[1][field], at[3][field], 0, 1, 2, 3);
    out->x = PICK_4(even, odd, 0, 4, 2, 6);
    out->y = PICK_4(even, odd, 1, 5, 3, 7);
}

HELPER void scatter_pair(const vectors *in, pair *const at[LANES], int field) {
    lanes even = PICK_4(in->x, in->y, 0, 4, 2, 6), odd = PICK_4(in->x, in->y, 1, 5, 3, 7);
    memcpy(&at[0][field], &even, sizeof(pair));
    memcpy(&at[1][field], &odd, sizeof(pair));
    memcpy(&at[2][field], (const char *)&even + sizeof(pair), sizeof(pair));
    memcpy(&at[3][field], (const char *)&odd + sizeof(pair), sizeof(pair));
}

HELPER void gather(motions *m, const side *s) {
    gather_pair(&m->velocity, (const pair *const *)s->slot, VELOCITY);
    gather_pair(&m->bias, (const pair *const *)s->slot, BIAS);
    gather_pair(&m->spins, (const pair *const *)s->slot, SPINS);
}

HELPER void scatter(const motions *m, const side *s) {
    scatter_pair(&m->velocity, s->slot, VELOCITY);
    scatter_pair(&m->bias, s->slot, BIAS);
    scatter_pair(&m->spins, s->slot, SPINS);
}

HELPER void raise_to(lanes *value, const lanes *floor) {
    for (int i = 0; i < LANES; i++) (*value)[i] = cpfmax((*value)[i], (*floor)[i]);
}

HELPER void lower_to(lanes *value, const lanes *ceiling) {
    for (int i = 0; i < LANES; i++) (*value)[i] = cpfmin((*value)[i], (*ceiling)[i]);
}

/* The velocity of b's point relative to a's. */
HELPER vectors relative(const batch *c, const vectors *va, const lanes *wa, const vectors *vb,
                        const lanes *wb) {
    return (vectors){(vb->x - c->b.arm.y * *wb) - (va->x - c->a.arm.y * *wa),
                     (vb->y + c->b.arm.x * *wb) - (va->y + c->a.arm.x * *wa)};
}

/* Gives b the impulse, and a its opposite. */
HELPER void exchange(const batch *c, const vectors *j, vectors *va, lanes *wa, vectors *vb, lanes *wb) {
    va->x -= j->x * c->a.inverse_mass;
    va->y -= j->y * c->a.inverse_mass;
    *wa -= c->a.inverse_moment * (c->a.arm.x * j->y - c->a.arm.y * j->x);
    vb->x += j->x * c->b.inverse_mass;
    vb->y += j->y * c->b.inverse_mass;
    *wb += c->b.inverse_moment * (c->b.arm.x * j->y - c->b.arm.y * j->x);
}

HELPER void push(const batch *c, const lanes *normal, const lanes *tangent, motions *a, motions *b) {
    const vectors *n = &c->normal;
    vectors j = {n->x * *normal - n->y * *tangent, n->x * *tangent + n->y * *normal};
    exchange(c, &j, &a->velocity, &a->spins.x, &b->velocity, &b->spins.x);
}

HELPER void solve_overlap(batch *c, motions *a, motions *b) {
    const lanes zero = {0};
    vectors v = relative(c, &a->bias, &a->spins.y, &b->bias, &b->spins.y);
    lanes total = c->bias_impulse + (c->bias - (v.x * c->normal.x + v.y * c->normal.y)) * c->normal_mass;
    raise_to(&total, &zero);
    lanes change = total - c->bias_impulse;
    c->bias_impulse = total;
    vectors j = {c->normal.x * change, c->normal.y * change};
    exchange(c, &j, &a->bias, &a->spins.y, &b->bias, &b->spins.y);
}

HELPER void solve_velocity(batch *c, motions *a, motions *b) {
    const lanes zero = {0};
    vectors v = relative(c, &a->velocity, &a->spins.x, &b->velocity, &b->spins.x);
    v.x += c->belt.x;
    v.y += c->belt.y;
    lanes normal = c->normal_impulse - (c->bounce + (v.x * c->normal.x + v.y * c->normal.y)) * c->normal_mass;
    raise_to(&normal, &zero);
    lanes tangent = c->tangent_impulse - (v.y * c->normal.x - v.x * c->normal.y) * c->tangent_mass;
    lanes most = c->friction * normal, least = -most;
    raise_to(&tangent, &least);
    lower_to(&tangent, &most);
    lanes normal_change = normal - c->normal_impulse, tangent_change = tangent - c->tangent_impulse;
    c->normal_impulse = normal;
    c->tangent_impulse = tangent;
    push(c, &normal_change, &tangent_change, a, b);
}

HELPER void repeat_old(batch *c, motions *a, motions *b) {
    lanes normal = c->normal_impulse * c->bias_impulse, tangent = c->tangent_impulse * c->bias_impulse;
    c->bias_impulse = (lanes){0};
    push(c, &normal, &tangent, a, b);
}

HELPER void pass(batch *restrict batches, size_t count, bool warm_start) {
    for (batch *c = batches; c < batches + count; c++) {
        motions a = {0}, b = {0};
        gather(&a, &c->a);
        gather(&b, &c->b);
        if (warm_start) {
            repeat_old(c, &a, &b);
        } else {
            solve_velocity(c, &a, &b);
            solve_overlap(c, &a, &b);
        }
        scatter(&a, &c->a);
        scatter(&b, &c->b);
    }
}

FOR_EACH_CPU static void warm_start_pass(batch *batches, size_t count) {
    pass(batches, count, true);
}

FOR_EACH_CPU static void solving_pass(batch *batches, size_t count) {
    pass(batches, count, false);
}

static uint32_t slot_of(const sim_world *world, engine_batches *all, sim_body *body) {
    if (body->slot_step == world->steps) return body->slot;
    body->slot_step = world->steps;
    body->slot = (uint32_t)all->members.count;
    all->members.at[all->members.count++] = (member){body, 0};
    if (body->joint_count > 0) all->jointed.at[all->jointed.count++] = body->slot;
    return body->slot;
}

static void fill_side(side *s, size_t lane, slot *slots, const sim_body *body, bool pushed, cpVect arm) {
    s->slot[lane] = slots[body->slot].at;
    s->arm.x[lane] = arm.x;
    s->arm.y[lane] = arm.y;
    s->inverse_mass[lane] = pushed ? engine_rigid(body)->m_inv : 0;
    s->inverse_moment[lane] = pushed ? engine_rigid(body)->i_inv : 0;
}

static void fill_lane(engine_batches *all, size_t place, const engine_manifold *manifold,
                      const cpArbiter *arbiter, const struct cpContact *point) {
    batch *c = &all->batches.at[place / LANES];
    size_t lane = place % LANES;
    fill_side(&c->a, lane, all->slots.at, manifold->a, manifold->pushes & SIM_PUSHES_A, point->r1);
    fill_side(&c->b, lane, all->slots.at, manifold->b, manifold->pushes & SIM_PUSHES_B, point->r2);
    c->normal.x[lane] = arbiter->n.x;
    c->normal.y[lane] = arbiter->n.y;
    c->belt.x[lane] = arbiter->surface_vr.x;
    c->belt.y[lane] = arbiter->surface_vr.y;
    c->friction[lane] = arbiter->u;
    c->normal_mass[lane] = point->nMass;
    c->tangent_mass[lane] = point->tMass;
    c->bias[lane] = point->bias;
    c->bounce[lane] = point->bounce;
    c->normal_impulse[lane] = point->jnAcc;
    c->tangent_impulse[lane] = point->jtAcc;
    c->bias_impulse[lane] = manifold->warm;
}

static bool add_manifold(engine *e, engine_manifold *manifold) {
    engine_batches *all = e->solver.batches;
    schedule *plan = &e->solver.schedule;
    sim_memory *memory = &e->world->memory;
    size_t most = plan->count + CP_MAX_CONTACTS_PER_ARBITER;
    if (!SIM_RESERVE(memory, *plan, most) || !SIM_RESERVE(memory, all->batches, most) ||
        !SIM_RESERVE(memory, all->points, most * LANES))
        return false;
    engine_arbiter prepared;
    engine_prepare(e, manifold, &prepared);
    member *a = &all->members.at[slot_of(e->world, all, manifold->a)];
    member *b = &all->members.at[slot_of(e->world, all, manifold->b)];
    for (int i = 0; i < manifold->count; i++) {
        uint32_t unchanging = 0;
        size_t place = schedule_job(plan, manifold->a->type == FILTER_DYNAMIC ? &a->ready : &unchanging,
                                    manifold->b->type == FILTER_DYNAMIC ? &b->ready : &unchanging);
        fill_lane(all, place, manifold, &prepared.arbiter, &prepared.contacts[i]);
        all->points.at[place] = &manifold->points[i];
    }
    return true;
}

/* A spare lane solves nothing, between two bodies that are not there. */
static void fill_spare_lanes(engine_batches *all, const schedule *plan) {
    static const sim_body nobody;
    static const engine_manifold nothing = {.a = (sim_body *)&nobody, .b = (sim_body *)&nobody};
    static const engine_arbiter none;
    for (size_t i = 0; i < plan->count; i++) {
        for (size_t lane = plan->at[i].filled; lane < LANES; lane++)
            fill_lane(all, i * LANES + lane, &nothing, &none.arbiter, none.contacts);
    }
}

bool engine_batches_prepare(engine *e) {
    engine_solver *s = &e->solver;
    sim_memory *memory = &e->world->memory;
    if (!s->batches) s->batches = sim_alloc(memory, sizeof *s->batches);
    engine_batches *all = s->batches;
    size_t most = 1 + 2 * s->manifolds.count,
           bodies = 1 + (size_t)e->world->live[SIM_BODY] + e->world->doomed.count;
    if (most > bodies) most = bodies;
    if (!all || !SIM_RESERVE(memory, all->members, most) || !SIM_RESERVE(memory, all->slots, most) ||
        !SIM_RESERVE(memory, all->jointed, most))
        return false;
    s->schedule.count = all->jointed.count = 0;
    all->members.count = 1;
    all->slots.at[0] = (slot){{{0}}};
    for (size_t i = 0; i < s->manifolds.count; i++) {
        if (i + PREFETCH_DISTANCE < s->manifolds.count)
            engine_prefetch(s->manifolds.at[i + PREFETCH_DISTANCE], sizeof(engine_manifold));
        if (!add_manifold(e, s->manifolds.at[i])) return false;
    }
    all->batches.count = s->schedule.count;
    fill_spare_lanes(all, &s->schedule);
    return true;
}

static void load(engine_batches *all, size_t index) {
    const cpBody *rigid = engine_rigid(all->members.at[index].body);
    all->slots.at[index] =
        (slot){{{rigid->v.x, rigid->v.y}, {rigid->v_bias.x, rigid->v_bias.y}, {rigid->w, rigid->w_bias}}};
}

static void store(const engine_batches *all, size_t index) {
    cpBody *rigid = engine_rigid(all->members.at[index].body);
    const pair *motion = all->slots.at[index].at;
    rigid->v = cpv(motion[VELOCITY][0], motion[VELOCITY][1]);
    rigid->v_bias = cpv(motion[BIAS][0], motion[BIAS][1]);
    rigid->w = motion[SPINS][0];
    rigid->w_bias = motion[SPINS][1];
}

static void load_jointed(engine_batches *all) {
    for (size_t i = 0; i < all->jointed.count; i++) load(all, all->jointed.at[i]);
}

static void store_jointed(const engine_batches *all) {
    for (size_t i = 0; i < all->jointed.count; i++) store(all, all->jointed.at[i]);
}

void engine_batches_warm_start(engine *e) {
    engine_batches *all = e->solver.batches;
    for (size_t i = 1; i < all->members.count; i++) load(all, i);
    warm_start_pass(all->batches.at, all->batches.count);
    store_jointed(all);
}

void engine_batches_iterate(engine *e) {
    engine_batches *all = e->solver.batches;
    load_jointed(all);
    solving_pass(all->batches.at, all->batches.count);
    store_jointed(all);
}

void engine_batches_finish(engine *e) {
    engine_batches *all = e->solver.batches;
    load_jointed(all);
    for (size_t i = 1; i < all->members.count; i++) store(all, i);
    for (size_t i = 0; i < all->batches.count; i++) {
        for (uint32_t lane = 0; lane < e->solver.schedule.at[i].filled; lane++) {
            engine_point *point = all->points.at[i * LANES + lane];
            point->normal_impulse = all->batches.at[i].normal_impulse[lane];
            point->tangent_impulse = all->batches.at[i].tangent_impulse[lane];
        }
    }
}

void engine_batches_free(engine *e) {
    engine_batches *all = e->solver.batches;
    sim_memory *memory = &e->world->memory;
    if (!all) return;
    SIM_ARRAY_FREE(memory, all->batches);
    SIM_ARRAY_FREE(memory, all->points);
    SIM_ARRAY_FREE(memory, all->slots);
    SIM_ARRAY_FREE(memory, all->members);
    SIM_ARRAY_FREE(memory, all->jointed);
    sim_free(memory, all, sizeof *all);
}
