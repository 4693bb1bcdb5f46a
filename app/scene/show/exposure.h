/* Choosing a gain and a threshold that suit the visitor rather than the whole room.
 *
 * A mask has a byte for each pixel, which is 1 for a visitor's. NULL means that none is known. */
#ifndef VIV_SCENE_SHOW_EXPOSURE_H
#define VIV_SCENE_SHOW_EXPOSURE_H

#include <vivace/image.h>

/* Gives the factor, 1 or more, that would make the frame look well lit. */
double exposure_gain(const viv_image *frame, const uint8_t *mask);
/* Gives a level for `threshold`. 256 lets nothing live. */
int exposure_threshold(const viv_image *frame, const uint8_t *mask);

#endif
