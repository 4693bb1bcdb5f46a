/* What sets the kinds of grid apart, and how their edges join. */
#ifndef VIV_RULE_GRID_H
#define VIV_RULE_GRID_H

#include "rule/rule.h"

/* A tube or strip has one endless side, and the plane has two. */
static inline bool viv_grid_has_width(viv_grid grid) {
    return grid.kind != VIV_GRID_PLANE && grid.width != 0;
}

static inline bool viv_grid_has_height(viv_grid grid) {
    return grid.kind != VIV_GRID_PLANE && grid.height != 0;
}

static inline bool viv_grid_is_finite(viv_grid grid) {
    return viv_grid_has_width(grid) && viv_grid_has_height(grid);
}

/* Tells whether cells that leave by an edge come back by another. */
static inline bool viv_grid_joins_edges(viv_grid grid) {
    return grid.kind != VIV_GRID_PLANE && grid.kind != VIV_GRID_BOX && grid.kind != VIV_GRID_STRIP;
}

static inline bool viv_grid_has_shift(viv_grid grid) {
    return grid.kind == VIV_GRID_SHIFTED_TORUS || grid.kind == VIV_GRID_KLEIN_BOTTLE;
}

/* Gives the length of the edges that are shifted or twisted. */
static inline int64_t viv_grid_shifted_side(viv_grid grid) {
    return grid.sideways ? grid.height : grid.width;
}

/* Gives the grid that a turned or flipped pattern lies on. */
viv_grid viv_grid_transform(viv_grid grid, viv_symmetry symmetry);

/* Writes the end of a rule as Golly does, such as ":K30*,20". For the plane that is empty. */
const char *viv_grid_suffix(viv_grid grid, char text[VIV_GRID_TEXT_SIZE]);
/* Writes what viv_grid_parse reads, such as "klein:30*x20". */
const char *viv_grid_text(viv_grid grid, char text[VIV_GRID_TEXT_SIZE]);

#endif
