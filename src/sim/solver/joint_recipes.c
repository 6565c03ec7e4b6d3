/* Each type of joint, as one or more of Chipmunk's constraints.
 *
 * With an errorBias of 0 and a step of 1, Chipmunk leaves minus the whole error in a constraint's bias. Its
 * own limits act only once they are passed, so here each is made to be always at work, and is told how much
 * room is left. */
#include "sim/solver/joints.h"

/* In units of `fine`: how far the anchor of a constraint along a direction lies behind b's. */
#define BEHIND 100

static void pre_step(joint_row *row, double time) {
    row->base.klass->preStep(&row->base, time);
}

static inline void prepare_pin(joint_row *row, cpVect anchor_a, double length) {
    row->pin.anchorA = anchor_a;
    row->pin.anchorB = row->def->anchor_b;
    row->pin.dist = length;
    pre_step(row, 1);
    row->error = -row->pin.bias;
}

static void prepare_rod(joint_row *row, double time) {
    (void)time;
    prepare_pin(row, row->def->anchor_a, row->def->settings.length);
}

/* Returns the distance between the anchors. The row pulls them together if `sign` is 1, and pushes if it is
 * -1. */
static inline double prepare_slide(joint_row *row, cpVect anchor_a, double sign) {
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
    row->error = prepare_slide(row, row->def->anchor_a, 1) - row->def->settings.max;
}

static void prepare_nearest(joint_row *row, double time) {
    (void)time;
    row->error = row->def->settings.min - prepare_slide(row, row->def->anchor_a, -1);
}

/* For a constraint along a direction that is fixed in a. Returns an anchor on a that lies behind b's along
 * it, and sets how far b's is from `origin` that way. */
static inline cpVect anchor_behind(const joint_row *row, cpVect origin, cpVect direction, double *travel) {
    cpVect in_world = cpTransformPoint(joint_rigid_b(row)->pose, row->def->anchor_b);
    cpVect on_a = cpTransformPoint(cpTransformRigidInverse(joint_rigid_a(row)->pose), in_world);
    *travel = cpvdot(cpvsub(on_a, origin), direction);
    return cpvsub(on_a, cpvmult(direction, BEHIND * row->fine));
}

/* A drivable joint's most force is its motor's, where that acts the same way as this row. */
static void spare_from_motor_limit(joint_row *row, sim_joint_type type) {
    if (row->def->type == type) row->base.maxForce = INFINITY;
}

/* Chipmunk's own groove lets a body drift off the line wherever either can turn, so a pin across it is used.
 */
static void prepare_line(joint_row *row, double time) {
    (void)time;
    double off;
    prepare_pin(row, anchor_behind(row, row->def->groove[0], cpvperp(row->axis), &off), 0);
    row->error = off;
    spare_from_motor_limit(row, SIM_PRISMATIC);
}

static void prepare_end(joint_row *row, int end) {
    cpVect outward = cpvmult(row->axis, end ? 1 : -1);
    prepare_slide(row, anchor_behind(row, row->def->groove[end], outward, &row->error), 1);
}

static void prepare_first_end(joint_row *row, double time) {
    (void)time;
    prepare_end(row, 0);
}

static void prepare_last_end(joint_row *row, double time) {
    (void)time;
    prepare_end(row, 1);
}

/* As anchor_behind, for the joint's axis if `way` is 1, and against it if it is -1. */
static inline cpVect anchor_on_axis(const joint_row *row, double way, double *travel) {
    return anchor_behind(row, row->def->groove[0], cpvmult(row->axis, way), travel);
}

static void prepare_stop(joint_row *row, double way, double limit) {
    double travel;
    prepare_slide(row, anchor_on_axis(row, way, &travel), 1);
    row->error = travel - way * limit;
    spare_from_motor_limit(row, SIM_PRISMATIC);
}

static void prepare_least_travel(joint_row *row, double time) {
    (void)time;
    prepare_stop(row, -1, row->def->settings.min);
}

static void prepare_most_travel(joint_row *row, double time) {
    (void)time;
    prepare_stop(row, 1, row->def->settings.max);
}

