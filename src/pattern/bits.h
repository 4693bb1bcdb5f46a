/* Rows of bits, lowest bit first. */
#ifndef VIV_PATTERN_BITS_H
#define VIV_PATTERN_BITS_H

#include <vivace/algebra.h>

/* Combines `count` bits of `source` into `target`. Touches only words that hold those bits. */
void viv_bits_copy(uint64_t *target, int64_t target_bit, const uint64_t *source, int64_t source_bit,
                   int64_t count, viv_blit_mode mode);

/* Does what viv_bitmap_blit does, for a rectangle that lies inside both bitmaps. */
void viv_bitmap_blit_part(viv_bitmap *target, const viv_bitmap *source, viv_rect part,
                          viv_blit_mode mode);

/* Finds the first and last set bit among the first `count`. Returns false if none is set. */
bool viv_bits_extent(const uint64_t *words, int64_t count, int64_t *first, int64_t *last);

/* Gives a mask of the lower half of each group of 2 * `width` bits. */
static inline uint64_t viv_lower_halves(int width) {
    return UINT64_MAX / ((UINT64_C(1) << width) + 1);
}

static inline uint64_t viv_reverse_bits(uint64_t word) {
    word = __builtin_bswap64(word);
    for (int width = 4; width > 0; width /= 2) {
        word = (word >> width & viv_lower_halves(width)) | (word & viv_lower_halves(width))
                                                               << width;
    }
    return word;
}

void viv_transpose_bits(uint64_t rows[64]);

/* Gives the words of the bitmap's row at `y`. */
static inline uint64_t *viv_bitmap_row(const viv_bitmap *bitmap, int64_t y) {
    return bitmap->words + (size_t)(y - bitmap->area.y) * bitmap->stride;
}

static inline uint64_t viv_apply_operation(viv_operation operation, uint64_t first,
                                           uint64_t second) {
    return operation == VIV_UNION          ? first | second
           : operation == VIV_INTERSECTION ? first & second
           : operation == VIV_DIFFERENCE   ? first & ~second
                                           : first ^ second;
}

#define VIV_FAIL_OFF_THE_PLANE(error)                                                              \
    VIV_FAIL(error, VIV_ERR_LIMIT, "cells must lie less than 2^62 from the origin")
#define VIV_FAIL_AT_THE_EDGE(error)                                                                \
    VIV_FAIL(error, VIV_ERR_LIMIT,                                                                 \
             "the pattern has reached the plane's edge, 2^62 cells from the origin")

/* The area is a double, since that of a wide rectangle does not fit 64 bits. */
static inline double viv_area_of(viv_rect rect) {
    return (double)rect.width * (double)rect.height;
}

static inline viv_rect viv_rect_widened(viv_rect rect, int64_t by) {
    return (viv_rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/* Fails for a rectangle that is negative or passes VIV_MAX_COORDINATE. */
viv_status viv_check_rect(viv_rect rect, viv_error *error);

#endif
