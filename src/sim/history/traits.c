/* Plain copies of live shapes and joints, and the sharing of traits between shapes. */
#include "base/hash.h"
#include "sim/history/record.h"

sim_traits sim_traits_of(const sim_shape *shape) {
    return (sim_traits){shape->outline,          shape->body->name, shape->name,          shape->side,
                        shape->material.one_way, shape->own_parts,  shape->body->disabled};
}

sim_span sim_span_of(const sim_shape *shape) {
    const sim_body *body = shape->body;
    return (sim_span){.start = sim_recorded_pose_of(body, sim_body_place(body)),
                      .shape = shape->object.id,
                      .to = SIM_FOREVER};
}

/* A wheel's anchors coincide at rest, so its spring is drawn from the point of its axis nearest to a's
 * origin. */
static cpVect top_of_strut(const sim_joint_def *def) {
    return cpvsub(def->anchor_a, cpvproject(def->anchor_a, cpvsub(def->groove[1], def->groove[0])));
}

sim_joint_span sim_joint_span_of(const sim_joint *joint) {
    const sim_joint_def *def = &joint->def;
    return (sim_joint_span){.id = joint->object.id,
                            .to = SIM_FOREVER,
                            .type = def->type,
                            .name = joint->name,
                            .a = sim_recorded_pose_of(def->a, sim_body_place(def->a)),
                            .b = sim_recorded_pose_of(def->b, sim_body_place(def->b)),
                            .anchor_a = def->type == SIM_WHEEL ? top_of_strut(def) : def->anchor_a,
                            .anchor_b = def->anchor_b,
                            .groove = {def->groove[0], def->groove[1]}};
}

/* Outlines of several pieces are seldom made twice, and are not worth comparing. */
static bool outlines_equal(const sim_outline *a, const sim_outline *b) {
    if (a == b) return true;
    if (a->piece_count != 1 || b->piece_count != 1 || a->kind != b->kind || a->radius != b->radius ||
        a->corner_count != b->corner_count)
        return false;
    for (uint32_t i = 0; i < a->corner_count; i++) {
        if (!cpveql(a->corners[i], b->corners[i])) return false;
    }
    return true;
}

bool sim_traits_equal(const sim_traits *a, const sim_traits *b) {
    return a->body_name == b->body_name && a->shape_name == b->shape_name &&
           filter_sides_equal(&a->side, &b->side) && cpveql(a->one_way, b->one_way) &&
           a->own_parts == b->own_parts && a->disabled == b->disabled &&
           outlines_equal(a->outline, b->outline);
}

static uint64_t traits_hash(const sim_traits *traits) {
    uint64_t names = (traits->body_name ? traits->body_name->entry.key : 0) +
                     (traits->shape_name ? traits->shape_name->entry.key * 3 : 0);
    uint64_t hash = sim_hash(names + traits->disabled, &traits->side, sizeof traits->side);
    return sim_hash(hash, &traits->outline->unit_moment, sizeof traits->outline->unit_moment);
}

bool sim_traits_take(sim_world *world, const sim_traits *traits, uint32_t *index) {
    sim_history *history = world->history;
    uint32_t *recent = &history->recent[traits_hash(traits) % SIM_RECENT_TRAITS];
    if (*recent == 0 || !sim_traits_equal(&history->traits.at[*recent - 1], traits)) {
        if (!SIM_PUSH(&world->memory, history->traits, *traits)) return false;
        sim_outline_retain(traits->outline);
        *recent = (uint32_t)history->traits.count;
    }
    *index = *recent - 1;
    return true;
}
