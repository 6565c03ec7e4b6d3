/* Lists threaded through their members, so that joining and leaving take no memory and constant time. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stddef.h>

/* The first member's `prev` is the last member. All zero is an empty list, or a node in none. */
typedef struct sim_node {
    struct sim_node *next, *prev;
} sim_node;

typedef struct {
    sim_node *first;
} sim_list;

/* The `type` whose `field` is at `pointer`. */
#define SIM_OWNER(pointer, type, field) ((type *)(void *)((char *)(pointer)-offsetof(type, field)))

static inline void *sim_node_owner(sim_node *node, size_t offset) {
    return node ? (char *)node - offset : NULL;
}

/* The oldest member, or NULL. */
#define SIM_FIRST(list, type, field) ((type *)sim_node_owner((list).first, offsetof(type, field)))

/* Visits the members oldest first. The loop's body must not remove the current one. */
// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type name
#define SIM_EACH(type, item, list, field)                                                                    \
    for (type *item = SIM_FIRST(list, type, field); item;                                                    \
         item = sim_node_owner(item->field.next, offsetof(type, field)))
// NOLINTEND(bugprone-macro-parentheses)

static inline void sim_list_append(sim_list *list, sim_node *node) {
    sim_node *first = list->first;
    node->next = NULL;
    if (!first) {
        list->first = node->prev = node;
        return;
    }
    node->prev = first->prev;
    first->prev->next = node;
    first->prev = node;
}

static inline void sim_list_remove(sim_list *list, sim_node *node) {
    (node->next ? node->next : list->first)->prev = node->prev;
    if (list->first == node)
        list->first = node->next;
    else
        node->prev->next = node->next;
    *node = (sim_node){0};
}

#endif
