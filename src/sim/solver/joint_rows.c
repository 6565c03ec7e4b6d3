/* Joints, through Chipmunk's constraint classes: what each row aims at, and the passes over them. */
#include "sim/solver/rows.h"

#include <float.h>

/* In units of `fine`: how far a joint may curve away from its line in a sub-step. A short chain gets less. */
#define CURVE_PER_JOINT 0.15
#define MOST_CURVE 5
/* A taut chain is a stiff spring to any link that is turned aside. This weighs the sub-steps that it takes to
 * follow. */
#define TAUT 0.7
/* A row gives by as far as its force would move its bodies at an acceleration for this many square seconds.
 */
#define GIVE 1e-6
/* Past this ratio of a body's readiness to turn to its readiness to move, Chipmunk's pivot divides by zero.
 */
#define MOST_LEVERAGE 1e13

typedef struct joint_classes {
    const cpConstraintClass *of[ROW_KINDS];
    cpDampedSpringForceFunc spring_force;
    cpDampedRotarySpringTorqueFunc spring_torque;
} joint_classes;

/* Where each kind keeps its state: its impulse, and then a pivot's second part or a spring's target speed. */
static const struct {
    size_t first, second;
    bool angular;
} kinds[ROW_KINDS] = {
    [ROW_PIVOT] = {offsetof(cpPivotJoint, jAcc.x), offsetof(cpPivotJoint, jAcc.y), false},
    [ROW_PIN] = {offsetof(cpPinJoint, jnAcc), 0, false},
    [ROW_SLIDE] = {offsetof(cpSlideJoint, jnAcc), 0, false},
    [ROW_SPRING] = {offsetof(cpDampedSpring, jAcc), offsetof(cpDampedSpring, target_vrn), false},
    [ROW_ROTARY_SPRING] = {offsetof(cpDampedRotarySpring, jAcc), offsetof(cpDampedRotarySpring, target_wrn),
                           true},
    [ROW_RATCHET] = {offsetof(cpRatchetJoint, jAcc), 0, true},
    [ROW_GEAR] = {offsetof(cpGearJoint, jAcc), 0, true},
    [ROW_MOTOR] = {offsetof(cpSimpleMotor, jAcc), 0, true},
};

// NOLINTBEGIN(bugprone-macro-parentheses): `row` is a name
#define EACH_ROW(row, s)                                                                                     \
    for (joint_row *row = (s)->joints.at, *end_ = row ? row + (s)->joints.count : NULL; row < end_; row++)
// NOLINTEND(bugprone-macro-parentheses)

static double *field(joint_row *row, size_t offset) {
    return (double *)((char *)&row->base + offset);
}

static bool is_spring(const joint_row *row) {
    return row->recipe->kind == ROW_SPRING || row->recipe->kind == ROW_ROTARY_SPRING;
}

static cpVect impulse_of(joint_row *row) {
    return row->recipe->kind == ROW_PIVOT ? row->pivot.jAcc
                                          : cpv(*field(row, kinds[row->recipe->kind].first), 0);
}

static void set_impulse(joint_row *row, cpVect impulse) {
    if (row->recipe->kind == ROW_PIVOT)
        row->pivot.jAcc = impulse;
    else
        *field(row, kinds[row->recipe->kind].first) = impulse.x;
}

/* Chipmunk keeps its classes to itself, so they are read from one constraint of each kind. */
static void learn_classes(joint_classes *classes) {
    sim_rigid nobody = {.pose = cpTransformIdentity};
    cpBody *body = solver_chipmunk_body(&nobody);
    joint_row row;
    classes->of[ROW_PIVOT] = cpPivotJointInit(&row.pivot, body, body, cpvzero, cpvzero)->constraint.klass;
    classes->of[ROW_PIN] = cpPinJointInit(&row.pin, body, body, cpvzero, cpv(1, 0))->constraint.klass;
    classes->of[ROW_SLIDE] =
        cpSlideJointInit(&row.slide, body, body, cpvzero, cpvzero, 0, 0)->constraint.klass;
    classes->of[ROW_RATCHET] = cpRatchetJointInit(&row.ratchet, body, body, 0, 1)->constraint.klass;
    classes->of[ROW_GEAR] = cpGearJointInit(&row.gear, body, body, 0, 1)->constraint.klass;
    classes->of[ROW_MOTOR] = cpSimpleMotorInit(&row.motor, body, body, 0)->constraint.klass;
    classes->of[ROW_SPRING] =
        cpDampedSpringInit(&row.spring, body, body, cpvzero, cpvzero, 0, 0, 0)->constraint.klass;
    classes->spring_force = row.spring.springForceFunc;
    classes->of[ROW_ROTARY_SPRING] =
        cpDampedRotarySpringInit(&row.rotary_spring, body, body, 0, 0, 0)->constraint.klass;
    classes->spring_torque = row.rotary_spring.springTorqueFunc;
}

