/* How pivots move: the sub-steps that they need, and the speeds that they aim at. */
#include "sim/solver/pivots.h"

FOR_EACH_CPU(double, stiffness, (solver * s), (s)) {
    lanes most = {0};
    EACH_PIVOT_BATCH(p, s) {
        lanes give = LANES_OF(p->rows, a->inverse_moment) * p->reach_a +
                     LANES_OF(p->rows, b->inverse_moment) * p->reach_b;
        lanes taut = p->load * give;
        lanes_raise_to(avx2, &most, &taut);
    }
    return JOINT_TAUT * lanes_most(&most);
}

double pivots_stiffness(solver *s) {
    return stiffness(s);
}

FOR_EACH_CPU(double, curve, (solver * s), (s)) {
    lanes most = {0};
    EACH_PIVOT_BATCH(p, s) {
        lanes spin_a = LANES_OF(p->rows, a->spin), spin_b = LANES_OF(p->rows, b->spin);
        lanes turning = (spin_a * spin_a * p->reach_a + spin_b * spin_b * p->reach_b) * p->per_fine;
        lanes_raise_to(avx2, &most, &turning);
    }
    return lanes_most(&most);
}

double pivots_curve(solver *s) {
    return curve(s);
}

FOR_EACH_CPU(double, aim, (solver * s, joint_steering steering), (s, steering)) {
    lanes most = {0};
    double pull_rate = joint_pull_rate(s), curve_time = steering.curve_time;
    EACH_PIVOT_BATCH(p, s) {
        lanes spin_a = lanes_gather(s->slots.at, &p->slots_a).spin,
              spin_b = lanes_gather(s->slots.at, &p->slots_b).spin;
        /* A tree that could be pulled straight yields, and needs no other give. */
        lanes load = p->load * (s->joints.tree.count == 0);
        lanes rate = LANES_IF(p->yield + (double)steering.pull > 0, (lanes){0} + pull_rate, (lanes){0});
        lanes old_x = p->aim.x, old_y = p->aim.y;
        EACH_LANE(i) {
            cpVect error = lanes_get(&p->error, i);
            double excess = joint_excess(cpvlength(error), load[i], p->fine[i], p->weight[i]);
            cpVect drift = cpvsub(joint_bend(lanes_get(&p->arm_b, i), spin_b[i], curve_time),
                                  joint_bend(lanes_get(&p->arm_a, i), spin_a[i], curve_time));
            lanes_set(&p->aim, i, cpvsub(cpvmult(error, -rate[i] * excess), drift));
        }
        lanes_copy(&p->bias, &p->aim);
        lanes_note_change(avx2, &most, &(lane_vectors){p->aim.x - old_x, p->aim.y - old_y}, &p->per_fine);
    }
    return lanes_most(&most);
}

double pivots_aim(solver *s, joint_steering steering) {
    s->joints.passes = 0;
    return aim(s, steering);
}

FOR_EACH_CPU(double, aimed_work, (solver * s), (s)) {
    lanes work = {0};
    EACH_PIVOT_BATCH(p, s) work += p->impulse.x * p->bias.x + p->impulse.y * p->bias.y;
    return lanes_sum(&work);
}

double pivots_aimed_work(solver *s) {
    return aimed_work(s);
}

FOR_EACH_CPU(double, stray_work, (solver * s), (s)) {
    lanes work = {0};
    EACH_PIVOT_BATCH(p, s) {
        lane_vectors v = pivot_speed(s, p);
        work += p->impulse.x * (v.x - p->bias.x) + p->impulse.y * (v.y - p->bias.y);
    }
    return lanes_sum(&work);
}

double pivots_stray_work(solver *s) {
    return stray_work(s);
}

FOR_EACH_CPU(void, damp, (solver * s, double strength, double most), (s, strength, most)) {
    const lanes zero = {0}, ceiling = zero + most;
    EACH_PIVOT_BATCH(p, s) {
        lane_velocities a = lanes_gather(s->slots.at, &p->slots_a),
                        b = lanes_gather(s->slots.at, &p->slots_b);
        lanes turn_a = p->a.inverse_moment, turn_b = p->b.inverse_moment;
        lanes share = p->load * (turn_a * p->reach_a + turn_b * p->reach_b) * strength;
        lanes_lower_to(avx2, &share, &ceiling);
        lanes impulse = LANES_IF(turn_a * turn_b > 0, share * (b.spin - a.spin) / (turn_a + turn_b), zero);
        a.spin += impulse * turn_a;
        b.spin -= impulse * turn_b;
        lanes_scatter(s->slots.at, &p->slots_a, &a);
        lanes_scatter(s->slots.at, &p->slots_b, &b);
    }
}

void pivots_damp(solver *s, double strength, double most) {
    damp(s, strength, most);
}
