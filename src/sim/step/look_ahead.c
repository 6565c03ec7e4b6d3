/* Finds the touches that come within a sub-step, so that nothing is passed through or sunk into. The sub-step
 * either stops for one, or admits it: its contact opens early, and the solver lets the gap close and no more.
 */
#include "sim/collision/time_of_impact.h"
#include "sim/step/stepper.h"

#include <stdlib.h>

/* The least share of a step that is gone before stopping again. */
#define LEAST_PROGRESS 1e-9

/* Overlaps that are not worth solving a whole crowd again for: in units of its leeway, but at most this in
 * units of `fine`; and the latter against what does not give. */
#define SINKING_IN_LEEWAYS 2
#define SINKING_IN_CROWD 25
#define SINKING_IN_WALL 5
/* A crowd with no more such overlaps coming than this is calm, and is solved again all the same: a body that
 * slides over it would snag on them. */
#define FEW_SINKING 4
/* In units of `fine`: how far a slow pair moves in a step. */
#define SLOW_IN_CROWD 150

typedef struct {
    sim_stepper *s;
    island_pace pace;
    double now, until; /* the latter is where the sub-step stops, as far as is known */
    double leeway;
    bool may_admit;
    size_t bearable; /* of the touches to come: those that could be left to sink */
} outlook;

static void stop_at(outlook *o, double time) {
    o->until = cpfmin(o->until, cpfmax(time, o->now + LEAST_PROGRESS * o->s->world->dt));
}

static double relative_speed(const sim_collision *c, sim_velocity a, sim_velocity b) {
    cpVect linear = cpvsub(b.linear, a.linear);
    return fabs(linear.x) + fabs(linear.y) + c->manifold.reach_a * fabs(a.angular) +
           c->manifold.reach_b * fabs(b.angular);
}

/* A crowd takes the gap of a slow pair to close in a straight line. */
static bool is_slow_in_crowd(const sim_stepper *s, island_pace pace, const sim_collision *c, sim_velocity a,
                             sim_velocity b) {
    return pace.crowded && relative_speed(c, a, b) * s->world->dt <= SLOW_IN_CROWD * c->fine;
}

/* How far a slow pair may have moved for its manifold still to tell when it will touch. */
static double drift_in_crowd(const sim_collision *c) {
    return cpfmax(c->fine, c->leeway);
}

static double gap_after(const sim_manifold *manifold, sim_velocity a, sim_velocity b, double time) {
    double gap = INFINITY;
    for (int i = 0; i < manifold->count; i++)
        gap = cpfmin(gap, manifold->points[i].gap + sim_manifold_speed(manifold, i, a, b) * time);
    return gap;
}

static bool can_meet(const sim_stepper *s, const sim_collision *c) {
    if (c->refused) return false;
    if (s->world->def.continuous) return true;
    return !step_outruns_width(c->bodies[0], sim_rigid_velocity(&c->bodies[0]->rigid)) &&
           !step_outruns_width(c->bodies[1], sim_rigid_velocity(&c->bodies[1]->rigid));
}

static void admit(sim_stepper *s, sim_collision *c, double time) {
    c->admitted = c->stale = true;
    c->hidden = c->suspect = false;
    step_join(s, c, time);
    step_admit_support(c);
}

void step_admit_likely(sim_stepper *s, island *is, island_pace pace, double length) {
    ISLAND_EACH(sim_collision, c, s, is, collisions) {
        if (c->contact) continue;
        sim_velocity a = sim_rigid_velocity(&c->bodies[0]->rigid),
                     b = sim_rigid_velocity(&c->bodies[1]->rigid);
        if (c->manifold.clearance > relative_speed(c, a, b) * length ||
            gap_after(&c->manifold, a, b, length) > 0)
            continue;
        if (!can_meet(s, c) || !is_slow_in_crowd(s, pace, c, a, b)) continue;
        if (c->manifold.drift > drift_in_crowd(c)) step_collide(c);
        if (gap_after(&c->manifold, a, b, length) <= 0 && !step_faces_corner(c) && !step_is_hidden(c))
            admit(s, c, is->time);
    }
}

/* For the points of a contact that are not being solved, since they are still on their way. */
static void watch_points(outlook *o, const sim_collision *c) {
    const sim_leg *a = &c->bodies[0]->leg, *b = &c->bodies[1]->leg;
    for (int i = 0; i < c->manifold.count; i++) {
        if (c->solved & 1U << i) continue;
        double speed =
            sim_manifold_speed(&c->manifold, i, sim_leg_velocity(a, o->now), sim_leg_velocity(b, o->now));
        double acceleration = sim_manifold_speed(&c->manifold, i, a->acceleration, b->acceleration);
        stop_at(o, o->now + sim_time_to_close(c->manifold.points[i].gap, speed, acceleration));
    }
}

/* The manifold of a touch, with the gaps that its points have now if they go straight there. */
static void back_out(const outlook *o, const sim_collision *c, double time, sim_manifold *manifold) {
    double middle = (o->now + time) / 2;
    sim_velocity a = sim_leg_velocity(&c->bodies[0]->leg, middle),
                 b = sim_leg_velocity(&c->bodies[1]->leg, middle);
    for (int i = 0; i < manifold->count; i++) {
        double *gap = &manifold->points[i].gap;
        *gap = cpfmax(0, *gap - sim_manifold_speed(manifold, i, a, b) * (time - o->now));
    }
}

