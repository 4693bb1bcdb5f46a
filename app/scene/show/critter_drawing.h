/* What critters look like: each is drawn from above, as a few dozen strokes. */
#ifndef VIV_SCENE_SHOW_CRITTER_DRAWING_H
#define VIV_SCENE_SHOW_CRITTER_DRAWING_H

#include "scene/show/critters.h"
#include "scene/stroke.h"
#include "scene/theme.h"

/* Adds the strokes, at `scale` pixels a cell. In a grey theme, critters are grey too. */
viv_status critter_list_draw(const critter_list *critters, const torus *grid, int scale,
                             const theme *colours, stroke_list *strokes, viv_error *error);

#endif
