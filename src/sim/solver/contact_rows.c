/* Contacts, through Chipmunk's arbiter functions. Many at once are batched instead (contact_batches.c). */
#include "sim/solver/rows.h"

#define LEAST_TO_BATCH 12

/* A one-sided push is solved against a stand-in of infinite mass that moves as the unpushed body does now. */
static inline cpBody *body_to_push(sim_rigid *rigid, bool pushed, sim_rigid *stand_in) {
    if (pushed || rigid->inverse_mass == 0) return solver_chipmunk_body(rigid);
    *stand_in = *rigid;
    stand_in->inverse_mass = stand_in->inverse_moment = 0;
    return solver_chipmunk_body(stand_in);
}

/* Sets the fields that Chipmunk's three functions read. */
static inline void fill_arbiter(cpArbiter *arbiter, contact_row *row, sim_rigid *stand_in) {
    arbiter->e = 0;
    arbiter->u = row->friction;
    arbiter->surface_vr = row->belt;
    arbiter->body_a = body_to_push(row->def.a, row->def.push_a, stand_in);
    arbiter->body_b = body_to_push(row->def.b, row->def.push_b, stand_in);
    arbiter->count = row->count;
    arbiter->contacts = row->points;
    arbiter->n = row->def.manifold->normal;
    arbiter->state = CP_ARBITER_STATE_NORMAL;
}

void contact_rows_clear(solver *s) {
    s->contacts.rows.count = s->walls.rows.count = s->point_count = 0;
    s->contacts.scheduled = s->walls.scheduled = s->driven = s->one_sided = false;
}

static void take_points(contact_row *row) {
    const sim_manifold *manifold = row->def.manifold;
    row->count = 0;
    for (int i = 0; i < manifold->count; i++) {
        if (!(row->def.points & 1U << i)) continue;
        struct cpContact *point = &row->points[row->count];
        point->r1 = manifold->points[i].arm_a;
        point->r2 = manifold->points[i].arm_b;
        point->jnAcc = point->jtAcc = 0;
        row->extra[row->count].index = i;
        row->extra[row->count++].gap = manifold->points[i].gap;
    }
}

void solver_add_contact(solver *s, const solver_contact *contact) {
    contact_set *set = contact->ground == SOLVER_WALL ? &s->walls : &s->contacts;
    if (!SIM_RESERVE(s->memory, set->rows, set->rows.count + 1)) {
        s->problem = SOLVER_NO_MEMORY;
        return;
    }
    contact_row *row = &set->rows.at[set->rows.count++];
    cpVect normal = contact->manifold->normal, belt = contact->surface_velocity;
    row->def = *contact;
    row->friction = contact->friction;
    row->belt = cpvsub(belt, cpvmult(normal, cpvdot(belt, normal)));
    take_points(row);
    s->driven |= contact->ground == SOLVER_DRIVEN;
    s->one_sided |=
        contact->ground == SOLVER_DRIVEN && contact->a->inverse_mass > 0 && contact->b->inverse_mass > 0;
    s->point_count += (size_t)row->count;

    cpArbiter arbiter;
    sim_rigid stand_in;
    fill_arbiter(&arbiter, row, &stand_in);
    cpArbiterPreStep(&arbiter, 1, 0, 0);
    for (int i = 0; i < row->count; i++) row->extra[i].weight = 1 / (row->points[i].nMass * contact->fine);
}

void contact_row_apply(contact_row *row, double scale) {
    cpArbiter arbiter;
    sim_rigid stand_in;
    fill_arbiter(&arbiter, row, &stand_in);
    cpArbiterApplyCachedImpulse(&arbiter, scale);
}

double contact_row_speed(const contact_row *row, int point) {
    return sim_manifold_speed(row->def.manifold, row->extra[point].index, sim_rigid_velocity(row->def.a),
                              sim_rigid_velocity(row->def.b));
}

void contact_set_open(solver *s, contact_set *set) {
    set->batched = set->rows.count >= LEAST_TO_BATCH && !s->options.never_batch;
    if (set->batched && !contact_batches_load(s, set)) {
        s->problem = SOLVER_NO_MEMORY;
        set->batched = false;
    }
    for (size_t i = 0; i < set->rows.count && !set->batched; i++) {
        contact_row *row = &set->rows.at[i];
        for (int j = 0; j < row->count; j++) row->extra[j].before = cpvzero;
    }
}

static double pass_row(contact_row *row, double momentum) {
    cpVect guesses[SIM_MANIFOLD_POINTS] = {0};
    for (int i = 0; i < row->count; i++) {
        struct cpContact *point = &row->points[i];
        guesses[i].x = point->jnAcc = solver_extrapolate(point->jnAcc, &row->extra[i].before.x, momentum);
        guesses[i].y = point->jtAcc = solver_extrapolate(point->jtAcc, &row->extra[i].before.y, momentum);
    }
    cpArbiter arbiter;
    sim_rigid stand_in;
    fill_arbiter(&arbiter, row, &stand_in);
    cpArbiterApplyImpulse(&arbiter);
    double change = 0;
    for (int i = 0; i < row->count; i++) {
        const struct cpContact *point = &row->points[i];
        change = cpfmax(change, (fabs(point->jnAcc - guesses[i].x) + fabs(point->jtAcc - guesses[i].y)) *
                                    row->extra[i].weight);
    }
    return change;
}

double contact_set_pass(contact_set *set, double momentum) {
    if (set->batched) return contact_batches_pass(set, momentum);
    double change = 0;
    for (size_t i = 0; i < set->rows.count; i++)
        change = cpfmax(change, pass_row(&set->rows.at[i], momentum));
    return change;
}

void contact_set_close(contact_set *set) {
    if (set->batched) contact_batches_store(set);
}

void contact_rows_add_up(solver *s) {
    EACH_CONTACT_ROW(row, s) {
        sim_manifold *manifold = row->def.manifold;
        cpVect impulse = cpvzero;
        for (int i = 0; i < row->count; i++)
            impulse = cpvadd(impulse, cpv(row->points[i].jnAcc, row->points[i].jtAcc));
        manifold->impulse = cpvadd(manifold->impulse, cpvrotate(manifold->normal, impulse));
    }
}
