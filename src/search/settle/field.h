/* A field of 1024x1024 cells, on which patterns are settled.
 *
 * It is 128x128 blocks of 8x8 cells.
 *
 *     words[strip][y % 8][y / 8]    64 cells of row y, from x = 64 strip
 *     words[strip][8][y / 8]        those eight rows or-ed together: their summary
 *
 * So a load gives every eighth row, and the rows above and below them are a load each too. */
#ifndef VIV_SEARCH_SETTLE_FIELD_H
#define VIV_SEARCH_SETTLE_FIELD_H

#include "base/number.h"
#include "engine/sparse/tile.h"
#include "pattern/cells.h"

enum {
    VIV_BLOCK = VIV_ROUND,
    VIV_FIELD_BLOCKS = 128,
    VIV_PLANE_WORDS = VIV_FIELD_BLOCKS + 8, /* so that planes fall in different sets of the cache */
    VIV_FIELD_SIDE = VIV_BLOCK * VIV_FIELD_BLOCKS,
    VIV_FIELD_STRIPS = VIV_FIELD_SIDE / 64,
    VIV_ANY_ROW = VIV_BLOCK,
    VIV_LARGEST_START = VIV_FIELD_SIDE - 8 * VIV_BLOCK
};

static inline uint64_t viv_within_two(uint64_t bits) {
    bits |= bits << 1 | bits >> 1;
    return bits | bits << 1 | bits >> 1;
}

typedef struct viv_field {
    alignas(64) uint64_t words[VIV_FIELD_STRIPS + 1][VIV_BLOCK + 1][VIV_PLANE_WORDS];
} viv_field;

/* Cells at most 64 wide and high, whose bounding box starts at bit 0 of row 0. */
typedef struct viv_bit_rows {
    uint64_t rows[64];
    int height;
} viv_bit_rows;

/* These functions take places inside the field, unless they say otherwise. */

/* Reads 64 cells from `x` on. Shifting in two steps gives 0, and not a shift by 64, where x % 64 is
 * 0. */
static inline uint64_t viv_field_word(const viv_field *field, uint64_t x, uint64_t plane,
                                      uint64_t block) {
    return field->words[x / 64][plane][block] >> x % 64 | field->words[x / 64 + 1][plane][block]
                                                              << 1 << (63 - x % 64);
}

static inline uint64_t viv_field_row(const viv_field *field, uint64_t x, uint64_t y) {
    return viv_field_word(field, x, y % VIV_BLOCK, y / VIV_BLOCK);
}

/* Flips the cells that are set in the rows. */
void viv_field_flip(viv_field *field, const uint64_t *rows, int height, viv_point at);
/* Brings the summaries up to date, after the area's words were written directly. */
void viv_field_summarise(viv_field *field, viv_rect area);

typedef void viv_piece_visitor(void *context, viv_rect piece);
/* Copies the cells within `bounds` to that place on an empty field, and gives the place of the
 * field's corner on the plane. It visits small areas of the field that hold all those cells. */
viv_point viv_field_load(viv_field *field, const viv_bitmap *cells, viv_rect bounds, viv_point at,
                         viv_piece_visitor *visit, void *context);

/* The columns with a live cell, in the rows of blocks that the area touches. It may lie anywhere,
 * and is at most 64 wide. */
uint64_t viv_field_columns(const viv_field *field, viv_rect area);
/* Finds the first live cell in the 64 columns from `from.x`, of those that `columns` picks, in the
 * row of blocks that holds `from.y`. */
bool viv_field_find(const viv_field *field, viv_point from, uint64_t columns, viv_point *cell);
/* Copies out the cells that are linked to a live one by hops of at most 2. Returns false if they
 * span more than `side`, or lie too far from it. For a `side` up to 4, it must be in their top row.
 */
bool viv_field_cluster(const viv_field *field, viv_point cell, int side, viv_bit_rows *shape,
                       viv_point *at);

#endif
