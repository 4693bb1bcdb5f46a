/* A pass runs up to 16 generations of a tile that stays in a warp's registers. Device code.
 *
 * A block is one warp. Each of its 32 threads holds one chunk, 16 lines of 8 words, so the tile is
 * 256 columns by 512 rows. Wrong cells creep in from its edges by one a generation, and the middle
 * 224 by 480 are kept: lanes 0 and 31, and two bits at each end of a word, are halo. For a grid
 * with too few such tiles to fill the GPU, or a rule that needs more registers, a thread holds just
 * 8 or 4 `rows`, which is a constant.
 *
 * A line's sums serve the lines above and below it, and cross between lanes by shuffles. Every
 * branch around a shuffle depends on the block alone, so all lanes reach each one together. */
#ifndef VIV_ENGINE_CUDA_KERNELS_PASS_H
#define VIV_ENGINE_CUDA_KERNELS_PASS_H

#include "engine/cuda/kernels/chunk.h"

/* These masks show which cells of a chunk lie inside the box. */
typedef struct walls {
    line columns;
    viv_word rows; /* a bit for each, in both halves */
} walls;

VIV_FN walls walls_of(viv_cuda_layout layout, int32_t strip, int32_t top) {
    viv_word rows = top < 0 ? 0 : low_bits(min(max(layout.height - top, 0), CHUNK_ROWS));
    walls inside = {columns_between(strip, 0, layout.width), rows << CHUNK_ROWS | rows};
    return inside;
}

VIV_FN void clip_chunk(chunk *cells, int rows, walls *inside) {
    /* This swap changes nothing, but keeps the compiler from holding a register for each row. */
    inside->rows = inside->rows << CHUNK_ROWS | inside->rows >> CHUNK_ROWS;
    VIV_UNROLLED
    for (int row = 0; row < rows; row++) {
        viv_word row_inside = VIV_SPLAT(inside->rows >> row & 1);
        VIV_UNROLLED
        for (int j = 0; j < LINE_WORDS; j++) {
            viv_word *word = &cells->rows[row].words[j];
            *word = VIV_GATE3(*word, inside->columns.words[j], row_inside, 0x80);
        }
    }
}

VIV_FN const quad *chunk_or_dead(const quad *cells, viv_cuda_layout layout, int32_t strip,
                                 int32_t index) {
    bool exists = strip >= 0 && strip < layout.strips && index < layout.chunks;
    return cells + (exists ? chunk_place(layout, strip, (uint32_t)index) : 0);
}

VIV_FN void load_chunk(chunk *cells, int rows, const quad *source, viv_cuda_layout layout,
                       int32_t strip, int32_t index) {
    const quad *west = chunk_or_dead(source, layout, strip - 1, index);
    const quad *own = chunk_or_dead(source, layout, strip, index);
    const quad *east = chunk_or_dead(source, layout, strip + 1, index);
    VIV_UNROLLED
    for (int row = 0; row < rows; row++) {
        line left = load_line(west + place_in_chunk(row, 0));
        line middle = load_line(own + place_in_chunk(row, 0));
        line right = load_line(east + place_in_chunk(row, 0));
        VIV_UNROLLED
        for (int j = 0; j < LINE_WORDS; j++) {
            /* The three words share no bit, and a GPU shifts and adds in one instruction. */
            cells->rows[row].words[j] =
                middle.words[j] + (left.words[j] >> OWN_BITS) + (right.words[j] << OWN_BITS);
        }
    }
}

VIV_FN void store_chunk(quad *target, const chunk *cells, int rows) {
    VIV_UNROLLED
    for (int row = 0; row < rows; row++) {
        line kept;
        VIV_UNROLLED
        for (int j = 0; j < LINE_WORDS; j++) {
            kept.words[j] = cells->rows[row].words[j] & OWN_MASK;
        }
        store_line(target + place_in_chunk(row, 0), kept);
    }
}

VIV_FN bool meets_a_wall(viv_cuda_layout layout, int32_t strip, int32_t tile_top,
                         int32_t tile_rows) {
    return !layout.wraps && (strip == 0 || (strip + 1) * STRIP_COLUMNS + HALO > layout.width ||
                             tile_top == 0 || tile_top + tile_rows + HALO > layout.height);
}

/* This is where a thread works. */
typedef struct place {
    int32_t strip, tile_top;
    int32_t top;   /* the thread's first row */
    int32_t down;  /* chunks from the top of the halo */
    int32_t index; /* of the thread's chunk in the strip */
    int64_t part;  /* quads from the chunk's start to the thread's rows */
} place;

/* Blocks go along the rows, so the strips that a tile borrows from are in the cache. */
VIV_FN place place_of_thread(viv_cuda_layout layout, int rows) {
    const int32_t lanes_a_chunk = CHUNK_ROWS / rows;
    int32_t lane = (int32_t)threadIdx.x;
    place at;
    at.strip = (int32_t)(blockIdx.x % (uint32_t)layout.strips);
    at.tile_top = (int32_t)(blockIdx.x / (uint32_t)layout.strips) * VIV_CUDA_TILE_ROWS(rows);
    at.top = at.tile_top - HALO + lane * rows;
    at.down = (int32_t)(threadIdx.x / (uint32_t)lanes_a_chunk);
    at.index = at.tile_top / CHUNK_ROWS + at.down - 1 + VIV_CUDA_CHUNKS_ABOVE;
    at.part = place_in_chunk((int64_t)(lane % lanes_a_chunk) * rows, 0);
    return at;
}

VIV_FN bool is_kept(viv_cuda_layout layout, int rows, place at) {
    /* This test uses `index` rather than `top`, so that the loops hold one register fewer. */
    bool in_grid = at.index - VIV_CUDA_CHUNKS_ABOVE <= (layout.height - 1) / CHUNK_ROWS;
    return at.down > 0 && at.down < VIV_CUDA_LANES / (CHUNK_ROWS / rows) - 1 && in_grid;
}

VIV_FN void store_unless_halo(quad *target, const chunk *cells, int rows, viv_cuda_layout layout,
                              place at) {
    if (is_kept(layout, rows, at)) {
        store_chunk(target + at.part + chunk_place(layout, at.strip, (uint32_t)at.index), cells,
                    rows);
    }
}

#endif