/* The speed that reaches a limit within a step, or goes back to one that has been passed. */
static double speed_to_limit(const joint_row *row, double room) {
    return room * (room > 0 ? 1 / row->dt : cpfmin(PULL_RATE, 1 / row->dt));
}

/* A motor's rate at this angle or travel. It never drives against a limit, or a strong one could not be
 * solved. */
static double rate_within_limits(const joint_row *row, double place) {
    const sim_joint_settings *settings = &row->def->settings;
    double rate = settings->rate;
    if (!isnan(settings->max)) rate = cpfmin(rate, speed_to_limit(row, settings->max - place));
    if (!isnan(settings->min)) rate = cpfmax(rate, -speed_to_limit(row, place - settings->min));
    return rate;
}

static void prepare_piston(joint_row *row, double time) {
    (void)time;
    double travel;
    prepare_pin(row, anchor_on_axis(row, 1, &travel), 0);
    row->error = 0;
    row->speed = rate_within_limits(row, travel);
}

/* A frequency and a damping ratio are those of the two bodies alone, with the spring between their centres.
 */
static void set_strength(joint_row *row) {
    const sim_joint_settings *settings = &row->def->settings;
    const sim_rigid *a = joint_rigid_a(row), *b = joint_rigid_b(row);
    double mobility =
        row->kind == ROW_SPRING ? a->inverse_mass + b->inverse_mass : a->inverse_moment + b->inverse_moment;
    double rate = 2 * M_PI * settings->frequency;
    row->stiffness = isnan(rate) ? settings->stiffness : rate * rate / mobility;
    row->damping = isnan(settings->damping_ratio)
                       ? settings->damping
                       : 2 * settings->damping_ratio * sqrt(row->stiffness / mobility);
}

void joint_recipe_start(joint_row *row) {
    if (joint_is_spring(row)) set_strength(row);
    if (row->recipe->along_a) row->axis = cpvnormalize(cpvsub(row->def->groove[1], row->def->groove[0]));
    row->recipe->prepare(row, 0);
}

/* The share of the speed that a damper takes in one pass. Chipmunk's is right for one pass on two free
 * bodies, but grows without bound over many passes where other rows hold them. This one is the implicit
 * method's. */
static double damped_share(double damping, double time, double mass) {
    double strength = damping * time / mass;
    return strength / (1 + strength);
}

static inline void prepare_spring_from(joint_row *row, double time, cpVect anchor_a, double length) {
    cpDampedSpring *spring = &row->spring;
    spring->anchorA = anchor_a;
    spring->anchorB = row->def->anchor_b;
    spring->restLength = length;
    spring->stiffness = row->stiffness;
    spring->damping = 0;
    pre_step(row, time);
    spring->v_coef = damped_share(row->damping, time, spring->nMass);
}

static void prepare_spring(joint_row *row, double time) {
    prepare_spring_from(row, time, row->def->anchor_a, row->def->settings.length);
}

static void prepare_suspension(joint_row *row, double time) {
    double travel;
    cpVect anchor_a = anchor_on_axis(row, 1, &travel);
    prepare_spring_from(row, time, anchor_a, BEHIND * row->fine - travel);
}

static void prepare_rotary_spring(joint_row *row, double time) {
    cpDampedRotarySpring *spring = &row->rotary_spring;
    spring->restAngle = row->def->settings.angle;
    spring->stiffness = row->stiffness;
    spring->damping = 0;
    pre_step(row, time);
    spring->w_coef = damped_share(row->damping, time, spring->iSum);
}

static double relative_angle(const joint_row *row) {
    return joint_rigid_b(row)->angle - joint_rigid_a(row)->angle;
}

/* A ratchet is the one constraint of Chipmunk's that stops a turn one way and can also be given room. */
static void prepare_angle_limit(joint_row *row, double limit, double side) {
    row->ratchet.angle = row->ratchet.phase = 0;
    row->ratchet.ratchet = row->side = side;
    pre_step(row, 1);
    row->error = relative_angle(row) - limit;
    spare_from_motor_limit(row, SIM_PIVOT);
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
    row->error = relative_angle(row) - *last;
}

