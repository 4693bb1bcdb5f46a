/* A board and a target as they lie in memory, the same for every instruction set and for a GPU.
 * board.h and board_warp.h have their operations. */
#ifndef VIVACE_BOARD_TYPES_H
#define VIVACE_BOARD_TYPES_H

#include <vivace/bitmap.h>
#include <vivace/symmetry.h>

enum {
    VIV_BOARD_SIDE = 64,
    VIV_TARGET_GROUP = 4 /* the cells that a match tests before it looks for an early exit */
};

/* Where row y lies, for y from 0 to 63. It is its own inverse. */
#define VIV_BOARD_SLOT(y) ((y) % 8 * 8 + (y) / 8)

/* A 64x64 torus. Bit x of slots[VIV_BOARD_SLOT(y)] is the cell (x, y). All zero is empty. */
typedef struct viv_board {
    uint64_t slots[VIV_BOARD_SIDE];
} viv_board;

/* A pattern made ready for matching, by board.h. It holds no pointers, so it may be copied to a
 * GPU. */
typedef struct viv_target {
    int top, height;
    int live_end, dead_end; /* live cells come first; each kind is padded to whole groups */
    /* 64 (y - top) + (-x mod 64), as it is the board that moves under the target. */
    uint32_t cells[VIV_BOARD_SIDE * VIV_BOARD_SIDE + VIV_TARGET_GROUP];
} viv_target;

#endif
