#include "sim/history/points.h"

#include "sim/character.h"
#include "sim/history/keyframes.h"
#include "sim/query/body_contacts.h"

#include <math.h>

/* A page could hold the points of a larger pile for so few steps that they would only flicker. */
#define MAX_CONTACTS 256
/* As body:grounded() takes it by default. */
#define MAX_SLOPE (M_PI / 4)

typedef enum { EVERY_BODY, MOVING_BODIES, MOVING_BODIES_OF_OWN_NAME } scope;

typedef struct {
    sim_frame_buffer *buffer;
    scope scope;
    size_t count;
    bool failed;
    const sim_body *body, *ground; /* the body last heard from, and what it stands on */
} gathering;

static bool in_scope(const sim_body *body, scope scope) {
    if (scope == EVERY_BODY) return true;
    return (scope == MOVING_BODIES || (body->name && body->name->bearers == 1)) &&
           sim_keyframes_is_moving(body);
}

/* Of two bodies in scope, the newer is the likelier to stand on the other. */
static bool belongs_to_own_side(const sim_body_contact *touch, scope scope) {
    return touch->own->object.id > touch->other->object.id || !in_scope(touch->other->body, scope);
}

static void count_point(void *user, const sim_body_contact *touch) {
    gathering *g = user;
    g->count += belongs_to_own_side(touch, g->scope);
}

/* How many points the scope has, or some number above MAX_CONTACTS. */
static size_t count_points(const sim_world *world, scope scope) {
    gathering g = {.scope = scope};
    for (size_t i = 0; i < world->moving.count && g.count <= MAX_CONTACTS; i++) {
        if (in_scope(world->moving.at[i], scope))
            sim_body_visit_contacts(world->moving.at[i], count_point, &g);
    }
    return g.count;
}

static void add_point(void *user, const sim_body_contact *touch) {
    gathering *g = user;
    const sim_body *body = touch->own->body;
    if (g->body != body)
        g->ground =
            body->character ? sim_character_ground(body->character) : sim_body_ground(body, MAX_SLOPE);
    g->body = body;
    bool ground = touch->pushes && touch->other->body == g->ground;
    bool repeat = !belongs_to_own_side(touch, g->scope);
    if (repeat && !ground) return;
    sim_point point = {.a = touch->own->object.id,
                       .b = touch->other->object.id,
                       .position = touch->point,
                       .normal_x = (float)touch->normal.x,
                       .normal_y = (float)touch->normal.y,
                       .impulse = (float)touch->impulse,
                       .flags = (ground ? SIM_POINT_GROUND : 0U) | (touch->skipped ? SIM_POINT_SKIPPED : 0U) |
                                (repeat ? SIM_POINT_REPEAT : 0U)};
    sim_point *added = sim_frame_buffer_add(&body->world->memory, g->buffer);
    if (added) *added = point;
    g->failed |= !added;
}

static bool add_frame(sim_world *world, sim_frame_buffer *buffer, scope scope, size_t cost) {
    sim_frame *frame = sim_frame_buffer_begin(&world->memory, buffer, world->steps, cost);
    if (!frame) return false;
    frame->partial = scope == MOVING_BODIES_OF_OWN_NAME;
    gathering g = {.buffer = buffer, .scope = scope};
    for (size_t i = 0; cost > 0 && i < world->moving.count; i++) {
        const sim_body *body = world->moving.at[i];
        if (!frame->partial || in_scope(body, scope)) sim_body_visit_contacts(body, add_point, &g);
    }
    if (g.failed)
        sim_frame_buffer_cancel(buffer, world->steps);
    else
        sim_frame_buffer_end(buffer);
    return !g.failed;
}

bool sim_points_record(sim_world *world, sim_frame_buffer *buffer) {
    if (!sim_frame_buffer_wants(buffer, world->steps, 0)) return true;
    scope scope = MOVING_BODIES;
    size_t count = world->contact_count;
    if (count > MAX_CONTACTS) count = count_points(world, scope);
    if (count > MAX_CONTACTS) count = count_points(world, scope = MOVING_BODIES_OF_OWN_NAME);
    if (count > MAX_CONTACTS || !sim_frame_buffer_wants(buffer, world->steps, count)) return true;
    return add_frame(world, buffer, scope, count);
}

bool sim_points_flush(sim_world *world, sim_frame_buffer *buffer) {
    const sim_frame *latest = sim_frame_buffer_latest(buffer, world->steps);
    if (buffer->budget == 0 || (latest && !latest->partial)) return true;
    sim_frame_buffer_cancel(buffer, world->steps);
    return add_frame(world, buffer, MOVING_BODIES, world->contact_count);
}

bool sim_points_of_present(sim_world *world, sim_frame_buffer *buffer) {
    *buffer = (sim_frame_buffer){.item_size = sizeof(sim_point), .stride = 1};
    if (!sim_frame_buffer_begin(&world->memory, buffer, world->steps, 0)) return false;
    /* In mid-step, the contacts are half found. */
    if (world->phase == SIM_SOLVING) return true;
    gathering g = {.buffer = buffer, .scope = EVERY_BODY};
    SIM_EACH (sim_body, body, world->bodies, in_world) sim_body_visit_contacts(body, add_point, &g);
    return !g.failed;
}
