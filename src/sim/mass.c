#include "sim/mass.h"

#include "sim/pair.h"
#include "sim/sleep.h"
#include "sim/world.h"

/* How a body's mass is shared among its shapes: by the first of these that any of them has. */
typedef enum { BY_DENSITY, BY_AREA, BY_LENGTH, WAYS } sharing;

typedef struct {
    bool sensors; /* they count only where there is nothing else */
    sharing way;
    double total;
} shares;

static double share_of(const sim_shape *shape, const shares *s) {
    if (shape->side.sensor && !s->sensors) return 0;
    if (s->way == BY_LENGTH) return shape->outline->size;
    return shape->outline->area * (s->way == BY_DENSITY ? shape->material.density : 1);
}

static shares share_out(const sim_body *body) {
    shares s = {.sensors = true};
    SIM_EACH (sim_shape, shape, body->shapes, in_body) s.sensors &= shape->side.sensor;
    for (; s.way < WAYS; s.way++) {
        SIM_EACH (sim_shape, shape, body->shapes, in_body) s.total += share_of(shape, &s);
        if (s.total > 0) break;
    }
    return s;
}

static double total_mass(const sim_body *body) {
    if (body->mass_given) return body->rigid.mass;
    double mass = 0;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) mass += shape->material.density * shape->outline->area;
    return mass > 0 ? mass : 1;
}

const cpVect *sim_mass_given_centre(const sim_body *body) {
    const sim_deferred *later = sim_body_deferred(body);
    return !body->centre_given ? NULL : later && later->recentred ? &later->centre : &body->rigid.centre;
}

static cpVect centroid(const sim_body *body, const shares *s) {
    cpVect sum = cpvzero;
    SIM_EACH (sim_shape, shape, body->shapes, in_body)
        sum = cpvadd(sum, cpvmult(shape->outline->centroid, share_of(shape, s) / s->total));
    return sum;
}

/* Unless it is given a centre, a body that is not dynamic turns about its position. */
static sim_mass work_out(const sim_body *body) {
    shares s = share_out(body);
    const cpVect *given = sim_mass_given_centre(body);
    sim_mass result = {.mass = total_mass(body), .centre = given ? *given : centroid(body, &s)};
    double unit_moment = body->shapes.first ? 0 : 1;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        const sim_outline *outline = shape->outline;
        unit_moment += share_of(shape, &s) / s.total *
                       (outline->unit_moment + cpvdistsq(outline->centroid, result.centre));
    }
    result.moment = body->moment_given ? body->rigid.moment : result.mass * unit_moment;
    if (!given && sim_body_type(body) != FILTER_DYNAMIC) result.centre = cpvzero;
    return result;
}

/* A body with no shapes is taken to be of size 1. */
static void measure(sim_body *body) {
    sim_rigid *rigid = &body->rigid;
    body->width = rigid->fine = INFINITY;
    body->reach = rigid->radius = 0;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        body->width = cpfmin(body->width, shape->outline->width);
        rigid->fine = cpfmin(rigid->fine, sim_fine_length(shape, shape));
        sim_parts_measure(shape);
        SIM_EACH_PART(part, shape) {
            body->reach = cpfmax(body->reach, part->collider.reach);
            rigid->radius = cpfmax(rigid->radius, part->collider.reach + part->collider.piece.radius);
        }
        sim_pairs_disturb(shape);
    }
    if (!body->shapes.first) rigid->fine = SIM_FINE_SHARE, rigid->radius = 1;
}

static void take_mass(sim_body *body, sim_mass mass) {
    sim_rigid *rigid = &body->rigid;
    bool dynamic = body->type == FILTER_DYNAMIC;
    rigid->mass = mass.mass;
    rigid->moment = mass.moment;
    rigid->inverse_mass = dynamic ? 1 / mass.mass : 0;
    rigid->inverse_moment = dynamic && !body->fixed_rotation ? 1 / mass.moment : 0;
    if (!dynamic) rigid->force = cpvzero, rigid->torque = 0;
    sim_body_set_centre(body, mass.centre);
}

void sim_mass_unsettle(sim_body *body) {
    sim_world *world = body->world;
    if (body->unsettled) return;
    if (SIM_PUSH(&world->memory, world->unsettled, body))
        body->unsettled = (uint32_t)world->unsettled.count;
    else
        sim_world_fail(world, SIM_NO_MEMORY);
}

void sim_mass_give(sim_body *body, double mass, double moment) {
    if (mass >= 0) body->mass_given = (body->rigid.mass = mass) > 0;
    if (moment >= 0) body->moment_given = (body->rigid.moment = moment) > 0;
    sim_mass_unsettle(body);
}

sim_problem sim_mass_give_centre(sim_body *body, const cpVect *centre) {
    if (centre && body->world->phase == SIM_SOLVING) {
        sim_deferred *later = sim_body_defer(body);
        if (!later) return SIM_NO_MEMORY;
        later->centre = *centre;
        later->recentred = true;
    } else if (centre) {
        sim_body_set_centre(body, *centre);
    } else if (body->deferred) {
        sim_body_deferred(body)->recentred = false;
    }
    body->centre_given = centre != NULL;
    sim_mass_unsettle(body);
    return NULL;
}

void sim_mass_settle(sim_body *body) {
    sim_world *world = body->world;
    if (!body->unsettled || world->phase == SIM_SOLVING) return;
    take_mass(body, work_out(body));
    measure(body);
    sim_body_wake(body);

    sim_body *last = world->unsettled.at[--world->unsettled.count];
    world->unsettled.at[body->unsettled - 1] = last;
    last->unsettled = body->unsettled;
    body->unsettled = 0;
}

void sim_mass_settle_all(sim_world *world) {
    while (world->unsettled.count > 0) sim_mass_settle(world->unsettled.at[world->unsettled.count - 1]);
}

sim_mass sim_mass_of(sim_body *body) {
    sim_mass_settle(body);
    return body->unsettled ? work_out(body)
                           : (sim_mass){body->rigid.mass, body->rigid.moment, body->rigid.centre};
}
