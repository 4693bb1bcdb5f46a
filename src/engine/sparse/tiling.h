/* Where the tiles of a grid lie.
 *
 * On a torus or box, tile (0, 0) has the top-left corner, and the last column and row of tiles take
 * what is left over. A halo must come from the very next tile, so a rest of under 16 cells takes 16
 * more from the tile before it. */
#ifndef VIV_ENGINE_SPARSE_TILING_H
#define VIV_ENGINE_SPARSE_TILING_H

#include "base/number.h"
#include "engine/sparse/tile.h"

enum {
    VIV_SQUARE_LEVEL = 4,
    VIV_SQUARE_SIDE = 1 << VIV_SQUARE_LEVEL /* every tile starts at a multiple of this */
};

/* Tiles from -VIV_WHOLE_TILES to VIV_WHOLE_TILES - 1 lie wholly on the plane. */
#define VIV_WHOLE_TILES (VIV_MAX_COORDINATE / VIV_CORE_SIDE)

typedef struct viv_tile_axis {
    int64_t cells;
    int64_t last, last_start;        /* the last tile, and its first cell */
    int64_t first_inner, last_inner; /* tiles that no edge of the grid affects */
} viv_tile_axis;

typedef struct viv_tiling {
    viv_grid_kind kind;
    viv_tile_axis x, y;
    viv_point origin; /* where the engine's (0, 0) lies in a pattern */
} viv_tiling;

viv_tiling viv_tiling_of(viv_grid grid);
viv_tile_shape viv_tiling_shape(const viv_tiling *tiling, int64_t x, int64_t y);

/* Counts the tiles that cover an area, as a double since that may not fit 64 bits. */
static inline double viv_tiles_in(viv_rect area) {
    return (double)viv_divide_up(area.width, VIV_CORE_SIDE) *
           (double)viv_divide_up(area.height, VIV_CORE_SIDE);
}

static inline int64_t viv_tile_of(const viv_tile_axis *axis, int64_t cell) {
    return cell >= axis->last_start ? axis->last
                                    : (cell - viv_modulo(cell, VIV_CORE_SIDE)) / VIV_CORE_SIDE;
}

static inline int64_t viv_tile_start(const viv_tile_axis *axis, int64_t tile) {
    return viv_min(tile * VIV_CORE_SIDE, axis->last_start);
}

static inline int64_t viv_tile_length(const viv_tile_axis *axis, int64_t tile) {
    return (tile == axis->last ? axis->cells : viv_tile_start(axis, tile + 1)) -
           viv_tile_start(axis, tile);
}

/* Gives the cells of a tile's core, which may reach past the plane's edge. */
static inline viv_rect viv_tile_area(const viv_tiling *tiling, int64_t x, int64_t y) {
    return (viv_rect){viv_tile_start(&tiling->x, x), viv_tile_start(&tiling->y, y),
                      viv_tile_length(&tiling->x, x), viv_tile_length(&tiling->y, y)};
}

/* Gives the place of a tile's neighbour. Past a box's wall, that place never has a tile. */
static inline viv_point viv_tiling_neighbour(const viv_tiling *tiling, int64_t x, int64_t y,
                                             int direction) {
    viv_point at = {x + viv_direction_x(direction), y + viv_direction_y(direction)};
    if (tiling->kind == VIV_GRID_TORUS) {
        at.x = at.x < 0 ? tiling->x.last : at.x > tiling->x.last ? 0 : at.x;
        at.y = at.y < 0 ? tiling->y.last : at.y > tiling->y.last ? 0 : at.y;
    }
    return at;
}

static inline bool viv_tile_is_inner(const viv_tiling *tiling, int64_t x, int64_t y) {
    return x >= tiling->x.first_inner && x <= tiling->x.last_inner && y >= tiling->y.first_inner &&
           y <= tiling->y.last_inner;
}

#endif