static bool make_room(solver *s) {
    if (!s->classes && (s->classes = sim_alloc(s->memory, sizeof *s->classes))) learn_classes(s->classes);
    if (s->classes && SIM_RESERVE(s->memory, s->joints, s->joints.count + SIM_JOINT_ROWS)) return true;
    s->problem = SOLVER_NO_MEMORY;
    return false;
}

static double fine_of(const sim_rigid *rigid, bool angular) {
    if ((angular ? rigid->inverse_moment : rigid->inverse_mass) == 0) return INFINITY;
    return angular ? rigid->fine / rigid->radius : rigid->fine;
}

static double leverage(const sim_rigid *rigid, cpVect anchor) {
    return rigid->inverse_moment * cpvdistsq(anchor, rigid->centre);
}

static double most_force(const sim_joint_def *def, bool angular) {
    const sim_joint_settings *settings = &def->settings;
    if (sim_joint_is_angular(def->type)) return cpfmin(settings->max_force, settings->max_torque);
    return angular ? settings->max_torque : settings->max_force;
}

static void add_row(solver *s, joint_row *row, sim_rigid *a, sim_rigid *b) {
    row_kind kind = row->recipe->kind;
    bool angular = kinds[kind].angular;
    double mobility = angular ? a->inverse_moment + b->inverse_moment : a->inverse_mass + b->inverse_mass;
    if (mobility == 0) return;
    if (kind == ROW_PIVOT &&
        !(leverage(a, row->def->anchor_a) + leverage(b, row->def->anchor_b) < MOST_LEVERAGE * mobility)) {
        s->problem =
            "a joint cannot be solved: a moment is far too small for its mass and for the joint's distance";
        return;
    }
    row->base.klass = s->classes->of[kind];
    row->base.a = solver_chipmunk_body(a);
    row->base.b = solver_chipmunk_body(b);
    row->base.maxForce = most_force(row->def, angular);
    row->dt = s->options.dt;
    row->base.errorBias = 0;
    row->base.maxBias = INFINITY;
    if (kind == ROW_SPRING) row->spring.springForceFunc = s->classes->spring_force;
    if (kind == ROW_ROTARY_SPRING) row->rotary_spring.springTorqueFunc = s->classes->spring_torque;
    row->error = row->before = cpvzero;
    row->side = row->first = row->speed = 0;
    row->batched = false;
    row->fine = cpfmin(fine_of(a, angular), fine_of(b, angular));
    row->weight = mobility / row->fine;
    row->recipe->prepare(row, 0);
    s->joints.count++;
}

void solver_add_joint(solver *s, const sim_joint_def *def, sim_joint_state *state, sim_rigid *a, sim_rigid *b,
                      unsigned neighbours) {
    if (!make_room(s)) return;
    const joint_recipe *const *recipes = joint_recipes_of(def);
    for (int i = 0; recipes[i]; i++) {
        if (recipes[i]->wanted && !recipes[i]->wanted(&def->settings)) {
            state->forces[i] = cpvzero;
            continue;
        }
        joint_row *row = &s->joints.at[s->joints.count];
        row->def = def;
        row->state = state;
        row->force = &state->forces[i];
        row->recipe = recipes[i];
        row->neighbours = neighbours;
        add_row(s, row, a, b);
    }
}

/* The geometry of a row that is not angular. A pivot has no normal. */
typedef struct {
    cpVect arm_a, arm_b, normal;
} row_line;

static row_line line_of(const joint_row *row) {
    switch (row->recipe->kind) {
    case ROW_PIVOT:
        return (row_line){row->pivot.r1, row->pivot.r2, cpvzero};
    case ROW_PIN:
        return (row_line){row->pin.r1, row->pin.r2, row->pin.n};
    case ROW_SLIDE:
        return (row_line){row->slide.r1, row->slide.r2, row->slide.n};
    default:
        return (row_line){row->spring.r1, row->spring.r2, row->spring.n};
    }
}

