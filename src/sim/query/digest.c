#include "sim/query/digest.h"

#include "base/hash.h"
#include "sim/character.h"
#include "sim/contact.h"
#include "sim/joint.h"
#include "sim/link.h"
#include "sim/mass.h"
#include "sim/pair.h"
#include "sim/world.h"

static uint64_t add_numbers(uint64_t hash, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) numbers[i] += 0.0; /* minus zero is zero */
    return sim_hash(hash, numbers, count * sizeof *numbers);
}

#define ADD(hash, ...)                                                                                       \
    add_numbers(hash, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))
#define XY(vector) (vector).x, (vector).y

/* A contact counts under its older shape, and its parts in no order. */
static uint64_t add_contacts(uint64_t hash, const sim_shape *shape) {
    uint64_t sum = 0;
    SIM_EACH (sim_contact_end, end, shape->contacts, node) {
        const sim_contact *contact = end->contact;
        if (end != &contact->a) continue;
        SIM_EACH (sim_collision, collision, contact->collisions, in_contact) {
            const sim_manifold *manifold = &collision->manifold;
            sum += ADD(collision->pair->entry.key, contact->verdict, contact->passing, contact->dropping,
                       XY(manifold->normal), XY(manifold->points[0].force),
                       XY(manifold->points[manifold->count - 1].force));
        }
    }
    return sim_hash(hash, &sum, sizeof sum);
}

static uint64_t add_shape(uint64_t hash, const sim_shape *shape) {
    const sim_material *material = &shape->material;
    const sim_outline *outline = shape->outline;
    hash = ADD(hash, shape->object.id, outline->radius, material->density, material->friction,
               material->elasticity, material->rolling_resistance, XY(material->surface_velocity),
               XY(material->one_way));
    hash = sim_hash(hash, outline->corners, outline->corner_count * sizeof *outline->corners);
    return add_contacts(sim_hash(hash, &shape->side, sizeof shape->side), shape);
}

static uint64_t add_character(uint64_t hash, const sim_character *character) {
    return ADD(hash, character->def.max_slope, character->def.step_height, character->walk, character->walked,
               character->grounded, XY(character->footing.carrier));
}

static uint64_t add_body(uint64_t hash, sim_body *body) {
    sim_place place = sim_body_place(body);
    sim_velocity velocity = sim_body_velocity(body);
    sim_mass mass = sim_mass_of(body);
    hash = ADD(hash, body->object.id, sim_body_type(body), XY(place.position), place.angle,
               XY(velocity.linear), velocity.angular, mass.mass, mass.moment, XY(mass.centre),
               XY(body->rigid.force), body->rigid.torque, body->gravity_scale, body->fixed_rotation);
    hash = ADD(hash, body->disabled, body->centre_given, body->drag.linear_damping,
               body->drag.angular_damping, body->drag.ground_friction);
    if (body->character) hash = add_character(hash, body->character);
    SIM_EACH (sim_link_end, end, body->links, node) hash = ADD(hash + end->link->entry.key, end->ignores);
    SIM_EACH (sim_shape, shape, body->shapes, in_body) hash = add_shape(hash, shape);
    return hash;
}

static uint64_t add_joint(uint64_t hash, const sim_joint *joint) {
    const sim_joint_def *def = &joint->def;
    const sim_joint_settings *s = &def->settings;
    hash = ADD(hash, joint->object.id, def->type, def->a->object.id, def->b->object.id, XY(def->anchor_a),
               XY(def->anchor_b), XY(def->groove[0]), XY(def->groove[1]), joint->state.angle);
    for (int i = 0; i < SIM_JOINT_ROWS; i++) hash = ADD(hash, XY(joint->state.forces[i]));
    return ADD(hash, s->max_force, s->break_force, s->length, s->min, s->max, s->stiffness, s->damping,
               s->angle, s->phase, s->ratchet, s->ratio, s->rate, s->collide, s->max_torque, s->break_torque,
               s->frequency, s->damping_ratio);
}

uint64_t sim_world_digest(sim_world *world) {
    const sim_world_def *def = &world->def;
    uint64_t hash = ADD(world->log.hash, world->steps, XY(def->gravity), def->hz, def->damping, def->slop);
    if (world->filters.relations)
        hash = sim_hash(hash, world->filters.relations,
                        (size_t)world->filters.layer_count * (size_t)world->filters.layer_count);
    SIM_EACH (sim_body, body, world->bodies, in_world) hash = add_body(hash, body);
    SIM_EACH (sim_joint, joint, world->joints, in_world) hash = add_joint(hash, joint);
    return hash;
}
