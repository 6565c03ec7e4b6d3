/* Groups the dynamic bodies into islands. Within each, all is in the order of its shapes and joints, so
 * nothing that is elsewhere can change it. */
#include "sim/step/stepper.h"

static bool is_dynamic(const sim_body *body) {
    return body->type == FILTER_DYNAMIC;
}

static void list_joints(sim_stepper *s) {
    sim_world *world = s->world;
    world->joints_changed = false;
    s->joints.count = 0;
    SIM_EACH (sim_joint, joint, world->joints, in_world) {
        const sim_body *a = joint->def.a, *b = joint->def.b;
        if (!sim_joint_is_enabled(joint)) continue;
        if (joint->first_step > world->steps)
            world->joints_changed = true;
        else if ((is_dynamic(a) && a->awake) || (is_dynamic(b) && b->awake))
            STEP_PUSH(s, s->joints, joint);
        else if (!is_dynamic(a) && !is_dynamic(b))
            joint->state.impulse = (sim_joint_load){0};
    }
}

/* Returns the island of a collision's or a joint's bodies, which are counted in if they are new. The second
 * half of `groups` has the number of each root's island. */
static island *count_in(sim_stepper *s, sim_body *a, sim_body *b) {
    uint32_t *groups = s->groups.at;
    if (is_dynamic(a) && is_dynamic(b) && a->island && b->island) return &s->islands.at[a->island - 1];
    uint32_t *number =
        groups + s->world->moving.count + step_root_of(groups, (is_dynamic(a) ? a : b)->list_index);
    if (*number == 0) {
        s->islands.at[s->islands.count++] = (island){0};
        *number = (uint32_t)s->islands.count;
    }
    island *is = &s->islands.at[*number - 1];
    sim_body *ends[] = {a, b};
    for (int i = 0; i < 2; i++) {
        if (!is_dynamic(ends[i]) || ends[i]->island) continue;
        ends[i]->island = *number;
        s->found.at[s->found.count++] = ends[i];
        is->bodies.count++;
    }
    return is;
}

static island *island_of(const sim_stepper *s, const sim_body *a, const sim_body *b) {
    return &s->islands.at[(is_dynamic(a) ? a : b)->island - 1];
}

static void lay_out(slice *run, size_t *total) {
    uint32_t count = run->count;
    *run = (slice){(uint32_t)*total, 0};
    *total += count;
}

static void start_joint(const sim_stepper *s, sim_joint *joint) {
    joint->state.impulse = (sim_joint_load){0};
    joint->island_step = s->world->steps;
}

static void fill(sim_stepper *s) {
    for (size_t i = 0; i < s->islands.count; i++) {
        lay_out(&s->islands.at[i].bodies, &s->island_bodies.count);
        lay_out(&s->islands.at[i].collisions, &s->island_collisions.count);
        lay_out(&s->islands.at[i].joints, &s->island_joints.count);
    }
    for (size_t i = 0; i < s->found.count; i++) {
        slice *run = &s->islands.at[s->found.at[i]->island - 1].bodies;
        s->island_bodies.at[run->first + run->count++] = s->found.at[i];
    }
    for (size_t i = 0; i < s->solid.count; i++) {
        sim_collision *c = s->solid.at[i];
        slice *run = &island_of(s, c->bodies[0], c->bodies[1])->collisions;
        s->island_collisions.at[run->first + run->count++] = c;
    }
    for (size_t i = 0; i < s->joints.count; i++) {
        sim_joint *joint = s->joints.at[i];
        slice *run = &island_of(s, joint->def.a, joint->def.b)->joints;
        s->island_joints.at[run->first + run->count++] = joint;
        start_joint(s, joint);
    }
}

static bool make_room(sim_stepper *s) {
    sim_memory *memory = &s->world->memory;
    size_t links = s->solid.count + s->joints.count, moving = s->world->moving.count;
    size_t bodies = 2 * links < moving ? 2 * links : moving;
    return step_check_memory(s, SIM_RESERVE(memory, s->groups, 2 * moving) &&
                                    SIM_RESERVE(memory, s->islands, links < bodies ? links : bodies) &&
                                    SIM_RESERVE(memory, s->found, bodies) &&
                                    SIM_RESERVE(memory, s->island_bodies, bodies) &&
                                    SIM_RESERVE(memory, s->island_collisions, s->solid.count + 1) &&
                                    SIM_RESERVE(memory, s->island_joints, s->joints.count + 1));
}

static void keep_islands(sim_stepper *s) {
    for (uint32_t i = 0; i < s->islands.count; i++) {
        island *is = &s->islands.at[i];
        *is = (island){.bodies = is->bodies, .collisions = is->collisions, .joints = is->joints};
        ISLAND_EACH(sim_body, body, s, is, bodies) body->island = i + 1;
        ISLAND_EACH(sim_joint, joint, s, is, joints) start_joint(s, joint);
    }
}

void step_build_islands(sim_stepper *s) {
    sim_world *world = s->world;
    if (!world->islands_changed && !world->joints_changed && s->solid.count == s->island_collisions.count) {
        keep_islands(s);
        return;
    }
    world->islands_changed = false;
    s->islands.count = s->island_bodies.count = s->island_collisions.count = s->island_joints.count = 0;
    s->found.count = 0;
    if (s->world->joints_changed && !s->world->failure) list_joints(s);
    if (s->world->failure || s->solid.count + s->joints.count == 0 || !make_room(s)) return;

    uint32_t *groups = s->groups.at, moving = (uint32_t)s->world->moving.count;
    for (uint32_t i = 0; i < moving; i++) groups[i] = i, groups[moving + i] = 0;
    sim_collision **solid = s->solid.at;
    sim_joint **joints = s->joints.at;
    for (size_t i = 0; i < s->solid.count; i++) step_unite(groups, solid[i]->bodies[0], solid[i]->bodies[1]);
    for (size_t i = 0; i < s->joints.count; i++) step_unite(groups, joints[i]->def.a, joints[i]->def.b);
    for (size_t i = 0; i < s->solid.count; i++)
        count_in(s, solid[i]->bodies[0], solid[i]->bodies[1])->collisions.count++;
    for (size_t i = 0; i < s->joints.count; i++)
        count_in(s, joints[i]->def.a, joints[i]->def.b)->joints.count++;
    fill(s);
}
