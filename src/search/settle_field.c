#include "search/settle_field.h"

#include "base/number.h"

#include <string.h>

static int first_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

static int last_bit(uint64_t bits) {
    return 63 - __builtin_clzll(bits);
}

viv_rect viv_field_used(const viv_field *field) {
    viv_lines used = field->used;
    if (used.rows == 0) {
        return (viv_rect){0};
    }
    int64_t left = first_bit(used.columns);
    int64_t top = first_bit(used.rows);
    return (viv_rect){VIV_BLOCK * left, VIV_BLOCK * top,
                      VIV_BLOCK * (last_bit(used.columns) - left + 1),
                      VIV_BLOCK * (last_bit(used.rows) - top + 1)};
}

void viv_field_clear(viv_field *field) {
    memset(field->words, 0, sizeof field->words);
    memset(field->awake, 0, sizeof field->awake);
    field->awake_lines = field->used = (viv_lines){0};
}

/* 64 cells from `x`, which is not negative. */
static uint64_t read_word(const viv_field *field, uint64_t x, uint64_t plane, uint64_t block) {
    return field->words[x / 64][plane][block] >> x % 64 | field->words[x / 64 + 1][plane][block]
                                                              << 1 << (63 - x % 64);
}

static uint64_t read_row(const viv_field *field, uint64_t x, uint64_t y) {
    return read_word(field, x, y % VIV_BLOCK, y / VIV_BLOCK);
}

void viv_field_flip(viv_field *field, const uint64_t *rows, int height, viv_point at) {
    uint64_t x = (uint64_t)at.x;
    uint64_t top = (uint64_t)at.y;
    uint64_t end = top + (uint64_t)height;
    uint64_t(*strips)[VIV_BLOCK + 1][VIV_FIELD_BLOCKS] = field->words + x / 64;
    for (uint64_t y = top; y < end; y++) {
        strips[0][y % VIV_BLOCK][y / VIV_BLOCK] ^= rows[y - top] << x % 64;
        strips[1][y % VIV_BLOCK][y / VIV_BLOCK] ^= rows[y - top] >> 1 >> (63 - x % 64);
    }
    for (uint64_t block = top / VIV_BLOCK; block * VIV_BLOCK < end; block++) {
        for (int strip = 0; strip < 2; strip++) {
            uint64_t any = 0;
            for (int plane = 0; plane < VIV_BLOCK; plane++) {
                any |= strips[strip][plane][block];
            }
            strips[strip][VIV_ANY_ROW][block] = any;
        }
    }
}

/* The lines of blocks that hold these cells, and one more on each side. */
static uint64_t lines_around(int64_t first, int64_t count) {
    return viv_low_bits((first + count - 1) / VIV_BLOCK + 2) & ~viv_low_bits(first / VIV_BLOCK - 1);
}

void viv_field_wake(viv_field *field, viv_rect cells) {
    viv_lines lines = {lines_around(cells.y, cells.height), lines_around(cells.x, cells.width)};
    for (uint64_t rows = lines.rows; rows != 0; rows &= rows - 1) {
        field->awake[first_bit(rows)] |= lines.columns;
    }
    field->awake_lines.rows |= lines.rows;
    field->awake_lines.columns |= lines.columns;
    field->used.rows |= lines.rows;
    field->used.columns |= lines.columns;
}

uint64_t viv_field_columns(const viv_field *field, viv_rect area) {
    int64_t left = viv_max(area.x, 0);
    if (left >= viv_min(area.x + area.width, VIV_FIELD_SIDE)) {
        return 0;
    }
    uint64_t columns = 0;
    int64_t end = viv_min(area.y + area.height, VIV_FIELD_SIDE);
    for (int64_t block = viv_max(area.y, 0) / VIV_BLOCK; block * VIV_BLOCK < end; block++) {
        columns |= read_word(field, (uint64_t)left, VIV_ANY_ROW, (uint64_t)block);
    }
    return columns << (left - area.x) & viv_low_bits(area.width);
}

bool viv_field_find(const viv_field *field, viv_point from, uint64_t columns, viv_point *cell) {
    uint64_t x = (uint64_t)from.x;
    uint64_t block = (uint64_t)from.y / VIV_BLOCK;
    if ((read_word(field, x, VIV_ANY_ROW, block) & columns) == 0) {
        return false;
    }
    uint64_t planes = 0;
    for (uint64_t plane = 0; plane < VIV_BLOCK; plane++) {
        planes |= (uint64_t)((read_word(field, x, plane, block) & columns) != 0) << plane;
    }
    uint64_t y = block * VIV_BLOCK + (uint64_t)first_bit(planes);
    *cell = (viv_point){from.x + first_bit(read_row(field, x, y) & columns), (int64_t)y};
    return true;
}

static uint64_t within_two(uint64_t bits) {
    bits |= bits << 1 | bits >> 1;
    return bits | bits << 1 | bits >> 1;
}

bool viv_field_cluster(const viv_field *field, viv_point cell, viv_shape *shape, viv_point *at) {
    enum {
        ABOVE = 16,
        MARGIN = 4
    };
    int64_t x = viv_max(cell.x - 32, 0);
    int64_t y = cell.y - ABOVE;
    int highest = (int)viv_max(MARGIN, 2 - y);
    int lowest = (int)viv_min(63 - MARGIN, VIV_FIELD_SIDE - 3 - y);
    uint64_t found[64] = {0};
    uint64_t columns = found[ABOVE] = UINT64_C(1) << (cell.x - x);
    int top = ABOVE;
    int bottom = ABOVE;
    for (uint64_t added = 1; added != 0;) {
        added = 0;
        for (int i = top - 2; i <= bottom + 2; i++) {
            if (top < highest || bottom > lowest) {
                return false;
            }
            uint64_t live = read_row(field, (uint64_t)x, (uint64_t)(y + i));
            uint64_t near = found[i - 2] | found[i - 1] | found[i] | found[i + 1] | found[i + 2];
            uint64_t row = live & within_two(near);
            added |= row ^ found[i];
            columns |= found[i] = row;
            top = row != 0 && i < top ? i : top;
            bottom = row != 0 && i > bottom ? i : bottom;
        }
    }
    int left = first_bit(columns);
    shape->height = bottom - top + 1;
    for (int i = top; i <= bottom; i++) {
        shape->rows[i - top] = found[i] >> left;
    }
    *at = (viv_point){x + left, y + top};
    return (columns & viv_rim(2)) == 0;
}
