/* Stepping a field in 64x64 windows, for runs within a fence.
 *
 * A round of 8 generations covers the blocks that may change with the sparse engine's windows, each
 * of which decides its middle 6x6 blocks. Unlike that engine's tiles they can lie at any block, so
 * one window follows a small reaction about.
 *
 * A block sleeps unless it, or one next to it, differs from two generations ago. That is exact,
 * since a change from further off cannot arrive within a round. */
#ifndef VIV_SEARCH_SETTLE_WINDOWS_H
#define VIV_SEARCH_SETTLE_WINDOWS_H

#include "search/settle/field.h"

enum {
    VIV_CORE_BLOCKS = VIV_CORE_SIDE / VIV_BLOCK,
    /* Windows that start in one row of blocks have cores that do not overlap. */
    VIV_MOST_WINDOWS = VIV_FIELD_BLOCKS * (VIV_FIELD_BLOCKS / VIV_CORE_BLOCKS + 1)
};

/* Rows and columns of blocks, a bit for each. */
typedef struct viv_lines {
    viv_u128 rows, columns;
} viv_lines;

/* Gives the lowest set bit, of which there must be one. */
static inline int viv_first_line(viv_u128 lines) {
    uint64_t low = (uint64_t)lines;
    return __builtin_ctzll(low != 0 ? low : (uint64_t)(lines >> 64)) + 64 * (low == 0);
}

typedef struct viv_field_window {
    alignas(64) uint64_t rows[VIV_BLOCK][VIV_BLOCK];
    /* In each row of blocks, the core's columns that differ from two generations ago. */
    uint64_t changes[VIV_BLOCK];
    int column, row; /* its first block */
} viv_field_window;

typedef struct viv_windows {
    viv_field cells;
    /* These have a bit for each block to step. No block at the edge may be awake when a round
     * starts. */
    viv_u128 awake[VIV_FIELD_BLOCKS + VIV_CORE_BLOCKS];
    viv_lines awake_lines;
    viv_lines used; /* the lines that have ever been awake */

    /* The windows of the last round. */
    size_t window_count;
    viv_field_window windows[VIV_MOST_WINDOWS];
} viv_windows;

typedef void viv_windows_round(viv_windows *field);

#define VIV_DECLARE_WINDOWS_ROUND(cpu, suffix) viv_windows_round viv_windows_round_##suffix;
VIV_EACH_CPU(VIV_DECLARE_WINDOWS_ROUND)

/* `has_cells` is false if they have all been flipped off. */
void viv_windows_clear(viv_windows *field, bool has_cells);
static inline bool viv_windows_is_awake_at_edge(const viv_windows *field) {
    viv_u128 lines = field->awake_lines.rows | field->awake_lines.columns;
    return (lines & 1) != 0 || lines >> (VIV_FIELD_BLOCKS - 1) != 0;
}
/* A hash of what changed in the last round. */
uint64_t viv_windows_signature(const viv_windows *field);
/* Says that the cells may have changed. */
void viv_windows_wake(viv_windows *field, viv_rect cells);
/* Gives an area that holds every cell that has lived. */
viv_rect viv_windows_used(const viv_windows *field);

#endif
