/* The impulses of the joints' rows, through Chipmunk's constraint classes. */
#include "sim/solver/joints.h"

/* Applies half of the last force over the sub-step, on top of the impulse so far. */
static void warm_start(const solver *s, joint_row *row, double so_far) {
    double *impulse = joint_impulse(row);
    *impulse = row->force->x * s->warm_time;
    if (*impulse != 0) row->base.klass->applyCachedImpulse(&row->base, 1);
    *impulse += so_far;
}

void joint_rows_start_half(solver *s, bool second) {
    EACH_JOINT_ROW(row, s) {
        double so_far = second ? *joint_impulse(row) : 0;
        if (second || joint_is_spring(row)) row->recipe->prepare(row, s->length / 2);
        if (joint_is_spring(row))
            row->first = so_far;
        else
            warm_start(s, row, so_far);
    }
}

/* No force that has a limit can do anything in an instant, and a limit acts only if it has been reached. */
void joint_rows_for_impact(solver *s) {
    joint_row *kept = s->joints.rows.at;
    EACH_JOINT_ROW(row, s) {
        if (joint_is_spring(row) || row->base.maxForce < INFINITY || row->error * row->side > row->fine) {
            s->joints.rows.count--;
            continue;
        }
        *joint_impulse(row) = 0;
        if (row != kept) *kept = *row;
        kept++;
    }
}

static double *target_speed(joint_row *row) {
    return row->kind == ROW_SPRING ? &row->spring.target_vrn : &row->rotary_spring.target_wrn;
}

/* Chipmunk's springs ignore their most force, and a rotary one adds its damping to its total with the wrong
 * sign. */
static void mend_spring(const solver *s, joint_row *row, double before) {
    bool rotary = row->kind == ROW_ROTARY_SPRING;
    sim_rigid *a = joint_rigid_a(row), *b = joint_rigid_b(row);
    double *total = joint_impulse(row), most = row->base.maxForce * s->length / 2;
    if (rotary) *total = 2 * before - *total;
    double change = cpfclamp(*total, -most, most) - *total;
    if (change == 0) return;
    *total += change;
    if (rotary) {
        a->spin -= change * a->inverse_moment;
        b->spin += change * b->inverse_moment;
        row->rotary_spring.target_wrn -= change / row->rotary_spring.iSum;
    } else {
        apply_impulses(row->base.a, row->base.b, row->spring.r1, row->spring.r2,
                       cpvmult(row->spring.n, change));
        row->spring.target_vrn += change / row->spring.nMass;
    }
}

/* A limit on an angle that has not been pushing, and is not about to be passed. A pass would change nothing.
 */
static inline bool is_idle(const solver *s, const joint_row *row, bool on_bodies) {
    if (row->kind != ROW_RATCHET || row->ratchet.jAcc != 0 || row->before.x != 0) return false;
    return (joint_relative_spin(s, row, on_bodies) - row->aim) * row->side >= 0;
}

static inline void extrapolate(joint_row *row, double momentum) {
    *joint_impulse(row) = solver_extrapolate(*joint_impulse(row), &row->before.x, momentum);
    if (joint_is_spring(row))
        *target_speed(row) = solver_extrapolate(*target_speed(row), &row->before.y, momentum);
}

void joint_rows_extrapolate(solver *s, double momentum) {
    EACH_JOINT_ROW(row, s) {
        if (joint_takes_part(s, row)) extrapolate(row, momentum);
    }
}

/* Only if some row has work to do are the velocities taken to the bodies, and back. */
double joint_rows_pass(solver *s, double momentum) {
    double most = 0;
    bool on_bodies = false;
    EACH_JOINT_ROW(row, s) {
        if (is_idle(s, row, on_bodies) || !joint_takes_part(s, row)) continue;
        if (!on_bodies) solver_store_velocities(s);
        on_bodies = true;
        extrapolate(row, momentum);
        double *impulse = joint_impulse(row), guess = *impulse;
        row->base.klass->applyImpulse(&row->base, s->joints.time);
        if (joint_is_spring(row)) mend_spring(s, row, guess);
        most = cpfmax(most, fabs(*impulse - guess) * row->weight);
    }
    if (on_bodies) solver_load_velocities(s);
    return most;
}

void joint_rows_undo(solver *s) {
    EACH_JOINT_ROW(row, s) {
        if (joint_is_spring(row)) continue;
        row->base.klass->applyCachedImpulse(&row->base, -1);
        *joint_impulse(row) = 0;
    }
}

static double whole_impulse(joint_row *row) {
    return *joint_impulse(row) + row->first;
}

void joint_rows_keep_forces(solver *s) {
    EACH_JOINT_ROW(row, s) *row->force =
        solver_next_force(s, *row->force, cpv(whole_impulse(row), 0), s->length);
}

/* A joint's rows lie together. One that has a pivot has no other row that is not angular. */
void joint_rows_add_up(solver *s, double length) {
    cpVect linear = cpvzero;
    double angular = 0;
    EACH_JOINT_ROW(row, s) {
        if (joint_is_angular(row->kind))
            angular += whole_impulse(row);
        else
            linear = cpvadd(linear, cpvmult(joint_line_of(row).normal, whole_impulse(row)));
        if (row + 1 < end_ && row[1].state == row->state) continue;
        joint_add_load(row->state, (sim_joint_load){cpvlength(linear), fabs(angular)}, length);
        linear = cpvzero;
        angular = 0;
    }
}