static void take_touch(outlook *o, sim_collision *c, double time, sim_manifold *manifold) {
    const sim_contact *contact = sim_contact_between(sim_shape_at(c->pair, 0), sim_shape_at(c->pair, 1));
    if (contact && (contact->passing || contact->skipped)) return;
    sim_velocity a = sim_leg_velocity(&c->bodies[0]->leg, time),
                 b = sim_leg_velocity(&c->bodies[1]->leg, time);
    bool gentle = o->pace.crowded && relative_speed(c, a, b) <= step_impact_speed(o->s, o->pace, c, 0);
    if ((time - o->now > o->pace.shortest && !gentle) || !o->may_admit) {
        stop_at(o, time);
        return;
    }
    back_out(o, c, time, manifold);
    STEP_PUSH(o->s, o->s->coming, ((coming_touch){c, time, *manifold, false}));
}

/* A part that is hidden stops nothing, but it must not be skipped either, or its contact would not be logged.
 */
static void slide_over(outlook *o, const sim_collision *c, sim_velocity a, sim_velocity b) {
    double size = 2 * cpfmin(c->bodies[0]->rigid.radius, c->bodies[1]->rigid.radius);
    if (sim_shape_at(c->pair, 0)->outline->piece_count + sim_shape_at(c->pair, 1)->outline->piece_count > 2)
        return;
    stop_at(o, o->now + cpfmax(o->pace.shortest, size / relative_speed(c, a, b)));
}

/* Whether a slow pair of a crowd is left to overlap this deeply, and be pushed out later. */
static bool may_sink(const outlook *o, const sim_collision *c, double depth) {
    if (step_is_between_dynamics(c))
        return !o->may_admit || depth < cpfmin(SINKING_IN_LEEWAYS * o->leeway, SINKING_IN_CROWD) * c->fine;
    return depth < (o->may_admit ? SINKING_IN_WALL : SINKING_IN_CROWD) * c->fine;
}

static void watch_pair(outlook *o, sim_collision *c) {
    sim_body *const *bodies = c->bodies;
    sim_sweep sweep = {{sim_collider_at(c, 0), &bodies[0]->rigid, &bodies[0]->leg},
                       {sim_collider_at(c, 1), &bodies[1]->rigid, &bodies[1]->leg},
                       o->now,
                       o->until,
                       c->skin,
                       TOUCHING_GAP * c->fine / 2,
                       c->fine};
    if (!c->stale && sim_earliest_touch(&sweep, &c->manifold) > o->until) return;
    if (!can_meet(o->s, c)) return;
    double middle = (o->now + o->until) / 2;
    sim_velocity a = sim_leg_velocity(&bodies[0]->leg, middle), b = sim_leg_velocity(&bodies[1]->leg, middle);
    bool slow = is_slow_in_crowd(o->s, o->pace, c, a, b);
    if (c->stale || c->manifold.drift > (slow ? drift_in_crowd(c) : 0)) {
        step_pose(bodies[0], o->now);
        step_pose(bodies[1], o->now);
        step_collide(c);
        if (sim_earliest_touch(&sweep, &c->manifold) > o->until) return;
        slow = is_slow_in_crowd(o->s, o->pace, c, a, b);
    }
    double depth = -gap_after(&c->manifold, a, b, o->until - o->now);
    bool bearable = slow && may_sink(o, c, depth);
    if (bearable && (!o->may_admit || depth < FLUSH * c->fine || o->bearable > FEW_SINKING)) return;
    if (step_is_hidden(c)) {
        if (!bearable) slide_over(o, c, a, b);
    } else if (slow && o->may_admit && !step_faces_corner(c)) {
        STEP_PUSH(o->s, o->s->coming, ((coming_touch){c, o->now, c->manifold, bearable}));
        o->bearable += bearable;
    } else if (!bearable) {
        sim_manifold manifold = c->manifold;
        double time = sim_time_of_impact(&sweep, &manifold);
        if (time <= o->until) take_touch(o, c, time, &manifold);
    }
}

static void leave_to_sink(sim_stepper *s) {
    size_t kept = 0;
    for (size_t i = 0; i < s->coming.count; i++) {
        if (!s->coming.at[i].bearable) s->coming.at[kept++] = s->coming.at[i];
    }
    s->coming.count = kept;
}

double step_look_ahead(sim_stepper *s, island *is, island_pace pace, double length, bool may_admit) {
    outlook o = {s, pace, is->time, is->time + length, step_leeway(s, pace), may_admit, 0};
    double end = o.until;
    s->coming.count = 0;
    for (size_t i = 0; i < s->watched.count; i++) {
        sim_collision *c = s->watched.at[i];
        if (c->contact)
            watch_points(&o, c);
        else
            watch_pair(&o, c);
    }
    if (o.bearable > FEW_SINKING) leave_to_sink(s);
    return o.until < end ? o.until - o.now : length;
}

static int by_time(const void *left, const void *right) {
    const coming_touch *x = left, *y = right;
    return x->time != y->time ? SIM_COMPARE(x->time, y->time)
                              : broad_compare(&x->collision->pair, &y->collision->pair);
}

void step_admit_coming(sim_stepper *s) {
    qsort(s->coming.at, s->coming.count, sizeof *s->coming.at, by_time);
    for (const coming_touch *touch = s->coming.at; touch < s->coming.at + s->coming.count; touch++) {
        sim_collision *c = touch->collision;
        c->manifold = touch->manifold;
        admit(s, c, touch->time);
    }
}
