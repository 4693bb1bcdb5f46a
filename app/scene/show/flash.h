/* The flash limiter, for WCAG 2.3.1. docs/flashing.md says what it counts as a flash.
 *
 * It judges each frame before that is shown. Where the frame would make too large an area flash too
 * often, those blocks keep their last pixels, and then follow the frames more and more closely. So
 * it works for any colours, and all other pixels stay as they are. */
#ifndef VIV_SCENE_SHOW_FLASH_H
#define VIV_SCENE_SHOW_FLASH_H

#include <vivace/base.h>

typedef struct flash_limiter flash_limiter;

typedef struct flash_frame {
    const uint8_t *pixels; /* rows of RGBA that fill the screen, and are opaque */
    int width, height;     /* These may change between frames. */
    int cell;              /* the side of a cell, in pixels */
} flash_frame;

viv_status flash_limiter_new(flash_limiter **self, viv_error *error);
void flash_limiter_free(flash_limiter *self);

/* Takes up to 30 frames a second. `*held` is NULL if the frame may be shown as it is. Otherwise it
 * is the frame to show instead, until the next call, with an alpha of 0 in the held blocks. */
viv_status flash_limiter_take(flash_limiter *self, flash_frame frame, double now,
                              const uint8_t **held, viv_error *error);

#endif
