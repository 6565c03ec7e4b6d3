#include "bind/contact.h"

#include "bind/open.h"
#include "bind/shape.h"
#include "bind/support/bind.h"
#include "bind/support/suggest.h"
#include "bind/support/value.h"

/* A contact's fields. Those about one side come in pairs, a and then b. A log record has those before
 * DEPTH. */
// clang-format off
typedef enum {
    A, B, A_SHAPE, B_SHAPE, A_LAYER, B_LAYER, A_ID, B_ID, A_SHAPE_ID, B_SHAPE_ID,
    STEP, TIME, EVENT, NOTIFY, PUSHES, SOLID, REASON, POINT, NORMAL, SPEED, IMPULSE,
    DEPTH, FRICTION, ELASTICITY, SURFACE_VELOCITY, FIELDS
} field;

static const char *const field_names[FIELDS] = {
    "a", "b", "a_shape", "b_shape", "a_layer", "b_layer", "a_id", "b_id", "a_shape_id", "b_shape_id",
    "step", "time", "event", "notify", "pushes", "solid", "reason", "point", "normal", "speed", "impulse",
    "depth", "friction", "elasticity", "surface_velocity"};
// clang-format on

/* A copy, so that it never changes. It outlives the world's names, so it takes those from the shapes'
 * handles, which are its user values. */
struct bind_contact {
    sim_event event;
    sim_surface surface;
    double hz, depth;
    int layers[2];
    bool open; /* its pre_solve handler is running */
};

void bind_push_contacts(lua_State *L, int count) {
    bind_new_many(L, &bind_contact_class, sizeof(bind_contact), count);
}

bind_contact *bind_contact_fill(lua_State *L, const sim_call *call) {
    const sim_name *layer_a = call->event->a.layer, *layer_b = call->event->b.layer;
    lua_setiuservalue(L, -3, 2);
    lua_setiuservalue(L, -2, 1);
    bind_contact *contact = bind_contents(L, -1);
    contact->event = *call->event;
    contact->surface = call->surface;
    contact->hz = call->a->body->world->def.hz;
    contact->depth = call->depth;
    contact->layers[0] = layer_a ? layer_a->layer - 1 : -1;
    contact->layers[1] = layer_b ? layer_b->layer - 1 : -1;
    contact->open = call->event->kind == SIM_PRE_SOLVE;
    return contact;
}

sim_surface bind_contact_seal(bind_contact *contact) {
    contact->open = false;
    return contact->surface;
}

static const sim_label *label_of(const sim_event *event, field f) {
    return f % 2 == 0 ? &event->a : &event->b;
}

/* Any field of a record but a name. */
static void push_fact(lua_State *L, const sim_event *event, double hz, field f) {
    sim_kind kind = event->kind == SIM_ENTER  ? SIM_BEGIN
                    : event->kind == SIM_EXIT ? SIM_SEPARATE
                                              : event->kind;
    if (kind == SIM_SEPARATE ? f > REASON : f == REASON) f = FIELDS;
    // clang-format off
    switch (f) {
    case A_ID: case B_ID: lua_pushinteger(L, label_of(event, f)->body_id); break;
    case A_SHAPE_ID: case B_SHAPE_ID: lua_pushinteger(L, label_of(event, f)->shape_id); break;
    case STEP: lua_pushinteger(L, event->step); break;
    case TIME: lua_pushnumber(L, event->step / hz); break;
    case EVENT: lua_pushstring(L, sim_kind_names[kind]); break;
    case NOTIFY: lua_pushboolean(L, event->notify); break;
    case PUSHES: lua_pushstring(L, sim_pushes_names[event->pushes]); break;
    case SOLID: lua_pushboolean(L, event->pushes != SIM_PUSHES_NONE); break;
    case REASON: lua_pushstring(L, sim_reason_names[event->reason]); break;
    case POINT: bind_push_vector(L, event->impact.point); break;
    case NORMAL: bind_push_vector(L, event->impact.normal); break;
    case SPEED: lua_pushnumber(L, event->impact.speed); break;
    case IMPULSE: lua_pushnumber(L, event->impact.impulse); break;
    default: lua_pushnil(L); break;
    }
    // clang-format on
}

void bind_push_event(lua_State *L, const sim_world *world, const sim_event *event) {
    lua_createtable(L, 0, 16);
    for (field f = 0; f < DEPTH; f++) {
        const sim_label *label = label_of(event, f);
        if (f >= A_ID)
            push_fact(L, event, world->def.hz, f);
        else if (f <= B && !label->body_name)
            bind_push_unnamed(L, label->body_id);
        else
            bind_push_name(L, f <= B ? label->body_name : f <= B_SHAPE ? label->shape_name : label->layer);
        if (lua_isnil(L, -1))
            lua_pop(L, 1);
        else
            lua_setfield(L, -2, field_names[f]);
    }
}

