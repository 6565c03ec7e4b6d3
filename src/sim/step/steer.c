/* Gives characters their velocities.
 *
 * Any speed from standing to walking is a character's own, and changes at once. A speed outside that range
 * has come from a push, and only friction takes it away. Friction is also all that it has to push or pull a
 * load with, so the solver treats its feet as a belt that runs at walking speed, and the rest of it as
 * slippery. */
#include "sim/step/characters.h"

/* The friction of its feet: when it stands or is shoved, and when it walks. */
#define STANDING_GRIP 2
#define WALKING_GRIP 8
/* The share of the least friction that would jam it under an overhang that its feet may have. */
#define SHORT_OF_JAM 0.8
/* In units of `fine` a step: the solver's error in a speed along the ground. */
#define SPEED_ERROR 0.5
/* Shares of a normal along the character's way: one that hinders it, and one that can drive it along. */
#define HINDERING 0.01
#define DRIVING 0.5

/* What the walls that it touches leave of its speed. */
typedef struct {
    double least, most;
    sim_collision *behind, *ahead; /* the walls that set those */
    double most_grip;
    bool loaded; /* it is walking into a dynamic body, or is joined to something */
} leeway;

static double speed_on(const sim_character *character, sim_footing footing) {
    return cpvdot(cpvsub(character->body->rigid.velocity, footing.carrier),
                  sim_character_forward(character, footing.normal));
}

static double between_0_and(double speed, double end) {
    return cpfclamp(speed, cpfmin(0, end), cpfmax(0, end));
}

static bool is_own_speed(const sim_character *character, double speed) {
    const sim_body *body = character->body;
    double error = (character->grounded ? SPEED_ERROR : 1e-6) * body->rigid.fine * body->world->def.hz;
    return fabs(speed - between_0_and(speed, character->walked)) <= error ||
           fabs(speed - between_0_and(speed, character->walk)) <= error;
}

static void meet_load(sim_character *character, cpVect normal, double facing, leeway *room) {
    double upward = cpvdot(normal, character->footing.normal);
    room->loaded |= facing * character->walk < 0;
    character->held_down |= character->grounded && upward > HINDERING;
    if (upward < 0) room->most_grip = cpfmin(room->most_grip, SHORT_OF_JAM * fabs(facing / upward));
}

/* `base` is its velocity at speed 0, and `left` is the time in which a gap may close. */
static void meet_walls(sim_character *character, cpVect base, double left, leeway *room) {
    const sim_body *body = character->body;
    cpVect forward = sim_character_forward(character, character->footing.normal);
    SIM_EACH_TOUCH(c, body) {
        if (!sim_character_feels(character, c) || sim_character_can_stand(character, c)) continue;
        cpVect normal = sim_normal_at(c, body);
        double facing = cpvdot(normal, forward);
        if (fabs(facing) < HINDERING) continue;
        if (sim_other_body(c, body)->type == FILTER_DYNAMIC) {
            meet_load(character, normal, facing, room);
            continue;
        }
        double gap = c->admitted ? cpfmax(sim_manifold_gap(&c->manifold), 0) : 0;
        double spare = cpvdot(cpvsub(base, sim_velocity_of_other(c, body)), normal) + gap / left;
        if (!character->grounded || fabs(facing) < DRIVING) spare = cpfmax(spare, 0);
        double limit = -spare / facing;
        if (facing < 0 && limit < room->most) room->most = limit, room->ahead = c;
        if (facing > 0 && limit > room->least) room->least = limit, room->behind = c;
    }
}

/* A wall stops it before the solver can turn its speed up the wall, but the blow is still that contact's. */
static void credit_wall(const sim_character *character, sim_collision *wall, double speed) {
    double impulse = speed * character->body->rigid.mass;
    wall->manifold.impulse = cpvadd(wall->manifold.impulse, cpvmult(wall->manifold.normal, impulse));
}

/* Between walls that close in, the solver decides. */
static double within(const leeway *room, double speed) {
    return room->least <= room->most ? cpfclamp(speed, room->least, room->most) : 0;
}

/* Returns its velocity along the normal of a new footing. Dynamic ground, and a landing, must feel its
 * weight. */
static double normal_speed(const sim_character *character, const sim_stance *stance) {
    double speed =
        cpvdot(cpvsub(character->body->rigid.velocity, stance->footing.carrier), stance->footing.normal);
    if (!stance->kept) return speed;
    return sim_other_body(stance->support, character->body)->type == FILTER_DYNAMIC ? cpfmin(speed, 0) : 0;
}

static void stand(sim_character *character, sim_collision *support, sim_footing footing) {
    character->support = support;
    character->footing = footing;
    character->grounded = true;
    character->held_down = false;
}

/* In the air, it steers against a push as hard as gravity pulls, for `air_time`. */
static double choose_speed(const sim_character *character, double speed, bool own, bool loaded,
                           double air_time) {
    double walk = character->walk;
    if (own && !loaded) return walk;
    if (own && walk != character->walked) speed = between_0_and(speed, walk);
    if (character->grounded || walk == 0) return speed;
    double most = cpvlength(character->body->world->def.gravity) * air_time;
    return speed + cpfclamp(walk - speed, -most, most);
}

