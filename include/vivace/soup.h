/* Seeded random soups, the same on every machine.
 *
 * A soup starts at (-(width / 2), -(height / 2)). At density 0.5 each row takes ceil(width / 64)
 * outputs of splitmix64 started at the seed, top row first, and bit i of a row's word j is column
 * 64 j + i. Other densities are rounded to 32 binary places, and take one output a word for each
 * place up to the last 1. */
#ifndef VIVACE_SOUP_H
#define VIVACE_SOUP_H

#include <vivace/bitmap.h>

typedef struct viv_soup {
    int64_t width, height; /* 1 to VIV_MAX_GRID_SIDE */
    uint64_t seed;
    double density; /* the chance that a cell lives, 0 to 1 */
} viv_soup;

VIV_API viv_rect viv_soup_area(const viv_soup *soup);
/* Fills the bitmap with the part of the soup under it, in time that follows the bitmap's size. */
VIV_API void viv_soup_read(const viv_soup *soup, viv_bitmap *bitmap);

#endif
