/* Finds the name that a misspelt word most likely meant. */
#ifndef BIND_SUPPORT_SUGGEST_H
#define BIND_SUPPORT_SUGGEST_H

#include <lua.h>

typedef struct {
    const char *word;
    const char *best; /* NULL until a name is near enough */
    size_t distance;
} bind_guess;

/* Of equally near names, the first offered stays. `name` must outlive the guess. */
void bind_guess_offer(bind_guess *guess, const char *name);
/* Pushes `; did you mean "name"?`, or else `otherwise`. */
const char *bind_guess_push(lua_State *L, const bind_guess *guess, const char *otherwise);

/* core.suggest(word, list) */
int bind_suggest(lua_State *L);

#endif
