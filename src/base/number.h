/* Small numeric helpers, and 128-bit counts. */
#ifndef VIV_BASE_NUMBER_H
#define VIV_BASE_NUMBER_H

#include <vivace/base.h>

__extension__ typedef unsigned __int128 viv_u128;
__extension__ typedef __int128 viv_i128;

static inline int64_t viv_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t viv_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t viv_clamp(int64_t value, int64_t low, int64_t high) {
    return viv_max(low, viv_min(value, high));
}

/* `a` must not be negative. */
static inline int64_t viv_divide_up(int64_t a, int64_t b) {
    return a / b + (a % b != 0);
}

/* Rounds towards minus infinity, for `b` above 0. */
static inline viv_i128 viv_divide_down(viv_i128 a, viv_i128 b) {
    return a / b - (a % b < 0);
}

static inline int64_t viv_round_up(int64_t a, int64_t multiple) {
    return viv_divide_up(a, multiple) * multiple;
}

/* The result is never negative, unlike that of `%`. */
static inline int64_t viv_modulo(int64_t a, int64_t b) {
    return (a % b + b) % b;
}

static inline int64_t viv_gcd(int64_t a, int64_t b) {
    return b == 0 ? a : viv_gcd(b, a % b);
}

/* Gives a mask of the lowest `count` bits, for a count from 0 to 64. */
static inline uint64_t viv_low_bits(int64_t count) {
    return count >= 64 ? ~UINT64_C(0) : (UINT64_C(1) << count) - 1;
}

static inline viv_count viv_count_from(viv_u128 value) {
    return (viv_count){.high = (uint64_t)(value >> 64), .low = (uint64_t)value};
}

static inline viv_count viv_count_add(viv_count a, viv_count b) {
    return viv_count_from(((viv_u128)(a.high + b.high) << 64) + a.low + b.low);
}

static inline double viv_count_as_double(viv_count count) {
    return (double)count.high * 0x1p64 + (double)count.low;
}

/* Turns each byte of a uint64_t, or of a vector of them, into the number of its set bits. Baseline
 * x86-64 has no instruction that counts bits, and the compiler would make a slow call. */
#define VIV_COUNT_BITS_BY_BYTE(word)                                                               \
    do {                                                                                           \
        (word) -= ((word) >> 1) & UINT64_C(0x5555555555555555);                                    \
        (word) = ((word)&UINT64_C(0x3333333333333333)) +                                           \
                 (((word) >> 2) & UINT64_C(0x3333333333333333));                                   \
        (word) = ((word) + ((word) >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);                          \
    } while (0)

static inline uint64_t viv_count_bits(uint64_t word) {
    VIV_COUNT_BITS_BY_BYTE(word);
    return (word * UINT64_C(0x0101010101010101)) >> 56;
}

#endif
