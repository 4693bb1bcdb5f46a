/* Copying a torus's far sides into its border. Device code.
 *
 * Each word that holds border cells has one thread, which takes them from inside the grid and
 * leaves the word's other cells as they are. So no thread waits for another, even on a grid that is
 * smaller than its border. */
#ifndef VIV_ENGINE_CUDA_KERNELS_BORDER_H
#define VIV_ENGINE_CUDA_KERNELS_BORDER_H

#include "engine/cuda/kernels/cells.h"

/* For `at` of -HALO or more. */
VIV_FN int32_t wrapped(int32_t at, int32_t side) {
    return at >= 0 ? at % side : side - 1 - (-at - 1) % side;
}

VIV_FN viv_word *word_at(quad *cells, viv_cuda_layout layout, int32_t strip, int32_t y, int word) {
    return &cells[line_place(layout, strip, y) + place_in_chunk(0, word)].words[word % QUAD_WORDS];
}

VIV_FN viv_word cell_at(quad *cells, viv_cuda_layout layout, int32_t x, int32_t y) {
    int32_t column = x % STRIP_COLUMNS + HALO;
    return *word_at(cells, layout, x / STRIP_COLUMNS, y, column % LINE_WORDS) >>
               (column / LINE_WORDS) &
           1;
}

VIV_FN void wrap_word(quad *cells, viv_cuda_layout layout, int32_t strip, int32_t y, int word) {
    int32_t source_y = wrapped(y, layout.height);
    viv_word bits = *word_at(cells, layout, strip, source_y, word);
    for (int side = 0; side < 2; side++) {
        if (strip == (side == 0 ? 0 : layout.strips - 1)) {
            int first = side == 0 ? 0 : bits_before(strip, word, layout.width);
            for (int bit = first; bit < first + HALO_BITS; bit++) {
                int32_t x = wrapped(column_of(strip, word, bit), layout.width);
                bits = (bits & ~(1U << bit)) | cell_at(cells, layout, x, source_y) << bit;
            }
        }
    }
    *word_at(cells, layout, strip, y, word) = bits;
}

/* The lines above and below the grid come first, then those of its first and last strips. */
VIV_FN void wrap_border(quad *cells, viv_cuda_layout layout) {
    int64_t outer_lines = (int64_t)layout.strips * 2 * HALO;
    int64_t lines = outer_lines + (int64_t)layout.height * (layout.strips > 1 ? 2 : 1);
    for (int64_t item = first_item(); item < lines * LINE_WORDS; item += item_stride()) {
        int64_t index = item / LINE_WORDS;
        int32_t strip;
        int32_t y;
        if (index < outer_lines) {
            strip = (int32_t)(index / 2 / HALO);
            y = (int32_t)(index % HALO) + (index / HALO % 2 ? layout.height : -HALO);
        } else {
            bool in_first = index - outer_lines < layout.height;
            strip = in_first ? 0 : layout.strips - 1;
            y = (int32_t)(index - outer_lines - (in_first ? 0 : layout.height));
        }
        wrap_word(cells, layout, strip, y, (int)(item % LINE_WORDS));
    }
}

#endif
