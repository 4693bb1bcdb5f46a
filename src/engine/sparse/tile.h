/* A tile of the sparse engine, and the kernel that steps it.
 *
 * A tile owns 48x48 cells, its core. With a halo of 8 cells from its eight neighbours that makes a
 * window of 64x64, which decides the core for the next 8 generations: one round.
 *
 *     bit 0   8               56  63
 *         NW  |       N       | NE      8 rows      A tile exists wherever a window
 *         W   |     core      | E       48 rows     holds a live cell, so nothing is
 *         SW  |       S       | SE      8 rows      ever born outside the tiles.
 *
 * A round reads one buffer of every tile and writes the other, so tiles can go in any order and on
 * any thread. Each leaves a report, from which its neighbours learn of two short cuts:
 *
 * Sleep. If a window is as it was a round ago, so is its result. Both buffers of the tile are then
 * alike, and it is left alone until a neighbour's edge changes. This covers periods 1, 2, 4 and 8.
 *
 * Drift. If all nine cores under a window are the cells of a round ago moved by one vector, then
 * so is the next core, as the rule is the same everywhere. A shift then replaces 8 generations. */
#ifndef VIV_ENGINE_SPARSE_TILE_H
#define VIV_ENGINE_SPARSE_TILE_H

#include "engine/planes/encoding.h"
#include "jit/loop.h"

#include <stdalign.h>

enum {
    VIV_ROUND = 8, /* generations, and so the width of the halo */
    VIV_WINDOW_SIDE = 64,
    VIV_CORE_SIDE = VIV_WINDOW_SIDE - 2 * VIV_ROUND
};

#define VIV_CORE_COLUMNS UINT64_C(0x00ffffffffffff00)

/* The directions are in reading order, so that opposites add up to 7. */
enum {
    VIV_NORTH_WEST,
    VIV_NORTH,
    VIV_NORTH_EAST,
    VIV_WEST,
    VIV_EAST,
    VIV_SOUTH_WEST,
    VIV_SOUTH,
    VIV_SOUTH_EAST,
    VIV_DIRECTIONS
};

static inline int viv_opposite(int direction) {
    return VIV_DIRECTIONS - 1 - direction;
}

static inline int viv_direction_x(int direction) {
    return (direction + (direction >= VIV_EAST)) % 3 - 1;
}

static inline int viv_direction_y(int direction) {
    return (direction + (direction >= VIV_EAST)) / 3 - 1;
}

/* These give a drift in cells a round. Gliders move diagonally at c/4, and the other common ships
 * straight at c/2. */
static inline int viv_drift_x(int direction) {
    return viv_direction_x(direction) * VIV_ROUND / (viv_direction_y(direction) != 0 ? 4 : 2);
}

static inline int viv_drift_y(int direction) {
    return viv_direction_y(direction) * VIV_ROUND / (viv_direction_x(direction) != 0 ? 4 : 2);
}

/* A report describes the round that wrote one buffer of a tile. Its first three fields have a bit
 * for each direction, so that a few gates join the reports of all neighbours. */
enum {
    VIV_EDGES = 0xff,        /* which neighbours' halos it changed */
    VIV_ASLEEP = 0xff << 8,  /* all set or all clear */
    VIV_DRIFTS = 0xff << 16, /* the ways in which it is known to have drifted */
    VIV_CHANGED = 1 << 24,
    VIV_WINDOW_EMPTY = 1 << 25, /* the window was empty */

    VIV_FIRST_ASLEEP = 1 << 8,
    VIV_FIRST_DRIFT = 1 << 16,
    VIV_REPORT_OF_NOTHING = VIV_ASLEEP | VIV_DRIFTS | VIV_WINDOW_EMPTY
};

/* Gives the first direction among VIV_DRIFTS, of which there must be one. */
static inline int viv_first_drift(uint32_t drifts) {
    return __builtin_ctz(drifts / VIV_FIRST_DRIFT);
}

/* A summary has the population and bounds of a core. */
typedef struct viv_core_summary {
    uint16_t population;
    uint8_t left, top, right, bottom;
} viv_core_summary;

/* At the edges of a torus or box, a core may be smaller or touch a wall. See tiling.h. */
typedef struct viv_tile_shape {
    uint8_t width, height;
    uint8_t west_width, north_height; /* of those neighbours */
    uint8_t walls;                    /* as VIV_EDGES */
    bool is_border;                   /* any of these is unusual, and so the tile never drifts */
} viv_tile_shape;