/* These return the square of a number of sub-steps a second. */

static double spring_need(const solver *s, const joint_row *row) {
    joint_spring spring = joint_spring_of(row);
    double mass = row->recipe->kind == ROW_SPRING ? row->spring.nMass : row->rotary_spring.iSum;
    double damping = cpfmin(4 * spring.damping / mass, 8 / s->options.dt);
    return cpfmax(cpfmax(9, row->neighbours) * spring.stiffness / mass, damping * damping);
}

/* A row acts along straight lines, so a turn must be short enough for its curve to stay within `fine`. And a
 * taut joint is also a stiff spring across its length, which must not be stepped over. */
static double curve_need(const joint_row *row, double allowed) {
    const sim_rigid *a = (const sim_rigid *)row->base.a, *b = (const sim_rigid *)row->base.b;
    row_line line = line_of(row);
    double arm_a = cpvlength(line.arm_a), arm_b = cpvlength(line.arm_b);
    double curve = a->spin * a->spin * arm_a + b->spin * b->spin * arm_b;
    double give = a->inverse_moment * arm_a + b->inverse_moment * arm_b;
    if (row->recipe->kind != ROW_PIVOT) {
        cpVect relative = cpvsub(sim_velocity_at(sim_rigid_velocity(b), line.arm_b),
                                 sim_velocity_at(sim_rigid_velocity(a), line.arm_a));
        double length = cpfmax(cpvdist(cpvadd(a->position, line.arm_a), cpvadd(b->position, line.arm_b)),
                               100 * row->fine);
        double across = cpvcross(relative, line.normal);
        curve += across * across / length;
        give += (a->inverse_mass + b->inverse_mass) / length;
    }
    return cpfmax(curve / (2 * allowed * row->fine), TAUT * cpvlength(*row->force) * give);
}

double solver_joint_rate(const solver *s) {
    double need = 0, allowed = cpfmin((double)s->joints.count * CURVE_PER_JOINT, MOST_CURVE);
    EACH_ROW(row, s) {
        if (is_spring(row))
            need = cpfmax(need, spring_need(s, row));
        else if (!kinds[row->recipe->kind].angular && (row->side == 0 || row->force->x != 0))
            need = cpfmax(need, curve_need(row, allowed));
    }
    return sqrt(need);
}

/* The mean speed at which the end of an arm leaves its tangent, as it turns for this time. */
static cpVect bend(cpVect arm, double spin, double time) {
    double turn = spin * time;
    return cpvmult(cpvrotate(arm, cpv(0.5, turn * (1.0 / 6))), -spin * turn);
}

/* The mean speed at which a row would drift in this time, since the bodies move along curves. */
static cpVect drift_speed(const joint_row *row, double time) {
    if (kinds[row->recipe->kind].angular) return cpvzero;
    const sim_rigid *a = (const sim_rigid *)row->base.a, *b = (const sim_rigid *)row->base.b;
    row_line line = line_of(row);
    cpVect between = cpvsub(cpvadd(b->position, line.arm_b), cpvadd(a->position, line.arm_a));
    if (row->recipe->along_a) line.arm_a = cpvadd(line.arm_a, between);
    cpVect inward = cpvsub(bend(line.arm_b, b->spin, time), bend(line.arm_a, a->spin, time));
    if (row->recipe->kind == ROW_PIVOT) return inward;
    cpVect relative = cpvsub(sim_velocity_at(sim_rigid_velocity(b), line.arm_b),
                             sim_velocity_at(sim_rigid_velocity(a), line.arm_a));
    double across = cpvcross(line.normal, relative), length = cpvdot(between, line.normal);
    double turning = row->recipe->along_a       ? 2 * a->spin * across
                     : fabs(length) > row->fine ? across * across / length
                                                : 0;
    return cpv(cpvdot(inward, line.normal) + turning * time / 2, 0);
}

static double error_size(const joint_row *row) {
    return row->recipe->kind == ROW_PIVOT ? cpvlength(row->error) : fabs(row->error.x);
}

static bool has_room(const joint_row *row) {
    return row->error.x * row->side > 0;
}

