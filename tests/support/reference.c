#include "support/reference.h"

#include <stdlib.h>
#include <string.h>

static int64_t wrapped(int64_t at, int64_t side) {
    return (at % side + side) % side;
}

/* Moves a cell just outside a torus or Klein bottle to the one that it stands for. The top and
 * bottom edges have the shift and the twist. */
static void cross_shifted_edge(viv_grid grid, int64_t width, int64_t height, int64_t *x,
                               int64_t *y) {
    int64_t laps = (*y >= height) - (*y < 0);
    if (grid.kind == VIV_GRID_KLEIN_BOTTLE && laps != 0) {
        *x = width - 1 - *x - grid.shift;
    } else if (grid.kind == VIV_GRID_SHIFTED_TORUS) {
        *x += laps * grid.shift;
    }
    *x = wrapped(*x, width);
    *y = wrapped(*y, height);
}

bool reference_cross_edge(viv_grid grid, int64_t width, int64_t height, int64_t *x, int64_t *y) {
    bool off_x = *x < 0 || *x >= width;
    bool off_y = *y < 0 || *y >= height;
    viv_point nearest = {*x + (*x < 0) - (*x >= width), *y + (*y < 0) - (*y >= height)};
    viv_point found;
    switch (grid.kind) {
    case VIV_GRID_PLANE:
    case VIV_GRID_BOX:
    case VIV_GRID_STRIP:
        return false;
    case VIV_GRID_TUBE:
        cross_shifted_edge(grid, width, height, x, y);
        return grid.width == 0 ? !off_x : !off_y;
    case VIV_GRID_CROSS_SURFACE:
        found = (viv_point){width - 1 - nearest.x, height - 1 - nearest.y};
        break;
    case VIV_GRID_SPHERE:
        found = (viv_point){nearest.y, nearest.x};
        break;
    default:
        grid.sideways ? cross_shifted_edge(grid, height, width, y, x)
                      : cross_shifted_edge(grid, width, height, x, y);
        return true;
    }
    /* A corner cell is its own diagonal neighbour. */
    *x = off_x && off_y ? nearest.x : found.x;
    *y = off_x && off_y ? nearest.y : found.y;
    return true;
}

/* One byte a cell, with a border of what lies beyond each edge. */
static void fill_border(uint8_t *cells, viv_grid grid, int64_t width, int64_t height) {
    int64_t stride = width + 2;
    for (int64_t y = -1; y <= height; y++) {
        for (int64_t x = -1; x <= width; x += y < 0 || y == height ? 1 : width + 1) {
            viv_point from = {x, y};
            if (reference_cross_edge(grid, width, height, &from.x, &from.y)) {
                cells[(y + 1) * stride + x + 1] = cells[(from.y + 1) * stride + from.x + 1];
            }
        }
    }
}

static unsigned block_around(const uint8_t *cell, int64_t stride) {
    const uint8_t *above = cell - stride, *below = cell + stride;
    return (unsigned)(above[-1] | above[0] << 1 | above[1] << 2 | cell[-1] << 3 | cell[0] << 4 |
                      cell[1] << 5 | below[-1] << 6 | below[0] << 7 | below[1] << 8);
}

void reference_step(viv_bitmap *cells, viv_rule rule, bool wraps, uint64_t generations) {
    reference_step_from(cells, rule, (viv_grid){wraps ? VIV_GRID_TORUS : VIV_GRID_BOX}, 0,
                        generations);
}

void reference_step_from(viv_bitmap *cells, viv_rule rule, viv_grid grid, uint64_t start,
                         uint64_t generations) {
    uint8_t next_states[VIV_RULE_BLOCKS];
    for (unsigned block = 0; block < VIV_RULE_BLOCKS; block++) {
        next_states[block] = viv_rule_next_state(rule, block);
    }
    /* The cells are stepped in their true states. A background that would stay alive starts so. */
    uint8_t background = next_states[0] && (next_states[VIV_RULE_BLOCKS - 1] || start % 2 == 1);
    viv_rect area = cells->area;
    int64_t stride = area.width + 2;
    int64_t size = stride * (area.height + 2);
    uint8_t *both = calloc(2, (size_t)size);
    uint8_t *now = memset(both, background, (size_t)size);
    for (int64_t y = 0; y < area.height; y++) {
        for (int64_t x = 0; x < area.width; x++) {
            now[(y + 1) * stride + x + 1] ^= viv_bitmap_get(cells, area.x + x, area.y + y);
        }
    }
    for (uint64_t generation = 0; generation < generations; generation++) {
        uint8_t *next = now == both ? both + size : both;
        background = next_states[background ? VIV_RULE_BLOCKS - 1 : 0];
        memset(next, background, (size_t)size);
        fill_border(now, grid, area.width, area.height);
        for (int64_t y = 1; y <= area.height; y++) {
            for (int64_t x = 1; x <= area.width; x++) {
                next[y * stride + x] = next_states[block_around(&now[y * stride + x], stride)];
            }
        }
        now = next;
    }
    for (int64_t y = 0; y < area.height; y++) {
        for (int64_t x = 0; x < area.width; x++) {
            viv_bitmap_set(cells, area.x + x, area.y + y,
                           now[(y + 1) * stride + x + 1] != background);
        }
    }
    free(both);
}

void reference_blit(viv_bitmap *target, const viv_bitmap *source, viv_blit_mode mode) {
    viv_rect area = source->area;
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            bool alive = viv_bitmap_get(source, x, y);
            if (alive || mode == VIV_BLIT_SET) {
                viv_bitmap_set(target, x, y, alive && mode != VIV_BLIT_CLEAR);
            }
        }
    }
}

viv_measure reference_measure(const viv_bitmap *cells) {
    viv_rect area = cells->area;
    viv_measure measure = {0};
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            if (viv_bitmap_get(cells, x, y)) {
                measure.population.low++;
                measure.bounds = viv_rect_join(measure.bounds, (viv_rect){x, y, 1, 1});
            }
        }
    }
    return measure;
}
