/* A torus or box of cells in the dense layout, and the kernels that work on it. */
#ifndef VIV_ENGINE_DENSE_BOARD_H
#define VIV_ENGINE_DENSE_BOARD_H

#include <vivace/kernel/tables.h>
#include <vivace/universe.h>

#include "base/cpu.h"
#include "base/memory.h"
#include "base/pool.h"
#include "engine/dense/layout.h"

#include <stdalign.h>

typedef struct viv_lane_mask {
    alignas(64) uint64_t lanes[VIV_MOST_LANES];
} viv_lane_mask;

/* What the edges of blocks and lanes need, as words. */
typedef struct viv_dense_masks {
    viv_lane_mask repeated_last_column; /* bits where the next block starts with the same column */
    viv_lane_mask repeated_first_column;
    viv_lane_mask repeated_last_row;
    viv_lane_mask west_carry, east_carry; /* the end block's bit, unless a box's wall is there */
    viv_lane_mask north_open, south_open; /* lanes with no wall there */
    viv_lane_mask blocks;                 /* the bits in use */
} viv_dense_masks;

/* Whether threads pay on a small grid depends on how far apart their cores are, and on what else
 * runs there. So now and then the other way is tried for a moment, and the faster one is kept. */
typedef struct viv_sharing {
    bool alone, on_trial;
    double seconds, generations; /* since the last change */
    double rate_to_beat;
} viv_sharing;

typedef struct viv_dense_board viv_dense_board;

/* One set of these is compiled for each instruction set. */
typedef struct viv_dense_stepper {
    int lanes;
    /* The two halves of a pass of board->pass generations. All slabs finish one before the next. */
    viv_task *copy_neighbours;
    viv_task *advance;
} viv_dense_stepper;

typedef struct viv_dense_access {
    void (*read)(viv_dense_board *board, viv_bitmap *bitmap, viv_rect part);
    void (*blit)(viv_dense_board *board, const viv_bitmap *bitmap, viv_rect part,
                 viv_blit_mode mode);
    viv_rect (*bounds)(viv_dense_board *board);
    uint64_t (*population)(viv_dense_board *board);
} viv_dense_access;

#define VIV_DECLARE_KERNELS(cpu, suffix)                                                           \
    extern const viv_dense_stepper viv_dense_stepper_##suffix;                                     \
    extern const viv_dense_access viv_dense_access_##suffix;
VIV_EACH_CPU(VIV_DECLARE_KERNELS)

struct viv_dense_board {
    viv_dense_masks masks;
    viv_dense_layout layout;
    const viv_dense_stepper *stepper;
    const viv_dense_access *access;
    bool is_life, wraps;
    viv_rule_tables tables;
    int pass;  /* generations in the pass under way */
    int drift; /* how many rows from their home the slabs' rows now lie */
    viv_sharing sharing;
    viv_block memory;
    void *slabs;
    void *scratch[2]; /* a row of words each */
};

/* The bytes that viv_dense_board_new would take; a double, as that may be far too many. */
double viv_dense_board_bytes(viv_grid grid, const viv_universe_options *options);
viv_status viv_dense_board_new(viv_dense_board **board, viv_rule rule, viv_grid grid,
                               const viv_universe_options *options, viv_error *error);
void viv_dense_board_free(viv_dense_board *board);
void viv_dense_board_step(viv_dense_board *board, uint64_t generations, viv_pool *pool);

/* A pass works in place, and moves every row one place towards where it started for each
 * generation. It starts at whichever end has room. */
static inline bool viv_pass_runs_down(const viv_dense_board *board) {
    return board->drift >= 0;
}

#endif
