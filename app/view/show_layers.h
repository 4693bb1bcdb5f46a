/* Draws what lies over a show's cells: the critters, the caption and the countdown, which are also
 * recorded, and the preview's panel, which is not. */
#ifndef VIV_VIEW_SHOW_LAYERS_H
#define VIV_VIEW_SHOW_LAYERS_H

#include "scene/show/show.h"
#include "view/renderer.h"

typedef struct show_layers show_layers;

/* From now on `cells` draws the layers with every picture. `density` is the screen's pixels for
 * each pixel of an ordinary one. */
viv_status show_layers_new(show_layers **self, renderer *cells, float density, viv_error *error);
void show_layers_free(show_layers *self);
/* Takes the show's newest frame. The show must live until that has been drawn. */
viv_status show_layers_update(show_layers *self, const show *scene, viv_error *error);
/* Tells whether the caption has a character that no installed font has. */
bool show_layers_lack_font(const show_layers *self);
/* Draws the preview's panel, if it is open, over the last picture that was drawn. */
void show_layers_draw_preview(show_layers *self);

#endif
