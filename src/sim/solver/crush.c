/* Nothing can give way between a wall and a body that is not pushed back. So the contacts by which that one
 * crushes are taken out, and it passes through. */
#include "sim/solver/contacts.h"

/* A kinematic body is crushing something if it pushes this many times harder than it would take to move it
 * all. */
#define CRUSHING 8

static double normal_impulse(const contact_row *row) {
    return contact_row_impulse(row, 0).x + (row->count > 1 ? contact_row_impulse(row, 1).x : 0);
}

static double hardest_drive(solver *s) {
    double hardest = 0;
    for (size_t i = 0; i < s->driven.count; i++) hardest = cpfmax(hardest, normal_impulse(s->driven.at[i]));
    return hardest;
}

static void take_out(const contact_row *row) {
    row->def.manifold->yielding = true;
    for (int i = 0; i < row->count; i++)
        row->batch->points[i].normal_mass[row->lane] = row->batch->points[i].tangent_mass[row->lane] = 0;
}

double crush_momentum_at_stake(solver *s) {
    double speed = 0, total = 0;
    for (size_t i = 0; i < s->driven.count; i++) {
        const contact_row *row = s->driven.at[i];
        const sim_rigid *driver = row->def.a->inverse_mass == 0 || !row->def.push_a ? row->def.a : row->def.b;
        speed = cpfmax(speed, cpvlength(driver->velocity) + driver->radius * fabs(driver->spin));
    }
    for (size_t i = 0; i < s->bodies.count && speed > 0; i++)
        total += s->bodies.at[i].mass * (speed + cpvlength(lanes_velocity(&s->slots.at[i + 1]).linear));
    return speed > 0 ? total : INFINITY;
}

bool crush_yield(solver *s, double at_stake) {
    double hardest = hardest_drive(s);
    if (!(hardest > CRUSHING * at_stake)) return false;
    for (size_t i = 0; i < s->driven.count; i++) {
        if (normal_impulse(s->driven.at[i]) >= hardest / 4) take_out(s->driven.at[i]);
    }
    solver_start_cold(s);
    return true;
}
