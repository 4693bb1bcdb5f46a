/* Moving 64-bit lanes between two words, on every instruction set. */
#ifndef VIV_ENGINE_SPARSE_LANES_H
#define VIV_ENGINE_SPARSE_LANES_H

#include <vivace/kernel/word_cpu.h>

#include <stdbool.h>

#if VIV_LANES == 8
#define VIV_EACH_LANE(f, n) f(0, n), f(1, n), f(2, n), f(3, n), f(4, n), f(5, n), f(6, n), f(7, n)
#elif VIV_LANES == 4
#define VIV_EACH_LANE(f, n) f(0, n), f(1, n), f(2, n), f(3, n)
#else
#define VIV_EACH_LANE(f, n) f(0, n), f(1, n)
#endif

/* Lane i of the result is lane pattern(i, n) of `low` followed by `high`. */
#if VIV_LANES == 1
#define VIV_SHUFFLE(low, high, pattern, n) (pattern(0, n) ? (high) : (low))
#elif defined(__clang__)
#define VIV_SHUFFLE(low, high, pattern, n)                                                         \
    __builtin_shufflevector(low, high, VIV_EACH_LANE(pattern, n))
#else
#define VIV_SHUFFLE(low, high, pattern, n)                                                         \
    __builtin_shuffle(low, high, (viv_word){VIV_EACH_LANE(pattern, n)})
#endif

/* Patterns. ZIP and UNZIP undo each other, and give their first or second half for n of 0 or 1. */
#define VIV_ZIP(i, n) (((n)*VIV_LANES + (i)) / 2 + ((n)*VIV_LANES + (i)) % 2 * VIV_LANES)
#define VIV_UNZIP(i, n) (2 * (i) + (n))
#define VIV_FROM(i, n) ((i) + (n) % VIV_LANES)
#define VIV_SWAP(i, n) (((i) ^ (n)) % VIV_LANES)

/* The lanes from an even `first` onwards, which is known when compiling. */
VIV_FN viv_word viv_lanes_from(const viv_word *words, int first) {
    const viv_word *at = words + first / VIV_LANES;
    switch (first % VIV_LANES) {
#if VIV_LANES > 2
    case 2:
        return VIV_SHUFFLE(at[0], at[1], VIV_FROM, 2);
#endif
#if VIV_LANES > 4
    case 4:
        return VIV_SHUFFLE(at[0], at[1], VIV_FROM, 4);
    case 6:
        return VIV_SHUFFLE(at[0], at[1], VIV_FROM, 6);
#endif
    default:
        return at[0];
    }
}

VIV_FN uint64_t viv_or_lanes(viv_word word) {
#if VIV_LANES > 4
    word |= VIV_SHUFFLE(word, word, VIV_SWAP, 4);
#endif
#if VIV_LANES > 2
    word |= VIV_SHUFFLE(word, word, VIV_SWAP, 2);
#endif
#if VIV_LANES > 1
    return (word | VIV_SHUFFLE(word, word, VIV_SWAP, 1))[0];
#else
    return word;
#endif
}

VIV_FN bool viv_any(viv_word word, uint64_t mask) {
#if VIV_LANES == 8
    return _mm512_test_epi64_mask((__m512i)word, (__m512i)viv_broadcast(mask)) != 0;
#else
    return (viv_or_lanes(word) & mask) != 0;
#endif
}

#endif