static void prepare_gear_at(joint_row *row, double phase, double ratio) {
    row->gear.phase = phase;
    row->gear.ratio = ratio;
    row->gear.ratio_inv = 1 / ratio;
    pre_step(row, 1);
    row->error = -row->gear.bias;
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

/* Chipmunk's rate is a's spin less b's. A wheel's limits are on its travel. */
static void prepare_axle(joint_row *row, double time) {
    (void)time;
    bool wheel = row->def->type == SIM_WHEEL;
    row->motor.rate = -(wheel ? row->def->settings.rate : rate_within_limits(row, relative_angle(row)));
    pre_step(row, 1);
}

static bool has_min(const sim_joint_settings *settings) {
    return !isnan(settings->min);
}

static bool has_max(const sim_joint_settings *settings) {
    return !isnan(settings->max);
}

static bool has_motor(const sim_joint_settings *settings) {
    return !isnan(settings->rate);
}

// clang-format off
static const joint_recipe
    point         = {ROW_PIVOT,         NULL,                  false, NULL},
    rod           = {ROW_PIN,           prepare_rod,           false, NULL},
    furthest      = {ROW_SLIDE,         prepare_furthest,      false, NULL},
    nearest       = {ROW_SLIDE,         prepare_nearest,       false, NULL},
    line          = {ROW_PIN,           prepare_line,          true,  NULL},
    first_end     = {ROW_SLIDE,         prepare_first_end,     true,  NULL},
    last_end      = {ROW_SLIDE,         prepare_last_end,      true,  NULL},
    least_travel  = {ROW_SLIDE,         prepare_least_travel,  true,  has_min},
    most_travel   = {ROW_SLIDE,         prepare_most_travel,   true,  has_max},
    piston        = {ROW_PIN,           prepare_piston,        true,  has_motor},
    spring        = {ROW_SPRING,        prepare_spring,        false, NULL},
    suspension    = {ROW_SPRING,        prepare_suspension,    true,  NULL},
    rotary_spring = {ROW_ROTARY_SPRING, prepare_rotary_spring, false, NULL},
    least_angle   = {ROW_RATCHET,       prepare_least_angle,   false, has_min},
    most_angle    = {ROW_RATCHET,       prepare_most_angle,    false, has_max},
    click         = {ROW_RATCHET,       prepare_click,         false, NULL},
    gear          = {ROW_GEAR,          prepare_gear,          false, NULL},
    same_angle    = {ROW_GEAR,          prepare_same_angle,    false, NULL},
    motor         = {ROW_MOTOR,         prepare_motor,         false, NULL},
    axle          = {ROW_MOTOR,         prepare_axle,          false, has_motor};
// clang-format on

const joint_recipe *const *joint_recipes_of(const sim_joint_def *def) {
    static const joint_recipe *const recipes[SIM_JOINT_TYPES][SIM_JOINT_ROWS + 1] = {
        [SIM_PIVOT] = {&point, &axle, &least_angle, &most_angle},
        [SIM_WELD] = {&same_angle, &point},
        [SIM_PIN] = {&rod},
        [SIM_SLIDE] = {&furthest, &nearest},
        [SIM_SPRING] = {&spring},
        [SIM_GROOVE] = {&first_end, &last_end, &line},
        [SIM_PRISMATIC] = {&piston, &least_travel, &most_travel, &same_angle, &line},
        [SIM_WHEEL] = {&suspension, &axle, &least_travel, &most_travel, &line},
        [SIM_ROTARY_SPRING] = {&rotary_spring},
        [SIM_ROTARY_LIMIT] = {&least_angle, &most_angle},
        [SIM_RATCHET] = {&click},
        [SIM_GEAR] = {&gear},
        [SIM_MOTOR] = {&motor},
    };
    static const joint_recipe *const rope[] = {&furthest, NULL}, *const free_pivot[] = {&point, NULL};
    const sim_joint_settings *settings = &def->settings;
    if (def->type == SIM_PIVOT && !has_min(settings) && !has_max(settings) && !has_motor(settings))
        return free_pivot;
    return def->type == SIM_SLIDE && settings->min == 0 ? rope : recipes[def->type];
}
