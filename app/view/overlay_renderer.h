/* Draws a scene's overlay with GL ES 3.0, over whatever framebuffer and viewport are set. */
#ifndef VIV_VIEW_OVERLAY_RENDERER_H
#define VIV_VIEW_OVERLAY_RENDERER_H

#include "scene/overlay.h"

typedef struct overlay_renderer overlay_renderer;

/* `density` is the screen's pixels for each pixel of an ordinary one. */
viv_status overlay_renderer_new(overlay_renderer **self, float density, viv_error *error);
void overlay_renderer_free(overlay_renderer *self);
overlay_metrics overlay_renderer_metrics(const overlay_renderer *self);
/* The overlay lies on a screen of that size, which is then given quarter turns clockwise. */
void overlay_renderer_draw(overlay_renderer *self, const overlay *layer, int width, int height,
                           int turns);

#endif
