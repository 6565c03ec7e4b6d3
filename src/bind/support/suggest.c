#include "bind/support/suggest.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define LONGEST 64

/* Not tolower, which follows the locale. */
static int fold(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Edits from one word to the other, where swapping two neighbours is one edit and case is free. */
static size_t edits(const char *a, size_t length_a, const char *b, size_t length_b) {
    uint8_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= length_a; i++) {
        for (size_t j = 0; j <= length_b; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + (size_t)(fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) && fold(a[i - 2]) == fold(b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[length_a][length_b];
}

void bind_guess_offer(bind_guess *guess, const char *name) {
    size_t word_length = strlen(guess->word), name_length = strlen(name),
           shorter = least(word_length, name_length);
    if (word_length > LONGEST || name_length > LONGEST) return;
    size_t distance = edits(guess->word, word_length, name, name_length);
    bool cut_short = shorter >= 3 && strncmp(guess->word, name, shorter) == 0;
    bool near = cut_short || (distance <= (word_length + 2) / 3 && distance < word_length);
    if (near && (!guess->best || distance < guess->distance))
        *guess = (bind_guess){guess->word, name, distance};
}

const char *bind_guess_push(lua_State *L, const bind_guess *guess, const char *otherwise) {
    return guess->best ? lua_pushfstring(L, "; did you mean \"%s\"?", guess->best)
                       : lua_pushstring(L, otherwise);
}

int bind_suggest(lua_State *L) {
    bind_guess guess = {.word = luaL_checkstring(L, 1)};
    luaL_checktype(L, 2, LUA_TTABLE);
    for (lua_Integer i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++) {
        bind_guess_offer(&guess, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    lua_pushstring(L, guess.best);
    return 1;
}
