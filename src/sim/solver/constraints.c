/* Chipmunk's constraints for each joint, and the order in which it takes them. */
#include "sim/solver/private.h"

#include "sim/joint.h"

#include <string.h>

/* Chipmunk's springs ignore max_force, so this class wraps theirs. */
typedef struct {
    cpConstraintClass wrapper;
    const cpConstraintClass *own;
} spring_class;

/* A pivot, the commonest by far, is allocated only its own size. */
typedef struct engine_joint {
    union {
        cpConstraint first;
        cpPivotJoint pivot;
        cpPinJoint pin;
        cpSlideJoint slide;
        cpGrooveJoint groove;
        cpRotaryLimitJoint limit;
        cpRatchetJoint ratchet;
        cpGearJoint gear;
        cpSimpleMotor motor;
        struct {
            cpPivotJoint pivot;
            cpGearJoint gear;
        } weld;
        struct {
            union {
                cpDampedSpring linear;
                cpDampedRotarySpring rotary;
            };
            spring_class class;
        } spring;
    };
} engine_joint;

static size_t size_of(sim_joint_type type) {
    return type == SIM_PIVOT ? sizeof(cpPivotJoint) : sizeof(engine_joint);
}

static void limit_spring(cpConstraint *constraint, cpFloat dt) {
    engine_joint *joint = (engine_joint *)constraint;
    cpBody *a = constraint->a, *b = constraint->b;
    bool rotary = ((const sim_joint *)constraint->userData)->def.type == SIM_ROTARY_SPRING;
    double *total = rotary ? &joint->spring.rotary.jAcc : &joint->spring.linear.jAcc;
    double most = constraint->maxForce * dt, change = cpfclamp(*total, -most, most) - *total;
    if (change == 0) return;
    *total += change;
    if (rotary) {
        a->w -= change * a->i_inv;
        b->w += change * b->i_inv;
        joint->spring.rotary.target_wrn -= change / joint->spring.rotary.iSum;
    } else {
        cpDampedSpring *spring = &joint->spring.linear;
        apply_impulses(a, b, spring->r1, spring->r2, cpvmult(spring->n, change));
        spring->target_vrn += change / spring->nMass;
    }
}

static void iterate_spring(cpConstraint *constraint, cpFloat dt) {
    engine_joint *joint = (engine_joint *)constraint;
    bool rotary = ((const sim_joint *)constraint->userData)->def.type == SIM_ROTARY_SPRING;
    double before = joint->spring.class.own->getImpulse(constraint);
    joint->spring.class.own->applyImpulse(constraint, dt);
    /* A rotary spring adds its damping to its total with the wrong sign. */
    if (rotary) joint->spring.rotary.jAcc = 2 * before - joint->spring.rotary.jAcc;
    limit_spring(constraint, dt);
}

static void wrap_spring(engine_joint *joint) {
    spring_class *class = &joint->spring.class;
    *class = (spring_class){*joint->first.klass, joint->first.klass};
    class->wrapper.applyImpulse = iterate_spring;
    joint->first.klass = &class->wrapper;
}

static void init(engine_joint *joint, const sim_joint_def *def) {
    cpBody *a = engine_rigid(def->a), *b = engine_rigid(def->b);
    cpVect on_a = def->anchor_a, on_b = def->anchor_b;
    // clang-format off
    switch (def->type) {
    case SIM_PIVOT: cpPivotJointInit(&joint->pivot, a, b, on_a, on_b); break;
    case SIM_WELD:
        cpPivotJointInit(&joint->weld.pivot, a, b, on_a, on_b);
        cpGearJointInit(&joint->weld.gear, a, b, sim_body_place(def->b).angle - sim_body_place(def->a).angle, 1);
        break;
    case SIM_PIN: cpPinJointInit(&joint->pin, a, b, on_a, on_b); break;
    case SIM_SLIDE: cpSlideJointInit(&joint->slide, a, b, on_a, on_b, 0, 0); break;
    case SIM_SPRING: cpDampedSpringInit(&joint->spring.linear, a, b, on_a, on_b, 0, 0, 0); break;
    case SIM_GROOVE: cpGrooveJointInit(&joint->groove, a, b, def->groove[0], def->groove[1], on_b); break;
    case SIM_ROTARY_SPRING: cpDampedRotarySpringInit(&joint->spring.rotary, a, b, 0, 0, 0); break;
    case SIM_ROTARY_LIMIT: cpRotaryLimitJointInit(&joint->limit, a, b, 0, 0); break;
    case SIM_RATCHET: cpRatchetJointInit(&joint->ratchet, a, b, 0, 1); break;
    case SIM_GEAR: cpGearJointInit(&joint->gear, a, b, 0, 1); break;
    default: cpSimpleMotorInit(&joint->motor, a, b, 0); break;
    }
    // clang-format on
    if (def->type == SIM_SPRING || def->type == SIM_ROTARY_SPRING) wrap_spring(joint);
}

