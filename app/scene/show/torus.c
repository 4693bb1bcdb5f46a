#include "scene/show/torus.h"

#include "base/error.h"
#include "base/number.h"
#include "pattern/bits.h"
#include "pattern/states.h"
#include "scene/rule_and_grid.h"

#include <math.h>
#include <stdlib.h>

viv_status torus_open(torus *grid, int width, int height, bool wraps, viv_rule rule,
                      const viv_universe_options *engine, viv_error *error) {
    *grid = (torus){.width = width,
                    .height = height,
                    .wraps = wraps,
                    .rule = rule,
                    .stride = rule_alternates(rule) ? 2 : 1,
                    .tile_columns = (int)viv_round_up(width, 64) / TORUS_TILE,
                    .tile_rows = (int)viv_divide_up(height, TORUS_TILE)};
    viv_bitmap *bitmaps[] = {&grid->cells, &grid->earlier[0], &grid->earlier[1], &grid->foreground};
    for (int i = 0; i < 4; i++) {
        VIV_TRY(viv_bitmap_new(bitmaps[i], (viv_rect){0, 0, width, height}, error));
    }
    if (viv_rule_states(rule) > 2) {
        VIV_TRY(viv_states_new(&grid->states, grid->cells.area, error));
    }
    grid->changes = calloc((size_t)grid->tile_columns, (size_t)grid->tile_rows);
    if (grid->changes == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    return viv_universe_new(&grid->universe, rule,
                            (viv_grid){wraps ? VIV_GRID_TORUS : VIV_GRID_BOX, width, height},
                            engine, error);
}

void torus_close(torus *grid) {
    viv_universe_free(grid->universe);
    viv_bitmap_free(&grid->cells);
    viv_bitmap_free(&grid->earlier[0]);
    viv_bitmap_free(&grid->earlier[1]);
    viv_bitmap_free(&grid->foreground);
    viv_states_free(&grid->states);
    free(grid->changes);
}

void torus_clear(torus *grid) {
    viv_bitmap_clear(&grid->cells);
    viv_states_clear(&grid->states);
}

/* A state is among `cells` if these bits of it are 1. */
static unsigned telling_bits(const torus *grid) {
    return viv_rule_marks(grid->rule) != VIV_NO_MARKS ? 1 : UINT8_MAX;
}

void torus_update_states(torus *grid) {
    const unsigned telling = telling_bits(grid);
    for (int y = 0; y < grid->states.area.height; y++) {
        const uint64_t *words = viv_bitmap_row(&grid->cells, y);
        uint8_t *states = viv_state_at(&grid->states, 0, y);
        for (int x = 0; x < grid->width; x++) {
            bool is_set = words[x / 64] >> x % 64 & 1;
            states[x] = is_set == ((states[x] & telling) == 1) ? states[x] : is_set;
        }
    }
}

uint64_t torus_count_tiles(const viv_bitmap *cells, const viv_bitmap *other, uint8_t *counts) {
    uint64_t total = 0;
    for (int64_t top = 0; top < cells->area.height; top += TORUS_TILE) {
        int64_t bottom = viv_min(top + TORUS_TILE, cells->area.height);
        for (size_t word = 0; word < cells->stride; word++) {
            uint64_t sums = 0;
            uint64_t inside = viv_low_bits(cells->area.width - 64 * (int64_t)word);
            for (int64_t y = top; y < bottom; y++) {
                uint64_t bits = viv_bitmap_row(cells, y)[word];
                bits = (bits ^ (other != NULL ? viv_bitmap_row(other, y)[word] : 0)) & inside;
                VIV_COUNT_BITS_BY_BYTE(bits);
                sums += bits;
            }
            for (int i = 0; i < 64; i += TORUS_TILE) {
                total += *counts++ = (uint8_t)(sums >> i);
            }
        }
    }
    return total;
}

/* Gives the same bits in the universe's coordinates. */
static viv_bitmap centred(viv_bitmap cells) {
    cells.area = viv_grid_area((viv_grid){VIV_GRID_TORUS, cells.area.width, cells.area.height});
    return cells;
}

static viv_states centred_states(const torus *grid) {
    return (viv_states){centred(grid->cells).area, grid->states.stride, grid->states.cells};
}

static viv_status write_cells(torus *grid, viv_error *error) {
    viv_bitmap cells = centred(grid->cells);
    viv_states states = centred_states(grid);
    torus_update_states(grid);
    return states.cells != NULL
               ? viv_universe_blit_states(grid->universe, &states, VIV_BLIT_SET, error)
               : viv_universe_blit(grid->universe, &cells, VIV_BLIT_SET, error);
}

static viv_status read_cells(torus *grid, viv_bitmap *cells, viv_error *error) {
    viv_states states = centred_states(grid);
    if (states.cells == NULL) {
        return viv_universe_read(grid->universe, cells, error);
    }
    VIV_TRY(viv_universe_read_states(grid->universe, &states, error));
    viv_bitmap_clear(cells);
    const unsigned telling = telling_bits(grid);
    for (int y = 0; y < grid->height; y++) {
        uint64_t *words = cells->words + (size_t)y * cells->stride;
        const uint8_t *row = viv_state_at(&grid->states, 0, y);
        for (int x = 0; x < grid->width; x++) {
            words[x / 64] |= (uint64_t)((row[x] & telling) == 1) << x % 64;
        }
    }
    return VIV_OK;
}

viv_status torus_step(torus *grid, int64_t generations, viv_error *error) {
    /* Cells are compared as they were shown, so a still picture that is drawn again is no
     * change. */
    uint64_t changed = torus_count_tiles(&grid->cells, &grid->earlier[1], grid->changes);
    grid->activity = (double)changed / grid->width / grid->height;
    VIV_TRY(write_cells(grid, error));
    while (generations > 0) {
        int64_t stride = viv_max(generations - 2, 1); /* Only the last three are read. */
        viv_bitmap oldest = grid->earlier[1];
        viv_bitmap next = centred(oldest);
        VIV_TRY(viv_universe_step(grid->universe, (uint64_t)(stride * grid->stride),
                                  VIV_NO_DEADLINE, error));
        VIV_TRY(read_cells(grid, &next, error));
        generations -= stride;
        grid->earlier[1] = grid->earlier[0];
        grid->earlier[0] = grid->cells;
        grid->cells = oldest;
    }
    return VIV_OK;
}

static int wrap(double place, int size) {
    int cell = (int)floor(place);
    return cell >= 0 && cell < size ? cell : (int)viv_modulo(cell, size);
}

size_t torus_tile_at(const torus *grid, double x, double y) {
    return (size_t)(wrap(y, grid->height) / TORUS_TILE) * (size_t)grid->tile_columns +
           (size_t)(wrap(x, grid->width) / TORUS_TILE);
}

double torus_activity_near(const torus *grid, double x, double y, int reach) {
    int changed = 0;
    int cells = 0;
    for (int down = -reach; down <= reach; down += TORUS_TILE) {
        for (int right = -reach; right <= reach; right += TORUS_TILE) {
            changed += grid->changes[torus_tile_at(grid, x + right, y + down)];
            cells += TORUS_TILE * TORUS_TILE;
        }
    }
    return (double)changed / (double)viv_max(cells, 1);
}

static void put(viv_bitmap *cells, int x, int y, bool alive) {
    uint64_t *word = &viv_bitmap_row(cells, y)[x / 64];
    *word = (*word & ~(UINT64_C(1) << x % 64)) | (uint64_t)alive << x % 64;
}

/* A table's states have no order, so its soup has them all. */
static unsigned soup_state(torus *grid) {
    if (viv_random_next(&grid->random) % 5 >= 2) {
        return 0;
    }
    unsigned kinds = (unsigned)viv_rule_states(grid->rule) - 1;
    return kinds > 1 && rule_is_table(grid->rule)
               ? 1 + (unsigned)(viv_random_next(&grid->random) % kinds)
               : 1;
}

void torus_dot(torus *grid, double x, double y, torus_paint paint) {
    if (!grid->wraps && (x < 0 || x >= grid->width || y < 0 || y >= grid->height)) {
        return;
    }
    int column = wrap(x, grid->width);
    int row = wrap(y, grid->height);
    unsigned state = paint == PAINT_SOUP ? soup_state(grid) : paint == PAINT_FOREGROUND;
    put(&grid->cells, column, row, state == 1);
    if (grid->states.cells != NULL) {
        *viv_state_at(&grid->states, column, row) = (uint8_t)state;
    }
    if (paint == PAINT_FOREGROUND) {
        put(&grid->foreground, column, row, true);
    }
}

void torus_disc(torus *grid, double x, double y, int radius, torus_paint paint) {
    for (int down = -radius; down <= radius; down++) {
        int half = (int)sqrt(radius * (radius + 1) - down * down);
        for (int right = -half; right <= half; right++) {
            torus_dot(grid, x + right, y + down, paint);
        }
    }
}

void torus_line(torus *grid, double x, double y, double to_x, double to_y, torus_paint paint) {
    int steps = (int)fmax(fabs(to_x - x), fabs(to_y - y)) + 1;
    for (int i = 0; i <= steps; i++) {
        torus_dot(grid, x + (to_x - x) * i / steps, y + (to_y - y) * i / steps, paint);
    }
}

double torus_random(torus *grid, double low, double high) {
    return low + (high - low) * (double)(viv_random_next(&grid->random) >> 11) * 0x1p-53;
}
