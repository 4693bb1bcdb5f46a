/* Finding cells in the layout of ../layout.h. Device code. */
#ifndef VIV_ENGINE_CUDA_KERNELS_CELLS_H
#define VIV_ENGINE_CUDA_KERNELS_CELLS_H

#include <vivace/kernel/word_cuda.h>

#include "engine/cuda/layout.h"

#define PARAMETERS const void *__restrict__ source, void *__restrict__ target, viv_cuda_job job

enum {
    LINE_WORDS = VIV_CUDA_LINE_WORDS,
    CHUNK_ROWS = VIV_CUDA_CHUNK_ROWS,
    HALO = VIV_CUDA_HALO,
    STRIP_COLUMNS = VIV_CUDA_STRIP_COLUMNS,
    HALO_BITS = HALO / LINE_WORDS,
    OWN_BITS = STRIP_COLUMNS / LINE_WORDS,
    OWN_MASK = ((1 << OWN_BITS) - 1) << HALO_BITS,
    QUAD_WORDS = 4,
    LINE_QUADS = LINE_WORDS / QUAD_WORDS
};

/* A quad is the most that a thread can load or store in one instruction. */
typedef struct __attribute__((aligned(16))) quad {
    viv_word words[QUAD_WORDS];
} quad;

typedef struct line {
    viv_word words[LINE_WORDS];
} line;

/* The next four functions give offsets into the grid's memory, counted in quads. */
VIV_FN int64_t plane_quads(viv_cuda_layout layout) {
    return (int64_t)layout.strips * layout.chunks * CHUNK_ROWS * LINE_QUADS;
}

VIV_FN int64_t chunk_place(viv_cuda_layout layout, int32_t strip, uint32_t chunk) {
    int64_t group = (int64_t)(chunk / VIV_CUDA_GROUP_CHUNKS) * layout.strips + strip;
    return group * VIV_CUDA_GROUP_CHUNKS * CHUNK_ROWS * LINE_QUADS + chunk % VIV_CUDA_GROUP_CHUNKS;
}

VIV_FN int64_t place_in_chunk(int64_t row, int64_t word) {
    return (row * LINE_QUADS + word / QUAD_WORDS) * VIV_CUDA_GROUP_CHUNKS;
}

/* `y` may lie in the border. */
VIV_FN int64_t line_place(viv_cuda_layout layout, int32_t strip, int32_t y) {
    uint32_t row = (uint32_t)(y + VIV_CUDA_CHUNKS_ABOVE * CHUNK_ROWS);
    return chunk_place(layout, strip, row / CHUNK_ROWS) + place_in_chunk(row % CHUNK_ROWS, 0);
}

VIV_FN line load_line(const quad *start) {
    line cells;
    VIV_UNROLLED
    for (int j = 0; j < LINE_WORDS; j += QUAD_WORDS) {
        quad loaded = start[place_in_chunk(0, j)];
        VIV_UNROLLED
        for (int i = 0; i < QUAD_WORDS; i++) {
            cells.words[j + i] = loaded.words[i];
        }
    }
    return cells;
}

VIV_FN void store_line(quad *start, line cells) {
    VIV_UNROLLED
    for (int j = 0; j < LINE_WORDS; j += QUAD_WORDS) {
        quad stored;
        VIV_UNROLLED
        for (int i = 0; i < QUAD_WORDS; i++) {
            stored.words[i] = cells.words[j + i];
        }
        start[place_in_chunk(0, j)] = stored;
    }
}

/* Gives the grid's column for one bit of one word of a line. */
VIV_FN int32_t column_of(int32_t strip, int word, int bit) {
    return strip * STRIP_COLUMNS - HALO + bit * LINE_WORDS + word;
}

/* Gives a mask of the lowest `count` bits, where `count` is 0 to 32. */
VIV_FN viv_word low_bits(int count) {
    return (viv_word)((UINT64_C(1) << count) - 1);
}

/* Counts the bits of a word that lie left of column `x`. */
VIV_FN int bits_before(int32_t strip, int word, int32_t x) {
    int32_t columns = min(max(x - column_of(strip, 0, 0), 0), 32 * LINE_WORDS);
    return (int)((uint32_t)(columns - word + LINE_WORDS - 1) / LINE_WORDS);
}

/* Gives a mask of a line's cells from column `left` to just before `right`. */
VIV_FN line columns_between(int32_t strip, int32_t left, int32_t right) {
    line mask;
    VIV_UNROLLED
    for (int j = 0; j < LINE_WORDS; j++) {
        mask.words[j] =
            low_bits(bits_before(strip, j, right)) & ~low_bits(bits_before(strip, j, left));
    }
    return mask;
}

/* A launch may have fewer threads than items, so each thread takes every so many. */
VIV_FN int64_t first_item(void) {
    return (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
}

VIV_FN int64_t item_stride(void) {
    return (int64_t)gridDim.x * blockDim.x;
}

#endif
