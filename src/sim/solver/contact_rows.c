/* Takes contacts from their manifolds into batches, and gives the results back.
 *
 * Each row gets the first colour that neither of its dynamic bodies has yet. Rows of one colour do not affect
 * each other, so they can share a batch, and the processor can work on several batches at once. Contacts with
 * static bodies have colours of their own, which come last in a pass, and so have the last word. */
#include "sim/solver/contacts.h"

/* Half of them are for walls. The last of each half is for the rows that are left, which get a batch each. */
#define COLOURS 64
#define FIRST_WALL_COLOUR (COLOURS / 2)
/* Within a colour, the rows with two points are a group, and come first. */
#define GROUPS (2 * COLOURS)

void contact_rows_clear(solver *s) {
    s->contacts.rows.count = s->contacts.batches.count = s->contacts.points.count = s->point_count = 0;
    s->contacts.first_wall = 0;
    s->driven.count = 0;
    s->one_sided = false;
}

solver_contact *solver_add_contact(solver *s) {
    contact_set *set = &s->contacts;
    if (SIM_RESERVE(s->memory, set->rows, set->rows.count + 1)) return &set->rows.at[set->rows.count++].def;
    s->problem = SOLVER_NO_MEMORY;
    return NULL;
}

static void take_row(solver *s, contact_row *row) {
    const solver_contact *def = &row->def;
    row->first = !(def->points & 1);
    row->count = def->points == 3 ? 2 : 1;
    s->point_count += row->count;
    if (def->ground != SOLVER_DRIVEN) return;
    s->one_sided |= def->a->inverse_mass > 0 && def->b->inverse_mass > 0;
    if (!SIM_PUSH(s->memory, s->driven, row)) s->problem = SOLVER_NO_MEMORY;
}

static bool is_left_over(unsigned colour) {
    return colour % FIRST_WALL_COLOUR == FIRST_WALL_COLOUR - 1;
}

static unsigned take_colour(solver *s, const solver_contact *def) {
    uint64_t none = 0;
    uint64_t *a = def->a->inverse_mass > 0 ? &s->bodies.at[def->a->slot - 1].colours : &none;
    uint64_t *b = def->b->inverse_mass > 0 ? &s->bodies.at[def->b->slot - 1].colours : &none;
    unsigned first = def->ground == SOLVER_WALL ? FIRST_WALL_COLOUR : 0;
    unsigned colour = first + (unsigned)__builtin_ctzll(~(*a | *b) >> first);
    uint64_t bit = (uint64_t)!is_left_over(colour) << colour;
    *a |= bit;
    *b |= bit;
    return colour;
}

/* Gives each row its group, and counts the rows in each group of the colours that it returns. */
static uint64_t colour_rows(solver *s, uint32_t counts[GROUPS]) {
    uint64_t used = 0;
    EACH_CONTACT_ROW(row, s) {
        take_row(s, row);
        size_t colour = take_colour(s, &row->def);
        if (!(used >> colour & 1)) counts[2 * colour] = counts[2 * colour + 1] = 0;
        used |= (uint64_t)1 << colour;
        row->group = (uint8_t)(2 * colour + (row->count == 1));
        counts[row->group]++;
    }
    return used;
}

static uint32_t lanes_per_row(unsigned colour) {
    return is_left_over(colour) ? LANES : 1;
}

/* Turns each group's count into its first lane, counted through all batches. False if out of memory. */
static bool lay_out(solver *s, uint64_t used, uint32_t groups[GROUPS]) {
    contact_set *set = &s->contacts;
    uint32_t batches = 0, points = 0;
    for (; used; used &= used - 1) {
        size_t colour = (size_t)__builtin_ctzll(used);
        uint32_t doubles = groups[2 * colour] * lanes_per_row(colour),
                 singles = groups[2 * colour + 1] * lanes_per_row(colour);
        uint32_t count = (doubles + singles + LANES - 1) / LANES;
        groups[2 * colour] = batches * LANES;
        groups[2 * colour + 1] = batches * LANES + doubles;
        batches += count;
        points += count + (doubles + LANES - 1) / LANES;
        if (colour < FIRST_WALL_COLOUR) set->first_wall = batches;
    }
    if (!SIM_SCRATCH_RESERVE(s->memory, set->batches, batches) ||
        !SIM_SCRATCH_RESERVE(s->memory, set->points, points) ||
        !SIM_SCRATCH_RESERVE(s->memory, set->notes, points))
        return false;
    set->batches.count = batches;
    return true;
}

static void deal_rows(solver *s, uint32_t next_lanes[GROUPS]) {
    EACH_CONTACT_ROW(row, s) {
        uint32_t lane = next_lanes[row->group];
        next_lanes[row->group] += lanes_per_row(row->group / 2U);
        row->batch = &s->contacts.batches.at[lane / LANES];
        row->lane = lane % LANES;
        row->batch->rows[row->lane] = row;
        row->batch->filled++;
    }
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): `field` is a name
#define VECTORS(from, field) ((lane_vectors){LANES_OF(from, field.x), LANES_OF(from, field.y)})

