#include "pattern/bits.h"

#include "base/number.h"

#define INLINE static inline __attribute__((always_inline))

INLINE uint64_t combine(uint64_t old, uint64_t bits, viv_blit_mode mode) {
    return mode == VIV_BLIT_SET ? bits : mode == VIV_BLIT_OR ? old | bits : old & ~bits;
}

/* Copies bits that all land in one word of the target. */
INLINE void copy_few(uint64_t *target, int64_t target_bit, const uint64_t *source,
                     int64_t source_bit, int64_t count, viv_blit_mode mode) {
    const uint64_t *from = source + (source_bit >> 6);
    int64_t shift = source_bit & 63;
    uint64_t bits = from[0] >> shift;
    if (shift + count > 64) {
        bits |= from[1] << (64 - shift);
    }
    uint64_t *to = target + (target_bit >> 6);
    uint64_t mask = viv_low_bits(count) << (target_bit & 63);
    *to ^= (*to ^ combine(*to, bits << (target_bit & 63), mode)) & mask;
}

INLINE void copy_in_mode(uint64_t *restrict target, int64_t target_bit,
                         const uint64_t *restrict source, int64_t source_bit, int64_t count,
                         viv_blit_mode mode) {
    int64_t head = viv_min(count, -target_bit & 63);
    if (head > 0) {
        copy_few(target, target_bit, source, source_bit, head, mode);
    }
    uint64_t *to = target + ((target_bit + head) >> 6);
    const uint64_t *from = source + ((source_bit + head) >> 6);
    int64_t shift = (source_bit + head) & 63;
    int64_t words = (count - head) >> 6;
    if (shift == 0) {
        for (int64_t i = 0; i < words; i++) {
            to[i] = combine(to[i], from[i], mode);
        }
    } else {
        for (int64_t i = 0; i < words; i++) {
            to[i] = combine(to[i], from[i] >> shift | from[i + 1] << (64 - shift), mode);
        }
    }
    int64_t done = head + words * 64;
    if (done < count) {
        copy_few(target, target_bit + done, source, source_bit + done, count - done, mode);
    }
}

void viv_bits_copy(uint64_t *target, int64_t target_bit, const uint64_t *source, int64_t source_bit,
                   int64_t count, viv_blit_mode mode) {
    if (mode == VIV_BLIT_SET) {
        copy_in_mode(target, target_bit, source, source_bit, count, VIV_BLIT_SET);
    } else if (mode == VIV_BLIT_OR) {
        copy_in_mode(target, target_bit, source, source_bit, count, VIV_BLIT_OR);
    } else {
        copy_in_mode(target, target_bit, source, source_bit, count, VIV_BLIT_CLEAR);
    }
}

static uint64_t word_within(const uint64_t *words, int64_t index, int64_t count) {
    return words[index] & viv_low_bits(count - index * 64);
}

bool viv_bits_extent(const uint64_t *words, int64_t count, int64_t *first, int64_t *last) {
    int64_t low = 0;
    int64_t high = viv_divide_up(count, 64) - 1;
    while (low <= high && word_within(words, low, count) == 0) {
        low++;
    }
    if (low > high) {
        return false;
    }
    while (word_within(words, high, count) == 0) {
        high--;
    }
    *first = low * 64 + __builtin_ctzll(words[low]);
    *last = high * 64 + 63 - __builtin_clzll(word_within(words, high, count));
    return true;
}

/* Swaps the two off-diagonal quarters of the square, then those of each quarter, and so on. */
void viv_transpose_bits(uint64_t rows[64]) {
#pragma GCC unroll 6
    for (int width = 32; width > 0; width /= 2) {
        for (int top = 0; top < 64; top += 2 * width) {
            for (int y = top; y < top + width; y++) {
                uint64_t differing = (rows[y] >> width ^ rows[y + width]) & viv_lower_halves(width);
                rows[y] ^= differing << width;
                rows[y + width] ^= differing;
            }
        }
    }
}
