/* Reads and checks one value. `what` is its name in messages. Each function raises on a bad one. */
#ifndef BIND_SUPPORT_VALUE_H
#define BIND_SUPPORT_VALUE_H

#include "bind/support/error.h"

typedef struct {
    double least, most;
    bool may_be_infinite; /* math.huge stands for no limit */
} bind_range;

extern const bind_range bind_coordinate;  /* either sign: a coordinate, a speed or an angle */
extern const bind_range bind_force;       /* either sign */
extern const bind_range bind_distance;    /* 0 or more */
extern const bind_range bind_coefficient; /* 0 or more: friction or elasticity */
extern const bind_range bind_strength;    /* 0 or more: a stiffness */
extern const bind_range bind_size;        /* above 0 */
extern const bind_range bind_mass;        /* above 0: a mass, a moment or a density */

double bind_number(lua_State *L, int index, bind_subject subject, const char *what, const bind_range *range);
lua_Integer bind_integer(lua_State *L, int index, bind_subject subject, const char *what,
                         const bind_range *range);
bool bind_boolean(lua_State *L, int index, bind_subject subject, const char *what);
/* Good for as long as the value stays on the stack. */
sim_text bind_text(lua_State *L, int index, bind_subject subject, const char *what);
/* Its place in a list that ends in NULL. */
int bind_choice(lua_State *L, int index, bind_subject subject, const char *what, const char *const *choices);
/* Two numbers in a row. */
cpVect bind_pair(lua_State *L, int index, bind_subject subject, const char *what, const bind_range *range);
/* `{ 1, 2 }` or `{ x = 1, y = 2 }`. */
cpVect bind_vector(lua_State *L, int index, bind_subject subject, const char *what, const bind_range *range);
/* A list of vectors. Pushes the userdata that holds them. */
cpVect *bind_points(lua_State *L, int index, bind_subject subject, const char *what, size_t *count);
void bind_function(lua_State *L, int index, bind_subject subject, const char *what);
/* The name of a rule set, from carom's own Lua. */

#endif
