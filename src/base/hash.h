#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* The same in every run. Pass one hash as the seed of the next to hash a series. */
uint64_t sim_hash(uint64_t seed, const void *bytes, size_t length);

#endif
