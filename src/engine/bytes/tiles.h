/* The stepper's cells: tiles of 64x64 bytes, wherever a cell or its neighbour is not in state 0.
 *
 * A tile has a border, which is a copy of the cells around it. On a torus or box the last tiles of
 * a row or column are smaller, and their border follows their last cell. A cell is pending if it or
 * a neighbour has changed since it was last stepped. No other cell can change. */
#ifndef VIV_ENGINE_BYTES_TILES_H
#define VIV_ENGINE_BYTES_TILES_H

#include "base/table.h"
#include "engine/bytes/transition.h"
#include "pattern/tree.h"

enum {
    VIV_BYTE_STRIDE = VIV_TILE_SIDE + 2
};

typedef struct viv_byte_tile {
    viv_rect area;
    struct viv_byte_tile *around[VIV_BLOCK_CELLS]; /* by 3 y + x, or NULL until it is needed */
    struct viv_byte_tile *next, *next_awake;
    uint64_t pending_rows; /* the tile is awake if there are any */
    uint64_t pending[VIV_TILE_SIDE];
    uint8_t cells[VIV_BYTE_STRIDE * VIV_BYTE_STRIDE];
} viv_byte_tile;

/* A change gives a row of a tile new states. */
typedef struct viv_row_change {
    viv_byte_tile *tile;
    uint64_t changed;
    int y;
    uint8_t cells[VIV_TILE_SIDE];
} viv_row_change;

typedef struct viv_byte_tiles {
    viv_transition transition;
    viv_grid grid;
    int64_t origin_x, origin_y; /* where the engine's (0, 0) lies */
    viv_limits limits;
    viv_account account;
    viv_table by_corner;
    viv_byte_tile *first, *first_awake;
    size_t count, count_after_sweep;
    VIV_LIST(viv_row_change) changes;
    uint64_t work;
} viv_byte_tiles;

static inline uint8_t *viv_byte_row(viv_byte_tile *tile, int64_t y) {
    return tile->cells + (y + 1) * VIV_BYTE_STRIDE + 1;
}

static inline viv_states viv_byte_tile_states(viv_byte_tile *tile) {
    return (viv_states){tile->area, VIV_BYTE_STRIDE, viv_byte_row(tile, 0)};
}

/* These give the tile that holds a cell of the grid. The first gives NULL if there is none. */
viv_byte_tile *viv_byte_tile_at(const viv_byte_tiles *tiles, int64_t x, int64_t y);
viv_status viv_byte_tile_make(viv_byte_tiles *tiles, int64_t x, int64_t y, viv_byte_tile **tile,
                              viv_error *error);
/* Makes the tiles whose borders a change will reach, so that applying it cannot fail. */
viv_status viv_prepare_change(viv_byte_tiles *tiles, const viv_row_change *change,
                              viv_error *error);
void viv_apply_change(viv_byte_tiles *tiles, const viv_row_change *change);
/* Frees the tiles that are empty and asleep. */
void viv_sweep_byte_tiles(viv_byte_tiles *tiles);
void viv_free_byte_tiles(viv_byte_tiles *tiles);

/* These functions of the engine's table are in tile_cells.c. */
viv_status viv_byte_tiles_read(void *engine, viv_states *states, viv_rect part, viv_error *error);
viv_status viv_byte_tiles_blit(void *engine, const viv_states *states, viv_rect part,
                               viv_blit_mode mode, viv_error *error);
viv_status viv_byte_tiles_load(void *engine, const viv_pattern *pattern, viv_error *error);
viv_status viv_byte_tiles_save(void *engine, const viv_rect *area, const viv_header *header,
                               viv_pattern **pattern, viv_error *error);
viv_status viv_byte_tiles_measure(void *engine, viv_measure *measure, viv_error *error);

#endif
