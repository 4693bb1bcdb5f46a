/* A round of one tile's window. engine/window.h has the layout. Wrong cells spread from the
 * window's edge through the halo, and no further. */
#ifndef VIV_ENGINE_SPARSE_EVOLVE_H
#define VIV_ENGINE_SPARSE_EVOLVE_H

#include "base/number.h"
#include "engine/sparse/tile.h"
#include "engine/window.h"

enum {
    VIV_CORE_WORDS = VIV_CORE_SIDE / VIV_LANES,
    VIV_HALO_WORDS = VIV_ROUND / VIV_LANES
};

/* Steps an interleaved window, after `done` generations of the round. If `inside` is not NULL, only
 * its cells can live. `scratch` is NULL for B3/S23. */
VIV_FN void viv_step_window(viv_word *window, const viv_tile_window *inside, const viv_round *round,
                            int done, viv_word *scratch) {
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

/* Copies the core out of an interleaved window, which it spoils. */
VIV_FN void viv_take_core(viv_word *window, viv_word *core) {
    viv_interleave_rows(window, VIV_WINDOW_WORDS, true);
#pragma GCC unroll 12
    for (int i = 0; i < VIV_CORE_WORDS; i++) {
        core[i] = window[VIV_HALO_WORDS + i] & VIV_CORE_COLUMNS;
    }
}

/* Leaves the window's core in `core`, as it is after the round's generations. */
VIV_FN void viv_evolve(viv_word *window, const viv_tile_window *inside, const viv_round *round,
                       viv_word *scratch, viv_word *core) {
    viv_interleave_rows(window, VIV_WINDOW_WORDS, false);
    for (int done = 0, generations = round->generations; done < generations; done++) {
        viv_step_window(window, inside, round, done, scratch);
    }
    viv_take_core(window, core);
}

#endif
