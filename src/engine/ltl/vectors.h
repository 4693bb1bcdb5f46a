/* The widest vector of this instruction set, with lanes of 1, 2, 4 or 8 bytes. Each `size` is a
 * constant once the function is inlined. */
#ifndef VIV_ENGINE_LTL_VECTORS_H
#define VIV_ENGINE_LTL_VECTORS_H

#include <stdint.h>
#include <string.h>

#if defined(VIV_PORTABLE) || !defined(__SSE2__)
#define VIV_VECTOR_BYTES 16
#else
#include <immintrin.h>
#if defined(__AVX512BW__)
#define VIV_VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VIV_VECTOR_BYTES 32
#else
#define VIV_VECTOR_BYTES 16
#define VIV_VECTOR_SSE2
#endif
#endif

#define VIV_INLINE static inline __attribute__((always_inline))

typedef uint64_t viv_vector __attribute__((vector_size(VIV_VECTOR_BYTES)));
typedef uint32_t viv_lanes4 __attribute__((vector_size(VIV_VECTOR_BYTES)));
typedef uint16_t viv_lanes2 __attribute__((vector_size(VIV_VECTOR_BYTES)));
typedef uint8_t viv_lanes1 __attribute__((vector_size(VIV_VECTOR_BYTES)));

enum {
    VIV_VECTOR_WORDS = VIV_VECTOR_BYTES / 8
};

#define VIV_BY_LANE(a, operator, b, size)                                                          \
    ((size) == 1   ? (viv_vector)((viv_lanes1)(a) operator(viv_lanes1)(b))                         \
     : (size) == 2 ? (viv_vector)((viv_lanes2)(a) operator(viv_lanes2)(b))                         \
                   : (viv_vector)((viv_lanes4)(a) operator(viv_lanes4)(b)))

VIV_INLINE viv_vector viv_vector_load(const void *from) {
    viv_vector loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

VIV_INLINE void viv_vector_store(void *to, viv_vector value) {
    memcpy(to, &value, sizeof value);
}

VIV_INLINE viv_vector viv_vector_add(viv_vector a, viv_vector b, int size) {
    return VIV_BY_LANE(a, +, b, size);
}

VIV_INLINE viv_vector viv_vector_subtract(viv_vector a, viv_vector b, int size) {
    return VIV_BY_LANE(a, -, b, size);
}

VIV_INLINE viv_vector viv_vector_multiply(viv_vector a, viv_vector b, int size) {
    return VIV_BY_LANE(a, *, b, size);
}

VIV_INLINE viv_vector viv_vector_of(int32_t value, int size) {
    return size == 1   ? (viv_vector)((viv_lanes1){0} + (uint8_t)value)
           : size == 2 ? (viv_vector)((viv_lanes2){0} + (uint16_t)value)
                       : (viv_vector)((viv_lanes4){0} + (uint32_t)value);
}

/* Gives the lower or upper half of the lanes, which have 1 or 2 bytes, as signed numbers of twice
 * the size. */
VIV_INLINE viv_vector viv_vector_widen(viv_vector value, int half, int size) {
#if VIV_VECTOR_BYTES == 64
    __m256i part = half ? _mm512_extracti64x4_epi64((__m512i)value, 1)
                        : _mm512_castsi512_si256((__m512i)value);
    return (viv_vector)(size == 1 ? _mm512_cvtepi8_epi16(part) : _mm512_cvtepi16_epi32(part));
#elif VIV_VECTOR_BYTES == 32
    __m128i part =
        half ? _mm256_extracti128_si256((__m256i)value, 1) : _mm256_castsi256_si128((__m256i)value);
    return (viv_vector)(size == 1 ? _mm256_cvtepi8_epi16(part) : _mm256_cvtepi16_epi32(part));
#else
    typedef int8_t signed1 __attribute__((vector_size(VIV_VECTOR_BYTES)));
    typedef int16_t signed2 __attribute__((vector_size(VIV_VECTOR_BYTES)));
    typedef int16_t wide2 __attribute__((vector_size(2 * VIV_VECTOR_BYTES)));
    typedef int32_t wide4 __attribute__((vector_size(2 * VIV_VECTOR_BYTES)));
    const wide2 twos = __builtin_convertvector((signed1)value, wide2);
    const wide4 fours = __builtin_convertvector((signed2)value, wide4);
    return viv_vector_load((size == 1 ? (const char *)&twos : (const char *)&fours) +
                           (half ? VIV_VECTOR_BYTES : 0));
#endif
}

/* Gives a bit for each lane in which `a` is at most `b`, without signs. */
VIV_INLINE uint64_t viv_vector_at_most(viv_vector a, viv_vector b, int size) {
#if VIV_VECTOR_BYTES == 64
    return size == 1   ? _mm512_cmple_epu8_mask((__m512i)a, (__m512i)b)
           : size == 2 ? _mm512_cmple_epu16_mask((__m512i)a, (__m512i)b)
                       : _mm512_cmple_epu32_mask((__m512i)a, (__m512i)b);
#else
    const viv_vector flags = VIV_BY_LANE(a, <=, b, size);
#if VIV_VECTOR_BYTES == 32
    const __m256i all = (__m256i)flags;
    return (uint32_t)(size == 1 ? _mm256_movemask_epi8(all)
                      : size == 2
                          ? _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(all),
                                                              _mm256_extracti128_si256(all, 1)))
                          : _mm256_movemask_ps((__m256)all));
