/* The themes. */
#ifndef VIV_VIEW_PALETTE_H
#define VIV_VIEW_PALETTE_H

#include "scene/picture.h"
#include "view/looks.h"

/* The colour of each look, as 0xBBGGRR. */
void palette_fill(theme colours, uint32_t palette[LOOK_COUNT]);

#endif
