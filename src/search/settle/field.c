#include "search/settle/field.h"

#include "pattern/bits.h"

static int first_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

/* With the loops the other way round, GCC 12 swaps them and then wrongly uses aligned loads. */
static void summarise(viv_field *field, uint64_t first_strip, uint64_t last_strip, uint64_t top,
                      uint64_t end) {
    for (uint64_t strip = first_strip; strip <= last_strip; strip++) {
        uint64_t(*planes)[VIV_PLANE_WORDS] = field->words[strip];
        for (uint64_t block = top / VIV_BLOCK; block * VIV_BLOCK < end; block++) {
            uint64_t any = 0;
            for (int plane = 0; plane < VIV_BLOCK; plane++) {
                any |= planes[plane][block];
            }
            planes[VIV_ANY_ROW][block] = any;
        }
    }
}

void viv_field_flip(viv_field *field, const uint64_t *rows, int height, viv_point at) {
    uint64_t x = (uint64_t)at.x;
    uint64_t top = (uint64_t)at.y;
    uint64_t end = top + (uint64_t)height;
    uint64_t(*strips)[VIV_BLOCK + 1][VIV_PLANE_WORDS] = field->words + x / 64;
    for (uint64_t y = top; y < end; y++) {
        strips[0][y % VIV_BLOCK][y / VIV_BLOCK] ^= rows[y - top] << x % 64;
        strips[1][y % VIV_BLOCK][y / VIV_BLOCK] ^= rows[y - top] >> 1 >> (63 - x % 64);
    }
    summarise(field, x / 64, x / 64 + 1, top, end);
}

void viv_field_summarise(viv_field *field, viv_rect area) {
    summarise(field, (uint64_t)area.x / 64, (uint64_t)(area.x + area.width) / 64, (uint64_t)area.y,
              (uint64_t)(area.y + area.height));
}

viv_point viv_field_load(viv_field *field, const viv_bitmap *cells, viv_rect bounds, viv_point at,
                         viv_piece_visitor *visit, void *context) {
    for (int64_t top = 0; top < bounds.height; top += VIV_BLOCK) {
        for (int64_t left = 0; left < bounds.width; left += 64) {
            uint64_t rows[VIV_BLOCK] = {0};
            uint64_t any = 0;
            int height = (int)viv_min(bounds.height - top, VIV_BLOCK);
            for (int y = 0; y < height; y++) {
                viv_bits_copy(&rows[y], 0, viv_bitmap_row(cells, bounds.y + top + y),
                              bounds.x + left - cells->area.x, viv_min(bounds.width - left, 64),
                              VIV_BLIT_SET);
                any |= rows[y];
            }
            if (any != 0) {
                viv_point corner = {at.x + left, at.y + top};
                int first = first_bit(any);
                viv_field_flip(field, rows, height, corner);
                visit(context, (viv_rect){corner.x + first, corner.y,
                                          64 - __builtin_clzll(any) - first, height});
            }
        }
    }
    return (viv_point){bounds.x - at.x, bounds.y - at.y};
}

uint64_t viv_field_columns(const viv_field *field, viv_rect area) {
    int64_t left = viv_max(area.x, 0);
    if (left >= viv_min(area.x + area.width, VIV_FIELD_SIDE)) {
        return 0;
    }
    uint64_t columns = 0;
    int64_t end = viv_min(area.y + area.height, VIV_FIELD_SIDE);
    for (int64_t block = viv_max(area.y, 0) / VIV_BLOCK; block * VIV_BLOCK < end; block++) {
        columns |= viv_field_word(field, (uint64_t)left, VIV_ANY_ROW, (uint64_t)block);
    }
    return columns << (left - area.x) & viv_low_bits(area.width);
}

bool viv_field_find(const viv_field *field, viv_point from, uint64_t columns, viv_point *cell) {
    uint64_t x = (uint64_t)from.x;
    uint64_t block = (uint64_t)from.y / VIV_BLOCK;
    if ((viv_field_word(field, x, VIV_ANY_ROW, block) & columns) == 0) {
        return false;
    }
    uint64_t planes = 0;
    for (uint64_t plane = 0; plane < VIV_BLOCK; plane++) {
        planes |= (uint64_t)((viv_field_word(field, x, plane, block) & columns) != 0) << plane;
    }
    uint64_t y = block * VIV_BLOCK + (uint64_t)first_bit(planes);
    *cell = (viv_point){from.x + first_bit(viv_field_row(field, x, y) & columns), (int64_t)y};
    return true;
}

/* A patch is eight rows of 16 cells in one number. Bits that cross from one row to the next land in
 * its margin of two cells, where the caller refuses any cluster. */
static viv_u128 within_two_in_patch(viv_u128 cells) {
    cells |= cells << 1 | cells >> 1;
    cells |= cells << 1 | cells >> 1;
    cells |= cells << 16 | cells >> 16;
    return cells | cells << 16 | cells >> 16;
}

/* Most clusters fit 12 columns and the 4 rows from the cell's, and are flood-filled in one patch.
 */
static bool small_cluster(const viv_field *field, viv_point cell, viv_bit_rows *shape,
                          viv_point *at, uint64_t *columns) {
    const uint64_t inner_columns = UINT64_C(0x3ffc3ffc3ffc3ffc);
    uint64_t x = (uint64_t)cell.x - 7;
    uint64_t halves[2] = {0};
#pragma GCC unroll 8
    for (uint64_t i = 0; i < 8; i++) {
        halves[i / 4] |= (viv_field_row(field, x, (uint64_t)cell.y - 2 + i) & 0xffff) << i % 4 * 16;
    }
    viv_u128 live = (viv_u128)halves[1] << 64 | halves[0];
    viv_u128 found = live & within_two_in_patch((viv_u128)1 << (2 * 16 + 7));
    for (viv_u128 before = 0; found != before;) {
        before = live & within_two_in_patch(found);
        found = live & within_two_in_patch(before);
    }
    uint64_t rows = (uint64_t)(found >> 2 * 16);
    if (found != (viv_u128)(rows & inner_columns) << 2 * 16) {
        return false;
    }
    *columns = (rows | rows >> 16 | rows >> 32 | rows >> 48) & 0xffff;
    int left = first_bit(*columns);
    for (int i = 0; i < 4; i++) {
        shape->rows[i] = (rows >> i * 16 & 0xffff) >> left;
    }
    shape->height = (63 - __builtin_clzll(rows)) / 16 + 1;
    *at = (viv_point){(int64_t)x + left, cell.y};
    *columns >>= left;
    return true;
}

/* Flood-fills a larger cluster, row by row, in 64x64 cells around the cell. */
static bool any_cluster(const viv_field *field, viv_point cell, viv_bit_rows *shape, viv_point *at,
                        uint64_t *all_columns) {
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
            uint64_t live = viv_field_row(field, (uint64_t)x, (uint64_t)(y + i));
            uint64_t near = found[i - 2] | found[i - 1] | found[i] | found[i + 1] | found[i + 2];
            uint64_t row = live & viv_within_two(near);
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
    *all_columns = columns >> left;
    return left >= 2 && columns >> 62 == 0;
}

bool viv_field_cluster(const viv_field *field, viv_point cell, int side, viv_bit_rows *shape,
                       viv_point *at) {
    uint64_t columns = 0;
    bool found = small_cluster(field, cell, shape, at, &columns) ||
                 (side > 4 && any_cluster(field, cell, shape, at, &columns));
    return found && shape->height <= side && columns <= viv_low_bits(side);
}
