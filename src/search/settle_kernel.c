/* A round of the field, compiled for each instruction set. settle_field.h has the layout.
 *
 * A plane of a window is its rows y % 8 == plane: eight lanes, one for each row of blocks. */
#include "engine/sparse/evolve.h"
#include "search/settle_field.h"

#include <string.h>

enum {
    PLANE_WORDS = VIV_BLOCK / VIV_LANES,
    LAST_CORE = VIV_FIELD_BLOCKS - 1 - VIV_CORE_BLOCKS,
    GLIDER_CHANGE = 4 /* columns that differ after two generations */
};

static const uint64_t CORE_MASK[VIV_BLOCK] = {0,
                                              VIV_CORE_COLUMNS,
                                              VIV_CORE_COLUMNS,
                                              VIV_CORE_COLUMNS,
                                              VIV_CORE_COLUMNS,
                                              VIV_CORE_COLUMNS,
                                              VIV_CORE_COLUMNS,
                                              0};

VIV_FN viv_word load(const uint64_t *lanes) {
    viv_word word;
    memcpy(&word, lanes, sizeof word);
    return word;
}

VIV_FN void store(uint64_t *lanes, viv_word word) {
    memcpy(lanes, &word, sizeof word);
}

/* Places windows over the awake blocks, and leaves none awake. Each goes as low as the first block
 * that is left allows, and then as far right as loses nothing. */
VIV_FN size_t cover(viv_field *field) {
    size_t count = 0;
    for (uint64_t rows = field->awake_lines.rows; rows != 0;) {
        int top = __builtin_ctzll(rows);
        uint64_t *band = field->awake + top;
        uint64_t columns = 0;
#pragma GCC unroll 6
        for (int i = 0; i < VIV_CORE_BLOCKS; i++) {
            columns |= band[i];
        }
        uint64_t first = band[0] & -band[0];
        int left = __builtin_ctzll(columns & -(first >> (VIV_CORE_BLOCKS - 1) | 1));
        uint64_t emptied = 0;
#pragma GCC unroll 6
        for (int i = 0; i < VIV_CORE_BLOCKS; i++) {
            band[i] &= ~(((UINT64_C(1) << VIV_CORE_BLOCKS) - 1) << left);
            emptied |= (uint64_t)(band[i] == 0) << i;
        }
        rows &= ~(emptied << top);
        field->windows[count].column = (left < LAST_CORE ? left : LAST_CORE) - 1;
        field->windows[count++].row = (top < LAST_CORE ? top : LAST_CORE) - 1;
    }
    return count;
}

/* Fills the window's rows, and `changes` with all its planes' changes in two generations. */
VIV_FN void evolve(const viv_field *field, viv_field_window *window, uint64_t changes[VIV_BLOCK]) {
    int strip = window->column / VIV_BLOCK;
    int shift = window->column % VIV_BLOCK * VIV_BLOCK;
    viv_window cells;
    viv_word words[PLANE_WORDS];
#pragma GCC unroll 8
    for (int plane = 0; plane < VIV_BLOCK; plane++) {
        for (int i = 0; i < PLANE_WORDS; i++) {
            int row = window->row + i * VIV_LANES;
            words[i] = load(&field->words[strip][plane][row]) >> shift |
                       load(&field->words[strip + 1][plane][row]) << 1 << (63 - shift);
        }
        viv_deal_rows(words, PLANE_WORDS, false);
        for (int i = 0; i < PLANE_WORDS; i++) {
            cells.words[i * VIV_BLOCK + plane] = words[i];
        }
    }
    for (int generation = 0; generation < VIV_ROUND - 2; generation++) {
        viv_generation(cells.words, true, (viv_rule_tables){0});
    }
    const viv_window earlier = cells;
    for (int generation = 0; generation < 2; generation++) {
        viv_generation(cells.words, true, (viv_rule_tables){0});
    }
    viv_word differences[PLANE_WORDS] = {0};
#pragma GCC unroll 8
    for (int plane = 0; plane < VIV_BLOCK; plane++) {
        for (int i = 0; i < PLANE_WORDS; i++) {
            words[i] = cells.words[i * VIV_BLOCK + plane];
            differences[i] |= words[i] ^ earlier.words[i * VIV_BLOCK + plane];
        }
        viv_deal_rows(words, PLANE_WORDS, true);
        memcpy(window->rows[plane], words, sizeof words);
    }
    viv_deal_rows(differences, PLANE_WORDS, true);
    memcpy(changes, differences, sizeof differences);
}

