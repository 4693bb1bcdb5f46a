#include "scene/show/blocks.h"

#include "base/number.h"

#include <string.h>

enum {
    STRIP = 128 * BLOCK
};

/* Sums one row of blocks, from pixel `left` for a strip's width. Edge pixels are repeated. */
static void sum_strip(const blocks *layout, const float *picture, const float *factor, int row,
                      int left, float *restrict sums) {
    float columns[STRIP] = {0};
    int count = (int)viv_min(STRIP, layout->width - left);
    for (int y = row * BLOCK; y < (row + 1) * BLOCK; y++) {
        int64_t first = viv_min(y, layout->height - 1) * layout->width + left;
        for (int x = 0; x < count; x++) {
            columns[x] +=
                factor != NULL ? picture[first + x] * factor[first + x] : picture[first + x];
        }
    }
    for (; count % BLOCK != 0; count++) {
        columns[count] = columns[count - 1];
    }
    for (ptrdiff_t i = 0; i < count / BLOCK; i++) {
        const float *block = columns + i * BLOCK;
        sums[i] = block[0] + block[1] + block[2] + block[3];
    }
}

void blocks_average(const blocks *layout, const float *picture, const float *factor, float *means,
                    float *spare) {
    ptrdiff_t columns = layout->columns;
    for (int row = 0; row < layout->rows; row++) {
        float *sums = means + row * columns;
        float *wider = spare + row * columns;
        for (int left = 0; left < layout->width; left += STRIP) {
            sum_strip(layout, picture, factor, row, left, sums + left / BLOCK);
        }
        for (ptrdiff_t x = 1; x < columns - 1; x++) {
            wider[x] = sums[x - 1] + sums[x] + sums[x + 1];
        }
        wider[0] = 2 * sums[0] + sums[columns > 1];
        wider[columns - 1] = 2 * sums[columns - 1] + sums[columns - 1 - (columns > 1)];
    }
    for (int row = 0; row < layout->rows; row++) {
        const float *above = spare + viv_max(row - 1, 0) * columns;
        const float *below = spare + viv_min(row + 1, layout->rows - 1) * columns;
        for (ptrdiff_t x = 0; x < columns; x++) {
            means[row * columns + x] =
                (above[x] + spare[row * columns + x] + below[x]) * (1.0F / (9 * BLOCK * BLOCK));
        }
    }
}

static void combine(uint8_t *restrict to, const uint8_t *restrict from, ptrdiff_t count,
                    uint8_t value) {
    for (ptrdiff_t i = 0; i < count; i++) {
        to[i] = value ? to[i] | from[i] : to[i] & from[i];
    }
}

void blocks_spread(const blocks *layout, uint8_t *set, uint8_t value, int reach, uint8_t *spare) {
    ptrdiff_t columns = layout->columns;
    ptrdiff_t count = columns * layout->rows;
    memcpy(spare, set, (size_t)count);
    for (ptrdiff_t shift = columns; shift <= reach * columns && shift < count; shift += columns) {
        combine(spare + shift, set, count - shift, value);
        combine(spare, set + shift, count - shift, value);
    }
    memcpy(set, spare, (size_t)count);
    for (ptrdiff_t first = 0; first < count; first += columns) {
        for (ptrdiff_t shift = 1; shift <= reach && shift < columns; shift++) {
            combine(set + first + shift, spare + first, columns - shift, value);
            combine(set + first, spare + first + shift, columns - shift, value);
        }
    }
}

size_t blocks_take_region(const blocks *layout, uint8_t *set, size_t first, int *region) {
    int columns = layout->columns;
    int count = columns * layout->rows;
    size_t size = 0;
    region[size++] = (int)first;
    set[first] = 0;
    for (size_t i = 0; i < size; i++) {
        int at = region[i];
        int x = at % columns;
        int neighbours[] = {x > 0 ? at - 1 : at, x + 1 < columns ? at + 1 : at,
                            at >= columns ? at - columns : at,
                            at + columns < count ? at + columns : at};
        for (int side = 0; side < 4; side++) {
            if (set[neighbours[side]]) {
                set[neighbours[side]] = 0;
                region[size++] = neighbours[side];
            }
        }
    }
    return size;
}
