/* Draws pictures of cells with GL ES 3.0. Its context must be current for every call. */
#ifndef VIV_VIEW_RENDERER_H
#define VIV_VIEW_RENDERER_H

#include "scene/picture.h"

typedef struct renderer renderer;

/* Frames after which no colour or trail depends on what came before them. */
enum {
    RENDERER_MEMORY_FRAMES = 50
};

viv_status renderer_new(renderer **painter, viv_error *error);
void renderer_free(renderer *painter);

/* Takes in the next frame's cells, and ages the colours. */
viv_status renderer_update(renderer *painter, const picture *frame, viv_error *error);
/* Gives each texel's relative luminance, of 255 and undimmed, until the next call. Rows are rounded
 * up to four texels. */
viv_status renderer_read_light(renderer *painter, viv_image *light, viv_error *error);
/* The share of their light to draw from now on; at first 1. */
void renderer_set_gain(renderer *painter, double gain);
/* Draws them to a framebuffer of the picture's size; 0 is the window. */
void renderer_draw(renderer *painter, uint32_t framebuffer);
/* Draws them off screen, and gives RGBA rows from the bottom up that live until the next call. */
viv_status renderer_read(renderer *painter, const uint8_t **pixels, viv_error *error);
/* Of the newest frame. */
const camera *renderer_view(const renderer *painter);
/* Release `*png` with free(). */
viv_status renderer_encode_png(renderer *painter, void **png, size_t *size, viv_error *error);
viv_status renderer_write_png(renderer *painter, const char *path, viv_error *error);

#endif