void engine_joint_update(sim_joint *owner) {
    engine_joint *joint = owner->engine;
    const sim_joint_settings *s = &owner->def.settings;
    cpDampedSpring *linear = &joint->spring.linear;
    cpDampedRotarySpring *rotary = &joint->spring.rotary;
    joint->first.maxForce = s->max_force;
    // clang-format off
    switch (owner->def.type) {
    case SIM_WELD: joint->weld.gear.constraint.maxForce = s->max_force; break;
    case SIM_PIN: joint->pin.dist = s->length; break;
    case SIM_SLIDE: joint->slide.min = s->min, joint->slide.max = s->max; break;
    case SIM_SPRING: linear->restLength = s->length, linear->stiffness = s->stiffness, linear->damping = s->damping; break;
    case SIM_ROTARY_SPRING: rotary->restAngle = s->angle, rotary->stiffness = s->stiffness, rotary->damping = s->damping; break;
    case SIM_ROTARY_LIMIT: joint->limit.min = s->min, joint->limit.max = s->max; break;
    case SIM_RATCHET: joint->ratchet.phase = s->phase, joint->ratchet.ratchet = s->ratchet; break;
    case SIM_GEAR: joint->gear.phase = s->phase, joint->gear.ratio = s->ratio, joint->gear.ratio_inv = 1 / s->ratio; break;
    case SIM_MOTOR: joint->motor.rate = s->rate; break;
    default: break;
    }
    // clang-format on
}

sim_problem engine_joint_open(sim_joint *joint) {
    sim_world *world = joint->def.a->world;
    joint->engine = sim_alloc(&world->memory, size_of(joint->def.type));
    if (!joint->engine) return SIM_NO_MEMORY;
    init(joint->engine, &joint->def);
    joint->engine->first.userData = joint;
    engine_joint_update(joint);
    return NULL;
}

void engine_joint_free(sim_world *world, sim_joint *joint) {
    sim_free(&world->memory, joint->engine, size_of(joint->def.type));
    joint->engine = NULL;
}

/* Chipmunk aborts on a constraint that neither body can yield to. */
static bool can_move(const sim_joint *joint, bool by_turning) {
    const cpBody *a = engine_rigid(joint->def.a), *b = engine_rigid(joint->def.b);
    return by_turning ? a->i_inv + b->i_inv > 0 : a->m_inv + b->m_inv > 0;
}

static bool is_at_work(const sim_joint *joint) {
    return can_move(joint, sim_joint_is_angular(joint->def.type));
}

double engine_joint_impulse(const sim_joint *joint) {
    cpConstraint *first = &joint->engine->first;
    return is_at_work(joint) ? fabs(first->klass->getImpulse(first)) : 0;
}

void engine_joints_changed(sim_world *world) {
    world->engine->joints_changed = true;
}

static bool add_constraint(engine *e, cpConstraint *constraint) {
    schedule *plan = &e->solver.schedule;
    sim_body *a = (sim_body *)constraint->a, *b = (sim_body *)constraint->b;
    if (!SIM_RESERVE(&e->world->memory, *plan, plan->count + 1) ||
        !SIM_RESERVE(&e->world->memory, e->order, 1 + (plan->count + 1) * SCHEDULE_LANES))
        return false;
    uint32_t unchanging = 0;
    size_t place = schedule_job(plan, a->type == FILTER_DYNAMIC ? &a->slot : &unchanging,
                                b->type == FILTER_DYNAMIC ? &b->slot : &unchanging);
    e->order.at[1 + place] = constraint;
    return true;
}