/* A kernel needs rows that are aligned like these. */
typedef struct viv_core {
    alignas(64) uint64_t rows[VIV_CORE_SIDE];
} viv_core;

typedef struct viv_tile {
    alignas(64) uint64_t rows[2][VIV_CORE_SIDE]; /* only VIV_CORE_COLUMNS are ever set */
    struct viv_tile *neighbours[VIV_DIRECTIONS]; /* the map's `sentinel` if there is none */
    uint32_t reports[2];
    viv_tile_shape shape;
    /* With more than two states, `rows` is the first plane, and each other has two buffers here. */
    uint16_t edited_planes; /* a bit for each that an edit has given cells */
    viv_core *more_planes;

    /* The kernel reads nothing below. */
    int64_t x, y;          /* in tiles */
    struct viv_tile *next; /* in its hash bucket, or in the free list */
    struct viv_tile_group *group;
    viv_core_summary summaries[VIV_ROUND]; /* by generation of the round */
    uint8_t summarised;                    /* a bit for each of those that is up to date */
    bool in_use;
} viv_tile;

static inline uint64_t *viv_tile_rows(const viv_tile *tile, int plane, int buffer) {
    return plane == 0 ? (uint64_t *)tile->rows[buffer]
                      : tile->more_planes[2 * (plane - 1) + buffer].rows;
}

/* A round says which of the tiles' two buffers to start from, and how to go on from there. */
typedef struct viv_round {
    const viv_loop *loops[2]; /* by parity; NULL for B3/S23 */
    const viv_encoding *encoding;
    bool is_odd; /* the generation that the buffer holds */
    int buffer;
    int generations;
    uint32_t drift_to_try; /* one bit of VIV_DRIFTS, as trying all would cost more than it saves */
} viv_round;

/* Gives a bit for each plane in which the tile may have cells. */
static inline unsigned viv_filled_planes(const viv_round *round, const viv_tile *tile) {
    return round->encoding->stepped | tile->edited_planes;
}

/* After a round each tile makes a request: to sleep, or the VIV_EDGES of neighbours to wake. */
enum {
    VIV_WANTS_SLEEP = 1 << 8,
    VIV_RAN_CIRCUIT = 1 << 9 /* it took no short cut, which counts as more work */
};

typedef struct viv_sparse_kernel {
    /* Writes the other buffer of each tile, and its request. */
    void (*advance)(const viv_round *round, viv_tile *const *tiles, uint16_t *requests,
                    size_t count);
    /* Gives the core's live cells after the round's generations, and changes no tile. */
    void (*step_copy)(const viv_round *round, const viv_tile *tile, uint64_t *rows);
    /* This is the same for all planes, but those that the tile has not filled. There must be
     * VIV_MOST_ENGINE_PLANES cores. */
    void (*step_planes)(const viv_round *round, const viv_tile *tile, viv_core *cores);
    viv_core_summary (*summarise)(const uint64_t *rows);
    /* Gives VIV_CHANGED and the VIV_EDGES, for one core that is replaced by another. */
    uint32_t (*compare)(viv_tile_shape shape, const uint64_t *before, const uint64_t *after);
} viv_sparse_kernel;

#define VIV_DECLARE_SPARSE_KERNEL(cpu, suffix)                                                     \
    extern const viv_sparse_kernel viv_sparse_kernel_##suffix, viv_sparse_planes_kernel_##suffix;
VIV_EACH_CPU(VIV_DECLARE_SPARSE_KERNEL)

/* This is what a tile learns from its own and its neighbours' reports on one buffer. */
typedef struct viv_joined_reports {
    uint32_t drifts;   /* those that all nine tiles share */
    uint32_t sleepers; /* as VIV_EDGES */
    bool window_changed;
} viv_joined_reports;

static inline viv_joined_reports viv_join_reports(const viv_tile *tile, int buffer) {
    uint32_t own = tile->reports[buffer];
    uint32_t shared = own;
    uint32_t facing = own & VIV_CHANGED;
#pragma GCC unroll 8
    for (int direction = 0; direction < VIV_DIRECTIONS; direction++) {
        uint32_t report = tile->neighbours[direction]->reports[buffer];
        shared &= report;
        facing |=
            report & (1U << viv_opposite(direction) | (uint32_t)VIV_FIRST_ASLEEP << direction);
    }
    return (viv_joined_reports){shared & VIV_DRIFTS, (facing & VIV_ASLEEP) / VIV_FIRST_ASLEEP,
                                (facing & (VIV_CHANGED | VIV_EDGES)) != 0};
}

#endif
