/* A quick hash of cells. Nothing may depend on two hashes being different. */
#ifndef VIV_ENGINE_FINGERPRINT_H
#define VIV_ENGINE_FINGERPRINT_H

#include "base/random.h"

#include <stddef.h>

static inline uint64_t viv_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash << 29 | hash >> 35;
}

/* Four chains keep the multiplier busy. */
static inline uint64_t viv_hash_words(uint64_t seed, const uint64_t *words, size_t count) {
    uint64_t chains[4] = {seed, 1, 2, 3};
    size_t whole = count - count % 4;
    for (size_t i = 0; i < whole; i += 4) {
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++) {
            chains[k] = viv_hash_word(chains[k], words[i + k]);
        }
    }
    for (size_t i = whole; i < count; i++) {
        chains[0] = viv_hash_word(chains[0], words[i]);
    }
    return viv_hash_word(
        viv_hash_word(viv_hash_word(viv_hash_word(0, chains[0]), chains[1]), chains[2]), chains[3]);
}

#endif
