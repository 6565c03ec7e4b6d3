/* A body's place and motion. The two functions that cpSpaceStep calls do Chipmunk's own sums, to the bit,
 * with what carom adds: held velocities, time lost to a sweep, gravity_scale, and no abort on a value out of
 * range. */
#include "sim/solver/private.h"

#include "sim/body_contacts.h"

_Static_assert(sizeof(cpBody) <= sizeof(sim_rigid), "sim_rigid must hold a cpBody");
_Static_assert(offsetof(sim_body, rigid) == 0, "Chipmunk takes the world's list of bodies as its own");
_Static_assert(offsetof(sim_body, mass) == offsetof(cpBody, m) &&
                   offsetof(sim_body, moment) == offsetof(cpBody, i) &&
                   offsetof(sim_body, name) == offsetof(cpBody, userData) &&
                   offsetof(sim_body, world) == offsetof(cpBody, space) &&
                   offsetof(sim_body, joints) == offsetof(cpBody, constraintList),
               "sim_body must overlay only what is unused");

static sim_place centre_of(const cpBody *rigid) {
    return (sim_place){rigid->p, rigid->a};
}

static void set_centre(cpBody *rigid, sim_place centre) {
    cpVect turn =
        centre.angle == rigid->a ? cpv(rigid->transform.a, rigid->transform.b) : sim_turn(centre.angle);
    rigid->p = centre.position;
    rigid->a = centre.angle;
    rigid->transform = sim_turned_pose(rigid->cog, centre.position, turn);
}

void engine_body_fall(sim_body *body, double steps) {
    const sim_world *world = body->world;
    cpBody *rigid = engine_rigid(body);
    rigid->v = cpvadd(rigid->v, cpvmult(world->def.gravity, body->gravity_scale * steps * world->dt));
}

static bool is_far(const cpBody *rigid) {
    return !(fabs(rigid->p.x) + fabs(rigid->p.y) + fabs(rigid->a) <= SIM_MAX_STATE);
}

static bool is_wild(cpVect velocity, double spin) {
    return !(fabs(velocity.x) + fabs(velocity.y) + fabs(spin) <= SIM_MAX_STATE);
}

static bool has_diverged(const cpBody *rigid) {
    return is_far(rigid) || is_wild(rigid->v, rigid->w) || is_wild(rigid->v_bias, rigid->w_bias);
}

static bool is_fast(const sim_body *body, cpVect by, double turn) {
    double room = body->width / 2 - turn * body->reach;
    return body->world->def.continuous && (room < 0 || cpvlengthsq(by) > room * room);
}

/* A body leads to its shape, and that to its part. Each is fetched a few bodies before it is needed. */
static void look_ahead(engine *e) {
    const size_t stride = 6;
    sim_body *const *next = e->world->moving.at + e->moves++;
    if (e->moves + 3 * stride > e->world->moving.count) return;
    engine_prefetch(next[3 * stride], offsetof(sim_body, object));
    __builtin_prefetch(next[2 * stride]->shapes.first);
    const sim_shape *shape = SIM_FIRST(next[stride]->shapes, sim_shape, in_body);
    if (shape) engine_prefetch(shape->parts, sizeof(cpCircleShape));
}

static inline void follow(sim_body *body, cpVect by, double turn) {
    double stray = body->reach * cpfmin(2, turn * turn / 8);
    if (body->fast) {
        body->world->engine->any_fast = true;
        body->way_out = sim_body_sunk_in_scenery(body);
        stray += cpvlength(engine_sweep_lift(body));
    }
    engine_parts_follow(body, (engine_move){by, stray});
}

static void move(cpBody *rigid, cpFloat dt) {
    sim_body *body = (sim_body *)rigid;
    look_ahead(body->world->engine);
    sim_velocity velocity = body->held && body->solid_count > 0 ? body->solved : engine_body_velocity(body);
    double span = 1 + body->lag;
    cpVect by = cpvmult(cpvadd(cpvmult(velocity.linear, span), rigid->v_bias), dt);
    double turn = (velocity.angular * span + rigid->w_bias) * dt;
    body->made_up = (float)body->lag;
    if (body->lag > 0) {
        by = cpvsub(by, body->carried);
        if (body->fast) engine_body_fall(body, body->lag); /* the sweep put that off too */
        body->lag = 0;
    }
    body->from = centre_of(rigid);
    set_centre(rigid, (sim_place){cpvadd(rigid->p, by), rigid->a + turn});
    rigid->v_bias = cpvzero;
    rigid->w_bias = 0;
    if (is_far(rigid)) body->world->engine->any_wild = true;
    body->held = body->far_moved = false;
    body->fast = is_fast(body, by, fabs(turn));
    follow(body, by, turn);
}

void engine_body_move_on(sim_body *body, sim_place centre) {
    cpBody *rigid = engine_rigid(body);
    body->from = centre_of(rigid);
    set_centre(rigid, centre);
    body->fast = true;
    follow(body, cpvsub(centre.position, body->from.position), centre.angle - body->from.angle);
}

