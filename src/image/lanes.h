/* Vectors of 16-bit greys, and the two operations on them that C cannot spell. */
#ifndef VIV_IMAGE_LANES_H
#define VIV_IMAGE_LANES_H

#include <stdint.h>

#if defined(__AVX512BW__)
#include <immintrin.h>
#define GREY_LANES 32
#elif defined(__AVX2__)
#include <immintrin.h>
#define GREY_LANES 16
#elif defined(__SSE2__) && !defined(VIV_PORTABLE)
#include <emmintrin.h>
#define GREY_LANES 8
#elif defined(__aarch64__) && !defined(VIV_PORTABLE)
#include <arm_neon.h>
#define GREY_LANES 8
#else
#define GREY_LANES 8
#endif

typedef int16_t greys __attribute__((vector_size(2 * GREY_LANES), aligned(2), may_alias));

/* Each lane times weight / 2^15, rounded. The weight is under 2^13. */
static inline greys greys_weigh(greys value, int16_t weight) {
#if defined(__AVX512BW__)
    return (greys)_mm512_mulhrs_epi16((__m512i)value, _mm512_set1_epi16(weight));
#elif defined(__AVX2__)
    return (greys)_mm256_mulhrs_epi16((__m256i)value, _mm256_set1_epi16(weight));
#elif defined(__SSE2__) && !defined(VIV_PORTABLE)
    return ((greys)_mm_mulhi_epi16((__m128i)value, _mm_set1_epi16((int16_t)(4 * weight))) + 1) >> 1;
#elif defined(__aarch64__) && !defined(VIV_PORTABLE)
    return (greys)vqrdmulhq_n_s16((int16x8_t)value, weight);
#else
    for (int i = 0; i < GREY_LANES; i++) {
        value[i] = (int16_t)((value[i] * weight + (1 << 14)) >> 15);
    }
    return value;
#endif
}

/* A bit for each lane that is negative, the first lowest. */
static inline uint64_t greys_signs(greys value) {
#if defined(__AVX512BW__)
    return _mm512_movepi16_mask((__m512i)value);
#elif defined(__AVX2__)
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(
        _mm256_castsi256_si128((__m256i)value), _mm256_extracti128_si256((__m256i)value, 1)));
#elif defined(__SSE2__) && !defined(VIV_PORTABLE)
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16((__m128i)value, _mm_setzero_si128()));
#elif defined(__aarch64__) && !defined(VIV_PORTABLE)
    return (uint64_t)vaddvq_s16((int16x8_t)((value >> 15) & (greys){1, 2, 4, 8, 16, 32, 64, 128}));
#else
    uint64_t signs = 0;
    for (int i = 0; i < GREY_LANES; i++) {
        signs |= (uint64_t)(value[i] < 0) << i;
    }
    return signs;
#endif
}

#endif
