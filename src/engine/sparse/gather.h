/* Gathering one plane of a tile's window from nine whole cores. A word is VIV_LANES consecutive
 * rows. */
#ifndef VIV_ENGINE_SPARSE_GATHER_H
#define VIV_ENGINE_SPARSE_GATHER_H

#include "engine/sparse/evolve.h"

VIV_FN const viv_word *viv_words_of(const viv_tile *tile, int plane, int buffer) {
    return (const viv_word *)viv_tile_rows(tile, plane, buffer);
}

/* Gathers `count` words of a window, from word `first` of three tiles that lie in a row. */
VIV_FN void viv_gather_rows(viv_word *to, const viv_tile *west, const viv_tile *middle,
                            const viv_tile *east, int plane, int buffer, int first, int count) {
#pragma GCC unroll 12
    for (int i = first; i < first + count; i++) {
        *to++ = viv_words_of(west, plane, buffer)[i] >> VIV_CORE_SIDE |
                viv_words_of(middle, plane, buffer)[i] |
                viv_words_of(east, plane, buffer)[i] << VIV_CORE_SIDE;
    }
}

VIV_FN void viv_gather(viv_tile_window *window, const viv_tile *tile, int plane, int buffer) {
    viv_tile *const *around = tile->neighbours;
    viv_word *core = window->words + VIV_HALO_WORDS;
    viv_gather_rows(window->words, around[VIV_NORTH_WEST], around[VIV_NORTH],
                    around[VIV_NORTH_EAST], plane, buffer, VIV_CORE_WORDS - VIV_HALO_WORDS,
                    VIV_HALO_WORDS);
    viv_gather_rows(core, around[VIV_WEST], tile, around[VIV_EAST], plane, buffer, 0,
                    VIV_CORE_WORDS);
    viv_gather_rows(core + VIV_CORE_WORDS, around[VIV_SOUTH_WEST], around[VIV_SOUTH],
                    around[VIV_SOUTH_EAST], plane, buffer, 0, VIV_HALO_WORDS);
}

VIV_FN viv_word viv_or_words(const viv_word *words, int count) {
    viv_word any = {0};
#pragma GCC unroll 16
    for (int i = 0; i < count; i++) {
        any |= words[i];
    }
    return any;
}

#endif
