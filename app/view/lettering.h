/* Draws a scene's overlay with GL ES 3.0, over whatever framebuffer and viewport are set. */
#ifndef VIV_VIEW_LETTERING_H
#define VIV_VIEW_LETTERING_H

#include "scene/overlay.h"

typedef struct lettering lettering;

/* `density` is the screen's pixels for each pixel of an ordinary one. */
viv_status lettering_new(lettering **letters, float density, viv_error *error);
void lettering_free(lettering *letters);
overlay_metrics lettering_metrics(const lettering *letters);
void lettering_draw(lettering *letters, const overlay *layer, int width, int height);

#endif
