/* Whether the library rounds as its source says. A small fixed problem is put through its collision tests,
 * its contact solver and each joint, and must give known bits. Every pow and exp in it has an exact answer,
 * so the C library plays no part. */
#include "base/hash.h"
#include "self_test/self_test.h"

#include <chipmunk/chipmunk_private.h>

/* What any build gives that keeps to IEEE 754 and fuses no multiply with an add. */
#define KNOWN_HASH UINT64_C(0xc33c734dde4ca4fa)
#define DT (1.0 / 60)
#define SHAPE_KINDS 3

typedef struct {
    cpBody body;
    cpCircleShape circle;
    cpSegmentShape segment;
    cpPolyShape polygon;
    cpShape *shapes[SHAPE_KINDS];
} specimen;

/* `turn` is a cosine and a sine. */
static void make_specimen(specimen *made, double mass, cpVect position, cpVect turn) {
    const cpVect corners[] = {{1.1, -0.7}, {0.9, 1.3}, {-1.2, 0.8}, {-0.6, -1.1}};
    cpBody *body = cpBodyInit(&made->body, mass, mass * 0.7);
    body->p = position;
    body->v = cpvneg(position);
    body->a = body->w = turn.y;
    body->transform = cpTransformNew(turn.x, turn.y, -turn.y, turn.x, position.x, position.y);
    made->shapes[0] = &cpCircleShapeInit(&made->circle, body, 1.1, cpv(0.1, 0.2))->shape;
    made->shapes[1] = &cpSegmentShapeInit(&made->segment, body, corners[0], corners[2], 0.9)->shape;
    made->shapes[2] = &cpPolyShapeInitRaw(&made->polygon, body, 4, corners, 0.1)->shape;
    for (int i = 0; i < SHAPE_KINDS; i++) cpShapeCacheBB(made->shapes[i]);
}

/* Any earlier difference in either body shows in these. */
static uint64_t hash_motion(uint64_t seed, const cpBody *a, const cpBody *b) {
    const double motion[] = {a->v.x, a->v.y, a->w, a->w_bias, b->v.x, b->v.y, b->w, b->w_bias};
    return sim_hash(seed, motion, sizeof motion);
}

static uint64_t solve_contact(uint64_t seed, const cpShape *a, const cpShape *b) {
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER] = {0};
    struct cpCollisionInfo found = cpCollide(a, b, 0, points);
    cpArbiter arbiter = {.e = 0.3,
                         .u = 0.7,
                         .body_a = found.a->body,
                         .body_b = found.b->body,
                         .count = found.count,
                         .contacts = points,
                         .n = found.n};
    for (int i = 0; i < found.count; i++) {
        points[i].r1 = cpvsub(points[i].r1, arbiter.body_a->p);
        points[i].r2 = cpvsub(points[i].r2, arbiter.body_b->p);
    }
    cpArbiterPreStep(&arbiter, DT, 0.01, 0.1);
    cpArbiterApplyImpulse(&arbiter);
    return hash_motion(seed, a->body, b->body);
}

static uint64_t solve_joint(uint64_t seed, void *made) {
    cpConstraint *joint = made;
    joint->errorBias = 0;
    joint->klass->preStep(joint, DT);
    joint->klass->applyImpulse(joint, DT);
    return hash_motion(seed, joint->a, joint->b);
}

static uint64_t solve_joints(uint64_t hash, cpBody *a, cpBody *b) {
    const cpVect on_a = {0.3, -0.9}, on_b = {-0.7, 0.2};
    hash = solve_joint(hash, cpPinJointInit(&(cpPinJoint){0}, a, b, on_a, on_b));
    hash = solve_joint(hash, cpSlideJointInit(&(cpSlideJoint){0}, a, b, on_a, on_b, 0.1, 0.2));
    hash = solve_joint(hash, cpPivotJointInit(&(cpPivotJoint){0}, a, b, on_a, on_b));
    hash = solve_joint(hash, cpGrooveJointInit(&(cpGrooveJoint){0}, a, b, on_a, on_b, on_b));
    hash = solve_joint(hash, cpDampedSpringInit(&(cpDampedSpring){0}, a, b, on_a, on_b, 0.3, 7, 0));
    hash = solve_joint(hash, cpDampedRotarySpringInit(&(cpDampedRotarySpring){0}, a, b, 0.3, 7, 0));
    hash = solve_joint(hash, cpRotaryLimitJointInit(&(cpRotaryLimitJoint){0}, a, b, 0.1, 0.2));
    hash = solve_joint(hash, cpGearJointInit(&(cpGearJoint){0}, a, b, 0.1, 1.7));
    return solve_joint(hash, cpSimpleMotorInit(&(cpSimpleMotor){0}, a, b, 1.3));
}

static uint64_t solve_all(void) {
    specimen a = {0}, b = {0};
    make_specimen(&a, 1.3, cpv(-0.7, 0.1), cpv(0.6, 0.8));
    make_specimen(&b, 2.9, cpv(0.6, 0.3), cpv(0.96, -0.28));
    uint64_t hash = 0;
    for (int i = 0; i < SHAPE_KINDS * SHAPE_KINDS; i++) {
        a.body.v = cpvneg(a.body.p); /* so that each pair is closing */
        hash = solve_contact(hash, a.shapes[i / SHAPE_KINDS], b.shapes[i % SHAPE_KINDS]);
    }
    return solve_joints(hash, &a.body, &b.body);
}

sim_problem self_test_warning(void) {
#ifdef __x86_64__
    const cpBool promised = cpTrue;
#else
    const cpBool promised =
        cpFalse; /* compilers for other CPUs fuse by default, and no results are promised there */
#endif
    if (!promised || solve_all() == KNOWN_HASH) return NULL;
    return "rounds differently from a standard build, so logs and digests may differ from other machines'; "
           "build it with -ffp-contract=off and without -ffast-math";
}