#elif defined(VIV_VECTOR_SSE2)
    const __m128i all = (__m128i)flags;
    return (uint32_t)(size == 1   ? _mm_movemask_epi8(all)
                      : size == 2 ? _mm_movemask_epi8(_mm_packs_epi16(all, _mm_setzero_si128()))
                                  : _mm_movemask_ps((__m128)all));
#else
    /* Each lane keeps a bit of its own, and the product adds them up in the top lane. */
    const uint64_t bits = size == 1   ? 0x8040201008040201
                          : size == 2 ? 0x8000400020001
                                      : 0x200000001;
    const uint64_t ones = size == 1 ? 0x101010101010101 : size == 2 ? 0x1000100010001 : 0x100000001;
    const int shift = 64 - 8 * size;
    return (flags[0] & bits) * ones >> shift | (flags[1] & bits) * ones >> shift << 8 / size;
#endif
#endif
}

/* Gives a bit for each word that is not zero. */
VIV_INLINE uint64_t viv_vector_nonzero_words(viv_vector words) {
#if VIV_VECTOR_BYTES == 64
    return _mm512_test_epi64_mask((__m512i)words, (__m512i)words);
#elif VIV_VECTOR_BYTES == 32
    return (uint32_t)_mm256_movemask_pd((__m256d)(words != 0));
#else
    return (words[0] != 0) + 2U * (words[1] != 0);
#endif
}

/* Fills each word with copies of one byte. The bytes come from one vector's share of `word`. */
VIV_INLINE viv_vector viv_vector_spread(uint64_t word, int share) {
    const uint64_t ones = 0x0101010101010101;
#if VIV_VECTOR_BYTES == 64
    (void)share;
    const viv_vector bytes = (viv_vector){0, 1, 2, 3, 4, 5, 6, 7} * ones;
    return (viv_vector)_mm512_shuffle_epi8((__m512i)((viv_vector){0} + word), (__m512i)bytes);
#elif VIV_VECTOR_BYTES == 32
    const viv_vector bytes = ((viv_vector){0, 1, 2, 3} + 4 * (uint64_t)share) * ones;
    return (viv_vector)_mm256_shuffle_epi8((__m256i)((viv_vector){0} + word), (__m256i)bytes);
#else
    word >>= 16 * share;
    return (viv_vector){(word & 0xff) * ones, (word >> 8 & 0xff) * ones};
#endif
}

/* Gives a byte of 0 or 1 for each bit in one vector's share of `word`. */
VIV_INLINE viv_vector viv_vector_of_bits(uint64_t word, int share) {
#if VIV_VECTOR_BYTES == 64
    (void)share;
    return (viv_vector)_mm512_maskz_mov_epi8(word, _mm512_set1_epi8(1));
#else
    const viv_vector bits = (viv_vector){0} + 0x8040201008040201;
    return VIV_BY_LANE(viv_vector_spread(word, share) & bits, ==, bits, 1) & 0x0101010101010101;
#endif
}

#endif
