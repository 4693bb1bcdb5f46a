#include "scene/show/stage.h"

#include "base/error.h"
#include "base/number.h"
#include "pattern/bits.h"

#include <math.h>
#include <stdlib.h>

viv_status stage_open(stage *ground, int width, int height, viv_rule rule,
                      const viv_universe_options *engine, viv_error *error) {
    *ground = (stage){.width = width,
                      .height = height,
                      .tile_columns = (int)viv_round_up(width, 64) / STAGE_TILE,
                      .tile_rows = (int)viv_divide_up(height, STAGE_TILE)};
    viv_bitmap *bitmaps[] = {&ground->cells, &ground->earlier[0], &ground->earlier[1],
                             &ground->figures};
    for (int i = 0; i < 4; i++) {
        VIV_TRY(viv_bitmap_new(bitmaps[i], (viv_rect){0, 0, width, height}, error));
    }
    ground->changes = calloc((size_t)ground->tile_columns, (size_t)ground->tile_rows);
    if (ground->changes == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    return viv_universe_new(&ground->universe, rule, (viv_grid){VIV_GRID_TORUS, width, height},
                            engine, error);
}

void stage_close(stage *ground) {
    viv_universe_free(ground->universe);
    viv_bitmap_free(&ground->cells);
    viv_bitmap_free(&ground->earlier[0]);
    viv_bitmap_free(&ground->earlier[1]);
    viv_bitmap_free(&ground->figures);
    free(ground->changes);
}

uint64_t stage_count_tiles(const viv_bitmap *cells, const viv_bitmap *other, uint8_t *counts) {
    uint64_t total = 0;
    for (int64_t top = 0; top < cells->area.height; top += STAGE_TILE) {
        int64_t bottom = viv_min(top + STAGE_TILE, cells->area.height);
        for (size_t word = 0; word < cells->stride; word++) {
            uint64_t sums = 0;
            uint64_t inside = viv_low_bits(cells->area.width - 64 * (int64_t)word);
            for (int64_t y = top; y < bottom; y++) {
                uint64_t bits = viv_bitmap_row(cells, y)[word];
                bits = (bits ^ (other != NULL ? viv_bitmap_row(other, y)[word] : 0)) & inside;
                VIV_COUNT_BITS_BY_BYTE(bits);
                sums += bits;
            }
            for (int i = 0; i < 64; i += STAGE_TILE) {
                total += *counts++ = (uint8_t)(sums >> i);
            }
        }
    }
    return total;
}

/* The same bits, where the universe has them. */
static viv_bitmap centred(viv_bitmap cells) {
    cells.area = viv_grid_area((viv_grid){VIV_GRID_TORUS, cells.area.width, cells.area.height});
    return cells;
}

viv_status stage_step(stage *ground, int64_t generations, viv_error *error) {
    /* With their edits, as they were shown: a still picture that is stamped again is no change. */
    uint64_t changed = stage_count_tiles(&ground->cells, &ground->earlier[1], ground->changes);
    ground->activity = (double)changed / ground->width / ground->height;
    viv_bitmap edited = centred(ground->cells);
    VIV_TRY(viv_universe_blit(ground->universe, &edited, VIV_BLIT_SET, error));
    while (generations > 0) {
        int64_t stride = viv_max(generations - 2, 1); /* only the last three are looked at */
        viv_bitmap oldest = ground->earlier[1];
        viv_bitmap next = centred(oldest);
        VIV_TRY(viv_universe_step(ground->universe, (uint64_t)stride, VIV_NO_DEADLINE, error));
        VIV_TRY(viv_universe_read(ground->universe, &next, error));
        generations -= stride;
        ground->earlier[1] = ground->earlier[0];
        ground->earlier[0] = ground->cells;
        ground->cells = oldest;
    }
    return VIV_OK;
}

static int wrap(double place, int size) {
    int cell = (int)floor(place);
    return cell >= 0 && cell < size ? cell : (int)viv_modulo(cell, size);
}

size_t stage_tile_at(const stage *ground, double x, double y) {
    return (size_t)(wrap(y, ground->height) / STAGE_TILE) * (size_t)ground->tile_columns +
           (size_t)(wrap(x, ground->width) / STAGE_TILE);
}

double stage_activity_near(const stage *ground, double x, double y, int reach) {
    int changed = 0;
    int cells = 0;
    for (int down = -reach; down <= reach; down += STAGE_TILE) {
        for (int right = -reach; right <= reach; right += STAGE_TILE) {
            changed += ground->changes[stage_tile_at(ground, x + right, y + down)];
            cells += STAGE_TILE * STAGE_TILE;
        }
    }
    return (double)changed / (double)viv_max(cells, 1);
}

static void put(viv_bitmap *cells, int x, int y, bool alive) {
    uint64_t *word = &viv_bitmap_row(cells, y)[x / 64];
    *word = (*word & ~(UINT64_C(1) << x % 64)) | (uint64_t)alive << x % 64;
}

void stage_dot(stage *ground, double x, double y, stage_paint paint) {
    int column = wrap(x, ground->width);
    int row = wrap(y, ground->height);
    put(&ground->cells, column, row,
        paint == PAINT_SOUP ? viv_random_next(&ground->random) % 5 < 2 : paint == PAINT_FIGURE);
    if (paint == PAINT_FIGURE) {
        put(&ground->figures, column, row, true);
    }
}

void stage_disc(stage *ground, double x, double y, int radius, stage_paint paint) {
    for (int down = -radius; down <= radius; down++) {
        int half = (int)sqrt(radius * (radius + 1) - down * down);
        for (int right = -half; right <= half; right++) {
            stage_dot(ground, x + right, y + down, paint);
        }
    }
}

void stage_line(stage *ground, double x, double y, double to_x, double to_y, stage_paint paint) {
    int steps = (int)fmax(fabs(to_x - x), fabs(to_y - y)) + 1;
    for (int i = 0; i <= steps; i++) {
        stage_dot(ground, x + (to_x - x) * i / steps, y + (to_y - y) * i / steps, paint);
    }
}

double stage_random(stage *ground, double low, double high) {
    return low + (high - low) * (double)(viv_random_next(&ground->random) >> 11) * 0x1p-53;
}
