/* The kernel's slower way for border tiles, whose windows are not nine whole cores.
 *
 * A word is one row here. A core of w by h cells has the window's bits 8 to 8 + w - 1 and rows 8 to
 * 8 + h - 1. Its halo follows right after those, and the rest of the window is dead. */
#ifndef VIV_ENGINE_SPARSE_BORDER_H
#define VIV_ENGINE_SPARSE_BORDER_H

#include "base/number.h"
#include "engine/sparse/evolve.h"

#define VIV_WEST_COLUMNS UINT64_C(0x000000000000ff00)

VIV_FN bool viv_has_wall(viv_tile_shape shape, int direction) {
    return (shape.walls >> direction & 1) != 0;
}

VIV_FN uint64_t viv_core_columns(viv_tile_shape shape) {
    return viv_low_bits(shape.width) << VIV_ROUND;
}

/* Gathers `count` rows of a window, from row `first` of three tiles that lie side by side. */
VIV_FN void viv_gather_border_rows(uint64_t *restrict to, viv_tile_shape shape,
                                   const viv_tile *const three[3], int plane, int buffer, int first,
                                   int count) {
    for (int i = 0; i < count; i++) {
        to[i] = viv_tile_rows(three[0], plane, buffer)[first + i] >> shape.west_width |
                viv_tile_rows(three[1], plane, buffer)[first + i] |
                (viv_tile_rows(three[2], plane, buffer)[first + i] & VIV_WEST_COLUMNS)
                    << shape.width;
    }
}

/* On a torus that is thinner than a halo, the halo holds the core several times. */
VIV_FN void viv_repeat_thin_core(uint64_t *rows, viv_tile_shape shape) {
    for (int y = 0; shape.height < VIV_ROUND && y < shape.height + 2 * VIV_ROUND; y++) {
        rows[y] = rows[VIV_ROUND + viv_modulo(y - VIV_ROUND, shape.height)];
    }
    for (int by = shape.width; by < VIV_ROUND * 2 && shape.width < VIV_ROUND; by *= 2) {
        for (int y = 0; y < VIV_WINDOW_SIDE; y++) {
            rows[y] |= rows[y] << by | rows[y] >> by;
        }
    }
}

VIV_FN void viv_gather_border(viv_tile_window *window, const viv_tile *tile, int plane,
                              int buffer) {
    viv_tile_shape shape = tile->shape;
    const viv_tile *const *around = (const viv_tile *const *)tile->neighbours;
    const viv_tile *const middle[] = {around[VIV_WEST], tile, around[VIV_EAST]};
    uint64_t rows[VIV_WINDOW_SIDE] = {0};
    viv_gather_border_rows(rows, shape, around + VIV_NORTH_WEST, plane, buffer,
                           shape.north_height - VIV_ROUND, VIV_ROUND);
    viv_gather_border_rows(rows + VIV_ROUND, shape, middle, plane, buffer, 0, VIV_CORE_SIDE);
    viv_gather_border_rows(rows + VIV_ROUND + shape.height, shape, around + VIV_SOUTH_WEST, plane,
                           buffer, 0, VIV_ROUND);
    if (shape.walls == 0) {
        viv_repeat_thin_core(rows, shape);
    }
    __builtin_memcpy(window, rows, sizeof rows);
}

/* Gives the cells of a window that lie inside the box, interleaved as viv_evolve needs them. */
VIV_FN void viv_mask_walls(viv_tile_window *inside, viv_tile_shape shape) {
    int left = viv_has_wall(shape, VIV_WEST) ? VIV_ROUND : 0;
    int top = viv_has_wall(shape, VIV_NORTH) ? VIV_ROUND : 0;
    int right = viv_has_wall(shape, VIV_EAST) ? VIV_ROUND + shape.width : VIV_WINDOW_SIDE;
    int bottom = viv_has_wall(shape, VIV_SOUTH) ? VIV_ROUND + shape.height : VIV_WINDOW_SIDE;
    uint64_t columns = viv_low_bits(right) & ~viv_low_bits(left);
    uint64_t rows[VIV_WINDOW_SIDE];
    for (int y = 0; y < VIV_WINDOW_SIDE; y++) {
        rows[y] = y >= top && y < bottom ? columns : 0;
    }
    __builtin_memcpy(inside, rows, sizeof rows);
    viv_interleave_rows(inside->words, VIV_WINDOW_WORDS, false);
}

/* Kills what viv_evolve has left outside the core. */
VIV_FN void viv_trim_core(uint64_t *rows, viv_tile_shape shape) {
    uint64_t columns = viv_core_columns(shape);
    for (int y = 0; y < VIV_CORE_SIDE; y++) {
        rows[y] &= y < shape.height ? columns : 0;
    }
}

#endif
