/* A round of one tile's window. engine/window.h has the layout. Wrong cells spread from the
 * window's edge through the halo, and no further. */
#ifndef VIV_ENGINE_SPARSE_EVOLVE_H
#define VIV_ENGINE_SPARSE_EVOLVE_H

#include "engine/sparse/tile.h"
#include "engine/window.h"

enum {
    VIV_CORE_WORDS = VIV_CORE_SIDE / VIV_LANES,
    VIV_HALO_WORDS = VIV_ROUND / VIV_LANES
};

/* Leaves the window's core in `core`, as it is after the round's generations. If `inside` is not
 * NULL, only its cells can live. `scratch` is NULL for B3/S23. */
VIV_FN void viv_evolve(viv_word *window, const viv_tile_window *inside, const viv_round *round,
                       viv_word *scratch, viv_word *core) {
    viv_interleave_rows(window, VIV_WINDOW_WORDS, false);
    for (int done = 0, generations = round->generations; done < generations; done++) {
        if (scratch == NULL) {
            viv_life_generation(window);
        } else {
            viv_loop_generation(window, round->loops[(done + round->is_odd) % 2], scratch);
        }
        if (inside != NULL) {
#pragma GCC unroll 16
            for (int i = 0; i < VIV_WINDOW_WORDS; i++) {
                window[i] &= inside->words[i];
            }
        }
    }
    viv_interleave_rows(window, VIV_WINDOW_WORDS, true);
#pragma GCC unroll 12
    for (int i = 0; i < VIV_CORE_WORDS; i++) {
        core[i] = window[VIV_HALO_WORDS + i] & VIV_CORE_COLUMNS;
    }
}

#endif
