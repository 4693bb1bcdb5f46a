/* A flash gauge tells how much of each part of the screen is flashing.
 *
 * The screen is cut into square blocks, and each block into square spots of up to 0.1 degree. WCAG
 * exempts patterns that are both fine and balanced. So a spot's meters follow one pixel, and count
 * only changes that are not fine. What is fine but not balanced shows in a block's mean, and in the
 * mean of its surroundings too. */
#ifndef VIV_SCENE_SHOW_FLASH_GAUGE_H
#define VIV_SCENE_SHOW_FLASH_GAUGE_H

#include "scene/show/flash_meter.h"

#include <vivace/base.h>

/* Items in rows, each for an equal part of the screen. */
typedef struct flash_grid {
    int width, height;
    size_t item_bytes;
    void *items;
} flash_grid;

/* Makes the items zero, or copies them from the same places in `old`, if that has any. */
viv_status flash_grid_new(flash_grid *grid, int width, int height, size_t item_bytes,
                          const flash_grid *old, viv_error *error);

typedef struct flash_gauge {
    int width, height, spot, block;   /* in pixels */
    double field_width, field_height; /* 10 degrees, in pixels */
    bool cells_are_fine;
    flash_grid spots[FLASH_KINDS], blocks[FLASH_KINDS], surroundings[FLASH_KINDS]; /* of meters */
    flash_grid means;                /* of flash_colour, for each block */
    flash_grid counted[FLASH_KINDS]; /* of int8_t: each spot's change, or 0 if that is exempt */
    int frames_without_red;
    uint32_t linear[256];
} flash_gauge;

/* The gauge remembers what `old` has seen, which may be zero. Close it even if this fails. */
viv_status flash_gauge_open(flash_gauge *self, int width, int height, int cell,
                            const flash_gauge *old, viv_error *error);
void flash_gauge_close(flash_gauge *self);

/* Measures rows of RGBA as the next frame, in place of any that was measured before. */
void flash_gauge_measure(flash_gauge *self, const uint8_t *pixels);

/* A place passes a limit with over `most` transitions in some of the frames. */
typedef struct flash_limit {
    uint32_t frames; /* Bit n is for the nth frame before the measured one. */
    int most;
    bool is_concurrent; /* Only places that make a transition in the measured frame count. */
} flash_limit;

/* Gives the share of a block that passes the limit. */
double flash_gauge_share(const flash_gauge *self, int column, int row, flash_limit limit);
/* Notes that the measured frame is shown. */
void flash_gauge_advance(flash_gauge *self);

#endif
