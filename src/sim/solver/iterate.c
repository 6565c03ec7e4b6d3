/* How many passes a solve gets, and how each builds on the last.
 *
 * A pass is Chipmunk's: each row in turn corrects its own impulse. Alone, that takes a thousand passes to
 * carry a 1000:1 load. So each pass starts from a guess that goes on in the direction that the passes are
 * taking (Nesterov's momentum), which takes about the square root as many. A guess moves the impulses and the
 * velocities alike, so they always agree, and the last word is a pass's.
 *
 * An error is the most by which a pass changed a row's speed, in units of `fine` a step. */
#include "sim/solver/contacts.h"

/* Rounding error, and no more. */
#define EXACT 1e-9
/* What is aimed for: this share of the fastest body's motion, but within these bounds. */
#define SHARE_OF_MOTION 0.002
#define TIGHTEST 1e-4
#define COARSEST 0.5
/* Passes times rows that may be spent on doing better than COARSEST, and on reaching it. */
#define WORK_TO_POLISH 8192
#define WORK_AT_MOST 0x40000
/* A kinematic body has no limit to its force, so a crowd that it stirs can jam, and no number of passes would
 * do. */
#define WORK_WHEN_DRIVEN 0x4000
#define FEW_PASSES 10
#define PASSES_TO_PUSH_OUT 8
/* A group that moves less than this in a step gets at least so many passes to polish with. A large pile would
 * otherwise sway on its own errors, and never come to rest. */
#define SETTLING 10
#define PASSES_TO_SETTLE 40
/* An impact is cheap to get exact if it has few rows, and a bounce magnifies any error. */
#define WORK_ON_ANY_IMPACT 64
/* Momentum is dropped when the error grows by this factor, and applied less often from then on. */
#define GROWTH 1.5
#define LONGEST_ROUND 2
/* Every so many passes, a solve that has not improved by this share is given up. */
#define PATIENCE 64
#define LEAST_PROGRESS 1e-3
/* One-sided pushes that form a ring can speed each other up without end. They give way past this factor. */
#define RUNAWAY 3

typedef struct {
    int least, polish, most; /* passes */
    double goal;
    bool contacts, joints; /* which rows take part, besides the walls. Brakes go with joints */
} effort;

static int clamped(double value, int low, int high) {
    return value < low ? low : value > high ? high : (int)value;
}

static double fastest_motion(const solver *s) {
    return solver_top_speed(s, cpvzero) * s->options.dt;
}

/* Bodies that move as one, such as a stack on a lift, are solved as exactly as if they were at rest. */
static double relative_motion(const solver *s) {
    bool in_touch = s->bodies.count > 1 && s->joints.count == 0;
    return solver_top_speed(s, in_touch ? lanes_velocity(&s->slots.at[1]).linear : cpvzero) * s->options.dt;
}

static int most_passes(const solver *s, double rows, bool driving) {
    if (s->hurried) return FEW_PASSES;
    if (driving) return clamped(WORK_WHEN_DRIVEN / rows, FEW_PASSES, SOLVER_MOST_PASSES);
    return clamped(WORK_AT_MOST / rows, SOLVER_LEAST_CAP, SOLVER_MOST_PASSES);
}

static effort effort_for(const solver *s, solve_kind kind, bool driving) {
    double rows = (double)(s->point_count + s->joints.count + s->brakes.count),
           iterations = s->options.iterations;
    double share = s->usual / s->options.dt, motion = relative_motion(s);
    double least = kind == SOLVE_IMPACT ? cpfmax(iterations, WORK_ON_ANY_IMPACT / rows)
                   : kind == SOLVE_HALF ? ceil(iterations * share / 2 - 1e-9)
                                        : 2;
    double settling = kind == SOLVE_HALF && motion < SETTLING ? PASSES_TO_SETTLE : 0;
    effort e = {.least = (int)least, .contacts = true, .joints = true};
    e.most = most_passes(s, rows, driving);
    e.polish = clamped(cpfmax(WORK_TO_POLISH / rows, settling) * share * share, 0, e.most);
    e.goal = cpfclamp(SHARE_OF_MOTION * motion, TIGHTEST, COARSEST);
    if (kind == SOLVE_PUSH_OUT) e.most = clamped(e.polish, PASSES_TO_PUSH_OUT, PATIENCE);
    if (e.most < e.least) e.most = e.least;
    return e;
}

FOR_EACH_CPU(void, start_trends, (solver * s), (s)) {
    for (size_t i = 0; i < s->bodies.count; i++) {
        const solver_body *body = &s->bodies.at[i];
        s->trends.at[i].before = s->trends.at[i].guess = s->slots.at[i + 1];
        s->trends.at[i].inertia = (lanes){body->mass, body->mass, body->moment, 0};
    }
}

