#include "engine/sparse/tiling.h"

enum {
    NORTH_EDGES = 1 << VIV_NORTH_WEST | 1 << VIV_NORTH | 1 << VIV_NORTH_EAST,
    SOUTH_EDGES = 1 << VIV_SOUTH_WEST | 1 << VIV_SOUTH | 1 << VIV_SOUTH_EAST,
    WEST_EDGES = 1 << VIV_NORTH_WEST | 1 << VIV_WEST | 1 << VIV_SOUTH_WEST,
    EAST_EDGES = 1 << VIV_NORTH_EAST | 1 << VIV_EAST | 1 << VIV_SOUTH_EAST
};

static viv_tile_axis axis_of(int64_t cells) {
    int64_t last = (cells - 1) / VIV_CORE_SIDE;
    int64_t start = last * VIV_CORE_SIDE;
    bool too_short = last > 0 && cells - start < VIV_SQUARE_SIDE;
    return (viv_tile_axis){cells, last, too_short ? start - VIV_SQUARE_SIDE : start, 1, last - 2};
}

viv_tiling viv_tiling_of(viv_grid grid) {
    if (grid.kind == VIV_GRID_PLANE) {
        viv_tile_axis endless = {0, INT64_MAX, INT64_MAX, -VIV_WHOLE_TILES, VIV_WHOLE_TILES - 1};
        return (viv_tiling){grid.kind, endless, endless};
    }
    viv_rect area = viv_grid_area(grid);
    return (viv_tiling){grid.kind, axis_of(grid.width), axis_of(grid.height), {area.x, area.y}};
}

/* A tile that is shorter than a halo is the only one, and the kernel repeats it instead. */
static uint8_t length_before(const viv_tile_axis *axis, int64_t tile) {
    int64_t length = viv_tile_length(axis, tile > 0 ? tile - 1 : axis->last);
    return (uint8_t)(length < VIV_ROUND ? VIV_CORE_SIDE : length);
}

viv_tile_shape viv_tiling_shape(const viv_tiling *tiling, int64_t x, int64_t y) {
    viv_tile_shape shape = {VIV_CORE_SIDE, VIV_CORE_SIDE, VIV_CORE_SIDE, VIV_CORE_SIDE};
    if (tiling->kind == VIV_GRID_PLANE) {
        return shape;
    }
    shape.width = (uint8_t)viv_tile_length(&tiling->x, x);
    shape.height = (uint8_t)viv_tile_length(&tiling->y, y);
    shape.west_width = length_before(&tiling->x, x);
    shape.north_height = length_before(&tiling->y, y);
    if (tiling->kind == VIV_GRID_BOX) {
        shape.walls = (uint8_t)((x == 0) * WEST_EDGES | (x == tiling->x.last) * EAST_EDGES |
                                (y == 0) * NORTH_EDGES | (y == tiling->y.last) * SOUTH_EDGES);
    }
    shape.is_border =
        shape.walls != 0 ||
        shape.width + shape.height + shape.west_width + shape.north_height < 4 * VIV_CORE_SIDE;
    return shape;
}
