/* Pixels to cells. Compiled once for each instruction set.
 *
 * Layout: a grey is 16 bits, six of them after the point. The picture is taken in strips of STRIP
 * columns, top to bottom. Each row is blurred sideways into a ring of the last 21, which fits the
 * first-level cache, and the ring is blurred downwards straight into bits.
 *
 * A blur is the middle grey plus weighted sums of (left + right - 2 middle). That takes ten
 * products for 21 taps, and is exact wherever the picture is flat. */
#include "base/number.h"
#include "image/image.h"
#include "image/lanes.h"

enum {
    REACH = 10,
    TAPS = 2 * REACH + 1,
    ONE = 64,
    STRIP = 640
};

/* Of 2^15, at distances 1 to 10. */
static const int16_t WEIGHTS[REACH] = {3584, 3174, 2591, 1951, 1355, 867, 512, 279, 140, 65};

static inline greys load(const int16_t *at) {
    return *(const greys *)at;
}

static inline greys blur(const int16_t *const taps[TAPS], int x) {
    greys sum = load(taps[REACH] + x);
    greys twice = sum + sum;
#pragma GCC unroll 10
    for (int i = 1; i <= REACH; i++) {
        sum += greys_weigh(load(taps[REACH - i] + x) + load(taps[REACH + i] + x) - twice,
                           WEIGHTS[i - 1]);
    }
    return sum;
}

/* `count` pixels from column `first`, which may start and end outside the row. */
static inline void widen(int16_t *restrict to, const viv_image *image, int y, int first,
                         int count) {
    const uint8_t *restrict row = viv_image_row(image, y);
    int start = (int)viv_max(-first, 0);
    int end = (int)viv_min(image->width - first, count);
    for (int i = 0; i < start; i++) {
        to[i] = (int16_t)(row[0] * ONE);
    }
    for (int i = start; i < end; i++) {
        to[i] = (int16_t)(row[first + i] * ONE);
    }
    for (int i = end; i < count; i++) {
        to[i] = (int16_t)(row[image->width - 1] * ONE);
    }
}

static inline void blur_sideways(int16_t *restrict to, const int16_t *wide, int count) {
    const int16_t *taps[TAPS];
#pragma GCC unroll 21
    for (int i = 0; i < TAPS; i++) {
        taps[i] = wide + i;
    }
    for (int x = 0; x < count; x += GREY_LANES) {
        *(greys *)(to + x) = blur(taps, x);
    }
}

static inline void store(viv_bitmap *cells, int x, int y, uint64_t dead) {
    cells->words[(size_t)y * cells->stride + (size_t)x / 64] =
        ~dead & viv_low_bits(cells->area.width - x);
}

static void sharpen_strip(viv_bitmap *cells, const viv_image *image, int left, int16_t least) {
    _Alignas(64) int16_t ring[TAPS][STRIP];
    _Alignas(64) int16_t wide[STRIP + 2 * REACH];
    int count = (int)viv_min(STRIP, viv_round_up(image->width - left, 64));
    for (int y = 0, blurred = 0; y < image->height; y++) {
        for (; blurred <= y + REACH && blurred < image->height; blurred++) {
            widen(wide, image, blurred, left - REACH, count + 2 * REACH);
            blur_sideways(ring[blurred % TAPS], wide, count);
        }
        const int16_t *taps[TAPS];
        for (int i = 0; i < TAPS; i++) {
            taps[i] = ring[(uint32_t)viv_clamp(y + i - REACH, 0, image->height - 1) % TAPS];
        }
        widen(wide, image, y, left, count);
        for (int x = 0; x < count; x += 64) {
            uint64_t dead = 0;
            for (int i = 0; i < 64; i += GREY_LANES) {
                dead |= greys_signs(load(wide + x + i) - blur(taps, x + i) - least) << i;
            }
            store(cells, left + x, y, dead);
        }
    }
}

static void sharpen(viv_bitmap *cells, const viv_image *image, int level) {
    for (int left = 0; left < image->width; left += STRIP) {
        sharpen_strip(cells, image, left, (int16_t)(level * ONE));
    }
}

static void compare(viv_bitmap *cells, const viv_image *image, const viv_image *other, int level) {
    int16_t least = (int16_t)(level * ONE);
    int16_t ours[64];
    int16_t theirs[64] = {0};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x += 64) {
            widen(ours, image, y, x, 64);
            if (other != NULL) {
                widen(theirs, other, y, x, 64);
            }
            uint64_t dead = 0;
            for (int i = 0; i < 64; i += GREY_LANES) {
                greys change = load(ours + i) - load(theirs + i);
                dead |= greys_signs((change - least) & (-change - least)) << i;
            }
            store(cells, x, y, dead);
        }
    }
}

const viv_image_kernels VIV_FOR_THIS_CPU(viv_image) = {sharpen, compare};
