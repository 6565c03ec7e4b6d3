/* How the joints' rows move: the sub-steps that they need, and the speeds that they aim at. */
#include "sim/solver/joints.h"

/* In units of `fine`: a rod or a rope that is shorter than this gets no more sub-steps for it. */
#define SHORTEST_ROD 10

static inline cpVect relative_velocity_of(const joint_row *row, const joint_line *line) {
    return cpvsub(sim_velocity_at(sim_rigid_velocity(joint_rigid_b(row)), line->arm_b),
                  sim_velocity_at(sim_rigid_velocity(joint_rigid_a(row)), line->arm_a));
}

static inline cpVect between_anchors(const joint_row *row, const joint_line *line) {
    return cpvsub(cpvadd(joint_rigid_b(row)->position, line->arm_b),
                  cpvadd(joint_rigid_a(row)->position, line->arm_a));
}

static double spring_need(const solver *s, const joint_row *row) {
    double mobility = 1 / (row->kind == ROW_SPRING ? row->spring.nMass : row->rotary_spring.iSum);
    double damping = cpfmin(4 * row->damping * mobility, 8 / s->options.dt);
    return cpfmax(cpfmax(9, row->neighbours) * row->stiffness * mobility, damping * damping);
}

/* The speed that an impulse of 1 across a row's line gives its anchor on this body. */
static double sideways_give(const joint_row *row, const sim_rigid *rigid, cpVect arm, cpVect normal) {
    double lever = row->recipe->along_a ? 0 : cpvdot(arm, normal);
    return rigid->inverse_mass + rigid->inverse_moment * lever * lever;
}

/* A taut row is a stiff spring to its bodies' turning, and to its anchors' turning about each other. */
static double tension_need(joint_row *row) {
    const sim_rigid *a = joint_rigid_a(row), *b = joint_rigid_b(row);
    joint_line line = joint_line_of(row);
    row->reach_a = cpvlength(line.arm_a);
    row->reach_b = cpvlength(line.arm_b);
    row->length = cpfmax(cpvlength(between_anchors(row, &line)), SHORTEST_ROD * row->fine);
    double sideways =
        sideways_give(row, a, line.arm_a, line.normal) + sideways_give(row, b, line.arm_b, line.normal);
    double give =
        a->inverse_moment * row->reach_a + b->inverse_moment * row->reach_b + sideways / row->length;
    return JOINT_TAUT * fabs(row->force->x) * give;
}

static bool holds_a_line(const joint_row *row) {
    return (row->kind == ROW_PIN || row->kind == ROW_SLIDE) && (row->side == 0 || row->force->x != 0);
}

double joint_rows_stiffness(solver *s) {
    double most = 0;
    EACH_JOINT_ROW(row, s) {
        if (joint_is_spring(row)) most = cpfmax(most, spring_need(s, row));
        if (holds_a_line(row)) most = cpfmax(most, tension_need(row));
    }
    return most;
}

double joint_rows_curve(const solver *s) {
    double most = 0;
    EACH_JOINT_ROW(row, s) {
        if (!holds_a_line(row)) continue;
        joint_line line = joint_line_of(row);
        double spin_a = joint_rigid_a(row)->spin, spin_b = joint_rigid_b(row)->spin;
        double across = cpvcross(relative_velocity_of(row, &line), line.normal);
        double turning = spin_a * spin_a * row->reach_a + spin_b * spin_b * row->reach_b;
        most = cpfmax(most, (turning * row->length + across * across) / (row->length * row->fine));
    }
    return most;
}

/* The mean speed at which a row would drift in this time, since the bodies move along curves. */
static double drift_speed(const joint_row *row, double time) {
    const sim_rigid *a = joint_rigid_a(row), *b = joint_rigid_b(row);
    joint_line line = joint_line_of(row);
    cpVect between = between_anchors(row, &line);
    if (row->recipe->along_a) line.arm_a = cpvadd(line.arm_a, between);
    cpVect inward = cpvsub(joint_bend(line.arm_b, b->spin, time), joint_bend(line.arm_a, a->spin, time));
    double across = cpvcross(line.normal, relative_velocity_of(row, &line)),
           length = cpvdot(between, line.normal);
    double turning = row->recipe->along_a       ? 2 * a->spin * across
                     : fabs(length) > row->fine ? across * across / length
                                                : 0;
    return cpvdot(inward, line.normal) + turning * time / 2;
}

static void tell_chipmunk(joint_row *row) {
    if (row->kind == ROW_PIN) row->pin.bias = row->aim;
    if (row->kind == ROW_SLIDE) row->slide.bias = row->aim;
    if (row->kind == ROW_GEAR) row->gear.bias = row->aim;
    if (row->kind == ROW_RATCHET)
        row->ratchet.bias = row->aim == 0 ? DBL_MIN : -row->aim; /* 0 switches it off */
}

/* A gear or a weld cannot be pulled straight, so it needs no give. */
static double excess_of(const joint_row *row) {
    return row->kind == ROW_GEAR
               ? 1
               : joint_excess(fabs(row->error), fabs(row->force->x), row->fine, row->weight);
}

void joint_rows_aim(solver *s, joint_steering steering) {
    double room_rate = 1 / steering.room_time, pull_rate = steering.pull ? joint_pull_rate(s) : 0;
    EACH_JOINT_ROW(row, s) {
        if (joint_is_spring(row) || row->kind == ROW_MOTOR) continue;
        if (row->speed != 0)
            row->aim = row->speed;
        else if (row->error * row->side > 0)
            row->aim = -row->error * room_rate;
        else
            row->aim = -row->error * pull_rate * excess_of(row);
        if (steering.curve_time > 0 && !joint_is_angular(row->kind))
            row->aim -= drift_speed(row, steering.curve_time);
        tell_chipmunk(row);
    }
}

/* How fast the error of a row that does not drive changes. */
static double speed_of(const joint_row *row) {
    if (joint_is_angular(row->kind))
        return joint_rigid_b(row)->spin * (row->kind == ROW_GEAR ? row->gear.ratio : 1) -
               joint_rigid_a(row)->spin;
    joint_line line = joint_line_of(row);
    return cpvdot(relative_velocity_of(row, &line), line.normal);
}

double joint_rows_aim_push_out(solver *s, joint_steering steering) {
    double fastest = 0;
    joint_rows_aim(s, steering);
    EACH_JOINT_ROW(row, s) {
        row->saved = *joint_impulse(row);
        if (joint_drives(row)) continue;
        if (row->error * row->side <= 0) fastest = cpfmax(fastest, fabs(row->aim) / row->fine);
        *joint_impulse(row) = 0;
        row->aim += speed_of(row);
        tell_chipmunk(row);
    }
    return fastest;
}

/* An angle follows no curve, and has no dead centre. */
static bool only_holds(const joint_row *row) {
    return !joint_drives(row) && !joint_is_angular(row->kind);
}

double joint_rows_aimed_work(solver *s) {
    double work = 0;
    EACH_JOINT_ROW(row, s) {
        if (only_holds(row)) work += *joint_impulse(row) * row->aim;
    }
    return work;
}

double joint_rows_stray_work(solver *s) {
    double work = 0;
    EACH_JOINT_ROW(row, s) {
        if (only_holds(row)) work += *joint_impulse(row) * (speed_of(row) - row->aim);
    }
    return work;
}
