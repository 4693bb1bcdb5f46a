/* Measuring a camera's noise, from the differences between two of its frames. */
#ifndef VIV_SCENE_SHOW_NOISE_H
#define VIV_SCENE_SHOW_NOISE_H

#include <vivace/image.h>

typedef struct noise_reading {
    /* The standard deviation, in greys, of white noise that is as strong in small squares. It is
     * that of the light or the dark parts, whichever have more. */
    float noise;
    float rise; /* the greys by which most of the picture has brightened */
} noise_reading;

noise_reading noise_between(const viv_image *frame, const viv_image *last);

#endif
