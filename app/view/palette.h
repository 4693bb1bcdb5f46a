/* A palette has a theme's colour for each index of colour_indices.h. */
#ifndef VIV_VIEW_PALETTE_H
#define VIV_VIEW_PALETTE_H

#include "scene/picture.h"
#include "view/colour_indices.h"

/* Fills in the colours for a frame, as 0xBBGGRR. */
void palette_fill(const picture *frame, uint32_t palette[INDEX_COUNT]);

#endif
