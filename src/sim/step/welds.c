/* Groups an island's bodies that welds make into one. A contact within a group has nothing to do, and nor has
 * a weld that closes a loop. Either would fight the other welds over their rounding errors, which brakes a
 * spin, and a loop cannot be solved directly. Welds that can break are all kept, since their shares of a load
 * matter. */
#include "sim/step/stepper.h"

static sim_body *root_of(sim_body *body) {
    for (; body->welded_to; body = body->welded_to) {
        if (body->welded_to->welded_to) body->welded_to = body->welded_to->welded_to;
    }
    return body;
}

/* Returns false if they were one already. */
static bool unite(const sim_joint *joint) {
    sim_body *a = root_of(joint->def.a), *b = root_of(joint->def.b);
    if (a != b) b->welded_to = a;
    return a != b;
}

static bool is_rigid_weld(const sim_joint *joint) {
    const sim_joint_settings *settings = &joint->def.settings;
    return joint->def.type == SIM_WELD && !joint->object.destroyed && settings->max_force == INFINITY &&
           settings->max_torque == INFINITY;
}

/* A loop that passes through the ground is solved as it is. */
static bool may_be_left_out(const sim_joint *joint) {
    return !sim_joint_is_breakable(&joint->def.settings) && joint->def.a->type == FILTER_DYNAMIC &&
           joint->def.b->type == FILTER_DYNAMIC;
}

bool step_group_welds(const sim_stepper *s, const island *is) {
    bool any = false;
    ISLAND_EACH(sim_joint, joint, s, is, joints) {
        bool rigid = is_rigid_weld(joint);
        any |= rigid;
        joint->redundant = rigid && may_be_left_out(joint) && !unite(joint);
        if (joint->redundant) joint->state = (sim_joint_state){.angle = joint->state.angle};
    }
    if (!any) return false;
    ISLAND_EACH(sim_joint, joint, s, is, joints) {
        if (is_rigid_weld(joint)) unite(joint);
    }
    return true;
}

bool step_is_welded(const sim_collision *c) {
    return root_of(c->bodies[0]) == root_of(c->bodies[1]);
}

void step_ungroup_welds(const sim_stepper *s, const island *is) {
    ISLAND_EACH(sim_joint, joint, s, is, joints) joint->def.a->welded_to = joint->def.b->welded_to = NULL;
}
