#include "scene/show/flash_gauge.h"

#include "base/error.h"
#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* WCAG takes a third of the screen a side for a field of 10 degrees. A screen that is longer than
 * this is taken for several. */
static const double LONGEST_ASPECT = 16.0 / 9;
/* WCAG's field is 10 by 7.5 degrees, and this is the side of a square of that area. */
static const double FIELD_DEGREES = 8.66;
static const double FINE_DEGREES = 0.1, BLOCK_DEGREES = 0.6;

viv_status flash_grid_new(flash_grid *grid, int width, int height, size_t item_bytes,
                          const flash_grid *old, viv_error *error) {
    char *item = calloc((size_t)width * (size_t)height, item_bytes);
    if (item == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *grid = (flash_grid){width, height, item_bytes, item};
    for (int64_t y = 0; old->items != NULL && y < height; y++) {
        for (int64_t x = 0; x < width; x++, item += item_bytes) {
            int64_t from = y * old->height / height * old->width + x * old->width / width;
            memcpy(item, (const char *)old->items + (size_t)from * item_bytes, item_bytes);
        }
    }
    return VIV_OK;
}

static viv_status cover(const flash_gauge *self, flash_grid *grid, int side, size_t item_bytes,
                        const flash_grid *old, viv_error *error) {
    return flash_grid_new(grid, (int)viv_divide_up(self->width, side),
                          (int)viv_divide_up(self->height, side), item_bytes, old, error);
}

viv_status flash_gauge_open(flash_gauge *self, int width, int height, int cell,
                            const flash_gauge *old, viv_error *error) {
    *self = (flash_gauge){.width = width,
                          .height = height,
                          .field_width = fmin(width, LONGEST_ASPECT * height) / 3,
                          .field_height = fmin(height, LONGEST_ASPECT * width) / 3};
    double degree = sqrt(self->field_width * self->field_height) / FIELD_DEGREES;
    double fine = FINE_DEGREES * degree;
    self->cells_are_fine = cell < fine;
    self->spot = self->cells_are_fine ? (int)(fine / cell) * cell : (int)fmax(fine, 1);
    self->block = self->spot * (int)fmax(round(BLOCK_DEGREES * degree / self->spot), 1);
    for (int i = 0; i < 256; i++) {
        double value = i / 255.0;
        double light = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
        self->linear[i] = (uint32_t)lround(FLASH_FULL * light);
    }
    for (int kind = 0; kind < FLASH_KINDS; kind++) {
        const size_t bytes = sizeof(flash_meter);
        VIV_TRY(cover(self, &self->spots[kind], self->spot, bytes, &old->spots[kind], error));
        VIV_TRY(cover(self, &self->blocks[kind], self->block, bytes, &old->blocks[kind], error));
        VIV_TRY(cover(self, &self->surroundings[kind], self->block, bytes, &old->surroundings[kind],
                      error));
        VIV_TRY(cover(self, &self->counted[kind], self->spot, 1, &(flash_grid){0}, error));
    }
    return cover(self, &self->means, self->block, sizeof(flash_colour), &(flash_grid){0}, error);
}

void flash_gauge_close(flash_gauge *self) {
    free(self->means.items);
    for (int kind = 0; kind < FLASH_KINDS; kind++) {
        free(self->spots[kind].items);
        free(self->blocks[kind].items);
        free(self->surroundings[kind].items);
        free(self->counted[kind].items);
    }
}

static flash_meter *meter_at(const flash_grid *grid, int x, int y) {
    return (flash_meter *)grid->items + (size_t)y * (size_t)grid->width + x;
}

/* Once no red is left in any history, its meters would stay zero, and are skipped. */
static int kinds_of(const flash_gauge *self) {
    return self->frames_without_red > FLASH_HISTORY ? FLASH_RED : FLASH_KINDS;
}

static const uint8_t *row_of(const flash_gauge *self, const uint8_t *pixels, int y) {
    return pixels + 4 * (size_t)y * (size_t)self->width;
}

static flash_colour *mean_at(const flash_gauge *self, int column, int row) {
    return (flash_colour *)self->means.items + (size_t)row * (size_t)self->means.width + column;
}

static void set_levels(flash_gauge *self, const flash_grid grids[FLASH_KINDS], int column, int row,
                       flash_colour colour) {
    uint8_t redness = flash_red_level(colour);
    meter_at(&grids[FLASH_LIGHT], column, row)->level = flash_light_level(colour);
    meter_at(&grids[FLASH_RED], column, row)->level = redness;
    self->frames_without_red = redness != 0 ? 0 : self->frames_without_red;
}

static void measure_block(flash_gauge *self, const uint8_t *pixels, int column, int row) {
    int left = column * self->block;
    int top = row * self->block;
    int right = (int)viv_min(left + self->block, self->width);
    int bottom = (int)viv_min(top + self->block, self->height);
    uint64_t sums[3] = {0};
    for (int y = top; y < bottom; y++) {
        const uint8_t *pixel = row_of(self, pixels, y) + 4 * (size_t)left;
        for (int x = left; x < right; x++, pixel += 4) {
            sums[0] += self->linear[pixel[0]];
            sums[1] += self->linear[pixel[1]];
            sums[2] += self->linear[pixel[2]];
        }
    }
    uint64_t area = (uint64_t)(right - left) * (uint64_t)(bottom - top);
    flash_colour mean = {(uint32_t)(sums[0] / area), (uint32_t)(sums[1] / area),
                         (uint32_t)(sums[2] / area)};
    *mean_at(self, column, row) = mean;
    set_levels(self, self->blocks, column, row, mean);
}

/* These are the block and its eight neighbours. */
static void measure_surroundings(flash_gauge *self, int column, int row) {
    flash_colour sum = {0};
    for (int i = 0; i < 9; i++) {
        const flash_colour *one =
            mean_at(self, (int)viv_clamp(column + i % 3 - 1, 0, self->means.width - 1),
                    (int)viv_clamp(row + i / 3 - 1, 0, self->means.height - 1));
        sum = (flash_colour){sum.red + one->red, sum.green + one->green, sum.blue + one->blue};
    }
    set_levels(self, self->surroundings, column, row,
               (flash_colour){sum.red / 9, sum.green / 9, sum.blue / 9});
}

static void measure_spots(flash_gauge *self, const uint8_t *pixels, int y) {
    flash_meter *lights = meter_at(&self->spots[FLASH_LIGHT], 0, y);
    flash_meter *reds = meter_at(&self->spots[FLASH_RED], 0, y);
    const uint8_t *row = row_of(self, pixels, y * self->spot);
    size_t step = 4 * (size_t)self->spot;
    size_t count = (size_t)self->spots[FLASH_LIGHT].width;
    unsigned any_red = 0;
    for (size_t x = 0; x < count; x++) {
        const uint8_t *pixel = row + x * step;
        flash_colour colour = {self->linear[pixel[0]], self->linear[pixel[1]],
                               self->linear[pixel[2]]};
        lights[x].level = flash_light_level(colour);
        any_red |= reds[x].level = flash_red_level(colour);
    }
    self->frames_without_red = any_red != 0 ? 0 : self->frames_without_red;
}

/* Among fine cells, a change counts only where a square of four spots makes it together. */
static void count_changes(flash_gauge *self, int kind) {
    const flash_meter *meters = self->spots[kind].items;
    int8_t *counted = self->counted[kind].items;
    size_t width = (size_t)self->spots[kind].width;
    size_t count = width * (size_t)self->spots[kind].height;
    if (!self->cells_are_fine) {
        for (size_t i = 0; i < count; i++) {
            counted[i] = flash_meter_change(&meters[i]);
        }
        return;
    }
    memset(counted, 0, count);
    for (size_t row = 0; row + width < count; row += width) {
        for (size_t i = row; i + 1 < row + width; i++) {
            int8_t change = flash_meter_change(&meters[i]);
            if (change != 0 && change == flash_meter_change(&meters[i + 1]) &&
                change == flash_meter_change(&meters[i + width]) &&
                change == flash_meter_change(&meters[i + width + 1])) {
                counted[i] = counted[i + 1] = counted[i + width] = counted[i + width + 1] = change;
            }
        }
    }
}

void flash_gauge_measure(flash_gauge *self, const uint8_t *pixels) {
    int columns = self->means.width;
    int blocks = self->cells_are_fine ? columns * self->means.height : 0;
    for (int i = 0; i < blocks; i++) {
        measure_block(self, pixels, i % columns, i / columns);
    }
    for (int i = 0; i < blocks; i++) {
        measure_surroundings(self, i % columns, i / columns);
    }
    for (int y = 0; y < self->spots[0].height; y++) {
        measure_spots(self, pixels, y);
    }
    for (int kind = 0; kind < kinds_of(self); kind++) {
        count_changes(self, kind);
    }
}

static bool is_flashing(const flash_meter *meter, int change, flash_limit limit) {
    return (change != 0 || !limit.is_concurrent) &&
           (int)viv_count_bits(flash_meter_history(meter, change) & limit.frames) > limit.most;
}

double flash_gauge_share(const flash_gauge *self, int column, int row, flash_limit limit) {
    int side = self->block / self->spot;
    int width = self->spots[0].width;
    int right = (int)viv_min((int64_t)(column + 1) * side, width);
    int bottom = (int)viv_min((int64_t)(row + 1) * side, self->spots[0].height);
    int flashing = 0;
    for (int kind = 0; kind < kinds_of(self); kind++) {
        const flash_meter *mean = meter_at(&self->blocks[kind], column, row);
        const flash_meter *around = meter_at(&self->surroundings[kind], column, row);
        const flash_meter *spots = self->spots[kind].items;
        const int8_t *counted = self->counted[kind].items;
        int count = 0;
        if (is_flashing(mean, flash_meter_change(mean), limit) &&
            is_flashing(around, flash_meter_change(around), limit)) {
            return (double)((right - column * side) * (bottom - row * side)) / (side * side);
        }
        for (int y = row * side; y < bottom; y++) {
            for (int i = y * width + column * side; i < y * width + right; i++) {
                count += is_flashing(&spots[i], counted[i], limit);
            }
        }
        flashing = count > flashing ? count : flashing;
    }
    return (double)flashing / (side * side);
}

void flash_gauge_advance(flash_gauge *self) {
    for (int kind = 0; kind < kinds_of(self); kind++) {
        flash_meter *means = self->blocks[kind].items;
        flash_meter *around = self->surroundings[kind].items;
        flash_meter *spots = self->spots[kind].items;
        const int8_t *counted = self->counted[kind].items;
        for (int i = self->blocks[kind].width * self->blocks[kind].height; i-- > 0;) {
            flash_meter_advance(&means[i], flash_meter_change(&means[i]));
            flash_meter_advance(&around[i], flash_meter_change(&around[i]));
        }
        for (int i = 0, count = self->spots[kind].width * self->spots[kind].height; i < count;
             i++) {
            flash_meter_advance(&spots[i], counted[i]);
        }
    }
    self->frames_without_red += kinds_of(self) == FLASH_KINDS;
}
