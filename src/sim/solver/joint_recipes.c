/* Each type of joint, as one or more of Chipmunk's constraints.
 *
 * With an errorBias of 0 and a step of 1, Chipmunk leaves minus the whole error in a constraint's bias. Its
 * own limits act only once they are passed, so here each is made to be always at work, and is told how much
 * room is left. */
#include "sim/solver/rows.h"

#include <float.h>

static const sim_rigid *rigid_a(const joint_row *row) {
    return (const sim_rigid *)row->base.a;
}

static const sim_rigid *rigid_b(const joint_row *row) {
    return (const sim_rigid *)row->base.b;
}

static void pre_step(joint_row *row, double time) {
    row->base.klass->preStep(&row->base, time);
}

static void prepare_point(joint_row *row, double time) {
    (void)time;
    row->pivot.anchorA = row->def->anchor_a;
    row->pivot.anchorB = row->def->anchor_b;
    pre_step(row, 1);
    row->error = cpvneg(row->pivot.bias);
}

static void prepare_pin(joint_row *row, cpVect anchor_a, double length) {
    row->pin.anchorA = anchor_a;
    row->pin.anchorB = row->def->anchor_b;
    row->pin.dist = length;
    pre_step(row, 1);
    row->error.x = -row->pin.bias;
}

static void prepare_rod(joint_row *row, double time) {
    (void)time;
    prepare_pin(row, row->def->anchor_a, row->def->settings.length);
}

/* Returns the distance between the anchors. The row pulls them together if `sign` is 1, and pushes if it is
 * -1. */
static double prepare_slide(joint_row *row, cpVect anchor_a, double sign) {
    row->slide.anchorA = anchor_a;
    row->slide.anchorB = row->def->anchor_b;
    row->slide.min = row->slide.max = -DBL_MIN;
    pre_step(row, 1);
    row->slide.n = cpvmult(row->slide.n, sign);
    row->side = -1;
    return -row->slide.bias;
}

static void prepare_furthest(joint_row *row, double time) {
    (void)time;
    row->error.x = prepare_slide(row, row->def->anchor_a, 1) - row->def->settings.max;
}

static void prepare_nearest(joint_row *row, double time) {
    (void)time;
    row->error.x = row->def->settings.min - prepare_slide(row, row->def->anchor_a, -1);
}

/* For a constraint along a direction that is fixed in a. Returns an anchor on a that lies behind b's along
 * it, and sets how far b's is from `origin` that way. */
static cpVect anchor_behind(const joint_row *row, cpVect origin, cpVect direction, double *travel) {
    cpVect in_world = cpTransformPoint(rigid_b(row)->pose, row->def->anchor_b);
    cpVect on_a = cpTransformPoint(cpTransformRigidInverse(rigid_a(row)->pose), in_world);
    *travel = cpvdot(cpvsub(on_a, origin), direction);
    return cpvsub(on_a, cpvmult(direction, 100 * row->fine));
}

static cpVect groove_direction(const joint_row *row) {
    return cpvnormalize(cpvsub(row->def->groove[1], row->def->groove[0]));
}

/* Chipmunk's own groove lets a body drift off the line wherever either can turn, so a pin across it is used.
 */
static void prepare_line(joint_row *row, double time) {
    (void)time;
    double off;
    prepare_pin(row, anchor_behind(row, row->def->groove[0], cpvperp(groove_direction(row)), &off), 0);
    row->error.x = off;
}

static void prepare_end(joint_row *row, int end) {
    cpVect outward = cpvmult(groove_direction(row), end ? 1 : -1);
    prepare_slide(row, anchor_behind(row, row->def->groove[end], outward, &row->error.x), 1);
}

static void prepare_first_end(joint_row *row, double time) {
    (void)time;
    prepare_end(row, 0);
}

static void prepare_last_end(joint_row *row, double time) {
    (void)time;
    prepare_end(row, 1);
}

/* The share of the speed that a damper takes in one pass. Chipmunk's is right for one pass on two free
 * bodies, but grows without bound over many passes where other rows hold them. This one is the implicit
 * method's. */
static double damped_share(const joint_row *row, double time, double mass) {
    double strength = row->def->settings.damping * time / mass;
    return strength / (1 + strength);
}

static void prepare_spring(joint_row *row, double time) {
    cpDampedSpring *spring = &row->spring;
    spring->anchorA = row->def->anchor_a;
    spring->anchorB = row->def->anchor_b;
    spring->restLength = row->def->settings.length;
    spring->stiffness = row->def->settings.stiffness;
    spring->damping = 0;
    pre_step(row, time);
    spring->v_coef = damped_share(row, time, spring->nMass);
}

