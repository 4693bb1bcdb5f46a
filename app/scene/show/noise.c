#include "scene/show/noise.h"

#include "scene/show/greys.h"

#include <math.h>

enum {
    SQUARE = 3,  /* pixels a side; neighbours share their noise after demosaicing and JPEG */
    SQUARES = 4, /* to a patch's side */
    PATCH = SQUARE * SQUARES,
    PATCHES = 16, /* to the picture's side */
    ALL_PATCHES = PATCHES * PATCHES,
    LEAST_PATCHES = 8, /* that tell anything */
    CLIPPED = 3        /* Within this many greys of black or white, noise is cut off. */
};

/* The calmer patches are trusted, as the others may hold movement. In pure noise, the variance at
 * that quantile falls short by a known factor. */
static const float CALM_QUANTILE = 0.3F, CALM_SHORTFALL = 0.73F;
static const float MOST_NOISE = 24;

typedef struct patch {
    float grey, rise, variance;
} patch;

static int sum_of_square(const viv_image *image, int left, int top) {
    int sum = 0;
    for (int y = top; y < top + SQUARE; y++) {
        for (int x = left; x < left + SQUARE; x++) {
            sum += image->pixels[(size_t)y * image->stride + (size_t)x];
        }
    }
    return sum;
}

static patch measure(const viv_image *frame, const viv_image *last, int left, int top) {
    int greys = 0;
    int changes = 0;
    int squared_changes = 0;
    for (int y = top; y < top + PATCH; y += SQUARE) {
        for (int x = left; x < left + PATCH; x += SQUARE) {
            int grey = sum_of_square(frame, x, y);
            int change = grey - sum_of_square(last, x, y);
            greys += grey;
            changes += change;
            squared_changes += change * change;
        }
    }
    float pixels = PATCH * PATCH;
    float spread = (float)squared_changes - (float)changes * (float)changes / (SQUARES * SQUARES);
    return (patch){(float)greys / pixels, (float)changes / pixels,
                   larger(spread, 0) / pixels / 2 / CALM_SHORTFALL};
}

/* Gives the variance among patches from one grey to another, or 0 if there are too few. */
static float variance_among(const patch *patches, size_t count, float darkest, float lightest) {
    float variances[ALL_PATCHES];
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        variances[found] = patches[i].variance;
        found += patches[i].grey >= darkest && patches[i].grey <= lightest;
    }
    return found >= LEAST_PATCHES ? greys_quantile(variances, found, CALM_QUANTILE) : 0;
}

noise_reading noise_between(const viv_image *frame, const viv_image *last) {
    patch patches[ALL_PATCHES];
    size_t count = 0;
    size_t clipped = 0;
    if (frame->width < PATCH || frame->height < PATCH) {
        return (noise_reading){0};
    }
    for (int i = 0; i < ALL_PATCHES; i++) {
        patch one = measure(frame, last, (frame->width - PATCH) * (i % PATCHES) / (PATCHES - 1),
                            (frame->height - PATCH) * (i / PATCHES) / (PATCHES - 1));
        bool is_clipped = one.grey < CLIPPED || one.grey > UINT8_MAX - CLIPPED;
        patches[is_clipped ? ALL_PATCHES - ++clipped : count++] = one;
    }
    /* Clipped patches are listed last, and count only if there is little else. */
    count += count < ALL_PATCHES / 4 ? clipped : 0;
    float greys[ALL_PATCHES];
    float rises[ALL_PATCHES];
    float variances_a_grey[ALL_PATCHES];
    for (size_t i = 0; i < count; i++) {
        greys[i] = patches[i].grey;
        rises[i] = patches[i].rise;
        variances_a_grey[i] = patches[i].variance / (patches[i].grey + 1);
    }
    float light = greys_quantile(greys, count, 0.95);
    float usual = variance_among(patches, count, 0, UINT8_MAX);
    /* Noise grows no faster than the light's own shot noise does. Any more is movement. */
    float in_light = smaller(variance_among(patches, count, 0.6F * light, UINT8_MAX),
                             light * greys_quantile(variances_a_grey, count, CALM_QUANTILE));
    float in_dark = smaller(variance_among(patches, count, 0, 0.4F * light), 2 * usual);
    return (noise_reading){smaller(sqrtf(larger(usual, larger(in_light, in_dark))), MOST_NOISE),
                           greys_quantile(rises, count, 0.5)};
}
