/* The kernels find rows of words, and fill their ghost words, with these. See layout.h. */
#ifndef VIV_ENGINE_DENSE_ROWS_H
#define VIV_ENGINE_DENSE_ROWS_H

#include <vivace/kernel/word_cpu.h>

#include <vivace/kernel/circuit.h>

#include "engine/dense/lattice.h"

VIV_FN viv_word viv_mask_word(const viv_lane_mask *mask) {
    return *(const viv_word *)mask->lanes;
}

VIV_FN int64_t viv_rows_in_slab(const viv_dense_layout *layout, int64_t slab) {
    return viv_min(layout->slab_rows, layout->rows - slab * layout->slab_rows);
}

/* Points at column 0 of a row of the slab, which may be one of its spare rows. */
VIV_FN viv_word *viv_slab_row(const viv_dense_lattice *lattice, int64_t slab, int64_t row) {
    const viv_dense_layout *layout = &lattice->layout;
    return (viv_word *)lattice->slabs + slab * viv_slab_words(layout) +
           (viv_slab_margin(layout) + lattice->row_offset + row) * layout->stride + 1;
}

VIV_FN viv_word *viv_dense_lattice_row(const viv_dense_lattice *lattice, int64_t row) {
    int64_t slab_rows = lattice->layout.slab_rows;
    return row < slab_rows ? viv_slab_row(lattice, 0, row)
                           : viv_slab_row(lattice, row / slab_rows, row % slab_rows);
}

/* Fills the ghost words of `count` rows. */
VIV_FN void viv_fill_ghosts(const viv_dense_lattice *lattice, viv_word *row, int64_t step,
                            int count) {
    const viv_dense_masks *masks = &lattice->masks;
    int64_t columns = lattice->layout.columns;
    int64_t top_bit = lattice->layout.blocks - 1;
    bool beside = lattice->layout.order == VIV_LANES_BESIDE;
    bool strips = lattice->layout.order == VIV_STRIPS;
    viv_word repeated_last = viv_mask_word(&masks->repeated_last_column);
    viv_word repeated_first = viv_mask_word(&masks->repeated_first_column);
    viv_word west_carry = viv_mask_word(&masks->west_carry);
    viv_word east_carry = viv_mask_word(&masks->east_carry);
    viv_word blocks = viv_mask_word(&masks->blocks);
#pragma GCC unroll 4
    for (int i = 0; i < count; i++, row += step) {
        viv_word last = viv_select(repeated_last, row[columns - 2], row[columns - 1]);
        viv_word first = viv_select(repeated_first, row[1], row[0]);
        if (beside) {
            row[-1] = last << 1 | (viv_lanes_up(last) >> 63 & west_carry);
            row[columns] = first >> 1 | (viv_lanes_down(first) << 63 & east_carry);
        } else if (top_bit == 63) {
            row[-1] = (last << 1 | last >> 63) & (west_carry | ~UINT64_C(1));
            row[columns] = (first >> 1 | first << 63) & (east_carry | ~UINT64_C(0) >> 1);
        } else if (strips) {
            row[-1] = last & west_carry;
            row[columns] = first & east_carry;
        } else {
            row[-1] = (last << 1 & blocks) | (last >> top_bit & west_carry);
            row[columns] = first >> 1 | (first << top_bit & east_carry);
        }
    }
}

#endif