static void prepare_rotary_spring(joint_row *row, double time) {
    cpDampedRotarySpring *spring = &row->rotary_spring;
    spring->restAngle = row->def->settings.angle;
    spring->stiffness = row->def->settings.stiffness;
    spring->damping = 0;
    pre_step(row, time);
    spring->w_coef = damped_share(row, time, spring->iSum);
}

static double relative_angle(const joint_row *row) {
    return rigid_b(row)->angle - rigid_a(row)->angle;
}

/* A ratchet is the one constraint of Chipmunk's that stops a turn one way and can also be given room. */
static void prepare_angle_limit(joint_row *row, double limit, double side) {
    row->ratchet.angle = row->ratchet.phase = 0;
    row->ratchet.ratchet = row->side = side;
    pre_step(row, 1);
    row->error.x = relative_angle(row) - limit;
}

static void prepare_least_angle(joint_row *row, double time) {
    (void)time;
    prepare_angle_limit(row, row->def->settings.min, 1);
}

static void prepare_most_angle(joint_row *row, double time) {
    (void)time;
    prepare_angle_limit(row, row->def->settings.max, -1);
}

static void prepare_click(joint_row *row, double time) {
    (void)time;
    double click = row->def->settings.ratchet, *last = &row->state->angle;
    row->ratchet.angle = *last;
    row->ratchet.phase = row->def->settings.phase;
    row->ratchet.ratchet = click;
    pre_step(row, 1);
    /* Resting on a click, rounding could put it a whole one back. */
    if ((row->ratchet.angle - *last) / click > -1 + 1e-9) *last = row->ratchet.angle;
    row->side = click > 0 ? 1 : -1;
    row->error.x = relative_angle(row) - *last;
}

static void prepare_gear_at(joint_row *row, double phase, double ratio) {
    row->gear.phase = phase;
    row->gear.ratio = ratio;
    row->gear.ratio_inv = 1 / ratio;
    pre_step(row, 1);
    row->error.x = -row->gear.bias;
}

static void prepare_gear(joint_row *row, double time) {
    (void)time;
    prepare_gear_at(row, row->def->settings.phase, row->def->settings.ratio);
}

static void prepare_same_angle(joint_row *row, double time) {
    (void)time;
    prepare_gear_at(row, row->state->angle, 1);
}

static void prepare_motor(joint_row *row, double time) {
    (void)time;
    row->motor.rate = row->def->settings.rate;
    pre_step(row, 1);
}

static const joint_recipe point = {ROW_PIVOT, prepare_point, false}, rod = {ROW_PIN, prepare_rod, false},
                          furthest = {ROW_SLIDE, prepare_furthest, false},
                          nearest = {ROW_SLIDE, prepare_nearest, false}, line = {ROW_PIN, prepare_line, true},
                          first_end = {ROW_SLIDE, prepare_first_end, true},
                          last_end = {ROW_SLIDE, prepare_last_end, true},
                          spring = {ROW_SPRING, prepare_spring, false},
                          rotary_spring = {ROW_ROTARY_SPRING, prepare_rotary_spring, false},
                          least_angle = {ROW_RATCHET, prepare_least_angle, false},
                          most_angle = {ROW_RATCHET, prepare_most_angle, false},
                          click = {ROW_RATCHET, prepare_click, false}, gear = {ROW_GEAR, prepare_gear, false},
                          same_angle = {ROW_GEAR, prepare_same_angle, false},
                          motor = {ROW_MOTOR, prepare_motor, false};

const joint_recipe *const *joint_recipes_of(const sim_joint_def *def) {
    static const joint_recipe *const recipes[SIM_JOINT_TYPES][SIM_JOINT_ROWS + 1] = {
        [SIM_PIVOT] = {&point},
        [SIM_WELD] = {&same_angle, &point},
        [SIM_PIN] = {&rod},
        [SIM_SLIDE] = {&furthest, &nearest},
        [SIM_SPRING] = {&spring},
        [SIM_GROOVE] = {&first_end, &last_end, &line},
        [SIM_ROTARY_SPRING] = {&rotary_spring},
        [SIM_ROTARY_LIMIT] = {&least_angle, &most_angle},
        [SIM_RATCHET] = {&click},
        [SIM_GEAR] = {&gear},
        [SIM_MOTOR] = {&motor},
    };
    static const joint_recipe *const rope[] = {&furthest, NULL};
    return def->type == SIM_SLIDE && def->settings.min == 0 ? rope : recipes[def->type];
}
