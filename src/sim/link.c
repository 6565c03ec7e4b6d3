#include "sim/link.h"

#include "sim/pair.h"
#include "sim/world.h"

static sim_link *find(const sim_body *a, const sim_body *b) {
    sim_entry *entry = sim_table_find(&a->world->links, sim_pair_key(a->object.id, b->object.id), NULL);
    return entry ? SIM_OWNER(entry, sim_link, entry) : NULL;
}

sim_link *sim_link_take(sim_world *world, sim_body *a, sim_body *b) {
    sim_link *link = find(a, b);
    if (link) return link;
    link = sim_pool_take(&world->memory, &world->link_pool, sizeof *link);
    if (!link) return NULL;
    bool in_order = a->object.id < b->object.id;
    link->entry.key = sim_pair_key(a->object.id, b->object.id);
    link->ends[0] = (sim_link_end){.link = link, .body = in_order ? a : b};
    link->ends[1] = (sim_link_end){.link = link, .body = in_order ? b : a};
    if (sim_table_add(&world->memory, &world->links, &link->entry)) return link;
    sim_pool_give(&world->link_pool, link);
    return NULL;
}

static bool is_ignoring(const sim_link *link) {
    return link->ends[0].ignores || link->ends[1].ignores;
}

static filter_link block_of(const sim_link *link) {
    if (is_ignoring(link)) return FILTER_LINK_IGNORE;
    return link->joints > 0 ? FILTER_LINK_JOINT : FILTER_LINK_NONE;
}

void sim_link_tidy(sim_world *world, sim_link *link) {
    if (link->contacts.first || block_of(link) != FILTER_LINK_NONE) return;
    sim_table_remove(&world->links, &link->entry);
    sim_pool_give(&world->link_pool, link);
}

filter_link sim_link_between(const sim_body *a, const sim_body *b) {
    if (a == b) return FILTER_LINK_SAME_BODY;
    const sim_link *link = a->block_count > 0 && b->block_count > 0 ? find(a, b) : NULL;
    return link ? block_of(link) : FILTER_LINK_NONE;
}

/* Follows a change to the link, which may free it. It is enough for the smaller body to look again. */
static void settle(sim_link *link, filter_link before) {
    sim_body *a = link->ends[0].body, *b = link->ends[1].body;
    sim_world *world = a->world;
    filter_link now = block_of(link);
    int change = (now != FILTER_LINK_NONE) - (before != FILTER_LINK_NONE);
    a->block_count += change;
    b->block_count += change;
    if (now != before && !a->object.destroyed && !b->object.destroyed) {
        SIM_EACH (sim_shape, shape, (a->part_count < b->part_count ? a : b)->shapes, in_body)
            sim_pairs_want_refilter(shape);
        if (world->observer) world->observer->link(world, a, b, now);
    }
    sim_link_tidy(world, link);
}

sim_problem sim_link_block(sim_body *a, sim_body *b, bool blocks) {
    sim_link *link = sim_link_take(a->world, a, b);
    if (!link) return SIM_NO_MEMORY;
    filter_link before = block_of(link);
    link->joints += blocks ? 1 : -1;
    settle(link, before);
    return NULL;
}

static void set_ignoring(sim_link *link, bool first, bool second) {
    filter_link before = block_of(link);
    bool was_listed = is_ignoring(link);
    link->ends[0].ignores = first;
    link->ends[1].ignores = second;
    for (int i = 0; i < 2 && was_listed != is_ignoring(link); i++)
        (was_listed ? sim_list_remove : sim_list_append)(&link->ends[i].body->links, &link->ends[i].node);
    settle(link, before);
}

sim_problem sim_body_ignore(sim_body *body, sim_body *other) {
    if (other == body || other->object.destroyed) return NULL;
    sim_link *link = sim_link_take(body->world, body, other);
    if (!link) return SIM_NO_MEMORY;
    const sim_link_end *ends = link->ends;
    set_ignoring(link, ends[0].ignores || ends[0].body == body, ends[1].ignores || ends[1].body == body);
    return NULL;
}

static bool goes_on_ignoring(const sim_link_end *end, const sim_body *cleared) {
    return end->ignores && end->body != cleared && !cleared->object.destroyed;
}

void sim_body_clear_ignored(sim_body *body) {
    for (sim_node *node = body->links.first, *next; node; node = next) {
        sim_link *link = SIM_OWNER(node, sim_link_end, node)->link;
        next = node->next;
        set_ignoring(link, goes_on_ignoring(&link->ends[0], body), goes_on_ignoring(&link->ends[1], body));
    }
}

sim_problem sim_body_ignored(const sim_body *body) {
    sim_world *world = body->world;
    world->found.count = 0;
    SIM_EACH (sim_link_end, end, body->links, node) {
        sim_body *other = end->link->ends[end == end->link->ends].body;
        if (end->ignores && !SIM_PUSH(&world->memory, world->found, &other->object)) return SIM_NO_MEMORY;
    }
    sim_sort_found(world);
    return NULL;
}
