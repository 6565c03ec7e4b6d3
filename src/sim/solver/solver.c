/* All of a step's contacts, presented to cpSpaceStep as one constraint that comes before the joints. So they
 * are prepared and warm started at the very moments that Chipmunk's own would be. engine_iterate does the
 * rest.
 *
 * Few contacts go through Chipmunk's functions one by one, here. Many are batched (batch.c). */
#include "sim/solver/private.h"

#define LEAST_TO_BATCH 12

static engine *engine_of(cpConstraint *constraint) {
    return SIM_OWNER(constraint, engine, solver.constraint);
}

/* A one-sided push is solved against a stand-in of infinite mass that moves as the unpushed body does now. */
static void aim(cpArbiter *arbiter, const engine_manifold *manifold, cpBody *stand_in) {
    arbiter->body_a = engine_rigid(manifold->a);
    arbiter->body_b = engine_rigid(manifold->b);
    if (manifold->pushes == SIM_PUSHES_BOTH) return;
    cpBody **unpushed = manifold->pushes == SIM_PUSHES_A ? &arbiter->body_b : &arbiter->body_a;
    if ((*unpushed)->m_inv == 0) return;
    *stand_in = **unpushed;
    stand_in->m_inv = stand_in->i_inv = 0;
    *unpushed = stand_in;
}

void engine_prepare(const engine *e, const engine_manifold *manifold, engine_arbiter *prepared) {
    cpArbiter *arbiter = &prepared->arbiter;
    cpVect n = manifold->normal, belt = manifold->surface.surface_velocity;
    arbiter->e = manifold->surface.elasticity;
    arbiter->u = manifold->surface.friction;
    arbiter->surface_vr = cpvsub(belt, cpvmult(n, cpvdot(belt, n)));
    arbiter->n = n;
    arbiter->count = manifold->count;
    arbiter->contacts = prepared->contacts;
    arbiter->state = manifold->warm ? CP_ARBITER_STATE_NORMAL : CP_ARBITER_STATE_FIRST_COLLISION;
    for (int i = 0; i < manifold->count; i++) {
        prepared->contacts[i].r1 = manifold->points[i].r1;
        prepared->contacts[i].r2 = manifold->points[i].r2;
        prepared->contacts[i].jnAcc = manifold->points[i].normal_impulse;
        prepared->contacts[i].jtAcc = manifold->points[i].tangent_impulse;
    }
    cpBody stand_in;
    aim(arbiter, manifold, &stand_in);
    /* Chipmunk's header names the last two parameters the wrong way round. */
    cpArbiterPreStep(arbiter, e->world->dt, manifold->slop, e->solver.bias);
    arbiter->body_a = arbiter->body_b = NULL;
}

static bool prepare_plainly(engine *e) {
    engine_solver *s = &e->solver;
    if (!SIM_RESERVE(&e->world->memory, s->arbiters, s->manifolds.count)) return false;
    for (size_t i = 0; i < s->manifolds.count; i++) {
        const engine_manifold *manifold = s->manifolds.at[i];
        engine_prepare(e, manifold, &s->arbiters.at[i]);
        manifold->a->slot_step = manifold->b->slot_step = e->world->steps;
    }
    s->arbiters.count = s->manifolds.count;
    return true;
}

static void prepare(cpConstraint *constraint, cpFloat dt) {
    (void)dt;
    engine *e = engine_of(constraint);
    engine_solver *s = &e->solver;
    s->arbiters.count = 0;
    s->batched = false;
    if (e->world->failure) return;
    bool batch = s->manifolds.count >= LEAST_TO_BATCH && !e->world->def.plain_solver;
    if (batch ? engine_batches_prepare(e) : prepare_plainly(e))
        s->batched = batch;
    else
        sim_world_fail(e->world, SIM_NO_MEMORY);
}

static void apply_plainly(engine_solver *s, void (*apply)(cpArbiter *arbiter)) {
    cpBody stand_in;
    for (size_t i = 0; i < s->arbiters.count; i++) {
        cpArbiter *arbiter = &s->arbiters.at[i].arbiter;
        aim(arbiter, s->manifolds.at[i], &stand_in);
        apply(arbiter);
        arbiter->body_a = arbiter->body_b = NULL;
    }
}

/* The timestep never changes, so old impulses count in full. */
static void apply_old_impulse(cpArbiter *arbiter) {
    cpArbiterApplyCachedImpulse(arbiter, 1);
}

static void warm_start(cpConstraint *constraint, cpFloat dt_ratio) {
    (void)dt_ratio;
    engine *e = engine_of(constraint);
    if (e->solver.batched) engine_batches_warm_start(e);
    apply_plainly(&e->solver, apply_old_impulse);
}

void engine_solver_iterate(engine *e) {
    if (e->solver.batched) engine_batches_iterate(e);
    apply_plainly(&e->solver, cpArbiterApplyImpulse);
}

void engine_solver_finish(engine *e) {
    engine_solver *s = &e->solver;
    if (s->batched) engine_batches_finish(e);
    for (size_t i = 0; i < s->arbiters.count; i++) {
        engine_manifold *manifold = s->manifolds.at[i];
        for (int j = 0; j < manifold->count; j++) {
            manifold->points[j].normal_impulse = s->arbiters.at[i].contacts[j].jnAcc;
            manifold->points[j].tangent_impulse = s->arbiters.at[i].contacts[j].jtAcc;
        }
    }
}

void engine_solver_open(engine *e) {
    static const cpConstraintClass contacts = {.preStep = prepare, .applyCachedImpulse = warm_start};
    e->solver.constraint.klass = &contacts;
    e->solver.bias = bias_coef(e->space.collisionBias, e->world->dt);
}

void engine_solver_free(engine *e) {
    engine_batches_free(e);
    SIM_ARRAY_FREE(&e->world->memory, e->solver.manifolds);
    SIM_ARRAY_FREE(&e->world->memory, e->solver.arbiters);
    SIM_ARRAY_FREE(&e->world->memory, e->solver.schedule);
}
