/* chipmunk_motion SCENE runs a scene on stock Chipmunk, for spec/plain_chipmunk_spec.lua to compare with.
 * Each step prints "begin STEP" and "separate STEP" as they happen, then for each dynamic body
 * "state X Y ANGLE VX VY SPIN". A joint's scene is its type, then whether the first body is `fixed` or
 * `free`.
 */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "reference/plain.h"

typedef struct {
    cpSpace *space;
    cpBody *bodies[2];
    int count, step;
} scene;

static void set_surface(cpShape *shape, double friction, double elasticity) {
    cpShapeSetFriction(shape, friction);
    cpShapeSetElasticity(shape, elasticity);
}

static cpShape *launch(scene *run, cpShape *shape, cpVect velocity, double spin) {
    cpBody *body = run->bodies[run->count++] = cpShapeGetBody(shape);
    cpBodySetVelocity(body, velocity);
    cpBodySetAngularVelocity(body, spin);
    return shape;
}

static void add_ground(scene *run) {
    cpSpaceSetGravity(run->space, cpv(0, -900));
    set_surface(plain_wall(run->space, cpv(0, -10), 2000, 20), 0.5, 0.9);
}

static bool build_contacts(scene *run, const char *name) {
    if (strcmp(name, "bounce") == 0) {
        add_ground(run);
        set_surface(launch(run, plain_circle(run->space, cpv(0, 100), 10), cpv(30, 0), 2), 0.6, 0.8);
    } else if (strcmp(name, "slide") == 0) {
        add_ground(run);
        set_surface(launch(run, plain_square(run->space, cpv(0, 10.5), 20), cpv(300, 0), 0), 0.4, 0);
    } else if (strcmp(name, "hit") == 0) {
        set_surface(launch(run, plain_circle(run->space, cpv(0, 0), 10), cpv(130, 0), 1), 0.5, 0.9);
        set_surface(launch(run, plain_circle(run->space, cpv(100, 7), 15), cpv(-40, 0), 0), 0.7, 0.8);
    }
    return run->count > 0;
}

static cpConstraint *new_joint(const char *type, cpBody *a, cpBody *b) {
    cpVect on_a = cpv(3, 1), on_b = cpv(-2, 4);
    if (strcmp(type, "pivot") == 0) return cpPivotJointNew(a, b, cpv(10, 5));
    if (strcmp(type, "pin") == 0) return cpPinJointNew(a, b, on_a, on_b);
    if (strcmp(type, "slide") == 0) return cpSlideJointNew(a, b, on_a, on_b, 30, 60);
    if (strcmp(type, "groove") == 0) return cpGrooveJointNew(a, b, cpv(20, 14), cpv(70, 14), on_b);
    if (strcmp(type, "spring") == 0) return cpDampedSpringNew(a, b, on_a, on_b, 35, 40, 0.5);
    if (strcmp(type, "rotary_spring") == 0) return cpDampedRotarySpringNew(a, b, 0.4, 900, 30);
    if (strcmp(type, "rotary_limit") == 0) return cpRotaryLimitJointNew(a, b, -0.3, 0.6);
    if (strcmp(type, "ratchet") == 0) return cpRatchetJointNew(a, b, 0.1, 0.5);
    if (strcmp(type, "gear") == 0) return cpGearJointNew(a, b, 0.2, 2.5);
    if (strcmp(type, "motor") == 0) return cpSimpleMotorNew(a, b, 3);
    return NULL;
}

static bool build_joint(scene *run, const char *type, bool fixed) {
    cpShapeFilter apart = cpShapeFilterNew(1, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES);
    cpSpaceSetGravity(run->space, cpv(0, -100));
    if (!fixed) cpShapeSetFilter(launch(run, plain_circle(run->space, cpvzero, 20), cpv(-10, 20), 1), apart);
    cpShape *second = launch(run, plain_circle(run->space, cpv(50, 10), 15), cpv(25, -5), -2);
    cpShapeSetFilter(second, apart);
    cpBody *first = fixed ? cpSpaceGetStaticBody(run->space) : run->bodies[0];
    cpConstraint *joint = new_joint(type, first, cpShapeGetBody(second));
    if (joint) cpSpaceAddConstraint(run->space, joint);
    return joint != NULL;
}

static cpBool print_begin(cpArbiter *arbiter, cpSpace *space, void *run) {
    (void)arbiter, (void)space;
    printf("begin %d\n", ((scene *)run)->step);
    return cpTrue;
}

static void print_separate(cpArbiter *arbiter, cpSpace *space, void *run) {
    (void)arbiter, (void)space;
    printf("separate %d\n", ((scene *)run)->step);
}

static void print_state(const cpBody *body) {
    cpVect at = cpBodyGetPosition(body), velocity = cpBodyGetVelocity(body);
    printf("state %a %a %a %a %a %a\n", at.x, at.y, cpBodyGetAngle(body), velocity.x, velocity.y,
           cpBodyGetAngularVelocity(body));
}

int main(int argc, char **argv) {
    scene run = {.space = cpSpaceNew()};
    cpSpaceSetCollisionSlop(run.space, 0.1); /* The default is the float 0.1f, which is 1.5e-9 more. */
    bool built = argc == 2 ? build_contacts(&run, argv[1])
                           : argc == 3 && build_joint(&run, argv[1], strcmp(argv[2], "fixed") == 0);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(run.space);
    handler->beginFunc = print_begin;
    handler->separateFunc = print_separate;
    handler->userData = &run;
    for (run.step = 1; built && run.step <= 240; run.step++) {
        cpSpaceStep(run.space, 1.0 / 60);
        for (int i = 0; i < run.count; i++) print_state(run.bodies[i]);
    }
    plain_free(run.space);
    if (!built)
        fputs("usage: chipmunk_motion bounce|slide|hit, or chipmunk_motion JOINT fixed|free\n", stderr);
    return built ? 0 : 2;
}