/* Packs the scheduled constraints together, and cuts them into stretches wherever no body's joints go on. A
 * body's `slot` is the batch after its last. */
static bool close_ranks(engine *e) {
    const schedule *plan = &e->solver.schedule;
    uint32_t first = 1, reach = 0;
    e->stretches.count = 0;
    for (size_t batch = 0; batch < plan->count; batch++) {
        for (uint32_t lane = 0; lane < plan->at[batch].filled; lane++) {
            cpConstraint *constraint = e->order.at[1 + batch * SCHEDULE_LANES + lane];
            uint32_t after_a = ((sim_body *)constraint->a)->slot, after_b = ((sim_body *)constraint->b)->slot;
            if (after_a > reach) reach = after_a;
            if (after_b > reach) reach = after_b;
            e->order.at[e->order.count++] = constraint;
        }
        if (reach > batch + 1) continue;
        engine_stretch stretch = {first, (uint32_t)e->order.count, false};
        if (!SIM_PUSH(&e->world->memory, e->stretches, stretch)) return false;
        first = stretch.end;
    }
    return true;
}

/* The result is that of taking the joints oldest first. But side by side, joints that share no body let the
 * processor work on several at once, where the links of one chain would each wait for the last. */
bool engine_order_constraints(engine *e) {
    schedule *plan = &e->solver.schedule;
    plan->count = e->order.count = 0;
    if (!SIM_PUSH(&e->world->memory, e->order, &e->solver.constraint)) return false;
    SIM_EACH (sim_joint, joint, e->world->joints, in_world) joint->def.a->slot = joint->def.b->slot = 0;
    SIM_EACH (sim_joint, joint, e->world->joints, in_world) {
        if (is_at_work(joint) && !add_constraint(e, &joint->engine->first)) return false;
        if (joint->def.type == SIM_WELD && can_move(joint, true) &&
            !add_constraint(e, &joint->engine->weld.gear.constraint))
            return false;
    }
    return close_ranks(e);
}

static bool is_touching(const engine *e, const cpBody *rigid) {
    return rigid->m_inv > 0 && ((const sim_body *)rigid)->slot_step == e->world->steps;
}

/* `cold` says that it is not likely to be in the cache. */
static void iterate_stretch(const engine *e, const engine_stretch *stretch, bool cold) {
    cpConstraint *const *order = e->order.at;
    double dt = e->world->dt;
    for (size_t i = stretch->first, end = stretch->end; i < end; i++) {
        if (cold && i + PREFETCH_DISTANCE < e->order.count) {
            engine_prefetch(order[i + PREFETCH_DISTANCE], sizeof(cpPivotJoint));
            engine_prefetch(order[i + PREFETCH_DISTANCE / 2]->b, offsetof(cpBody, t));
        }
        order[i]->klass->applyImpulse(order[i], dt);
    }
}

/* The result is that of Chipmunk's loop, which takes all contacts and then all joints in each iteration. But
 * a stretch that touches nothing has all its iterations at once, while it is in the cache. */
void engine_iterate(engine *e) {
    int iterations = e->world->def.iterations;
    engine_stretch *first = e->stretches.at;
    size_t count = e->stretches.count;
    for (size_t i = 0; i < count; i++) {
        engine_stretch *stretch = &first[i];
        stretch->touching = e->world->def.plain_solver;
        for (size_t j = stretch->first; j < stretch->end && !stretch->touching; j++)
            stretch->touching = is_touching(e, e->order.at[j]->a) || is_touching(e, e->order.at[j]->b);
        for (int done = 0; done < iterations && !stretch->touching; done++)
            iterate_stretch(e, stretch, done == 0);
    }
    for (int done = 0; done < iterations; done++) {
        engine_solver_iterate(e);
        for (size_t i = 0; i < count; i++) {
            if (first[i].touching) iterate_stretch(e, &first[i], true);
        }
    }
}