/* A steep slope that it steers into bears part of its weight, which would carry a jump higher than in the
 * open. Returns that part of gravity. */
static double borne_by_slopes(const sim_character *character) {
    const sim_body *body = character->body;
    cpVect way = cpvmult(sim_character_forward(character, character->up), character->walk);
    double share = 0;
    SIM_EACH_TOUCH(c, body) {
        cpVect normal = sim_normal_at(c, body);
        if (cpvdot(normal, way) < 0 && sim_character_feels(character, c))
            share = cpfmax(share, cpvdot(normal, character->up));
    }
    return share * share * cpvlength(body->world->def.gravity) * fabs(body->gravity_scale);
}

static void steer(sim_character *character, const sim_stance *stance, double left, double air_time) {
    sim_rigid *rigid = &character->body->rigid;
    if (!stance->kept || !stance->support) sim_character_take_off(character);
    double speed = speed_on(character, character->footing);
    bool own = is_own_speed(character, speed);
    if (stance->walls && !stance->support) character->footing.carrier = cpvzero;
    sim_footing footing = stance->support ? stance->footing : character->footing;
    double rising =
        stance->support ? normal_speed(character, stance) : cpvdot(rigid->velocity, footing.normal);
    if (!character->grounded || !own) speed = speed_on(character, footing);
    if (stance->support) stand(character, stance->support, footing);

    if (stance->walls && air_time > 0 && rising > 0)
        rising = cpfmax(0, rising - borne_by_slopes(character) * air_time);
    cpVect base = cpvadd(footing.carrier, cpvmult(footing.normal, rising));
    leeway room = {-INFINITY, INFINITY, NULL, NULL, INFINITY, character->body->joint_count > 0};
    if (stance->walls) meet_walls(character, base, left, &room);
    if (room.ahead && speed > room.most) credit_wall(character, room.ahead, speed - room.most);
    if (room.behind && speed < room.least) credit_wall(character, room.behind, room.least - speed);
    speed = within(&room, choose_speed(character, speed, own, room.loaded, air_time));
    rigid->velocity = cpvadd(base, cpvmult(sim_character_forward(character, footing.normal), speed));
    character->aim = within(&room, character->walk);
    character->grip = cpfmin(own && character->walk != 0 ? WALKING_GRIP : STANDING_GRIP, room.most_grip);
    character->walked = character->walk;
}

/* The contacts of one that has been teleported are out of date. */
void step_steer_in_air(sim_stepper *s) {
    sim_world *world = s->world;
    SIM_EACH (sim_character, character, world->characters, in_world) {
        sim_body *body = character->body;
        sim_character_orient(character);
        if (!body->awake || !step_character_of(body)) continue;
        sim_stance stance = {0};
        if (body->teleport_step == world->steps)
            character->footing.carrier = cpvzero;
        else
            stance = sim_stance_of(character, body->rigid.velocity);
        if (!stance.support) steer(character, &stance, world->dt, world->dt);
    }
}

void step_steer(sim_stepper *s, const island *is) {
    ISLAND_EACH(sim_body, body, s, is, bodies) {
        sim_character *character = step_character_of(body);
        if (!character) continue;
        sim_stance stance = sim_stance_of(character, body->rigid.velocity);
        steer(character, &stance, s->world->dt - is->time, 0);
    }
}

void step_change_support(sim_character *character, sim_collision *support) {
    double speed = speed_on(character, character->footing);
    stand(character, support, sim_footing_on(character, support));
    cpVect forward = sim_character_forward(character, character->footing.normal);
    character->body->rigid.velocity = cpvadd(character->footing.carrier, cpvmult(forward, speed));
}

/* Of supports that move differently, only one may drag it along. Returns whether this is under its feet at
 * all. */
static bool grip_with_feet(const sim_character *character, const sim_collision *c, solver_contact *contact) {
    if (c != character->support && !sim_character_can_stand(character, c)) return false;
    sim_footing footing = sim_footing_on(character, c);
    bool drags = c == character->support || cpveql(footing.carrier, character->footing.carrier);
    double slope = fabs(cpvcross(footing.normal, character->up)) / cpvdot(footing.normal, character->up);
    double aim = c->bodies[0] == character->body ? character->aim : -character->aim;
    contact->friction = drags && character->grounded ? character->grip + slope : 0;
    contact->surface_velocity =
        cpvadd(contact->surface_velocity, cpvmult(sim_character_forward(character, footing.normal), aim));
    return true;
}

static bool rides_on(const sim_character *character, const sim_collision *c) {
    return sim_other_body(c, character->body)->type == FILTER_DYNAMIC &&
           sim_character_can_walk(character, cpvneg(sim_normal_at(c, character->body)));
}

void step_grip(const sim_collision *c, solver_contact *contact) {
    for (int end = 0; end < 2; end++) {
        const sim_character *character = step_character_of(c->bodies[end]);
        if (!character) continue;
        if (grip_with_feet(character, c, contact)) return;
        if (!rides_on(character, c)) contact->friction = 0;
    }
}
