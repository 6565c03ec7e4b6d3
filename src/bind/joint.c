/* world:joint, and a joint's methods. */
#include "bind/calls.h"
#include "bind/open.h"
#include "bind/support/bind.h"
#include "bind/support/options.h"

typedef struct {
    sim_joint_def def;
    sim_text name;
    cpVect at, axis;
    int type, a_index, b_index, on_break_index, groove_index;
} options;

/* From COLLIDE on, each key has a getter and a setter. */
// clang-format off
enum { NAME, TYPE, A, B, ON_BREAK, POINT, ANCHOR_A, ANCHOR_B, GROOVE, AXIS, COLLIDE, MAX_FORCE, BREAK_FORCE,
       MAX_TORQUE, BREAK_TORQUE, LENGTH, LEAST, MOST, STIFFNESS, FREQUENCY, DAMPING, DAMPING_RATIO,
       ANGLE, PHASE, RATCHET, RATIO, RATE, KEYS };
// clang-format on

#define WHEEL_FREQUENCY 4
#define WHEEL_DAMPING_RATIO 0.7

static const bind_range limit_range = {0, SIM_MAX_FORCE, true};

#define AT(field) offsetof(options, field)
#define SETTING(key, range)                                                                                  \
    { #key, BIND_NUMBER, AT(def.settings.key), &(range) }
static const bind_key keys[KEYS + 1] = {
    {"name", BIND_TEXT, AT(name), NULL},
    {"type", BIND_CHOICE, AT(type), sim_joint_type_names},
    {"a", BIND_VALUE, AT(a_index), NULL},
    {"b", BIND_VALUE, AT(b_index), NULL},
    {"on_break", BIND_VALUE, AT(on_break_index), NULL},
    {"at", BIND_VECTOR, AT(at), &bind_coordinate},
    {"anchor_a", BIND_VECTOR, AT(def.anchor_a), &bind_coordinate},
    {"anchor_b", BIND_VECTOR, AT(def.anchor_b), &bind_coordinate},
    {"groove", BIND_VALUE, AT(groove_index), NULL},
    {"axis", BIND_VECTOR, AT(axis), &bind_coordinate},
    {"collide", BIND_BOOLEAN, AT(def.settings.collide), NULL},
    SETTING(max_force, limit_range),
    SETTING(break_force, limit_range),
    SETTING(max_torque, limit_range),
    SETTING(break_torque, limit_range),
    SETTING(length, bind_distance),
    SETTING(min, bind_coordinate),
    SETTING(max, bind_coordinate),
    SETTING(stiffness, bind_strength),
    SETTING(frequency, bind_coefficient),
    SETTING(damping, bind_strength),
    SETTING(damping_ratio, bind_coefficient),
    SETTING(angle, bind_coordinate),
    SETTING(phase, bind_coordinate),
    SETTING(ratchet, bind_coordinate),
    SETTING(ratio, bind_coordinate),
    SETTING(rate, bind_coordinate),
};

#define K BIND_BIT
#define LOADS (K(MAX_FORCE) | K(BREAK_FORCE) | K(MAX_TORQUE) | K(BREAK_TORQUE))
#define COMMON (K(NAME) | K(TYPE) | K(A) | K(B) | K(ON_BREAK) | K(COLLIDE) | LOADS)
#define ANCHORS (K(ANCHOR_A) | K(ANCHOR_B))
#define DRIVE (K(LEAST) | K(MOST) | K(RATE))
#define SPRING (K(STIFFNESS) | K(FREQUENCY) | K(DAMPING) | K(DAMPING_RATIO))
static const struct {
    bind_key_set needed, optional;
} keys_of[SIM_JOINT_TYPES] = {
    [SIM_PIVOT] = {0, K(POINT) | ANCHORS | DRIVE},
    [SIM_WELD] = {0, K(POINT) | ANCHORS},
    [SIM_PIN] = {0, ANCHORS | K(LENGTH)},
    [SIM_SLIDE] = {0, ANCHORS | K(LEAST) | K(MOST)},
    [SIM_SPRING] = {0, ANCHORS | K(LENGTH) | SPRING},
    [SIM_GROOVE] = {K(GROOVE), K(ANCHOR_B)},
    [SIM_PRISMATIC] = {K(AXIS), K(POINT) | DRIVE},
    [SIM_WHEEL] = {0, K(POINT) | K(AXIS) | DRIVE | SPRING},
    [SIM_ROTARY_SPRING] = {0, K(ANGLE) | SPRING},
    [SIM_ROTARY_LIMIT] = {K(LEAST) | K(MOST), 0},
    [SIM_RATCHET] = {K(RATCHET), K(PHASE)},
    [SIM_GEAR] = {0, K(RATIO) | K(PHASE)},
    [SIM_MOTOR] = {K(RATE), 0},
};

/* The key that says the same of a spring in another way, or 0. */
static const int rival_of[KEYS] = {
    [STIFFNESS] = FREQUENCY, [FREQUENCY] = STIFFNESS, [DAMPING] = DAMPING_RATIO, [DAMPING_RATIO] = DAMPING};

static void *field_of(sim_joint_settings *settings, int key) {
    return (char *)settings + (keys[key].offset - AT(def.settings));
}

/* For a key that has been set. */
static void unset_rival(sim_joint_settings *settings, int key) {
    if (rival_of[key]) *(double *)field_of(settings, rival_of[key]) = NAN;
}

static void check_has(lua_State *L, bind_subject subject, sim_joint_type type, bind_key_set used) {
    bind_key_set foreign = used & ~(COMMON | keys_of[type].needed | keys_of[type].optional);
    if (foreign)
        bind_refuse(L, subject, "a %s joint has no %s", sim_joint_type_names[type],
                    bind_first_key(keys, foreign));
}

static void check_spring(lua_State *L, bind_subject subject, sim_joint_type type, bind_key_set given) {
    if (type != SIM_WHEEL && !(given & (K(STIFFNESS) | K(FREQUENCY))))
        bind_refuse(L, subject, "a %s joint needs stiffness or frequency", sim_joint_type_names[type]);
    for (int key = STIFFNESS; key <= DAMPING_RATIO; key++) {
        if (given & K(key) && given & K(rival_of[key]))
            bind_refuse(L, subject, "give %s or %s, not both", keys[key].key, keys[rival_of[key]].key);
    }
}

static void check_keys(lua_State *L, bind_subject subject, const options *o, bind_key_set given) {
    if (!(given & K(TYPE))) bind_choice(L, lua_gettop(L) + 1, subject, "type", sim_joint_type_names);
    check_has(L, subject, o->def.type, given);
    bind_key_set missing = keys_of[o->def.type].needed & ~given;
    if (missing)
        bind_refuse(L, subject, "a %s joint needs %s", sim_joint_type_names[o->def.type],
                    bind_first_key(keys, missing));
    if (given & K(POINT) && given & ANCHORS)
        bind_refuse(L, subject, "give at, a world point, or the anchors, not both");
    if (given & K(AXIS) && cpvlength(o->axis) < SIM_MIN_LENGTH)
        bind_refuse(L, subject, "axis must be a direction, such as { 0, 1 }; got none");
    if (sim_joint_is_sprung(o->def.type)) check_spring(L, subject, o->def.type, given);
    if (o->on_break_index) bind_function(L, o->on_break_index, subject, "on_break");
}

static void read_groove(lua_State *L, bind_subject subject, options *o) {
    size_t count;
    const cpVect *points = bind_points(L, o->groove_index, subject, "groove", &count);
    if (count != 2) bind_refuse(L, subject, "groove must be two points, got %I", (lua_Integer)count);
    o->def.groove[0] = points[0];
    o->def.groove[1] = points[1];
}

/* A rope or rod to the level, which is often one static body with the walls. */
static bool is_tether(const sim_joint_def *def) {
    return (def->type == SIM_PIN || def->type == SIM_SLIDE || def->type == SIM_SPRING) &&
           (def->a->type == FILTER_STATIC || def->b->type == FILTER_STATIC);
}

static void fill_in_spring(sim_joint_def *def, bind_key_set given) {
    if (def->type == SIM_WHEEL && !(given & (K(STIFFNESS) | K(FREQUENCY)))) {
        def->settings.frequency = WHEEL_FREQUENCY;
        given |= K(FREQUENCY);
    }
    if (def->type == SIM_WHEEL && !(given & (K(DAMPING) | K(DAMPING_RATIO)))) {
        def->settings.damping_ratio = WHEEL_DAMPING_RATIO;
        given |= K(DAMPING_RATIO);
    }
    for (int key = STIFFNESS; key <= DAMPING_RATIO; key++) {
        if (given & K(key)) unset_rival(&def->settings, key);
    }
}

/* A motor that is given only its strength is a brake. */
static void fill_in_drive(sim_joint_def *def, bind_key_set given) {
    bind_key_set strength = def->type == SIM_PRISMATIC ? K(MAX_FORCE) : K(MAX_TORQUE);
    if (given & strength && !(given & K(RATE))) def->settings.rate = 0;
}

/* Whatever is not given is taken from how the bodies lie now, so that the joint starts at rest. */
static void fill_in(options *o, bind_key_set given) {
    sim_joint_def *def = &o->def;
    sim_joint_settings *settings = &def->settings;
    sim_place a = sim_body_place(def->a), b = sim_body_place(def->b);
    cpTransform pose_a = sim_body_pose(def->a), pose_b = sim_body_pose(def->b);
    bool axial = def->type == SIM_PRISMATIC || def->type == SIM_WHEEL;
    if (given & K(POINT) || axial || (def->type == SIM_WELD && !(given & ANCHORS))) {
        cpVect at = given & K(POINT) ? o->at : axial ? b.position : cpvlerp(a.position, b.position, 0.5);
        def->anchor_a = cpTransformPoint(cpTransformRigidInverse(pose_a), at);
        def->anchor_b = cpTransformPoint(cpTransformRigidInverse(pose_b), at);
    }
    if (axial) {
        def->groove[0] = def->anchor_a;
        def->groove[1] = cpvadd(def->anchor_a, cpvnormalize(o->axis));
    }
    double distance =
        cpvdist(cpTransformPoint(pose_a, def->anchor_a), cpTransformPoint(pose_b, def->anchor_b));
    if (!(given & K(LENGTH))) settings->length = distance;
    if (!(given & K(LEAST)) && def->type == SIM_SLIDE) settings->min = 0;
    if (!(given & K(MOST)) && def->type == SIM_SLIDE) settings->max = cpfmax(distance, settings->min);
    if (!(given & K(ANGLE))) settings->angle = a.angle - b.angle;
    if (!(given & K(PHASE)) && def->type == SIM_GEAR) settings->phase = b.angle * settings->ratio - a.angle;
    if (sim_joint_is_sprung(def->type)) fill_in_spring(def, given);
    if (sim_joint_is_drivable(def->type)) fill_in_drive(def, given);
    const filter_rule_set *rules = def->a->world->def.rules;
    if (!(given & K(COLLIDE)))
        settings->collide = rules->joint_collide || (rules->tethers_collide && is_tether(def));
}

static int world_joint(lua_State *L) {
    bind_check_running(L, 1);
    lua_settop(L, 2);
    options o = {.def.settings = sim_joint_defaults(), .axis = {0, 1}};
    bind_given given = bind_options(L, 2, (bind_subject){"joint", 0}, keys, &o);
    bind_subject subject = {"joint", given.name};
    o.def.type = (sim_joint_type)o.type;
    check_keys(L, subject, &o, given.given);
    if (o.groove_index) read_groove(L, subject, &o);
    sim_world *world = bind_check_running(L, 1);
    o.def.a = bind_one_body(L, o.a_index, world, subject, "a");
    o.def.b = bind_one_body(L, o.b_index, world, subject, "b");
    fill_in(&o, given.given);

    sim_joint *joint = bind_new(L, &bind_joint_class, sizeof *joint);
    bind_set_value(L, BIND_OWNER, 1);
    bind_set_value(L, BIND_NAME, given.name);
    bind_set_value(L, BIND_JOINT_ON_BREAK, o.on_break_index);
    bind_push_object(L, 1, &o.def.a->object);
    lua_setiuservalue(L, -2, BIND_JOINT_A);
    bind_push_object(L, 1, &o.def.b->object);
    lua_setiuservalue(L, -2, BIND_JOINT_B);
    joint->object.tag = bind_anchor(L, 1);
    sim_problem problem = sim_joint_open(joint, &o.def, o.name);
    if (!problem) return 1;
    if (!joint->object.destroyed) bind_unanchor(L, 1, joint->object.tag); /* sim_world_reap frees the rest */
    int handle = lua_gettop(L);
    lua_getiuservalue(L, handle, BIND_JOINT_A);
    const char *a = bind_push_description(L, -1);
    lua_getiuservalue(L, handle, BIND_JOINT_B);
    bind_refuse(L, subject, "%s between %s and %s: %s", sim_joint_type_names[o.def.type], a,
                bind_push_description(L, -1), problem);
}

static sim_joint *get(lua_State *L) {
    return bind_get(L, 1, &bind_joint_class);
}

static sim_joint *get_live(lua_State *L) {
    sim_joint *joint = get(L);
    bind_check_live(L, 1, joint->def.a->world, &joint->object);
    return joint;
}

/* For a getter or setter: the number of its key, which is its upvalue. */
static int own_key(lua_State *L, const sim_joint *joint) {
    int key = (int)lua_tointeger(L, lua_upvalueindex(1));
    check_has(L, bind_self, joint->def.type, K(key));
    return key;
}

static int joint_get(lua_State *L) {
    sim_joint *joint = get(L);
    int key = own_key(L, joint);
    const void *value = field_of(&joint->def.settings, key);
    if (key == COLLIDE)
        lua_pushboolean(L, *(const bool *)value);
    else if (isnan(*(const double *)value))
        lua_pushnil(L);
    else
        lua_pushnumber(L, *(const double *)value);
    return 1;
}

/* A game sets its motors in every step, and must not keep them from sleeping by that. */
static bool is_as_before(sim_joint *joint, sim_joint_settings *settings, int key) {
    if (key == COLLIDE) return settings->collide == joint->def.settings.collide;
    double was = *(double *)field_of(&joint->def.settings, key), now = *(double *)field_of(settings, key);
    return was == now || (isnan(was) && isnan(now));
}

static int joint_set(lua_State *L) {
    sim_joint *joint = get_live(L);
    sim_joint_settings settings = joint->def.settings;
    int key = own_key(L, joint);
    if (lua_isnoneornil(L, 2) && K(key) & DRIVE && sim_joint_is_drivable(joint->def.type))
        *(double *)field_of(&settings, key) = NAN;
    else
        bind_read_key(L, 2, bind_self, &keys[key], field_of(&settings, key));
    unset_rival(&settings, key);
    return is_as_before(joint, &settings, key) ? 0 : bind_done(L, sim_joint_set(joint, &settings));
}

static int joint_name(lua_State *L) {
    get(L);
    lua_getiuservalue(L, 1, BIND_NAME);
    return 1;
}

static int joint_id(lua_State *L) {
    lua_pushinteger(L, get(L)->object.id);
    return 1;
}

static int joint_type(lua_State *L) {
    lua_pushstring(L, sim_joint_type_names[get(L)->def.type]);
    return 1;
}

static int joint_bodies(lua_State *L) {
    get(L);
    lua_getiuservalue(L, 1, BIND_JOINT_A);
    lua_getiuservalue(L, 1, BIND_JOINT_B);
    return 2;
}

static int joint_force(lua_State *L) {
    return bind_push_number(L, sim_joint_last_load(get(L)).linear);
}

static int joint_torque(lua_State *L) {
    return bind_push_number(L, sim_joint_last_load(get(L)).angular);
}

static int joint_broken(lua_State *L) {
    lua_pushboolean(L, get(L)->broken);
    return 1;
}

static int joint_destroyed(lua_State *L) {
    const sim_joint *joint = get(L);
    lua_pushboolean(L, bind_is_gone(joint->def.a->world, &joint->object));
    return 1;
}

static int joint_destroy(lua_State *L) {
    sim_joint *joint = get(L);
    sim_world *world = joint->def.a->world;
    if (bind_is_gone(world, &joint->object)) return 0;
    sim_joint_destroy(get_live(L));
    bind_reap(L, bind_push_world(L, 1), world);
    return 0;
}

static void add_setting(lua_State *L, const char *prefix, int key, lua_CFunction function) {
    lua_pushfstring(L, "%s%s", prefix, keys[key].key);
    lua_pushinteger(L, key);
    lua_pushcclosure(L, function, 1);
    lua_rawset(L, -3);
}

void bind_open_joint(lua_State *L) {
    const luaL_Reg methods[] = {{"name", joint_name},           {"id", joint_id},
                                {"type", joint_type},           {"bodies", joint_bodies},
                                {"force", joint_force},         {"torque", joint_torque},
                                {"broken", joint_broken},       {"destroy", joint_destroy},
                                {"destroyed", joint_destroyed}, {NULL, NULL}};
    const luaL_Reg of_world[] = {{"joint", world_joint}, {NULL, NULL}};
    bind_define(L, &bind_joint_class, "Joint", methods);
    lua_getfield(L, -1, "__index");
    for (int key = COLLIDE; key < KEYS; key++) {
        add_setting(L, "", key, joint_get);
        add_setting(L, "set_", key, joint_set);
    }
    lua_pop(L, 2);
    bind_extend(L, "World", of_world);
}
