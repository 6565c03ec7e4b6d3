/* The six scenes in plain C on Chipmunk: bench_chipmunk SCENE COUNT STEPS prints the contacts begun. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reference/plain.h"

#define DT (1.0 / 60)

static long begun;

static double next_random(void) {
    static int64_t state = 1;
    state = state * 16807 % 2147483647;
    return (double)state / 2147483647;
}

static cpBool count_begin(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)arbiter, (void)space, (void)data;
    begun++;
    return cpTrue;
}

static cpSpace *counting_space(void) {
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -900));
    cpSpaceAddDefaultCollisionHandler(space)->beginFunc = count_begin;
    return space;
}

static void finish(cpSpace *space, int steps) {
    for (int step = 0; step < steps; step++) cpSpaceStep(space, DT);
    plain_free(space);
}

static void pile(int count, int steps, cpShape *(*add)(cpSpace *, cpVect, double), double size) {
    cpSpace *space = counting_space();
    int columns = (count + 24) / 25;
    double width = columns * 10.5;
    cpShapeSetFriction(plain_wall(space, cpv(width / 2, -10), width + 40, 20), 0.6);
    cpShapeSetFriction(plain_wall(space, cpv(-10, 200), 20, 400), 0.6);
    cpShapeSetFriction(plain_wall(space, cpv(width + 10, 200), 20, 400), 0.6);
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        cpVect at = cpv(5.05 + i % columns * 10.5 + 0.4 * next_random(), 5.5 + row * 10.5);
        cpShapeSetFriction(add(space, at, size), 0.6);
    }
    finish(space, steps);
}

static void circles(int count, int steps) {
    pile(count, steps, plain_circle, 5);
}

static void boxes(int count, int steps) {
    pile(count, steps, plain_square, 10);
}

enum { BULLET = 1, ENEMY = 2 };

typedef struct {
    double width, height;
    cpVect *targets;
    int target_count;
} arena;

static cpVect random_place(const arena *field) {
    double x = field->width * next_random();
    return cpv(x, field->height * next_random());
}

static void fire(cpSpace *space, const arena *field) {
    cpVect at = random_place(field);
    cpVect way = cpvsub(field->targets[(int)(field->target_count * next_random())], at);
    cpShape *shape = plain_circle(space, at, 2);
    cpBodySetVelocity(cpShapeGetBody(shape), cpvmult(way, 100 / cpvlength(way)));
    cpShapeSetSensor(shape, cpTrue);
    cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, BULLET, ENEMY));
    cpShapeSetCollisionType(shape, BULLET);
}

static void replace_bullet(cpSpace *space, void *shape, void *field) {
    cpBody *body = cpShapeGetBody(shape);
    cpSpaceRemoveShape(space, shape);
    cpSpaceRemoveBody(space, body);
    cpShapeFree(shape);
    cpBodyFree(body);
    begun++;
    fire(space, field);
}

static cpBool hit(cpArbiter *arbiter, cpSpace *space, void *field) {
    CP_ARBITER_GET_SHAPES(arbiter, bullet, enemy);
    cpSpaceAddPostStepCallback(space, replace_bullet, bullet, field);
    return cpTrue;
}

static void swarm(int count, int steps) {
    cpSpace *space = cpSpaceNew();
    arena field = {800 * sqrt(count / 5000.0), 600 * sqrt(count / 5000.0), NULL, (count + 24) / 25};
    field.targets = calloc((size_t)field.target_count, sizeof *field.targets);
    if (!field.targets) abort();
    for (int i = 0; i < field.target_count; i++) {
        field.targets[i] = random_place(&field);
        cpShapeSetFilter(plain_circle(space, field.targets[i], 8),
                         cpShapeFilterNew(CP_NO_GROUP, ENEMY, BULLET));
    }
    for (int i = 0; i < count; i++) fire(space, &field);
    cpCollisionHandler *handler = cpSpaceAddCollisionHandler(space, BULLET, 0);
    handler->beginFunc = hit;
    handler->userData = &field;
    finish(space, steps);
    free(field.targets);
}

enum { TILE = 1, ACTOR = 2 };

typedef struct {
    cpBody *body;
    int heading, beat;
    cpBool grounded;
} actor;

static cpBool touch(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space, (void)data;
    CP_ARBITER_GET_BODIES(arbiter, level, body);
    if (cpArbiterGetNormal(arbiter).y > 0.7) ((actor *)cpBodyGetUserData(body))->grounded = cpTrue;
    return cpTrue;
}

static void steer(cpSpace *space, actor *walker, int step) {
    cpVect ahead = cpvadd(cpBodyGetPosition(walker->body), cpv(walker->heading * 12, 0));
    double vy = cpBodyGetVelocity(walker->body).y;
    cpShapeFilter as_actor = cpShapeFilterNew(CP_NO_GROUP, ACTOR, TILE);
    if (!cpSpaceSegmentQueryFirst(space, ahead, cpv(ahead.x, ahead.y - 32), 0, as_actor, NULL))
        walker->heading = -walker->heading;
    if (walker->grounded && step % 90 == walker->beat) vy = 150;
    walker->grounded = cpFalse;
    cpBodySetVelocity(walker->body, cpv(walker->heading * 80, vy));
}

static void platformer(int count, int steps) {
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -900));
    cpCollisionHandler *handler = cpSpaceAddCollisionHandler(space, 0, ACTOR);
    handler->beginFunc = count_begin;
    handler->preSolveFunc = touch;
    for (int floor = 0; floor < (count + 2) / 3; floor++)
        for (int column = 0; column < 100; column++) plain_wall(space, cpv(column * 16, floor * 64), 16, 16);
    actor *actors = calloc((size_t)count, sizeof *actors);
    if (!actors) abort();
    for (int i = 0; i < count; i++) {
        int floor = i / 3;
        cpShape *shape = plain_circle(space, cpv(16 + 1550 * next_random(), floor * 64 + 16), 7);
        cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, ACTOR, TILE));
        cpShapeSetCollisionType(shape, ACTOR);
        actors[i] = (actor){cpShapeGetBody(shape), i % 2 * 2 - 1, i % 90, cpFalse};
        cpBodySetMoment(actors[i].body, INFINITY);
        cpBodySetUserData(actors[i].body, &actors[i]);
    }
    for (int step = 1; step <= steps; step++) {
        for (int i = 0; i < count; i++) steer(space, &actors[i], step);
        cpSpaceStep(space, DT);
    }
    plain_free(space);
    free(actors);
}

static void chains(int count, int steps) {
    cpSpace *space = counting_space();
    for (int chain = 1; chain <= count; chain++) {
        double kick = 4 * next_random();
        cpBody *previous = cpSpaceGetStaticBody(space);
        for (int i = 0; i < 30; i++) {
            cpVect pivot = cpv(chain * 30 + i * 6, i * -8);
            cpShape *shape = plain_circle(space, cpvadd(pivot, cpv(6, -8)), 4);
            cpBodySetVelocity(cpShapeGetBody(shape), cpv(kick * i, 0));
            cpShapeSetFilter(shape, cpShapeFilterNew((cpGroup)chain, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
            cpSpaceAddConstraint(space, cpPivotJointNew(previous, cpShapeGetBody(shape), pivot));
            previous = cpShapeGetBody(shape);
        }
    }
    finish(space, steps);
}

static void small(int count, int steps) {
    for (int world = 0; world < count; world++) {
        cpSpace *space = counting_space();
        cpShapeSetFriction(plain_wall(space, cpv(0, -10), 2000, 20), 0.6);
        for (int i = 0; i < 3; i++) cpShapeSetFriction(plain_square(space, cpv(100, 10 + i * 20), 20), 0.6);
        cpShape *ball = plain_circle(space, cpv(0, 40), 8);
        cpShapeSetFriction(ball, 0.6);
        cpBodySetVelocity(cpShapeGetBody(ball), cpv(250 + 100 * next_random(), 100));
        finish(space, steps);
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(int count, int steps);
    } scenes[] = {{"circles", circles},       {"boxes", boxes},   {"swarm", swarm},
                  {"platformer", platformer}, {"chains", chains}, {"small", small}};
    for (size_t i = 0; argc == 4 && i < sizeof scenes / sizeof *scenes; i++) {
        if (strcmp(argv[1], scenes[i].name) != 0) continue;
        scenes[i].run((int)strtol(argv[2], NULL, 10), (int)strtol(argv[3], NULL, 10));
        printf("%ld\n", begun);
        return 0;
    }
    fputs("usage: bench_chipmunk SCENE COUNT STEPS\n", stderr);
    return 2;
}
