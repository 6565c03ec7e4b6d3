/* A body's methods for its mass, and for what speeds it up and slows it down. */
#include "bind/body.h"
#include "bind/open.h"
#include "bind/support/bind.h"
#include "bind/support/value.h"
#include "sim/mass.h"

static int body_mass(lua_State *L) {
    return bind_push_number(L, sim_mass_of(bind_get_body(L)).mass);
}

static int body_moment(lua_State *L) {
    return bind_push_number(L, sim_mass_of(bind_get_body(L)).moment);
}

/* Nil has it worked out from the shapes again. */
static double read_mass(lua_State *L, const char *what) {
    return lua_isnil(L, 2) ? 0 : bind_number(L, 2, bind_self, what, &bind_mass);
}

static int body_set_mass(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    sim_mass_give(body, read_mass(L, "mass"), -1);
    return 0;
}

static int body_set_moment(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    sim_mass_give(body, -1, read_mass(L, "moment"));
    return 0;
}

static int body_fixed_rotation(lua_State *L) {
    lua_pushboolean(L, bind_get_body(L)->fixed_rotation);
    return 1;
}

static int body_set_fixed_rotation(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    return bind_done(L, sim_body_set_fixed_rotation(body, bind_boolean(L, 2, bind_self, "fixed_rotation")));
}

static int body_gravity_scale(lua_State *L) {
    return bind_push_number(L, bind_get_body(L)->gravity_scale);
}

static int body_set_gravity_scale(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    sim_body_set_gravity_scale(body, bind_number(L, 2, bind_self, "gravity_scale", &bind_coordinate));
    return 0;
}

static int body_center_of_mass(lua_State *L) {
    return bind_push_pair(L, sim_mass_of(bind_get_body(L)).centre);
}

static int body_set_center_of_mass(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    if (lua_isnoneornil(L, 2) && lua_isnoneornil(L, 3)) return bind_done(L, sim_mass_give_centre(body, NULL));
    cpVect centre = bind_pair(L, 2, bind_self, "center_of_mass", &bind_coordinate);
    return bind_done(L, sim_mass_give_centre(body, &centre));
}

/* Defines the getter and the setter of a field of sim_drag. */
#define DRAG_PROPERTY(field)                                                                                 \
    static int body_##field(lua_State *L) {                                                                  \
        return bind_push_number(L, bind_get_body(L)->drag.field);                                            \
    }                                                                                                        \
    static int body_set_##field(lua_State *L) {                                                              \
        sim_body *body = bind_get_live_body(L);                                                              \
        sim_drag drag = body->drag;                                                                          \
        drag.field = bind_number(L, 2, bind_self, #field, &bind_coefficient);                                \
        sim_body_set_drag(body, drag);                                                                       \
        return 0;                                                                                            \
    }

DRAG_PROPERTY(linear_damping)
DRAG_PROPERTY(angular_damping)
DRAG_PROPERTY(ground_friction)

/* The optional point after a force or an impulse. */
static const cpVect *read_point(lua_State *L, cpVect *point) {
    if (lua_isnoneornil(L, 4) && lua_isnoneornil(L, 5)) return NULL;
    *point = bind_pair(L, 4, bind_self, "the point", &bind_coordinate);
    return point;
}

static int body_apply_force(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    cpVect force = bind_pair(L, 2, bind_self, "force", &bind_force), point;
    sim_body_apply_force(body, force, read_point(L, &point), 0);
    return 0;
}

static int body_apply_impulse(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    cpVect impulse = bind_pair(L, 2, bind_self, "impulse", &bind_force), point;
    return bind_done(L, sim_body_apply_impulse(body, impulse, read_point(L, &point)));
}

static int body_apply_torque(lua_State *L) {
    sim_body *body = bind_get_live_body(L);
    sim_body_apply_force(body, cpvzero, NULL, bind_number(L, 2, bind_self, "torque", &bind_force));
    return 0;
}

void bind_open_body_dynamics(lua_State *L) {
    const luaL_Reg methods[] = {BODY_PROPERTY(mass),
                                BODY_PROPERTY(moment),
                                BODY_PROPERTY(center_of_mass),
                                BODY_PROPERTY(fixed_rotation),
                                BODY_PROPERTY(gravity_scale),
                                BODY_PROPERTY(linear_damping),
                                BODY_PROPERTY(angular_damping),
                                BODY_PROPERTY(ground_friction),
                                BODY_METHOD(apply_force),
                                BODY_METHOD(apply_impulse),
                                BODY_METHOD(apply_torque),
                                {NULL, NULL}};
    bind_extend(L, "Body", methods);
}