/* How far it is from holding. A loaded row is let give a little, or a rope that is pulled straight would take
 * an endless force. */
static double excess(const joint_row *row) {
    double give = row->fine * cpfmin(1, GIVE * cpvlength(*row->force) * row->weight);
    return has_room(row) ? 0 : cpfmax(0, error_size(row) - give);
}

/* The speed at which its error is to change: it may use up any room within `time`, and is otherwise drawn in.
 */
static cpVect wanted_speed(const solver *s, const joint_row *row, double time) {
    if (row->speed != 0) return cpv(row->speed, 0);
    if (has_room(row)) return cpvmult(row->error, -1 / time);
    double over = excess(row);
    return cpvmult(row->error, over > 0 ? -cpfmin(PULL_RATE, 0.5 / s->usual) * over / error_size(row) : 0);
}

static void aim(joint_row *row, cpVect speed) {
    switch (row->recipe->kind) {
    case ROW_PIVOT:
        row->pivot.bias = speed;
        break;
    case ROW_PIN:
        row->pin.bias = speed.x;
        break;
    case ROW_SLIDE:
        row->slide.bias = speed.x;
        break;
    case ROW_GEAR:
        row->gear.bias = speed.x;
        break;
    case ROW_RATCHET:
        row->ratchet.bias = speed.x == 0 ? DBL_MIN : -speed.x;
        break; /* 0 would switch it off */
    default:
        break;
    }
}

/* Applies half of the last force over the sub-step, on top of the impulse so far. */
static void warm_start(const solver *s, joint_row *row, cpVect so_far) {
    cpVect guess = cpvmult(*row->force, s->length / 2);
    set_impulse(row, guess);
    row->base.klass->applyCachedImpulse(&row->base, 1);
    set_impulse(row, cpvadd(so_far, guess));
}

void joint_rows_aim(solver *s, bool round_curves) {
    EACH_ROW(row, s) {
        if (is_spring(row)) continue;
        aim(row,
            cpvsub(wanted_speed(s, row, s->length), round_curves ? drift_speed(row, s->length) : cpvzero));
    }
}

void joint_rows_first_half(solver *s) {
    s->joint_time = s->length / 2;
    EACH_ROW(row, s) {
        if (is_spring(row)) {
            row->recipe->prepare(row, s->length / 2);
        } else {
            warm_start(s, row, cpvzero);
        }
    }
    joint_rows_aim(s, true);
}

/* Where a chain is so taut that it needs sub-steps, its links can shake against each other faster than a step
 * can show. That motion is damped in proportion to the tension. It is left alone in a chain that needs no
 * sub-steps. */
static void damp_shaking(const solver *s, joint_row *row) {
    sim_rigid *a = (sim_rigid *)row->base.a, *b = (sim_rigid *)row->base.b;
    if (row->recipe->kind != ROW_PIVOT || a->inverse_moment == 0 || b->inverse_moment == 0) return;
    double give = a->inverse_moment * cpvlength(row->pivot.r1) + b->inverse_moment * cpvlength(row->pivot.r2);
    double x = cpvlength(*row->force) * give * s->usual * s->usual;
    double share = cpfmin(0.5, x * s->length / s->usual) * (1 - s->usual / s->options.dt);
    double impulse = share * (b->spin - a->spin) / (a->inverse_moment + b->inverse_moment);
    a->spin += impulse * a->inverse_moment;
    b->spin -= impulse * b->inverse_moment;
}

void joint_rows_second_half(solver *s) {
    s->joint_time = s->length;
    EACH_ROW(row, s) damp_shaking(s, row);
    EACH_ROW(row, s) {
        cpVect so_far = impulse_of(row);
        row->recipe->prepare(row, s->length / 2);
        if (is_spring(row)) {
            row->first = so_far.x;
        } else {
            aim(row, wanted_speed(s, row, s->usual));
            warm_start(s, row, so_far);
        }
    }
}

/* No force that has a limit can do anything in an instant, and a limit acts only if it has been reached. */
void joint_rows_for_impact(solver *s) {
    size_t kept = 0;
    s->joint_time = 1;
    pivot_batches_clear(s);
    EACH_ROW(row, s) {
        if (is_spring(row) || row->base.maxForce < INFINITY || row->error.x * row->side > row->fine) continue;
        aim(row, wanted_speed(s, row, INFINITY));
        set_impulse(row, cpvzero);
        row->batched = false;
        if (row != &s->joints.at[kept]) s->joints.at[kept] = *row;
        kept++;
    }
    s->joints.count = kept;
}

