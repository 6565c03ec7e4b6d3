/* Takes joints apart into pivots and other rows, and puts both kinds through each part of a solve. */
#include "sim/solver/joint_tree.h"

/* Past this ratio of a body's readiness to turn to its readiness to move, Chipmunk's pivot divides by zero.
 */
#define MOST_LEVERAGE 1e13
/* Where a tree has to settle with contacts or limits, solving it before every pass saves no passes. One that
 * yields is solved each time, since that sets what the pass aims at. */
#define PASSES_PER_TREE 4

static void learn_classes(joint_classes *classes) {
    sim_rigid nobody = {.pose = cpTransformIdentity};
    cpBody *body = solver_chipmunk_body(&nobody);
    cpPivotJoint pivot;
    joint_row row;
    classes->of[ROW_PIVOT] = cpPivotJointInit(&pivot, body, body, cpvzero, cpvzero)->constraint.klass;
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
    joint_set *set = &s->joints;
    if (!set->classes && (set->classes = sim_alloc(s->memory, sizeof *set->classes)))
        learn_classes(set->classes);
    if (set->classes && SIM_RESERVE(s->memory, set->rows, set->rows.count + SIM_JOINT_ROWS) &&
        SIM_RESERVE(s->memory, set->pivots, set->pivots.count + 1))
        return true;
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

/* A pivot row has all that any row starts from. */
static void add_row(solver *s, const pivot_row *from, const joint_recipe *recipe, unsigned neighbours) {
    joint_set *set = &s->joints;
    joint_row *row = &set->rows.at[set->rows.count++];
    row->kind = recipe->kind;
    row->recipe = recipe;
    row->def = from->def;
    row->state = from->state;
    row->force = from->force;
    row->fine = from->fine;
    row->weight = from->weight;
    row->neighbours = neighbours;
    row->dt = s->options.dt;
    row->base.klass = set->classes->of[row->kind];
    row->base.a = solver_chipmunk_body(from->a);
    row->base.b = solver_chipmunk_body(from->b);
    row->base.maxForce = from->most_force;
    row->base.errorBias = 0;
    row->base.maxBias = INFINITY;
    if (row->kind == ROW_SPRING) row->spring.springForceFunc = set->classes->spring_force;
    if (row->kind == ROW_ROTARY_SPRING) row->rotary_spring.springTorqueFunc = set->classes->spring_torque;
    row->before = cpvzero;
    row->holds = false;
    row->error = row->side = row->first = row->speed = 0;
    set->rods += joint_is_rod(row);
    set->welded |= row->kind == ROW_GEAR;
    joint_recipe_start(row);
}

void solver_add_joint(solver *s, const sim_joint_def *def, sim_joint_state *state, sim_rigid *a, sim_rigid *b,
                      unsigned neighbours) {
    if (!make_room(s)) return;
    joint_set *set = &s->joints;
    state->force = (sim_joint_load){0};
    const joint_recipe *const *recipes = joint_recipes_of(def);
    for (int i = 0; recipes[i]; i++) {
        if (recipes[i]->wanted && !recipes[i]->wanted(&def->settings)) {
            state->forces[i] = cpvzero;
            continue;
        }
        bool angular = joint_is_angular(recipes[i]->kind);
        double mobility = angular ? a->inverse_moment + b->inverse_moment : a->inverse_mass + b->inverse_mass;
        if (mobility == 0) continue;
        double fine = cpfmin(fine_of(a, angular), fine_of(b, angular));
        pivot_row row = {
            a, b, def, state, &state->forces[i], fine, mobility / fine, most_force(def, angular)};
        if (recipes[i]->kind != ROW_PIVOT)
            add_row(s, &row, recipes[i], neighbours);
        else if (leverage(a, def->anchor_a) + leverage(b, def->anchor_b) < MOST_LEVERAGE * mobility)
            set->pivots.at[set->pivots.count++] = row;
        else
            s->problem = "a joint cannot be solved: a moment is far too small for its mass and for the "
                         "joint's distance";
    }
    set->count = set->rows.count + set->pivots.count;
}

void joints_clear(solver *s) {
    joint_set *set = &s->joints;
    set->count = set->rods = set->rows.count = set->pivots.count = set->batches.count = set->tree.count = 0;
    set->arranged = set->unsteered = set->welded = false;
}

void joints_free(solver *s) {
    joint_set *set = &s->joints;
    SIM_ARRAY_FREE(s->memory, set->tree.bytes);
    SIM_ARRAY_FREE(s->memory, set->nodes.bytes);
    SIM_ARRAY_FREE(s->memory, set->rows);
    SIM_ARRAY_FREE(s->memory, set->pivots);
    SIM_ARRAY_FREE(s->memory, set->batches.bytes);
    SIM_ARRAY_FREE(s->memory, set->schedule);
    SIM_ARRAY_FREE(s->memory, set->layout.links);
    sim_free(s->memory, set->classes, sizeof *set->classes);
}

void joints_arrange(solver *s) {
    if (s->joints.arranged) return;
    s->joints.arranged = true;
    pivot_rows_deal(s);
    if (!s->problem) tree_find(s);
}

void joints_for_impact(solver *s) {
    joint_set *set = &s->joints;
    if (set->count == 0) return;
    size_t kept = 0;
    EACH_PIVOT_ROW(row, s) {
        if (row->most_force == INFINITY) set->pivots.at[kept++] = *row;
    }
    set->pivots.count = kept;
    joint_rows_for_impact(s);
    set->count = set->rows.count + set->pivots.count;
    set->time = 1;
    joints_arrange(s);
    pivot_rows_take_bodies(s);
    pivot_batches_prepare(s);
    tree_factor(s, s->usual / 2);
    EACH_PIVOT_BATCH(p, s) p->impulse = p->so_far = (lane_vectors){0};
    joint_steering none = {.room_time = INFINITY};
    pivots_aim(s, none);
    joint_rows_aim(s, none);
}

FOR_EACH_CPU(void, extrapolate, (solver * s, double momentum), (s, momentum)) {
    EACH_PIVOT_BATCH(p, s) lanes_extrapolate(&p->impulse, &p->before, momentum);
}

/* A tree changes the rows' impulses, which must have been moved on to their guess by then. */
double joints_pass(solver *s, double momentum) {
    joint_set *set = &s->joints;
    bool tree = set->tree.count > 0 && (set->passes++ % PASSES_PER_TREE == 0 || set->yields);
    if (momentum != SAME_ROUND) extrapolate(s, momentum);
    if (tree && set->rows.count > 0) {
        joint_rows_extrapolate(s, momentum);
        momentum = SAME_ROUND;
    }
    if (tree) tree_solve(s);
    double most = set->batches.count > 0 ? pivot_batches_pass(s) : 0;
    return set->rows.count > 0 ? cpfmax(most, joint_rows_pass(s, momentum)) : most;
}

void joints_scale(solver *s, double scale) {
    EACH_JOINT_ROW(row, s) * joint_impulse(row) *= scale;
    EACH_PIVOT_BATCH(p, s) p->impulse = (lane_vectors){p->impulse.x * scale, p->impulse.y * scale};
}

void joints_undo(solver *s) {
    EACH_PIVOT_BATCH(p, s) {
        p->change = (lane_vectors){-p->impulse.x, -p->impulse.y};
        p->so_far = (lane_vectors){0};
    }
    pivot_batches_apply(s);
    solver_store_velocities(s);
    joint_rows_undo(s);
    solver_load_velocities(s);
}

void joints_keep_forces(solver *s) {
    pivot_rows_keep_forces(s);
    joint_rows_keep_forces(s);
}

void joints_add_up(solver *s, double length) {
    pivot_rows_add_up(s, length);
    joint_rows_add_up(s, length);
}
