#include "bind/support/value.h"

#include "bind/support/suggest.h"

#include <lauxlib.h>
#include <stdio.h>
#include <string.h>

const bind_range bind_coordinate = {-SIM_MAX_LENGTH, SIM_MAX_LENGTH, false},
                 bind_force = {-SIM_MAX_FORCE, SIM_MAX_FORCE, false},
                 bind_distance = {0, SIM_MAX_LENGTH, false}, bind_coefficient = {0, SIM_MAX_LENGTH, false},
                 bind_strength = {0, SIM_MAX_FORCE, false},
                 bind_size = {SIM_MIN_LENGTH, SIM_MAX_LENGTH, false},
                 bind_mass = {SIM_MIN_MASS, SIM_MAX_MASS, false};

static _Noreturn void refuse(lua_State *L, int index, bind_subject subject, const char *what,
                             const char *wanted) {
    bind_refuse(L, subject, "%s must be %s, got %s", what, wanted, bind_show(L, index));
}

static _Noreturn void refuse_number(lua_State *L, int index, bind_subject subject, const char *what,
                                    const bind_range *range) {
    double value = lua_tonumber(L, index);
    if (lua_type(L, index) != LUA_TNUMBER) refuse(L, index, subject, what, "a number");
    if (!isfinite(value)) refuse(L, index, subject, what, "a finite number");
    if (range->least > 0 && range->least < 1 && value <= 0) refuse(L, index, subject, what, "above 0");
    char wanted[40];
    bool low = value < range->least;
    (void)snprintf(wanted, sizeof wanted, "at %s %.9g", low ? "least" : "most",
                   low ? range->least : range->most);
    refuse(L, index, subject, what, wanted);
}

double bind_number(lua_State *L, int index, bind_subject subject, const char *what, const bind_range *range) {
    double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    if (value >= range->least && value <= range->most)
        return value + 0.0; /* adding 0 turns minus zero into zero */
    if (value == INFINITY && range->may_be_infinite) return value;
    refuse_number(L, index, subject, what, range);
}

lua_Integer bind_integer(lua_State *L, int index, bind_subject subject, const char *what,
                         const bind_range *range) {
    double value = bind_number(L, index, subject, what, range);
    if (value != floor(value)) refuse(L, index, subject, what, "a whole number");
    return (lua_Integer)cpfmin(value, range->most);
}

bool bind_boolean(lua_State *L, int index, bind_subject subject, const char *what) {
    if (!lua_isboolean(L, index)) refuse(L, index, subject, what, "true or false");
    return lua_toboolean(L, index);
}

sim_text bind_text(lua_State *L, int index, bind_subject subject, const char *what) {
    if (lua_type(L, index) != LUA_TSTRING) refuse(L, index, subject, what, "a string");
    sim_text text;
    text.text = lua_tolstring(L, index, &text.length);
    return text;
}

int bind_choice(lua_State *L, int index, bind_subject subject, const char *what, const char *const *choices) {
    bind_guess guess = {.word = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : ""};
    for (int i = 0; choices[i]; i++) {
        if (strcmp(guess.word, choices[i]) == 0 && lua_rawlen(L, index) == strlen(choices[i])) return i;
    }
    const char *got = bind_show(L, index);
    lua_pushliteral(L, "");
    for (int i = 0; choices[i]; i++) {
        bind_guess_offer(&guess, choices[i]);
        lua_pushfstring(L, "%s\"%s\"", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
        lua_concat(L, 2);
    }
    const char *wanted = lua_tostring(L, -1);
    bind_refuse(L, subject, "%s must be %s, got %s%s", what, wanted, got, bind_guess_push(L, &guess, ""));
}

cpVect bind_pair(lua_State *L, int index, bind_subject subject, const char *what, const bind_range *range) {
    if (lua_type(L, index) == LUA_TTABLE) refuse(L, index, subject, what, "two numbers, x and y");
    double x = bind_number(L, index, subject, what, range);
    return cpv(x, bind_number(L, index + 1, subject, what, range));
}

cpVect bind_vector(lua_State *L, int index, bind_subject subject, const char *what, const bind_range *range) {
    index = lua_absindex(L, index);
    if (lua_type(L, index) != LUA_TTABLE) refuse(L, index, subject, what, "a vector, { x, y }");
    int top = lua_gettop(L);
    bool listed = lua_rawgeti(L, index, 1) != LUA_TNIL;
    if (listed) {
        lua_rawgeti(L, index, 2);
    } else {
        lua_getfield(L, index, "x");
        lua_getfield(L, index, "y");
    }
    if (lua_isnil(L, -1) || lua_isnil(L, -2) || (listed && lua_rawlen(L, index) != 2))
        bind_refuse(L, subject, "%s must be a vector of two numbers, { 1, 2 } or { x = 1, y = 2 }", what);
    int y = lua_gettop(L);
    double x = bind_number(L, y - 1, subject, what, range);
    cpVect vector = cpv(x, bind_number(L, y, subject, what, range));
    lua_settop(L, top);
    return vector;
}

cpVect *bind_points(lua_State *L, int index, bind_subject subject, const char *what, size_t *count) {
    if (lua_type(L, index) != LUA_TTABLE) refuse(L, index, subject, what, "a list of points");
    *count = lua_rawlen(L, index);
    if (*count > SIM_MAX_OUTLINE_POINTS)
        bind_refuse(L, subject, "%s has %I points; the limit is %d", what, (lua_Integer)*count,
                    SIM_MAX_OUTLINE_POINTS);
    cpVect *points = lua_newuserdatauv(L, *count * sizeof *points, 0);
    const char *each = lua_pushfstring(L, "each point of %s", what);
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        points[i] = bind_vector(L, -1, subject, each, &bind_coordinate);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return points;
}

void bind_function(lua_State *L, int index, bind_subject subject, const char *what) {
    if (!lua_isfunction(L, index)) refuse(L, index, subject, what, "a function");
}
