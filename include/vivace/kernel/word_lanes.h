/* Work across the 64-bit lanes of CPU words, on every instruction set. */
#ifndef VIVACE_KERNEL_WORD_LANES_H
#define VIVACE_KERNEL_WORD_LANES_H

#include <vivace/kernel/word_cpu.h>

#include <vivace/kernel/circuit.h>

#include <stdbool.h>

#if VIV_LANES == 8
#define VIV_EACH_LANE(f, n) f(0, n), f(1, n), f(2, n), f(3, n), f(4, n), f(5, n), f(6, n), f(7, n)
#elif VIV_LANES == 4
#define VIV_EACH_LANE(f, n) f(0, n), f(1, n), f(2, n), f(3, n)
#elif VIV_LANES == 2
#define VIV_EACH_LANE(f, n) f(0, n), f(1, n)
#else
#define VIV_EACH_LANE(f, n) f(0, n)
#endif

/* Lane i of the result is lane pattern(i, n) of `low` followed by `high`. */
#if VIV_LANES == 1
#define VIV_SHUFFLE(low, high, pattern, n) (pattern(0, n) ? (high) : (low))
#elif defined(__clang__)
#define VIV_SHUFFLE(low, high, pattern, n)                                                         \
    __builtin_shufflevector(low, high, VIV_EACH_LANE(pattern, n))
#else
#define VIV_SHUFFLE(low, high, pattern, n)                                                         \
    __builtin_shuffle(low, high, __extension__(viv_word){VIV_EACH_LANE(pattern, n)})
#endif

#define VIV_SWAP(i, n) (((i) ^ (n)) % VIV_LANES)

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

/* For a ring of eight lanes in one or more words. Each lane gets the one before it, and the first
 * gets the last of `before`. */
VIV_FN viv_word viv_from_above(viv_word before, viv_word word) {
    viv_word first = {UINT64_MAX};
    return viv_lanes_up(VIV_LANES == 8 ? word : viv_select(viv_lanes_down(first), before, word));
}

VIV_FN viv_word viv_from_below(viv_word word, viv_word after) {
    viv_word first = {UINT64_MAX};
    return viv_lanes_down(VIV_LANES == 8 ? word : viv_select(first, after, word));
}

#endif
