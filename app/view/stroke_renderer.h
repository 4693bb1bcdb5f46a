/* Draws strokes with GL ES 3.0, over whatever framebuffer and viewport are set. */
#ifndef VIV_VIEW_STROKE_RENDERER_H
#define VIV_VIEW_STROKE_RENDERER_H

#include "scene/stroke.h"

typedef struct stroke_renderer stroke_renderer;

viv_status stroke_renderer_new(stroke_renderer **self, viv_error *error);
void stroke_renderer_free(stroke_renderer *self);
/* The strokes lie on a screen of that size, which is then given quarter turns clockwise. */
void stroke_renderer_draw(const stroke_renderer *self, const stroke_list *strokes, int width,
                          int height, int turns);

#endif
