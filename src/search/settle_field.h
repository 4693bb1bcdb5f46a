/* A field of 512x512 cells, on which only what is changing gets stepped.
 *
 * It is 64x64 blocks of 8x8 cells. A round of 8 generations covers the blocks that may change with
 * the sparse engine's 64x64 windows, each of which decides its middle 6x6 blocks. Unlike that
 * engine's tiles they can lie at any block, so one window follows a small reaction about.
 *
 *     words[strip][y % 8][y / 8]    64 cells of row y, from x = 64 strip
 *     words[strip][8][y / 8]        those eight rows or-ed together
 *
 * So a load gives every eighth row, which is how the window is stepped (engine/sparse/evolve.h).
 *
 * A block sleeps unless it, or one next to it, differs from two generations ago. That is exact: no
 * news from further off can arrive within a round. */
#ifndef VIV_SEARCH_SETTLE_FIELD_H
#define VIV_SEARCH_SETTLE_FIELD_H

#include "analysis/cells.h"
#include "engine/sparse/tile.h"

enum {
    VIV_BLOCK = VIV_ROUND,
    VIV_FIELD_BLOCKS = 64,
    VIV_FIELD_SIDE = VIV_BLOCK * VIV_FIELD_BLOCKS,
    VIV_FIELD_STRIPS = VIV_FIELD_SIDE / 64,
    VIV_ANY_ROW = VIV_BLOCK,
    VIV_CORE_BLOCKS = VIV_CORE_SIDE / VIV_BLOCK,
    /* Those that start in one row of blocks do not overlap. */
    VIV_MOST_WINDOWS = VIV_FIELD_BLOCKS * (VIV_FIELD_BLOCKS / VIV_CORE_BLOCKS + 1)
};

/* Rows and columns of blocks, a bit for each. */
typedef struct viv_lines {
    uint64_t rows, columns;
} viv_lines;

/* The outermost `depth` lines of blocks. */
static inline uint64_t viv_rim(int depth) {
    return ~(~UINT64_C(0) << 2 * depth >> depth);
}

typedef struct viv_field_window {
    alignas(64) uint64_t rows[VIV_BLOCK][VIV_BLOCK];
    int column, row; /* its first block */
} viv_field_window;

typedef struct viv_field {
    alignas(64) uint64_t words[VIV_FIELD_STRIPS + 1][VIV_BLOCK + 1][VIV_FIELD_BLOCKS];
    /* A bit for each block to step. None may be in viv_rim(1) when a round starts. */
    uint64_t awake[VIV_FIELD_BLOCKS + VIV_CORE_BLOCKS];
    viv_lines awake_lines;
    viv_lines used; /* all that have been awake */

    /* Of the last round: a hash of what changed, and where that was no larger than a glider. */
    uint64_t signature;
    size_t speck_count;
    viv_point specks[VIV_MOST_WINDOWS]; /* the leftmost cell's column, and its block's top row */

    viv_field_window windows[VIV_MOST_WINDOWS];
} viv_field;

typedef void viv_field_round(viv_field *field);

#define VIV_DECLARE_FIELD_ROUND(cpu, suffix) viv_field_round viv_field_round_##suffix;
VIV_EACH_CPU(VIV_DECLARE_FIELD_ROUND)

/* Cells at most 64 wide and high, whose bounding box starts at bit 0 of row 0. */
typedef struct viv_shape {
    uint64_t rows[64];
    int height;
} viv_shape;

/* What follows takes places that are inside the field, unless it says otherwise. */

void viv_field_clear(viv_field *field);
/* Flips the cells that are set in the rows, and wakes nothing. */
void viv_field_flip(viv_field *field, const uint64_t *rows, int height, viv_point at);
/* Says that the cells may have changed. */
void viv_field_wake(viv_field *field, viv_rect cells);
/* Holds every cell that has lived. */
viv_rect viv_field_used(const viv_field *field);

/* The columns with a live cell, in the rows of blocks that the area touches. It may lie anywhere,
 * and is at most 64 wide. */
uint64_t viv_field_columns(const viv_field *field, viv_rect area);
/* Finds the first live cell in the 64 columns from `from.x`, of those that `columns` picks, in the
 * row of blocks that holds `from.y`. */
bool viv_field_find(const viv_field *field, viv_point from, uint64_t columns, viv_point *cell);
/* The cells that a live one leads to in hops of at most 2, unless they stray too far from it. */
bool viv_field_cluster(const viv_field *field, viv_point cell, viv_shape *shape, viv_point *at);

#endif
