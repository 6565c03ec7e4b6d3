/* The solver's bodies, and the slots in which it holds their velocities close together. */
#include "sim/solver/rows.h"

void solver_add_body(solver *s, sim_rigid *rigid) {
    if (!SIM_RESERVE(s->memory, s->bodies, s->bodies.count + 1)) {
        s->problem = SOLVER_NO_MEMORY;
        return;
    }
    solver_body *body = &s->bodies.at[s->bodies.count++];
    body->mass = rigid->mass;
    body->moment = rigid->moment;
    body->rigid = rigid;
    body->radius = rigid->radius;
    body->per_fine = 1 / rigid->fine;
    body->colours = 0;
    rigid->slot = (uint32_t)s->bodies.count;
}

void solver_clear_slots(solver *s) {
    size_t most = 1 + s->bodies.count + s->contacts.rows.count + s->joints.count;
    if (!SIM_SCRATCH_RESERVE(s->memory, s->slots, most) || !SIM_SCRATCH_RESERVE(s->memory, s->aside, most) ||
        !SIM_SCRATCH_RESERVE(s->memory, s->trends, s->bodies.count))
        s->problem = SOLVER_NO_MEMORY;
    if (s->problem) return;
    s->slots.at[0] = (lanes){0};
    s->slots.count = s->bodies.count + 1;
}

FOR_EACH_CPU(void, load, (solver * s), (s)) {
    for (size_t i = 0; i < s->bodies.count; i++)
        lanes_set_velocity(&s->slots.at[i + 1], sim_rigid_velocity(s->bodies.at[i].rigid));
}

void solver_load_velocities(solver *s) {
    load(s);
}

void solver_store_velocities(solver *s) {
    for (size_t i = 0; i < s->bodies.count; i++)
        sim_rigid_set_velocity(s->bodies.at[i].rigid, lanes_velocity(&s->slots.at[i + 1]));
}

double solver_pass_on_bodies(solver *s, double (*rows_pass)(solver *s, double momentum), double momentum) {
    solver_store_velocities(s);
    double most = rows_pass(s, momentum);
    solver_load_velocities(s);
    return most;
}

double solver_top_speed(const solver *s, cpVect frame) {
    double fastest = 0;
    for (size_t i = 0; i < s->bodies.count; i++) {
        const solver_body *body = &s->bodies.at[i];
        sim_velocity v = lanes_velocity(&s->slots.at[i + 1]);
        v.linear = cpvsub(v.linear, frame);
        fastest = cpfmax(fastest, (fabs(v.linear.x) + fabs(v.linear.y) + body->radius * fabs(v.angular)) *
                                      body->per_fine);
    }
    return fastest;
}