static void accelerate(cpBody *rigid, cpVect gravity, cpFloat damping, cpFloat dt) {
    const sim_body *body = (sim_body *)rigid;
    if (body->type != FILTER_DYNAMIC) return;
    cpVect acceleration = cpvadd(cpvmult(gravity, body->gravity_scale), cpvmult(rigid->f, rigid->m_inv));
    rigid->v = cpvadd(cpvmult(rigid->v, damping), cpvmult(acceleration, dt));
    rigid->w = rigid->w * damping + rigid->t * rigid->i_inv * dt;
    rigid->f = cpvzero;
    rigid->t = 0;
    if (is_wild(rigid->v, rigid->w)) body->world->engine->any_wild = true;
}

void engine_body_open(sim_body *body) {
    cpBody *rigid = engine_rigid(body);
    rigid->velocity_func = accelerate;
    rigid->position_func = move;
    rigid->transform = cpTransformIdentity;
    body->stop = 1;
}

cpTransform engine_body_pose(const sim_body *body) {
    return engine_rigid(body)->transform;
}

sim_place engine_body_place(const sim_body *body) {
    const cpBody *rigid = engine_rigid(body);
    return (sim_place){{rigid->transform.tx, rigid->transform.ty}, rigid->a};
}

sim_path engine_body_path(const sim_body *body) {
    const cpBody *rigid = engine_rigid(body);
    return (sim_path){rigid->cog, body->from.position, rigid->p, body->from.angle, rigid->a, body->stop};
}

cpTransform engine_body_pose_before(const sim_body *body) {
    return sim_pose(engine_rigid(body)->cog, body->from.position, body->from.angle);
}

void engine_body_show_at(sim_body *body, sim_place centre) {
    set_centre(engine_rigid(body), centre);
}

void engine_body_put(sim_body *body, sim_place centre) {
    set_centre(engine_rigid(body), centre);
    engine_parts_jump(body);
}

/* The origin is stored as given, so that a script reads back what it set. */
static void set_origin(sim_body *body, sim_place place) {
    cpBody *rigid = engine_rigid(body);
    set_centre(rigid, place);
    rigid->transform.tx = place.position.x;
    rigid->transform.ty = place.position.y;
    rigid->p = cpTransformPoint(rigid->transform, rigid->cog);
    body->from = centre_of(rigid);
}

void engine_body_set_place(sim_body *body, sim_place place) {
    set_origin(body, place);
    engine_parts_jump(body);
}

sim_velocity engine_body_velocity(const sim_body *body) {
    const cpBody *rigid = engine_rigid(body);
    return (sim_velocity){rigid->v, rigid->w};
}

void engine_body_set_velocity(sim_body *body, sim_velocity velocity) {
    engine_rigid(body)->v = velocity.linear;
    engine_rigid(body)->w = velocity.angular;
}

cpVect engine_body_velocity_at(const sim_body *body, sim_velocity velocity, cpVect point) {
    return cpvadd(velocity.linear, cpvmult(cpvperp(cpvsub(point, engine_rigid(body)->p)), velocity.angular));
}

void engine_body_add_force(sim_body *body, cpVect force, double torque) {
    cpBody *rigid = engine_rigid(body);
    rigid->f = cpvadd(rigid->f, force);
    rigid->t += torque;
    body->world->engine->any_force = true;
}

void engine_body_forget_motion(sim_body *body) {
    engine_rigid(body)->v_bias = cpvzero;
    engine_rigid(body)->w_bias = body->lag = 0;
    body->held = body->fast = false;
}

void engine_body_set_mass(sim_body *body, cpVect centre) {
    cpBody *rigid = engine_rigid(body);
    bool dynamic = body->type == FILTER_DYNAMIC;
    rigid->m_inv = dynamic ? 1 / body->mass : 0;
    rigid->i_inv = dynamic && !body->fixed_rotation ? 1 / body->moment : 0;
    if (!dynamic) rigid->f = cpvzero, rigid->t = 0;
    if (body->joint_count > 0) engine_joints_changed(body->world);
    if (cpveql(centre, rigid->cog)) return;
    rigid->cog = centre;
    set_origin(body, engine_body_place(body));
}

/* A dynamic body can spoil a kinematic one that it touches, but hardly the other way round. */
static uint64_t blame_order(const sim_body *body) {
    return (uint64_t)body->type << 32 | body->object.id;
}

/* Each body was checked as it moved and sped up. Since then only the solver has changed any, and where it had
 * few, it is quicker to look at those. */
static bool may_have_diverged(const engine *e) {
    const engine_solver *solver = &e->solver;
    if (e->any_wild || e->world->failure ||
        2 * (solver->manifolds.count + e->order.count) > e->world->moving.count)
        return true;
    for (size_t i = 0; i < solver->manifolds.count; i++) {
        const engine_manifold *manifold = solver->manifolds.at[i];
        if (has_diverged(engine_rigid(manifold->a)) || has_diverged(engine_rigid(manifold->b))) return true;
    }
    for (size_t i = 1; i < e->order.count; i++) {
        if (has_diverged(e->order.at[i]->a) || has_diverged(e->order.at[i]->b)) return true;
    }
    return false;
}

sim_body *engine_find_diverged(sim_world *world) {
    if (!may_have_diverged(world->engine)) return NULL;
    sim_body *first = NULL;
    for (size_t i = 0; i < world->moving.count; i++) {
        sim_body *body = world->moving.at[i];
        if (!has_diverged(engine_rigid(body))) continue;
        set_centre(engine_rigid(body), body->from);
        engine_body_set_velocity(body, (sim_velocity){0});
        if (!first || blame_order(body) < blame_order(first)) first = body;
    }
    return first;
}
