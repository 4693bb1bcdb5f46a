/* The noise filter averages each pixel over the frames since it last changed. Where those are too
 * few, as on someone who walks, it removes the detail that is no stronger than the noise left.
 *
 * It measures noise between frames, so a still picture passes through unchanged. */
#ifndef VIV_SCENE_SHOW_NOISE_FILTER_H
#define VIV_SCENE_SHOW_NOISE_FILTER_H

#include <vivace/image.h>

typedef struct noise_filter {
    int width, height;
    int frames;      /* so far, up to a few; 0 starts again from the next */
    float noise;     /* the camera's standard deviation, in greys */
    float *clean;    /* the result; a pixel is half a grey more, so that none is 0 */
    float *mean;     /* over time */
    float *variance; /* of that mean, as a share of a frame's */
    float *work[4];
} noise_filter;

viv_status noise_filter_open(noise_filter *self, int width, int height, viv_error *error);
void noise_filter_close(noise_filter *self);

/* Both pictures have the filter's size, and no gaps between rows. `other` is the frame before. For
 * the first frame it is the one after, or else the same. A strength of 0 copies the frame. */
void noise_filter_take(noise_filter *self, const viv_image *frame, const viv_image *other,
                       double strength);

#endif
