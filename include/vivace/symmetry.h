/* The eight symmetries of a square, about the cell (0, 0). y runs down, so turns are clockwise. */
#ifndef VIVACE_SYMMETRY_H
#define VIVACE_SYMMETRY_H

#include <vivace/base.h>

/* Three bits: first swap x and y (4), then negate x (1) and y (2). */
typedef enum viv_symmetry {
    VIV_IDENTITY,     /* ( x,  y) */
    VIV_FLIP_X,       /* (-x,  y) */
    VIV_FLIP_Y,       /* ( x, -y) */
    VIV_ROTATE_180,   /* (-x, -y) */
    VIV_SWAP_XY,      /* ( y,  x) */
    VIV_ROTATE_90,    /* (-y,  x) */
    VIV_ROTATE_270,   /* ( y, -x) */
    VIV_SWAP_XY_FLIP, /* (-y, -x) */
    VIV_SYMMETRY_COUNT
} viv_symmetry;

/* "id", "flip_x", "flip_y", "rot180", "swap_xy", "rot90", "rot270" or "swap_xy_flip"; NULL for a
 * value that is out of range. */
VIV_API const char *viv_symmetry_name(viv_symmetry symmetry);

#endif