/* Moves the velocities on to the next guess. Returns whether the last pass went on in the direction of its
 * guess, and not back. */
FOR_EACH_CPU(bool, guess, (solver * s, double momentum), (s, momentum)) {
    lanes onward = {0}, *slot = s->slots.at + 1;
    for (body_trend *body = s->trends.at, *end = body + s->bodies.count; body < end; body++, slot++) {
        lanes now = *slot, stride = now - body->before;
        onward += body->inertia * stride * (now - body->guess);
        body->before = now;
        *slot = body->guess = now + stride * momentum;
    }
    return lanes_sum(&onward) >= 0;
}

static double pass(solver *s, const effort *e, double momentum) {
    const contact_set *set = &s->contacts;
    double most = e->joints && s->joints.count > 0 ? joints_pass(s, momentum) : 0;
    if (e->contacts) most = cpfmax(most, contact_batches_pass(s, 0, set->first_wall, momentum));
    if (e->joints && s->brakes.count > 0 && !s->contacts.frictionless)
        most = cpfmax(most, solver_pass_on_bodies(s, brake_rows_pass, momentum));
    s->wall_error = contact_batches_pass(s, set->first_wall, set->batches.count, momentum) * s->options.dt;
    return cpfmax(most * s->options.dt, s->wall_error);
}

static bool is_enough(const effort *e, int passes, double error) {
    if (!(error > EXACT) || passes >= e->most) return true;
    return passes >= e->least && error <= (passes < e->polish ? e->goal : COARSEST);
}

typedef struct {
    int run;       /* rounds since the momentum was last dropped */
    int round;     /* passes in each */
    double lowest; /* error since then */
} momentum_state;

/* Within a pass, Chipmunk corrects a point's push and its friction at once, and the two can swing to and fro.
 * Momentum feeds that, unless it is applied only every other pass. Walls alone need none. */
static double next_pass(solver *s, const effort *e, momentum_state *m, int passes) {
    if (!e->contacts || (passes - 1) % m->round != 0) return pass(s, e, SAME_ROUND);
    double momentum = s->one_sided ? 0 : m->run / (m->run + 3.0);
    m->run = guess(s, momentum) ? m->run + 1 : 0;
    double error = pass(s, e, momentum);
    if (error > GROWTH * m->lowest)
        *m = (momentum_state){0, m->round < LONGEST_ROUND ? 2 * m->round : m->round, error};
    m->lowest = cpfmin(m->lowest, error);
    return error;
}

/* Returns the error that is left. */
static double iterate(solver *s, const effort *e) {
    double error = pass(s, e, 0), best = error, best_before = INFINITY;
    momentum_state momentum = {0, 1, error};
    for (int passes = 1; !is_enough(e, passes, error); passes++) {
        if (passes == 1 && e->contacts) start_trends(s);
        if (passes % PATIENCE == 0 && passes >= e->least) {
            if (best > best_before * (1 - LEAST_PROGRESS)) break;
            best_before = best;
        }
        error = next_pass(s, e, &momentum, passes);
        best = cpfmin(best, error);
    }
    return error;
}

void solver_start_cold(solver *s) {
    contact_batches_apply(s, -1);
    for (size_t i = 0; i < s->contacts.points.count; i++)
        s->contacts.points.at[i].impulse = (lane_vectors){0};
    joints_undo(s);
}

double solver_solve(solver *s, solve_kind kind) {
    if (s->problem || s->point_count + s->joints.count + s->brakes.count == 0) return 0;
    double at_stake = kind != SOLVE_PUSH_OUT ? crush_momentum_at_stake(s) : INFINITY;
    effort e = effort_for(s, kind, at_stake < INFINITY);
    double runaway = s->one_sided && kind != SOLVE_PUSH_OUT ? RUNAWAY * (fastest_motion(s) + COARSEST) : 0;
    if (kind != SOLVE_PUSH_OUT && e.most > FEW_PASSES) stacks_guess(s);
    double error = iterate(s, &e);
    while (runaway > 0 && fastest_motion(s) > runaway && crush_yield(s, 0)) error = iterate(s, &e);
    while (error > COARSEST && crush_yield(s, at_stake)) error = iterate(s, &e);
    int wall_passes = s->hurried ? FEW_PASSES : SOLVER_LEAST_CAP;
    /* Whatever else is left wrong, nothing may go through a wall. */
    if (error > COARSEST && s->wall_error > COARSEST / 4)
        iterate(s, &(effort){1, wall_passes, wall_passes, COARSEST / 4, false, false});
    s->trouble.count += error > COARSEST && kind != SOLVE_PUSH_OUT;
    return error > COARSEST ? error : 0;
}
