/* A thread's chunk, and the sums of its lines. Device code. */
#ifndef VIV_ENGINE_CUDA_KERNELS_CHUNK_H
#define VIV_ENGINE_CUDA_KERNELS_CHUNK_H

#include "engine/cuda/kernels/cells.h"

#include <vivace/kernel/circuit.h>

#define ALL_LANES 0xffffffffU

typedef struct chunk {
    line rows[CHUNK_ROWS];
} chunk;

#define EACH_WORD(rows, row, j)                                                                    \
    VIV_UNROLLED for (int row = 0; (row) < (rows); (row)++)                                        \
        VIV_UNROLLED for (int j = 0; (j) < LINE_WORDS; (j)++)

/* Each sum adds a cell and the two beside it. */
typedef struct line_sums {
    viv_sum words[LINE_WORDS];
} line_sums;

VIV_FN viv_word west_of(const line *cells, int j) {
    return j > 0 ? cells->words[j - 1] : cells->words[LINE_WORDS - 1] << 1;
}

VIV_FN viv_word east_of(const line *cells, int j) {
    return j < LINE_WORDS - 1 ? cells->words[j + 1] : cells->words[0] >> 1;
}

VIV_FN line_sums add_line(line cells) {
    line_sums sums;
    VIV_UNROLLED
    for (int j = 0; j < LINE_WORDS; j++) {
        sums.words[j] = viv_add3(west_of(&cells, j), cells.words[j], east_of(&cells, j));
    }
    return sums;
}

VIV_FN viv_word from_next_lane(viv_word word, bool above) {
    return above ? __shfl_up_sync(ALL_LANES, word, 1) : __shfl_down_sync(ALL_LANES, word, 1);
}

VIV_FN line cells_of_next_lane(line cells, bool above) {
    VIV_UNROLLED
    for (int j = 0; j < LINE_WORDS; j++) {
        cells.words[j] = from_next_lane(cells.words[j], above);
    }
    return cells;
}

/* Shuffling two words of sums is cheaper than shuffling one of cells and adding them again. */
VIV_FN line_sums sums_of_next_lane(line_sums sums, bool above) {
    VIV_UNROLLED
    for (int j = 0; j < LINE_WORDS; j++) {
        sums.words[j].ones = from_next_lane(sums.words[j].ones, above);
        sums.words[j].twos = from_next_lane(sums.words[j].twos, above);
    }
    return sums;
}

#endif