LANE_HELPER void fill_point(contact_batch *c, size_t index) {
    static const sim_manifold_point none;
    const sim_manifold_point *from[LANES];
    for (size_t i = 0; i < LANES; i++) {
        const contact_row *row = c->rows[i];
        from[i] =
            i < c->filled && index < row->count ? &row->def.manifold->points[row->first + index] : &none;
    }
    contact_point *p = &c->points[index];
    point_notes *notes = &c->notes[index];
    p->arm_a = VECTORS(from, arm_a);
    p->arm_b = VECTORS(from, arm_b);
    p->impulse.x = p->impulse.y = p->before.x = p->before.y = (lanes){0};
    notes->gap = LANES_OF(from, gap);
    notes->present = (lanes){from[0] != &none, from[1] != &none, from[2] != &none, from[3] != &none};
    notes->force = VECTORS(from, force);
}

/* A lane with no row copies the first, but has no bodies. */
LANE_HELPER void fill_batch(solver *s, contact_batch *c) {
    const solver_contact *from[LANES];
    lanes filled = {1, c->filled > 1, c->filled > 2, c->filled > 3};
    for (size_t i = 0; i < LANES; i++) {
        from[i] = &c->rows[i < c->filled ? i : 0]->def;
        c->slots_a.at[i] = i < c->filled ? solver_slot_of(s, from[i]->a) : 0;
        c->slots_b.at[i] = i < c->filled ? solver_slot_of(s, from[i]->b) : 0;
    }
    c->a.inverse_mass = LANES_OF(from, push_a) * filled * LANES_OF(from, a->inverse_mass);
    c->b.inverse_mass = LANES_OF(from, push_b) * filled * LANES_OF(from, b->inverse_mass);
    c->a.inverse_moment = LANES_OF(from, push_a) * filled * LANES_OF(from, a->inverse_moment);
    c->b.inverse_moment = LANES_OF(from, push_b) * filled * LANES_OF(from, b->inverse_moment);
    c->friction = LANES_OF(from, friction);
    c->fine = LANES_OF(from, fine);
    c->slop = LANES_OF(from, slop);
    c->normal = VECTORS(from, manifold->normal);
    lanes belt_x = LANES_OF(from, surface_velocity.x), belt_y = LANES_OF(from, surface_velocity.y);
    lanes along = belt_x * c->normal.x + belt_y * c->normal.y;
    c->belt.x = belt_x - c->normal.x * along;
    c->belt.y = belt_y - c->normal.y * along;
}

FOR_EACH_CPU(void, fill_batches, (solver * s), (s)) {
    contact_set *set = &s->contacts;
    EACH_CONTACT_BATCH(c, s) {
        fill_batch(s, c);
        c->count = c->rows[0]->count;
        c->points = &set->points.at[set->points.count];
        c->notes = &set->notes.at[set->points.count];
        set->points.count += c->count;
        for (size_t i = 0; i < c->count; i++) fill_point(c, i);
    }
}

void contact_rows_prepare(solver *s) {
    uint32_t groups[GROUPS];
    solver_clear_slots(s);
    if (s->problem || s->contacts.rows.count == 0) return;
    if (!lay_out(s, colour_rows(s, groups), groups)) {
        s->problem = SOLVER_NO_MEMORY;
        return;
    }
    EACH_CONTACT_BATCH(c, s) c->filled = 0;
    deal_rows(s, groups);
    fill_batches(s);
    contact_batches_weigh(s);
}

void contact_rows_add_up(solver *s) {
    EACH_CONTACT_ROW(row, s) {
        sim_manifold *manifold = row->def.manifold;
        cpVect impulse = row->count > 1 ? cpvadd(contact_row_impulse(row, 0), contact_row_impulse(row, 1))
                                        : contact_row_impulse(row, 0);
        manifold->impulse = cpvadd(manifold->impulse, cpvrotate(manifold->normal, impulse));
    }
}

void contact_rows_keep_forces(solver *s, double share) {
    EACH_CONTACT_ROW(row, s) {
        for (int i = 0; i < row->count; i++) {
            cpVect *force = &row->def.manifold->points[row->first + i].force;
            *force = solver_next_force(s, *force, cpvmult(contact_row_impulse(row, i), share), s->length);
        }
    }
}

void contact_rows_free(solver *s) {
    SIM_ARRAY_FREE(s->memory, s->contacts.rows);
    SIM_ARRAY_FREE(s->memory, s->driven);
    SIM_ARRAY_FREE(s->memory, s->contacts.batches.bytes);
    SIM_ARRAY_FREE(s->memory, s->contacts.points.bytes);
    SIM_ARRAY_FREE(s->memory, s->contacts.notes.bytes);
}
