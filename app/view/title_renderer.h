/* Draws one title over whatever framebuffer and viewport are set. Pango shapes its text, orders it,
 * and finds a font for each script. */
#ifndef VIV_VIEW_TITLE_RENDERER_H
#define VIV_VIEW_TITLE_RENDERER_H

#include "scene/title.h"

typedef struct title_renderer title_renderer;

viv_status title_renderer_new(title_renderer **self, viv_error *error);
void title_renderer_free(title_renderer *self);
/* This costs nothing if the title is the same as the last. */
viv_status title_renderer_update(title_renderer *self, const title *wanted, viv_error *error);
/* Tells whether the title has a character that no installed font has. */
bool title_renderer_lacks_font(const title_renderer *self);
/* The title lies on a screen of that size, which is then given quarter turns clockwise. */
void title_renderer_draw(const title_renderer *self, int width, int height, int turns);

#endif
