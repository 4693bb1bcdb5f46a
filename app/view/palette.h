/* The themes. */
#ifndef VIV_VIEW_PALETTE_H
#define VIV_VIEW_PALETTE_H

#include "scene/picture.h"
#include "view/looks.h"

/* The colour of each look, as 0xBBGGRR. */
void palette_fill(const picture *frame, uint32_t palette[LOOK_COUNT]);
/* The same colours with that share of their light. */
void palette_dim(const uint32_t palette[LOOK_COUNT], double gain, uint32_t dimmed[LOOK_COUNT]);
/* WCAG's relative luminance, of 255. */
void palette_luminance(const uint32_t palette[LOOK_COUNT], uint8_t luminance[LOOK_COUNT]);

#endif