/* Chipmunk's springs ignore their most force, and a rotary one adds its damping to its total with the wrong
 * sign. */
static void mend_spring(const solver *s, joint_row *row, double before) {
    bool rotary = row->recipe->kind == ROW_ROTARY_SPRING;
    cpBody *a = row->base.a, *b = row->base.b;
    double *total = field(row, kinds[row->recipe->kind].first), most = row->base.maxForce * s->length / 2;
    if (rotary) *total = 2 * before - *total;
    double change = cpfclamp(*total, -most, most) - *total;
    if (change == 0) return;
    *total += change;
    if (rotary) {
        ((sim_rigid *)a)->spin -= change * a->i_inv;
        ((sim_rigid *)b)->spin += change * b->i_inv;
        row->rotary_spring.target_wrn -= change / row->rotary_spring.iSum;
    } else {
        apply_impulses(a, b, row->spring.r1, row->spring.r2, cpvmult(row->spring.n, change));
        row->spring.target_vrn += change / row->spring.nMass;
    }
}

double joint_row_pass(const solver *s, joint_row *row, double momentum) {
    row_kind kind = row->recipe->kind;
    double *first = field(row, kinds[kind].first), *second = field(row, kinds[kind].second);
    *first = solver_extrapolate(*first, &row->before.x, momentum);
    if (kinds[kind].second) *second = solver_extrapolate(*second, &row->before.y, momentum);
    cpVect guess = impulse_of(row);
    row->base.klass->applyImpulse(&row->base, s->joint_time);
    if (is_spring(row)) mend_spring(s, row, guess.x);
    cpVect change = cpvsub(impulse_of(row), guess);
    return (fabs(change.x) + fabs(change.y)) * row->weight;
}

double joint_rows_pass(solver *s, double momentum) {
    double most = 0;
    EACH_ROW(row, s) {
        if (!row->batched) most = cpfmax(most, joint_row_pass(s, row, momentum));
    }
    return most;
}

void joint_rows_scale(solver *s, double scale) {
    EACH_ROW(row, s) set_impulse(row, cpvmult(impulse_of(row), scale));
}

void joint_rows_undo(solver *s) {
    EACH_ROW(row, s) {
        if (is_spring(row)) continue;
        row->base.klass->applyCachedImpulse(&row->base, -1);
        set_impulse(row, cpvzero);
    }
}

static cpVect whole_impulse(joint_row *row) {
    return cpvadd(impulse_of(row), cpv(row->first, 0));
}

/* The sum of the impulses of one joint's rows, from the first of them. Moves *row on to the next joint's. */
static sim_joint_load load_of(const solver *s, joint_row **row) {
    const sim_joint_state *state = (*row)->state;
    cpVect linear = cpvzero;
    double angular = 0;
    for (; *row < s->joints.at + s->joints.count && (*row)->state == state; ++*row) {
        row_kind kind = (*row)->recipe->kind;
        cpVect impulse = whole_impulse(*row);
        if (kinds[kind].angular)
            angular += impulse.x;
        else
            linear = cpvadd(linear, kind == ROW_PIVOT ? impulse : cpvmult(line_of(*row).normal, impulse.x));
    }
    return (sim_joint_load){cpvlength(linear), fabs(angular)};
}

void joint_rows_keep_forces(solver *s, double length) {
    EACH_ROW(row, s) *row->force = solver_next_force(s, *row->force, whole_impulse(row), length);
}

void joint_rows_add_up(solver *s, double length) {
    for (joint_row *row = s->joints.at; row && row < s->joints.at + s->joints.count;) {
        sim_joint_state *state = row->state;
        sim_joint_load load = load_of(s, &row);
        state->impulse =
            (sim_joint_load){state->impulse.linear + load.linear, state->impulse.angular + load.angular};
        state->force = (sim_joint_load){load.linear / length, load.angular / length};
    }
}

void joint_rows_free(solver *s) {
    pivot_batches_free(s);
    SIM_ARRAY_FREE(s->memory, s->joints);
    sim_free(s->memory, s->classes, sizeof *s->classes);
}
