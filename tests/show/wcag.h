/* WCAG 2.2's general and red flash thresholds, written from their definition. This shares no code
 * with the limiter, and looks at every pixel and every field. */
#ifndef VIV_TESTS_SHOW_WCAG_H
#define VIV_TESTS_SHOW_WCAG_H

#include <stdint.h>

typedef struct video {
    int width, height, frames; /* at 30 a second */
    uint8_t *pixels;           /* RGBA */
} video;

/* Gives the largest share of a 10 degree field that flashes concurrently, for more than the third
 * time in a second. Over 0.25 fails. */
double wcag_flashing_share(const video *clip);

#endif
