/* The sub-steps that joints need, and what is done about a taut chain so that it needs fewer. */
#include "sim/solver/joint_tree.h"

/* In units of `fine`: how far a joint may curve away from its line in a sub-step. A short chain gets less. */
#define CURVE_PER_JOINT 0.15
#define MOST_CURVE 5
/* Fewer pivots make a pendulum, which is followed closely and never damped. */
#define LEAST_IN_CHAIN 3
/* A longer tree is steered exactly, so it may curve so many times further. */
#define CURVE_IN_TREE 4
/* The most that a moment is raised by. */
#define MOST_STEADYING 9

/* A torque from outside works on the true moment, and would be magnified by a raised one. */
static bool can_steady(const solver *s) {
    for (size_t i = 0; i < s->bodies.count; i++) {
        if (s->bodies.at[i].rigid->torque != 0) return false;
    }
    return true;
}

/* What the joints need whatever the velocities are. */
static void find_stiffness(solver *s) {
    joint_set *set = &s->joints;
    double dt = s->options.dt;
    set->tautness = pivots_stiffness(s);
    set->steadied = set->tree.count > 0 && set->tautness * dt * dt > 1 && can_steady(s);
    set->stiffness = cpfmax(joint_rows_stiffness(s), set->tautness / (set->steadied ? MOST_STEADYING : 1));
}

double joints_allowed_curve(const solver *s) {
    return cpfmin((double)s->joints.count * CURVE_PER_JOINT, MOST_CURVE);
}

double solver_joint_rate(solver *s) {
    if (!s->joints.arranged) {
        joints_arrange(s);
        find_stiffness(s);
    }
    double curve = cpfmax(joint_rows_curve(s),
                          pivots_curve(s) / (s->joints.tree.count >= LEAST_IN_CHAIN ? CURVE_IN_TREE : 1));
    return sqrt(cpfmax(curve / (2 * joints_allowed_curve(s)), s->joints.stiffness));
}

/* A taut chain's links can shake against each other far faster than the chain swings. Raising their moments
 * slows that to what a sub-step can follow, as an implicit method would, and hardly changes the swing. */
void joints_weigh_moments(solver *s) {
    tree_node *nodes = s->joints.nodes.at;
    for (size_t i = 0; i <= s->bodies.count; i++) nodes[i].tautness = 0;
    EACH_PIVOT_ROW(row, s) {
        const pivot_link *link = pivot_link_of(s, row);
        const pivot_batch *p = pivot_batch_of(s, link);
        size_t i = link->lane % LANES;
        nodes[link->a].tautness += p->load[i] * p->reach_a[i];
        nodes[link->b].tautness += p->load[i] * p->reach_b[i];
    }
    double scale = JOINT_TAUT * s->usual * s->usual;
    for (size_t i = 0; i < s->bodies.count; i++) {
        double own = s->bodies.at[i].rigid->inverse_moment;
        nodes[i + 1].inverse_moment = own / cpfmax(1, own * nodes[i + 1].tautness * scale);
    }
}

void joints_swap_moments(solver *s) {
    for (size_t i = 0; i < s->bodies.count && s->joints.steadied; i++) {
        double *own = &s->bodies.at[i].rigid->inverse_moment,
               *other = &s->joints.nodes.at[i + 1].inverse_moment, was = *own;
        *own = *other;
        *other = was;
    }
}

/* Shaking that is faster than a step can show is damped, in proportion to the tension. It is left alone in a
 * chain that a whole step can follow. */
void joints_damp_shaking(solver *s) {
    double dt = s->options.dt, time = dt / cpfmax(1, sqrt(s->joints.tautness) * dt);
    double share = 1 - time / dt;
    if (share == 0 || s->joints.pivots.count < LEAST_IN_CHAIN) return;
    solver_load_velocities(s);
    pivots_damp(s, share * time * s->length, share / 2);
    solver_store_velocities(s);
}
