#include "base/hash.h"

#ifndef __clang_analyzer__ /* the library's own code is not ours to analyse */
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

uint64_t sim_hash(uint64_t seed, const void *bytes, size_t length) {
    return XXH3_64bits_withSeed(bytes, length, seed);
}
