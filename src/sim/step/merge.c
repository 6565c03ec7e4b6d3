/* An impact can send a body where it was not expected, and so into the reach of other islands. Those are
 * taken back to the present, and join its own. Islands take their turns in order of time, so none has done
 * anything since then that cannot be undone. */
#include "geometry/cast.h"
#include "sim/query/part_search.h"
#include "sim/sleep.h"
#include "sim/step/stepper.h"

#include <stdlib.h>
#include <string.h>

/* After so many merges in a row, a crowd takes in all its neighbours. */
#define MOST_MERGES 4

/* Makes room for `more` after one of an island's runs, which is first moved to the end of its list if need
 * be. */
#define EXTEND(s, list, run, more)                                                                           \
    (step_check_memory(s, SIM_RESERVE(&(s)->world->memory, list, (list).count + (run)->count + (more))) &&   \
     (move_to_end((list).at, &(list).count, run), true))

static void move_to_end(void *list, size_t *count, slice *run) {
    if (run->first + run->count == *count) return;
    memcpy((void **)list + *count, (void **)list + run->first, run->count * sizeof(void *));
    run->first = (uint32_t)*count;
    *count += run->count;
}

#define APPEND(s, is, list, item)                                                                            \
    do {                                                                                                     \
        if (EXTEND(s, (s)->island_##list, &(is)->list, 1))                                                   \
            (s)->island_##list.at[(s)->island_##list.count++] = (item), (is)->list.count++;                  \
    } while (0)

static uint32_t number_of(const sim_stepper *s, const island *is) {
    return (uint32_t)(is - s->islands.at) + 1;
}

static void add_body(sim_stepper *s, island *is, sim_body *body) {
    body->island = number_of(s, is);
    APPEND(s, is, bodies, body);
}

static void take_back_impulses(sim_manifold *manifold, double time) {
    for (int i = 0; i < manifold->count; i++)
        manifold->impulse =
            cpvsub(manifold->impulse, cpvmult(cpvrotate(manifold->normal, manifold->points[i].force), time));
}

static void take_island(sim_stepper *s, island *is, island *other) {
    double ahead = other->time - is->time;
    other->merged = true;
    is->has_blows |= other->has_blows;
    is->error = cpfmax(is->error, other->error);
    if (other->merges > is->merges) is->merges = other->merges;
    for (uint32_t i = 0; i < other->bodies.count; i++) {
        sim_body *body = s->island_bodies.at[other->bodies.first + i];
        if (ahead > 0) step_rewind(body, is->time, other->time);
        add_body(s, is, body);
    }
    for (uint32_t i = 0; i < other->collisions.count; i++) {
        sim_collision *c = s->island_collisions.at[other->collisions.first + i];
        take_back_impulses(&c->manifold, ahead);
        APPEND(s, is, collisions, c);
    }
    for (uint32_t i = 0; i < other->joints.count; i++) {
        sim_joint *joint = s->island_joints.at[other->joints.first + i];
        sim_joint_state *state = &joint->state;
        state->impulse.linear -= state->force.linear * ahead;
        state->impulse.angular -= state->force.angular * ahead;
        APPEND(s, is, joints, joint);
    }
}

/* Until now, its contacts and joints have done in this step what they did in its last. */
static void take_woken(sim_stepper *s, island *is, sim_body *body) {
    double share = is->time / s->world->dt;
    add_body(s, is, body);
    SIM_EACH (sim_joint_end, end, body->joints, node) {
        sim_joint *joint = end->joint;
        if (joint->island_step == s->world->steps || joint->first_step > s->world->steps) continue;
        if (!sim_joint_is_enabled(joint)) continue;
        joint->island_step = s->world->steps;
        joint->state.impulse =
            (sim_joint_load){joint->state.impulse.linear * share, joint->state.impulse.angular * share};
        APPEND(s, is, joints, joint);
    }
    SIM_EACH (sim_shape, shape, body->shapes, in_body) {
        SIM_EACH_PART(part, shape) {
            for (broad_pair *pair = NULL; (pair = broad_next_pair(&part->proxy, pair));) {
                if (pair->state == BROAD_CLOSE || !broad_is_close(pair)) continue;
                sim_collision *c = pair->data;
                if (c) c->manifold.impulse = cpvmult(c->manifold.impulse, share);
                broad_make_close(&s->world->broad, pair);
                STEP_PUSH(s, s->pending, pair);
            }
        }
    }
}

static void take_body(sim_stepper *s, island *is, sim_body *body) {
    sim_world *world = s->world;
    if (body->type != FILTER_DYNAMIC || body->island == number_of(s, is)) return;
    if (body->island) {
        take_island(s, is, &s->islands.at[body->island - 1]);
    } else if (body->awake) {
        step_rewind(body, is->time, world->dt);
        add_body(s, is, body);
    } else {
        size_t first = world->moving.count;
        sim_body_wake_now(body);
        for (size_t i = first; i < world->moving.count; i++) take_woken(s, is, world->moving.at[i]);
    }
}

typedef struct {
    sim_stepper *s;
    const sim_part *part;
    tree_box around;
} neighbourhood;

static double note_neighbour(void *user, sim_shape *shape, uint32_t piece, const sim_convex *placed) {
    (void)placed;
    const neighbourhood *n = user;
    sim_body *body = shape->body;
    if (body->island != sim_part_body(n->part)->island && body->type == FILTER_DYNAMIC && body->awake &&
        step_moves(n->s, body) && tree_boxes_meet(shape->parts[piece].proxy.span, n->around) &&
        sim_verdict(n->part->shape, shape) & SIM_PUSHES_BOTH)
        STEP_PUSH(n->s, n->s->found, body);
    return 0;
}

/* Takes the awake bodies that the part can push, and that are no further from its span than that is long. */
static void take_neighbours(sim_stepper *s, island *is, const sim_part *part) {
    tree_box span = part->proxy.span;
    cpBB around =
        sim_widened(cpBBNew(span.l, span.b, span.r, span.t), fmaxf(span.r - span.l, span.t - span.b));
    neighbourhood n = {s, part, tree_box_of(around)};
    s->found.count = 0;
    sim_visit_box(s->world, around, note_neighbour, &n);
    for (size_t i = 0; i < s->found.count; i++) {
        sim_body *body = s->found.at[i];
        step_stop_coasting(s, body);
        if (!body->only_part || tree_boxes_meet(body->only_part->proxy.span, n.around))
            take_body(s, is, body);
    }
}

/* Each merge has the whole island solved again. Where one leads to the next, as in a volley that hits a wall,
 * that would cost the square of their number. */
static void take_all_neighbours(sim_stepper *s, island *is) {
    for (uint32_t i = 0; i < is->bodies.count && !s->world->failure; i++) {
        SIM_EACH (sim_shape, shape, s->island_bodies.at[is->bodies.first + i]->shapes, in_body) {
            SIM_EACH_PART(part, shape) take_neighbours(s, is, part);
        }
    }
}

static int by_body(const void *left, const void *right) {
    return SIM_COMPARE((*(sim_body *const *)left)->object.id, (*(sim_body *const *)right)->object.id);
}

static int by_joint(const void *left, const void *right) {
    return SIM_COMPARE((*(sim_joint *const *)left)->object.id, (*(sim_joint *const *)right)->object.id);
}

static int by_pair(const void *left, const void *right) {
    return broad_compare(&(*(sim_collision *const *)left)->pair, &(*(sim_collision *const *)right)->pair);
}

/* The order in which they were found is that of the broad phase's trees, which must not affect a result. */
static void sort_new(const sim_stepper *s, const island *is, const island *was, size_t solid) {
    qsort(s->island_bodies.at + is->bodies.first + was->bodies.count, is->bodies.count - was->bodies.count,
          sizeof(void *), by_body);
    qsort(s->island_joints.at + is->joints.first + was->joints.count, is->joints.count - was->joints.count,
          sizeof(void *), by_joint);
    qsort(s->island_collisions.at + is->collisions.first + was->collisions.count,
          is->collisions.count - was->collisions.count, sizeof(void *), by_pair);
    if (s->solid.count > solid) qsort(s->solid.at + solid, s->solid.count - solid, sizeof(void *), by_pair);
}

bool step_take_pending(sim_stepper *s, island *is) {
    if (s->pending.count == 0) return false;
    s->world->islands_changed = true;
    island was = *is;
    size_t solid = s->solid.count, watched = s->watched.count;
    for (size_t i = 0; i < s->pending.count && !s->world->failure; i++) {
        sim_collision *c = step_list_pair(s, s->pending.at[i]);
        if (!c) continue;
        c->refused = false;
        take_body(s, is, c->bodies[0]);
        take_body(s, is, c->bodies[1]);
        APPEND(s, is, collisions, c);
        STEP_PUSH(s, s->watched, c);
    }
    s->pending.count = 0;
    bool grew = is->bodies.count > was.bodies.count;
    if (grew && ++is->merges % MOST_MERGES == 0 && step_pace(s, is).crowded) take_all_neighbours(s, is);
    sort_new(s, is, &was, solid);
    if (s->watched.count > watched)
        qsort(s->watched.at + watched, s->watched.count - watched, sizeof(void *), by_pair);
    return grew;
}
