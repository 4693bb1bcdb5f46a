/* Looking at a pattern through squares that are not aligned with its own nodes.
 *
 * Any square of a level overlaps at most 2x2 nodes of that level. Its quadrants do the same one
 * level down, and all squares of a level lie at the same offset in their nodes. So two windows of
 * one walk that have the same nodes show the same cells, and the work on them can be shared. */
#ifndef VIV_PATTERN_WINDOW_H
#define VIV_PATTERN_WINDOW_H

#include "pattern/tree.h"

typedef struct viv_window {
    viv_node *nodes[4]; /* NULL for those that have no cell in the square */
    uint64_t x, y;      /* the square's corner in the first node */
    int level;
    unsigned overhang; /* the columns and rows past the square that are in sight too */
} viv_window;

/* These are extra parents above a pattern's root, which make it as large as a window. They are not
 * reference-counted, and must outlive the window. */
typedef struct viv_window_parents {
    viv_branch by_level[VIV_TOP_LEVEL];
} viv_window_parents;

/* Gives the window with this top-left corner. The level is at least VIV_TILE_LEVEL. */
viv_window viv_window_of_tree(viv_tree tree, viv_i128 x, viv_i128 y, int level,
                              viv_window_parents *parents);
/* Gives a window that also sees 63 columns and rows past its square. Its corner must be that of
 * one of the tree's tiles, or lie whole tiles from one. */
viv_window viv_overhanging_window(viv_tree tree, viv_i128 x, viv_i128 y, int level,
                                  viv_window_parents *parents);
viv_window viv_window_quadrant(const viv_window *window, int quadrant);
/* Reads the cells of a window whose level is VIV_TILE_LEVEL. */
void viv_window_read(const viv_window *window, uint64_t rows[VIV_TILE_SIDE]);

/* Rounds `start` down until its distance from `anchor` is a multiple of 2^level. */
static inline viv_i128 viv_align(viv_i128 start, viv_i128 anchor, int level) {
    return start - ((start - anchor) & (((viv_i128)1 << level) - 1));
}

/* Fills four words of a hash table's key. Returns false if the window shows no cell. */
static inline bool viv_window_key(const viv_window *window, uint64_t key[4]) {
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        key[quadrant] = (uintptr_t)window->nodes[quadrant];
    }
    return (key[0] | key[1] | key[2] | key[3]) != 0;
}

#endif