/* Pushes a field of the contact at index 1. It may leave other values on the stack beneath the result. */
static void push_name(lua_State *L, const bind_contact *contact, field f) {
    lua_getiuservalue(L, 1, 1 + (int)f % 2);
    if (f >= A_LAYER) {
        bind_push_layer(L, lua_gettop(L), contact->layers[f % 2]);
        return;
    }
    if (f <= B) lua_getiuservalue(L, -1, BIND_OWNER);
    if (lua_getiuservalue(L, -1, BIND_NAME) == LUA_TNIL && f <= B)
        bind_push_unnamed(L, label_of(&contact->event, f)->body_id);
}

static bool is_parting(const sim_event *event) {
    return event->kind == SIM_SEPARATE || event->kind == SIM_EXIT;
}

static void push_field(lua_State *L, const bind_contact *contact, field f) {
    if (f < A_ID)
        push_name(L, contact, f);
    else if (f < DEPTH || (f == DEPTH && is_parting(&contact->event)))
        push_fact(L, &contact->event, contact->hz, f);
    else if (f == DEPTH)
        lua_pushnumber(L, contact->depth);
    else if (f == SURFACE_VELOCITY)
        bind_push_vector(L, contact->surface.surface_velocity);
    else
        lua_pushnumber(L, f == FRICTION ? contact->surface.friction : contact->surface.elasticity);
}

static bool is_too_early(const bind_contact *contact, field f) {
    return f == IMPULSE && (contact->event.kind == SIM_ACCEPT || contact->event.kind == SIM_PRE_SOLVE);
}

/* Pushes what the key at 2 stands for: a field's number, or a method. The first upvalue is the table of
 * these. */
static int look_up(lua_State *L) {
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type != LUA_TNIL) return type;
    bind_guess guess = {.word = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : ""};
    for (field f = 0; f < FIELDS; f++) bind_guess_offer(&guess, field_names[f]);
    const char *key = bind_show(L, 2);
    bind_refuse(L, bind_self, "no field %s%s", key, bind_guess_push(L, &guess, ""));
}

static int get(lua_State *L) {
    const bind_contact *contact = bind_get(L, 1, &bind_contact_class);
    if (look_up(L) == LUA_TFUNCTION) return 1;
    field f = (field)lua_tointeger(L, -1);
    if (is_too_early(contact, f))
        bind_refuse(
            L, bind_self,
            "impulse is not known before the solve; read it in \"begin\" or \"post_solve\", or use speed");
    const sim_impact *impact = &contact->event.impact;
    if ((f == NORMAL || f == POINT) &&
        !is_parting(&contact->event)) /* with the metatable at hand, for speed */
        bind_push_vector_with(L, f == NORMAL ? impact->normal : impact->point, lua_upvalueindex(2));
    else
        push_field(L, contact, f);
    return 1;
}

static int set(lua_State *L) {
    bind_contact *contact = bind_get(L, 1, &bind_contact_class);
    field f = look_up(L) == LUA_TNUMBER ? (field)lua_tointeger(L, -1) : A;
    if (f < FRICTION)
        bind_refuse(L, bind_self, "%s cannot be set; friction, elasticity and surface_velocity can",
                    lua_tostring(L, 2));
    if (!contact->open)
        bind_refuse(L, bind_self, "%s can be set only while its \"pre_solve\" handler runs", field_names[f]);
    if (f == SURFACE_VELOCITY)
        contact->surface.surface_velocity = bind_vector(L, 3, bind_self, field_names[f], &bind_coordinate);
    else
        *(f == FRICTION ? &contact->surface.friction : &contact->surface.elasticity) =
            bind_number(L, 3, bind_self, field_names[f], &bind_coefficient);
    return 0;
}

static int next_field(lua_State *L) {
    const bind_contact *contact = bind_get(L, 1, &bind_contact_class);
    field f = lua_isnoneornil(L, 2)       ? 0
              : look_up(L) == LUA_TNUMBER ? (field)lua_tointeger(L, -1) + 1
                                          : FIELDS;
    for (; f < FIELDS; f++) {
        if (is_too_early(contact, f)) continue;
        lua_settop(L, 1);
        push_field(L, contact, f);
        if (lua_isnil(L, -1)) continue;
        lua_pushstring(L, field_names[f]);
        lua_insert(L, -2);
        return 2;
    }
    return 0;
}

static int pairs(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushcclosure(L, next_field, 1);
    lua_pushvalue(L, 1);
    return 2;
}

static int shapes(lua_State *L) {
    bind_get(L, 1, &bind_contact_class);
    lua_getiuservalue(L, 1, 1);
    lua_getiuservalue(L, 1, 2);
    return 2;
}

void bind_open_contact(lua_State *L) {
    const luaL_Reg methods[] = {{"shapes", shapes}, {NULL, NULL}};
    const luaL_Reg fields[] = {{"__index", get}, {"__newindex", set}, {"__pairs", pairs}, {NULL, NULL}};
    bind_define(L, &bind_contact_class, "Contact", methods);
    lua_createtable(L, 0, FIELDS + 1);
    luaL_setfuncs(L, methods, 0);
    for (field f = 0; f < FIELDS; f++) {
        bind_set_integer(L, field_names[f], f);
    }
    bind_push_vector_metatable(L);
    luaL_setfuncs(L, fields, 2);
    lua_pop(L, 1);
}
