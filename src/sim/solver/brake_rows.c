/* Ground friction and rolling resistance. Each row holds a speed at 0, with no more than its most force. They
 * are solved along with the contacts and joints, so that a push that is too weak moves nothing at all. */
#include "sim/solver/contacts.h"

#include <float.h>

static void add(solver *s, brake_row row) {
    if (!SIM_PUSH(s->memory, s->brakes, row)) s->problem = SOLVER_NO_MEMORY;
}

void solver_add_rolling_resistance(solver *s, double arm, float *torque) {
    size_t index = s->contacts.rows.count - 1;
    const solver_contact *contact = &s->contacts.rows.at[index].def;
    brake_row row = {.a = contact->a,
                     .b = contact->b,
                     .give_a = contact->push_a ? contact->a->inverse_moment : 0,
                     .give_b = contact->push_b ? contact->b->inverse_moment : 0,
                     .contact = index,
                     .arm = arm,
                     .torque = torque};
    if (row.give_a + row.give_b > 0) add(s, row);
}

/* That of a rolling resistance's contact, in this sub-step so far. */
static double normal_impulse(const solver *s, const brake_row *row) {
    const contact_row *contact = &s->contacts.rows.at[row->contact];
    double total = 0;
    for (int i = 0; i < contact->count; i++) total += contact_row_impulse(contact, i).x;
    return total;
}

/* In this half. */
static double most_twist(const solver *s, const brake_row *row) {
    return row->torque ? row->arm * cpfmax(0, normal_impulse(s, row) - row->pressed)
                       : row->most_torque * s->length / 2;
}

static double gyration_radius(const sim_rigid *rigid) {
    return sqrt(rigid->inverse_mass * rigid->moment);
}

void solver_add_ground_friction(solver *s, sim_rigid *rigid, double deceleration) {
    double force = deceleration / rigid->inverse_mass;
    add(s, (brake_row){.a = &s->nobody,
                       .b = rigid,
                       .give_b = rigid->inverse_moment,
                       .most_force = force,
                       .most_torque = force * gyration_radius(rigid)});
}

/* Each is what is left of a speed that loses up to `most`: exactly 0 if that is enough. */
static double reduced(double speed, double most) {
    return speed - cpfclamp(speed, -most, most);
}

static cpVect reduced_vector(cpVect velocity, double most) {
    double speed = cpvlength(velocity);
    return speed <= most ? cpvzero : cpvmult(velocity, 1 - most / speed);
}

void solver_brake_alone(sim_rigid *rigid, double speed) {
    rigid->velocity = reduced_vector(rigid->velocity, speed);
    rigid->spin = reduced(rigid->spin, speed / gyration_radius(rigid));
}

static void turn(brake_row *row, double impulse) {
    row->impulse.angular += impulse;
    row->a->spin -= impulse * row->give_a;
    row->b->spin += impulse * row->give_b;
}

void brake_rows_start_half(solver *s) {
    for (size_t i = 0; i < s->brakes.count; i++) {
        brake_row *row = &s->brakes.at[i];
        row->impulse = (sim_velocity){0};
        if (!row->torque) continue;
        row->pressed = normal_impulse(s, row);
        turn(row, *row->torque * s->length / 2);
    }
}

/* These two return the change of speed, in units of `fine`. */

static double brake_sliding(brake_row *row, double time) {
    sim_rigid *b = row->b;
    cpVect was = b->velocity, unbraked = cpvsub(was, cpvmult(row->impulse.linear, b->inverse_mass));
    b->velocity = reduced_vector(unbraked, row->most_force * time * b->inverse_mass);
    row->impulse.linear = cpvmult(cpvsub(b->velocity, unbraked), 1 / b->inverse_mass);
    return cpvdist(b->velocity, was) / b->fine;
}

static double brake_turning(brake_row *row, double most) {
    sim_rigid *a = row->a, *b = row->b;
    double give = row->give_a + row->give_b, was = b->spin - a->spin;
    double now = reduced(was - row->impulse.angular * give, most * give);
    turn(row, (now - was) / give);
    if (row->give_a == 0) b->spin = a->spin + now; /* without rounding */
    if (row->give_b == 0) a->spin = b->spin - now;
    const sim_rigid *turned = row->give_b > row->give_a ? b : a;
    return fabs(now - was) * turned->radius / turned->fine;
}

double brake_rows_pass(solver *s, double momentum) {
    double most = 0;
    for (size_t i = 0; i < s->brakes.count; i++) {
        brake_row *row = &s->brakes.at[i];
        sim_velocity last = row->impulse;
        row->impulse = sim_velocity_add(last, sim_velocity_add(last, row->before, -1), momentum);
        row->before = last;
        if (row->most_force > 0) most = cpfmax(most, brake_sliding(row, s->length / 2));
        if (row->give_a + row->give_b > 0) most = cpfmax(most, brake_turning(row, most_twist(s, row)));
    }
    return most;
}

void brake_rows_keep_torques(solver *s) {
    for (size_t i = 0; i < s->brakes.count; i++) {
        const brake_row *row = &s->brakes.at[i];
        if (row->torque)
            *row->torque = (float)cpfclamp(row->impulse.angular * 2 / s->length, -FLT_MAX, FLT_MAX);
    }
}
