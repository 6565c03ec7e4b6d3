/* Scene building on stock Chipmunk, through its public API alone. Bodies have mass 1. */
#ifndef REFERENCE_PLAIN_H
#define REFERENCE_PLAIN_H

#include <chipmunk/chipmunk.h>

/* Each adds a dynamic body, and returns its one shape. */
cpShape *plain_circle(cpSpace *space, cpVect at, double radius);
cpShape *plain_square(cpSpace *space, cpVect at, double side);

/* Adds a box to the space's static body. */
cpShape *plain_wall(cpSpace *space, cpVect centre, double width, double height);

/* Frees the space with all that is in it. */
void plain_free(cpSpace *space);

#endif
