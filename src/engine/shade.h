/* Filling a viv_shading's pixels. Pixels outside it are ignored. */
#ifndef VIV_ENGINE_SHADE_H
#define VIV_ENGINE_SHADE_H

#include <vivace/universe.h>

#include "base/number.h"

/* The pixel that covers the cell (x, y) holds this many live cells. */
void viv_shade_pixel(viv_shading *shading, int64_t x, int64_t y, viv_u128 population);

/* For levels up to 6: the pixels of a 64x64 tile whose corner is also a pixel's. */
void viv_shade_tile(viv_shading *shading, int64_t x, int64_t y, const uint64_t *rows,
                    size_t stride);

#endif
