/* A lattice is a torus or box of cells in the dense layout, with the kernels that work on it. */
#ifndef VIV_ENGINE_DENSE_LATTICE_H
#define VIV_ENGINE_DENSE_LATTICE_H

#include <vivace/universe.h>

#include "base/cpu.h"
#include "base/memory.h"
#include "base/pool.h"
#include "engine/dense/layout.h"
#include "engine/engine.h"
#include "engine/planes/encoding.h"

#include <stdalign.h>

typedef struct viv_lane_mask {
    alignas(64) uint64_t lanes[VIV_MOST_LANES];
} viv_lane_mask;

/* These masks handle the edges of blocks and lanes. */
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
typedef struct viv_thread_trial {
    bool alone, on_trial;
    double seconds, generations; /* since the last change */
    double rate_to_beat;
} viv_thread_trial;

typedef struct viv_dense_lattice viv_dense_lattice;

/* One set of these is compiled for each instruction set. */
typedef struct viv_dense_stepper {
    int lanes;
    /* These are the two halves of a pass. All slabs finish one before any starts the next. */
    viv_task *copy_neighbours;
    viv_task *advance;
} viv_dense_stepper;

typedef struct viv_dense_access {
    void (*read)(viv_dense_lattice *lattice, viv_bitmap *bitmap, viv_rect part);
    void (*blit)(viv_dense_lattice *lattice, const viv_bitmap *bitmap, viv_rect part,
                 viv_blit_mode mode);
    viv_rect (*bounds)(viv_dense_lattice *lattice);
    uint64_t (*population)(viv_dense_lattice *lattice);
    uint64_t (*fingerprint)(const viv_dense_lattice *lattice);
} viv_dense_access;

#define VIV_DECLARE_KERNELS(cpu, suffix)                                                           \
    extern const viv_dense_stepper viv_dense_stepper_##suffix;                                     \
    extern const viv_dense_access viv_dense_access_##suffix, viv_strip_access_##suffix;
VIV_EACH_CPU(VIV_DECLARE_KERNELS)

struct viv_dense_lattice {
    viv_dense_masks masks;
    viv_dense_layout layout;
    const viv_dense_stepper *stepper;
    const viv_dense_access *access;
    const viv_loop *loops[2][2]; /* for passes upwards and downwards, by parity */
    bool is_odd;                 /* the generation before the pass */
    bool wraps;
    int pass;       /* generations in the pass under way */
    int row_offset; /* how far the passes have moved the slabs' rows */
    viv_thread_trial trial;
    viv_block memory;
    void *slabs;
    void *scratch[3]; /* a row of words each */

    /* The first plane is this lattice. The others only hold cells, and have no planes of their own.
     */
    viv_encoding encoding;
    viv_dense_lattice *planes[VIV_MOST_ENGINE_PLANES];
    unsigned filled; /* a bit for each plane that may have cells */
};

/* Gives the bytes that a new lattice would take. The number may be too large for an integer. */
double viv_dense_lattice_bytes(const viv_engine_setup *setup, viv_grid grid);
/* Gives the counted work of one generation, as an engine's `work` does. */
uint64_t viv_dense_generation_work(const viv_compiled_rule *rule, viv_grid grid);
viv_status viv_dense_lattice_new(viv_dense_lattice **lattice, const viv_engine_setup *setup,
                                 viv_grid grid, viv_error *error);
void viv_dense_lattice_free(viv_dense_lattice *lattice);
void viv_dense_lattice_step(viv_dense_lattice *lattice, bool from_odd, uint64_t generations,
                            viv_pool *pool);

/* A pass works in place, and moves every row one place towards where it started for each
 * generation. It starts at whichever end has room. */
static inline bool viv_pass_runs_down(const viv_dense_lattice *lattice) {
    return lattice->row_offset >= 0;
}

#endif
