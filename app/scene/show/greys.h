/* Pictures with fractions of a grey, which a dim camera needs: rows of floats with no gaps. */
#ifndef VIV_SCENE_SHOW_GREYS_H
#define VIV_SCENE_SHOW_GREYS_H

#include <stddef.h>

/* Blurs by 1 2 1 on both axes, with taps `step` pixels apart. Edge pixels are repeated. Blurs with
 * steps of 1, 2 and 4, one after the other, make a blur that is twice as wide each time. */
void greys_blur(float *restrict to, const float *restrict from, int width, int height, int step);

/* Gives the value that a share of the values lie below, and leaves them in another order. */
float greys_quantile(float *values, size_t count, double share);

/* Unlike fmaxf and fminf, these are vectorised. */
static inline float larger(float a, float b) {
    return a > b ? a : b;
}

static inline float smaller(float a, float b) {
    return a < b ? a : b;
}

#endif
