/* Moves bodies out of overlaps. The move is no velocity, so it cannot make anything jump. */
#include "sim/solver/rows.h"

/* The share of an overlap past the slop that is undone in a second, were it kept up: between bodies that push
 * each other, and against one that does not give. Each sub-step makes overlaps of its own, so with more of
 * them it is as much faster. */
#define RATE_BETWEEN 12
#define RATE_AGAINST 30
/* In units of `fine`: an overlap past the slop that is not worth undoing. */
#define HARMLESS 1e-4
/* How many times faster than its overlap asks a body may be moved. */
#define WEDGE 16

static double excess(const contact_row *row, int point) {
    return -row->extra[point].gap - row->def.slop;
}

static bool is_overlapping(solver *s) {
    EACH_CONTACT_ROW(row, s) {
        for (int i = 0; i < row->count; i++) {
            if (excess(row, i) > HARMLESS * row->def.fine) return true;
        }
    }
    return false;
}

/* Sets the speed at which each point is to part, or may close, and returns the greatest of the former, in
 * units of `fine`. */
static double aim_push_out(solver *s) {
    double fastest = 0;
    EACH_CONTACT_ROW(row, s) {
        double rate =
            cpfmin((row->def.ground == SOLVER_FREE ? RATE_BETWEEN : RATE_AGAINST) * s->options.dt, 0.5) /
            s->usual;
        for (int i = 0; i < row->count; i++) {
            struct cpContact *point = &row->points[i];
            double left = row->extra[i].gap / s->length + contact_row_speed(row, i);
            point->bounce = excess(row, i) > 0 ? -rate * excess(row, i) : cpfmax(left, 0);
            fastest = cpfmax(fastest, -point->bounce / row->def.fine);
            row->extra[i].saved = cpv(point->jnAcc, point->jtAcc);
            point->jnAcc = point->jtAcc = 0;
        }
        row->friction = 0;
    }
    return fastest;
}

/* In a wedge, a small push could fling a body far. All are scaled alike, so that they still agree. `most` is
 * in units of `fine`. */
static void limit_pushes(solver *s, double most) {
    double fastest = 0;
    for (const solver_body *body = s->bodies.at; body < s->bodies.at + s->bodies.count; body++) {
        double speed = fabs(body->push.linear.x) + fabs(body->push.linear.y) +
                       body->rigid->radius * fabs(body->push.angular);
        fastest = cpfmax(fastest, speed / body->rigid->fine);
    }
    for (solver_body *body = s->bodies.at; body < s->bodies.at + s->bodies.count && fastest > most; body++)
        body->push = sim_velocity_times(body->push, most / fastest);
}

/* The same contacts are solved again, without friction, as if everything were at rest. */
void solver_push_out(solver *s) {
    if (!is_overlapping(s)) return;
    double fastest = aim_push_out(s);
    for (solver_body *body = s->bodies.at; body < s->bodies.at + s->bodies.count; body++) {
        body->saved = sim_rigid_velocity(body->rigid);
        sim_rigid_set_velocity(body->rigid, (sim_velocity){0});
    }
    EACH_CONTACT_ROW(row, s) {
        for (int i = 0; i < row->count && row->def.ground == SOLVER_DRIVEN; i++)
            row->points[i].bounce -= contact_row_speed(row, i);
    }
    solver_solve(s, SOLVE_PUSH_OUT);
    for (solver_body *body = s->bodies.at; body < s->bodies.at + s->bodies.count; body++) {
        body->push = sim_rigid_velocity(body->rigid);
        sim_rigid_set_velocity(body->rigid, body->saved);
    }
    limit_pushes(s, WEDGE * fastest);
    EACH_CONTACT_ROW(row, s) {
        row->friction = row->def.friction;
        for (int i = 0; i < row->count; i++) {
            row->points[i].jnAcc = row->extra[i].saved.x;
            row->points[i].jtAcc = row->extra[i].saved.y;
        }
    }
}

sim_velocity solver_push_of(const solver *s, size_t index) {
    return s->bodies.at[index].push;
}
