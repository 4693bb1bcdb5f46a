/* How the dense engine lays cells out, so that stepping needs almost no shifts.
 *
 * Lanes. The grid is cut into one rectangle for each 64-bit lane of a word. The rectangles are
 * stacked, or stand beside each other where stacked rows would be too long for the cache.
 *
 * Bits. A rectangle is cut into 64 blocks of `columns` columns (or one block a column, if it has
 * fewer). Bit b of a row's word j is column j of block b. So a cell's eight neighbours are the same
 * bit of the eight neighbouring words. Each row has a ghost word at -1 and at `columns`, which hold
 * the next blocks' columns; only those are ever shifted.
 *
 * Strips. A long, thin grid would leave most bits or rows unused that way. It is cut across, into
 * one strip for each bit of each lane, and turned if need be so that rows run along its short side.
 * The strips are stacked, and the ghost words need no shift.
 *
 * Any size. When the pieces add up to more than the whole, the first few overlap the next by one
 * row or column. Both copies of such a cell have the same neighbours, so they stay equal.
 *
 * Slabs. Rows of words are shared out in slabs, one for each thread. A slab has spare rows at both
 * ends, into which `depth` rows of its neighbours are copied before a pass of `depth` generations.
 */
#ifndef VIV_ENGINE_DENSE_LAYOUT_H
#define VIV_ENGINE_DENSE_LAYOUT_H

#include <vivace/rule.h>

#include "base/number.h"

enum {
    VIV_MOST_LANES = 8,
    VIV_MOST_SWEEP_ROWS = 4
};

typedef enum viv_lane_order {
    VIV_LANES_STACKED,
    VIV_LANES_BESIDE,
    VIV_LANE_ALONE, /* the first lane has the whole grid */
    VIV_STRIPS
} viv_lane_order;

typedef struct viv_dense_layout {
    viv_lane_order order;
    int lanes;
    bool turned;               /* the strips' rows are the grid's columns */
    int64_t lane_width, rows;  /* the size of one lane's rectangle, or of one strip */
    int64_t overlapping_lanes; /* or strips */
    int64_t blocks, columns;
    int64_t overlapping_blocks;
    int64_t stride; /* words from one row to the next */
    int slabs;
    int64_t slab_rows; /* the last slab may have fewer */
    int depth;
    bool streams; /* too large to stay in a cache between passes */
} viv_dense_layout;

static inline bool viv_is_cut_into_strips(viv_grid grid) {
    return viv_min(grid.width, grid.height) < 64 && viv_max(grid.width, grid.height) >= 1 << 14;
}

/* Picks the layout that should step fastest. */
viv_dense_layout viv_dense_plan(viv_grid grid, int lanes, int threads);

/* Gives the start of piece `index`, when the first `overlapping` pieces overlap the next. */
static inline int64_t viv_piece_start(int64_t index, int64_t size, int64_t overlapping) {
    return index * size - viv_min(index, overlapping);
}

/* Gives the cells that a lane holds. An unused lane holds none. */
static inline viv_rect viv_lane_area(const viv_dense_layout *layout, int lane) {
    viv_rect area = {0, 0, layout->lane_width, layout->rows};
    if (layout->order == VIV_LANES_STACKED) {
        area.y = viv_piece_start(lane, area.height, layout->overlapping_lanes);
    } else if (layout->order == VIV_LANES_BESIDE) {
        area.x = viv_piece_start(lane, area.width, layout->overlapping_lanes);
    } else if (lane > 0) {
        area = (viv_rect){0};
    }
    return area;
}

/* A slab's rows move by up to `depth` each way, need `depth` more, and sweeps overshoot. */
static inline int64_t viv_slab_margin(const viv_dense_layout *layout) {
    return 2 * layout->depth + VIV_MOST_SWEEP_ROWS;
}

static inline int64_t viv_slab_words(const viv_dense_layout *layout) {
    return (layout->slab_rows + 2 * viv_slab_margin(layout)) * layout->stride;
}

#endif
