#include "sim/mass.h"

#include "sim/solver/engine.h"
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
    if (body->mass_given) return body->mass;
    double mass = 0;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) mass += shape->material.density * shape->outline->area;
    return mass > 0 ? mass : 1;
}

static sim_mass work_out(const sim_body *body) {
    shares s = share_out(body);
    sim_mass result = {.mass = total_mass(body)};
    SIM_EACH (sim_shape, shape, body->shapes, in_body)
        result.centre =
            cpvadd(result.centre, cpvmult(shape->outline->centroid, share_of(shape, &s) / s.total));
    double unit_moment = body->shapes.first ? 0 : 1;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        const sim_outline *outline = shape->outline;
        unit_moment += share_of(shape, &s) / s.total *
                       (outline->unit_moment + cpvdistsq(outline->centroid, result.centre));
    }
    result.moment = body->moment_given ? body->moment : result.mass * unit_moment;
    return result;
}

static void measure(sim_body *body, cpVect centre) {
    double reach = 0;
    body->width = INFINITY;
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        const sim_outline *outline = shape->outline;
        body->width = cpfmin(body->width, outline->width);
        for (uint32_t i = 0; i < outline->corner_count; i++)
            reach = cpfmax(reach, cpvdistsq(outline->corners[i], centre));
    }
    body->reach = sqrt(reach);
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
    if (mass >= 0) body->mass_given = (body->mass = mass) > 0;
    if (moment >= 0) body->moment_given = (body->moment = moment) > 0;
    sim_mass_unsettle(body);
}

void sim_mass_settle(sim_body *body) {
    sim_world *world = body->world;
    if (!body->unsettled || world->phase == SIM_SOLVING) return;
    sim_mass mass = work_out(body);
    body->mass = mass.mass;
    body->moment = mass.moment;
    measure(body, mass.centre);
    engine_body_set_mass(body, mass.centre);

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
                           : (sim_mass){body->mass, body->moment, engine_body_path(body).pivot};
}