/* A bit for each byte that is not zero. */
VIV_FN uint64_t blocks_of(uint64_t cells) {
    const uint64_t low = UINT64_C(0x7f7f7f7f7f7f7f7f);
    return ((((cells & low) + low) | cells) & ~low) * UINT64_C(0x0002040810204081) >> 56;
}

VIV_FN uint64_t spread(uint64_t bits) {
    return bits | bits << 1 | bits >> 1;
}

/* Has no branch, so that it runs alongside the next window. */
VIV_FN void note_changes(viv_field *field, const viv_field_window *window,
                         const uint64_t changes[VIV_BLOCK]) {
    uint64_t blocks[VIV_BLOCK + 2] = {0};
    uint64_t columns = 0;
    uint64_t rows = 0;
    uint64_t hash = field->signature;
#pragma GCC unroll 6
    for (int i = 1; i <= VIV_CORE_BLOCKS; i++) {
        uint64_t changed = changes[i] & VIV_CORE_COLUMNS;
        blocks[i + 1] = spread(blocks_of(changed)) << window->column;
        columns |= changed;
        rows |= (uint64_t)(changed != 0) << i;
        hash = 3 * hash + changed;
    }
#pragma GCC unroll 8
    for (int i = 0; i < VIV_BLOCK; i++) {
        field->awake[window->row + i] |= blocks[i] | blocks[i + 1] | blocks[i + 2];
    }
    field->awake_lines.rows |= spread(rows) << window->row;
    field->awake_lines.columns |= spread(blocks_of(columns)) << window->column;
    field->signature = hash;

    int left = __builtin_ctzll(columns | UINT64_C(1) << 63);
    int top = __builtin_ctzll(rows | UINT64_C(1) << 63);
    field->specks[field->speck_count] = (viv_point){(int64_t)window->column * VIV_BLOCK + left,
                                                    (int64_t)(window->row + top) * VIV_BLOCK};
    field->speck_count += (rows != 0) & (columns >> left < 1 << GLIDER_CHANGE) & (rows >> top < 4);
}

VIV_FN void write_core(viv_field *field, const viv_field_window *window) {
    int strip = window->column / VIV_BLOCK;
    int shift = window->column % VIV_BLOCK * VIV_BLOCK;
    for (int i = 0; i < VIV_BLOCK; i += VIV_LANES) {
        int row = window->row + i;
        viv_word mask = load(CORE_MASK + i);
        viv_word left_mask = mask << shift;
        viv_word right_mask = mask >> 1 >> (63 - shift);
        viv_word any = {0};
#pragma GCC unroll 9
        for (int plane = 0; plane <= VIV_ANY_ROW; plane++) {
            viv_word cells = plane < VIV_ANY_ROW ? load(window->rows[plane] + i) : any;
            any |= cells;
            uint64_t *left = &field->words[strip][plane][row];
            uint64_t *right = &field->words[strip + 1][plane][row];
            store(left, viv_select(left_mask, cells << shift, load(left)));
            store(right, viv_select(right_mask, cells >> (-shift & 63), load(right)));
        }
    }
}

void VIV_FOR_THIS_CPU(viv_field_round)(viv_field *field) {
    size_t count = cover(field);
    field->awake_lines = (viv_lines){0};
    field->signature = 0;
    field->speck_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t changes[VIV_BLOCK];
        evolve(field, &field->windows[i], changes);
        note_changes(field, &field->windows[i], changes);
    }
    for (size_t i = 0; i < count; i++) {
        write_core(field, &field->windows[i]);
    }
    field->used.rows |= field->awake_lines.rows;
    field->used.columns |= field->awake_lines.columns;
}
