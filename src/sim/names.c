#include "sim/names.h"

#include "base/hash.h"
#include "sim/world.h"

#include <string.h>

/* How many names a world without a kept log remembers before it drops those no longer borne. */
#define REMEMBERED_NAMES 65536

static sim_name *find(const sim_names *names, sim_text text, uint64_t hash) {
    for (sim_entry *entry = NULL; (entry = sim_table_find(&names->table, hash, entry));) {
        sim_name *name = SIM_OWNER(entry, sim_name, entry);
        if (name->length == text.length && memcmp(name->text, text.text, text.length) == 0) return name;
    }
    return NULL;
}

static void free_name(sim_memory *memory, sim_entry *entry) {
    sim_name *name = SIM_OWNER(entry, sim_name, entry);
    sim_free(memory, name, sizeof *name + name->length + 1);
}

static sim_name *add(sim_world *world, sim_text text, uint64_t hash) {
    sim_name *name = sim_alloc(&world->memory, sizeof *name + text.length + 1);
    if (!name) return NULL;
    name->entry.key = hash;
    name->length = text.length;
    memcpy(name->text, text.text, text.length);
    if (!sim_table_add(&world->memory, &world->names.table, &name->entry)) {
        free_name(&world->memory, &name->entry);
        return NULL;
    }
    sim_list_append(&world->names.in_order, &name->in_order);
    return name;
}

sim_name *sim_name_find(const sim_world *world, sim_text text) {
    return find(&world->names, text, sim_hash(0, text.text, text.length));
}

sim_problem sim_name_take(sim_world *world, sim_text text, sim_name **name) {
    *name = NULL;
    if (!text.text) return NULL;
    uint64_t hash = sim_hash(0, text.text, text.length);
    *name = find(&world->names, text, hash);
    if (!*name) *name = add(world, text, hash);
    if (!*name) return SIM_NO_MEMORY;
    (*name)->references++;
    return NULL;
}

void sim_name_release(sim_world *world, sim_name *name) {
    sim_names *names = &world->names;
    if (!name || --name->references > 0) return;
    if (world->def.keep_log || names->table.count <= REMEMBERED_NAMES) return;
    names->forgetful = true;
    sim_table_remove(&names->table, &name->entry);
    sim_list_remove(&names->in_order, &name->in_order);
    free_name(&world->memory, &name->entry);
}

void sim_names_free(sim_world *world) {
    sim_table_free(&world->memory, &world->names.table, free_name);
    world->names = (sim_names){0};
}
