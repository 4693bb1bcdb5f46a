/* A palette has a theme's colour for each index of colour_indices.h. */
#ifndef VIV_VIEW_PALETTE_H
#define VIV_VIEW_PALETTE_H

#include "scene/picture.h"
#include "view/colour_indices.h"

/* Fills in the colours for a frame, as 0xBBGGRR. */
void palette_fill(const picture *frame, uint32_t palette[INDEX_COUNT]);
/* Turns 0xRRGGBB into 0xBBGGRR. */
uint32_t palette_entry(uint32_t colour);
/* Tells whether dark colours show best on the theme's background. */
bool palette_is_light(const theme *colours);
/* Gives the same colours with that share of their light. */
void palette_dim(const uint32_t palette[INDEX_COUNT], double gain, uint32_t dimmed[INDEX_COUNT]);
/* Gives each colour's relative luminance as WCAG defines it, from 0 to 255. */
void palette_luminance(const uint32_t palette[INDEX_COUNT], uint8_t luminance[INDEX_COUNT]);

#endif
