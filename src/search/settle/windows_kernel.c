/* A round of 64x64 windows, compiled for each instruction set. field.h has the layout.
 *
 * A plane of a window is its rows y % 8 == plane: eight lanes, one for each row of blocks. */
#include "engine/sparse/evolve.h"
#include "search/settle/windows.h"

#include <string.h>

enum {
    PLANE_WORDS = VIV_BLOCK / VIV_LANES,
    LAST_CORE = VIV_FIELD_BLOCKS - 1 - VIV_CORE_BLOCKS
};

static const uint64_t CORE_MASK[VIV_BLOCK] = {0,
                                              VIV_CORE_COLUMNS,
                                              VIV_CORE_COLUMNS,
                                              VIV_CORE_COLUMNS,
                                              VIV_CORE_COLUMNS,
                                              VIV_CORE_COLUMNS,
                                              VIV_CORE_COLUMNS,
                                              0};

/* Places windows over the awake blocks, and leaves none awake. Each goes as low as the first block
 * that is left allows, and then as far right as loses nothing. */
VIV_FN size_t cover(viv_windows *field) {
    size_t count = 0;
    for (viv_u128 rows = field->awake_lines.rows; rows != 0;) {
        int top = viv_first_line(rows);
        viv_u128 *band = field->awake + top;
        viv_u128 columns = 0;
#pragma GCC unroll 6
        for (int i = 0; i < VIV_CORE_BLOCKS; i++) {
            columns |= band[i];
        }
        int left = (int)viv_max(viv_first_line(band[0]) - (VIV_CORE_BLOCKS - 1), 0);
        left += __builtin_ctzll((uint64_t)(columns >> left));
        viv_u128 kept = ~((viv_u128)viv_low_bits(VIV_CORE_BLOCKS) << left);
        uint64_t emptied = 0;
#pragma GCC unroll 6
        for (int i = 0; i < VIV_CORE_BLOCKS; i++) {
            band[i] &= kept;
            emptied |= (uint64_t)(band[i] == 0) << i;
        }
        rows &= ~((viv_u128)emptied << top);
        field->windows[count].column = (left < LAST_CORE ? left : LAST_CORE) - 1;
        field->windows[count++].row = (top < LAST_CORE ? top : LAST_CORE) - 1;
    }
    return count;
}

/* Fills the window's rows and changes. */
VIV_FN void evolve(const viv_windows *field, viv_field_window *window) {
    int strip = window->column / VIV_BLOCK;
    int shift = window->column % VIV_BLOCK * VIV_BLOCK;
    viv_tile_window cells;
    viv_word words[PLANE_WORDS];
#pragma GCC unroll 8
    for (int plane = 0; plane < VIV_BLOCK; plane++) {
        for (int i = 0; i < PLANE_WORDS; i++) {
            int row = window->row + i * VIV_LANES;
            words[i] = viv_load(&field->cells.words[strip][plane][row]) >> shift |
                       viv_load(&field->cells.words[strip + 1][plane][row]) << 1 << (63 - shift);
        }
        viv_interleave_rows(words, PLANE_WORDS, false);
        for (int i = 0; i < PLANE_WORDS; i++) {
            cells.words[i * VIV_BLOCK + plane] = words[i];
        }
    }
    for (int generation = 0; generation < VIV_ROUND - 2; generation++) {
        viv_life_generation(cells.words);
    }
    const viv_tile_window earlier = cells;
    for (int generation = 0; generation < 2; generation++) {
        viv_life_generation(cells.words);
    }
    viv_word differences[PLANE_WORDS] = {0};
#pragma GCC unroll 8
    for (int plane = 0; plane < VIV_BLOCK; plane++) {
        for (int i = 0; i < PLANE_WORDS; i++) {
            words[i] = cells.words[i * VIV_BLOCK + plane];
            differences[i] |= words[i] ^ earlier.words[i * VIV_BLOCK + plane];
        }
        viv_interleave_rows(words, PLANE_WORDS, true);
        memcpy(window->rows[plane], words, sizeof words);
    }
    viv_interleave_rows(differences, PLANE_WORDS, true);
    for (int i = 0; i < VIV_BLOCK; i += VIV_LANES) {
        viv_store(window->changes + i, differences[i / VIV_LANES] & viv_load(CORE_MASK + i));
    }
}

/* Gives a bit for each byte that is not zero. The addition carries any low bit into its byte's top
 * bit, and the multiplication gathers the eight top bits in the highest byte. */
VIV_FN uint64_t blocks_of(uint64_t cells) {
    const uint64_t low = UINT64_C(0x7f7f7f7f7f7f7f7f);
    return ((((cells & low) + low) | cells) & ~low) * UINT64_C(0x0002040810204081) >> 56;
}

VIV_FN uint64_t spread(uint64_t bits) {
    return bits | bits << 1 | bits >> 1;
}

/* Wakes the blocks around the changes. It has no branch, so it runs alongside the next window. */
VIV_FN void wake(viv_windows *field, const viv_field_window *window) {
    uint64_t blocks[VIV_BLOCK + 2] = {0};
    uint64_t columns = 0;
    uint64_t rows = 0;
#pragma GCC unroll 6
    for (int i = 1; i <= VIV_CORE_BLOCKS; i++) {
        columns |= blocks[i + 1] = spread(blocks_of(window->changes[i]));
        rows |= (uint64_t)(window->changes[i] != 0) << i;
    }
    /* Multiplying by this shifts 128 bits without a branch. */
    viv_u128 first_column = (viv_u128)1 << window->column;
#pragma GCC unroll 8
    for (int i = 0; i < VIV_BLOCK; i++) {
        field->awake[window->row + i] |= (blocks[i] | blocks[i + 1] | blocks[i + 2]) * first_column;
    }
    field->awake_lines.rows |= (viv_u128)spread(rows) << window->row;
    field->awake_lines.columns |= columns * first_column;
}

VIV_FN void write_core(viv_windows *field, const viv_field_window *window) {
    int strip = window->column / VIV_BLOCK;
    int shift = window->column % VIV_BLOCK * VIV_BLOCK;
    for (int i = 0; i < VIV_BLOCK; i += VIV_LANES) {
        int row = window->row + i;
        viv_word mask = viv_load(CORE_MASK + i);
        viv_word left_mask = mask << shift;
        viv_word right_mask = mask >> 1 >> (63 - shift);
        viv_word any = {0};
#pragma GCC unroll 9
        for (int plane = 0; plane <= VIV_ANY_ROW; plane++) {
            viv_word cells = plane < VIV_ANY_ROW ? viv_load(window->rows[plane] + i) : any;
            any |= cells;
            uint64_t *left = &field->cells.words[strip][plane][row];
            uint64_t *right = &field->cells.words[strip + 1][plane][row];
            viv_store(left, viv_select(left_mask, cells << shift, viv_load(left)));
            viv_store(right, viv_select(right_mask, cells >> (-shift & 63), viv_load(right)));
        }
    }
}

void VIV_FOR_THIS_CPU(viv_windows_round)(viv_windows *field) {
    size_t count = cover(field);
    field->awake_lines = (viv_lines){0};
    field->window_count = count;
    for (size_t i = 0; i < count; i++) {
        evolve(field, &field->windows[i]);
        wake(field, &field->windows[i]);
    }
    for (size_t i = 0; i < count; i++) {
        write_core(field, &field->windows[i]);
    }
    field->used.rows |= field->awake_lines.rows;
    field->used.columns |= field->awake_lines.columns;
}
