/* The turns and mirrors under which a rule's patterns behave the same.
 *
 * On the square lattice they are numbered as viv_symmetry is. On the hexagonal one, number 6 m + t
 * swaps x and y if m is 1, and then turns t times by 60 degrees. */
#ifndef VIV_ANALYSIS_SYMMETRIES_H
#define VIV_ANALYSIS_SYMMETRIES_H

#include "pattern/cells.h"

typedef struct viv_symmetries {
    bool hexagonal;
    unsigned members; /* a bit for each */
} viv_symmetries;

viv_symmetries viv_symmetries_of(viv_rule rule);
/* Replaces what `image` held with the cells after a hexagonal symmetry, at any place. */
viv_status viv_hexagonal_image(viv_cells *image, const viv_cells *cells, int symmetry,
                               viv_error *error);
/* Gives Catagolue's name for the symmetries that these cells have. */
const char *viv_symmetries_name(viv_symmetries own, const viv_cells *cells);

#endif
