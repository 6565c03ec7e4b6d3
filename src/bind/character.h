/* What the body's constructor needs of characters. */
#ifndef BIND_CHARACTER_H
#define BIND_CHARACTER_H

#include "bind/support/error.h"
#include "sim/character.h"

/* Reads the value of the key `character`, which can run script code. Returns whether it asks for one. */
bool bind_read_character(lua_State *L, int index, bind_subject subject, sim_character_def *def);
/* The storage for the character of the body whose handle is at `index`. It lasts as long as that handle. */
sim_character *bind_character_storage(lua_State *L, int index);

#endif
