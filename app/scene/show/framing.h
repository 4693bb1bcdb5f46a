/* Framing turns, mirrors, crops and zooms a camera's frame, and fits it to the grid. */
#ifndef VIV_SCENE_SHOW_FRAMING_H
#define VIV_SCENE_SHOW_FRAMING_H

#include "scene/show/capture_settings.h"

#include <vivace/image.h>

typedef struct framing {
    int turns;
    bool mirrors;
    viv_rect part;  /* of the frame, once that is turned and mirrored */
    viv_rect place; /* on the grid */
} framing;

framing framing_of(const capture_settings *settings, bool mirrors, const viv_image *frame,
                   viv_rect grid);
bool framing_equal(const framing *a, const framing *b);
/* Fills a picture of the place's size. */
viv_status framing_apply(const framing *self, const viv_image *frame, viv_image *framed,
                         viv_error *error);

/* Turns the grid's size into the size that frames should fit, to keep a pixel for each cell. It
 * grows in few steps, so that a source need seldom be started again. */
void framing_source_size(const capture_settings *settings, int *width, int *height);

#endif
