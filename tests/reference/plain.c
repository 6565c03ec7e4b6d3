#include "reference/plain.h"

static cpBody *add_body(cpSpace *space, cpVect at, double moment) {
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, moment));
    cpBodySetPosition(body, at);
    return body;
}

cpShape *plain_circle(cpSpace *space, cpVect at, double radius) {
    cpBody *body = add_body(space, at, cpMomentForCircle(1, 0, radius, cpvzero));
    return cpSpaceAddShape(space, cpCircleShapeNew(body, radius, cpvzero));
}

cpShape *plain_square(cpSpace *space, cpVect at, double side) {
    cpBody *body = add_body(space, at, cpMomentForBox(1, side, side));
    return cpSpaceAddShape(space, cpBoxShapeNew(body, side, side, 0));
}

cpShape *plain_wall(cpSpace *space, cpVect centre, double width, double height) {
    cpBB bounds = cpBBNewForExtents(centre, width / 2, height / 2);
    return cpSpaceAddShape(space, cpBoxShapeNew2(cpSpaceGetStaticBody(space), bounds, 0));
}

/* Removing objects one by one is quadratic, so they are listed, linked through their user data, and freed
 * after the space. */
static void list_shape(cpShape *shape, void *list) {
    cpShapeSetUserData(shape, *(cpShape **)list);
    *(cpShape **)list = shape;
}

static void list_joint(cpConstraint *joint, void *list) {
    cpConstraintSetUserData(joint, *(cpConstraint **)list);
    *(cpConstraint **)list = joint;
}

static void list_body(cpBody *body, void *list) {
    cpBodySetUserData(body, *(cpBody **)list);
    *(cpBody **)list = body;
}

void plain_free(cpSpace *space) {
    cpShape *shapes = NULL;
    cpConstraint *joints = NULL;
    cpBody *bodies = NULL;
    cpSpaceEachShape(space, list_shape, &shapes);
    cpSpaceEachConstraint(space, list_joint, &joints);
    cpSpaceEachBody(space, list_body, &bodies);
    cpSpaceFree(space);
    for (cpShape *next; shapes; shapes = next) next = cpShapeGetUserData(shapes), cpShapeFree(shapes);
    for (cpConstraint *next; joints; joints = next)
        next = cpConstraintGetUserData(joints), cpConstraintFree(joints);
    for (cpBody *next; bodies; bodies = next) next = cpBodyGetUserData(bodies), cpBodyFree(bodies);
}
