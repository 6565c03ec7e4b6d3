#include "sim/log/names.h"

#include "base/hash.h"

#include <string.h>

/* Without `keep_all`: how many names are held before those with no reference are dropped. */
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

static sim_name *add(sim_names *names, sim_text text, uint64_t hash) {
    sim_name *name = sim_alloc(names->memory, sizeof *name + text.length + 1);
    if (!name) return NULL;
    name->entry.key = hash;
    name->length = text.length;
    memcpy(name->text, text.text, text.length);
    if (!sim_table_add(names->memory, &names->table, &name->entry)) {
        free_name(names->memory, &name->entry);
        return NULL;
    }
    sim_list_append(&names->in_order, &name->in_order);
    return name;
}

sim_name *sim_name_find(const sim_names *names, sim_text text) {
    return find(names, text, sim_hash(0, text.text, text.length));
}

sim_problem sim_name_take(sim_names *names, sim_text text, sim_name **name) {
    *name = NULL;
    if (!text.text) return NULL;
    uint64_t hash = sim_hash(0, text.text, text.length);
    *name = find(names, text, hash);
    if (!*name) *name = add(names, text, hash);
    if (!*name) return SIM_NO_MEMORY;
    (*name)->references++;
    return NULL;
}

void sim_name_release(sim_names *names, sim_name *name) {
    if (!name || --name->references > 0) return;
    if (names->keep_all || names->table.count <= REMEMBERED_NAMES) return;
    names->forgetful = true;
    sim_table_remove(&names->table, &name->entry);
    sim_list_remove(&names->in_order, &name->in_order);
    free_name(names->memory, &name->entry);
}

void sim_names_free(sim_names *names) {
    sim_table_free(names->memory, &names->table, free_name);
    names->in_order = (sim_list){0};
    names->forgetful = false;
}
