/* A whole round under a compiled rule, whose circuit costs enough to be worth skipping for ash.
 *
 * The first two generations step the whole window. A row that is then as it began is quiet: it
 * repeats those two generations until a change reaches it, at one row a generation. So the other
 * six step only a band around the busy rows, interleaved in as few words as hold it. */
#ifndef VIV_ENGINE_SPARSE_BUSY_ROWS_H
#define VIV_ENGINE_SPARSE_BUSY_ROWS_H

#include "engine/sparse/evolve.h"

enum {
    VIV_QUIET_PERIOD = 2,
    VIV_MOST_BAND_ROWS = 48
};

/* These are a window's interleaved words, with a spare one before them and one after. */
typedef union viv_padded_window {
    viv_word words[1 + VIV_WINDOW_WORDS + 1];
    uint64_t lanes[1 + VIV_WINDOW_WORDS + 1][VIV_LANES];
} viv_padded_window;

VIV_FN uint64_t *viv_row_of(viv_padded_window *window, unsigned row) {
    return &window->lanes[1 + row % VIV_WINDOW_WORDS][row / VIV_WINDOW_WORDS];
}

/* Gives a bit for each row that differs, but for the cells that the window's edge has spoiled. */
VIV_FN uint64_t viv_find_busy_rows(const viv_padded_window *first, const viv_padded_window *later) {
    const uint64_t unspoiled = UINT64_MAX >> 2 * VIV_QUIET_PERIOD << VIV_QUIET_PERIOD;
    viv_word bits = {0};
#pragma GCC unroll 16
    for (int i = VIV_WINDOW_WORDS; i > 0; i--) {
        bits += bits + ((0 - ((first->words[i] ^ later->words[i]) & unspoiled)) >> 63);
    }
    uint64_t lanes[VIV_LANES];
    __builtin_memcpy(lanes, &bits, sizeof lanes);
    uint64_t rows = 0;
    for (int lane = 0; lane < VIV_LANES; lane++) {
        rows |= lanes[lane] << lane * VIV_WINDOW_WORDS;
    }
    return rows & unspoiled;
}

/* Finishes the round on `words` words of rows from `top`. `quiet` has the even and the odd
 * generation of the other rows, and the band goes from and to the even one. */
VIV_FN void viv_step_band(viv_padded_window *const quiet[VIV_QUIET_PERIOD], unsigned top,
                          unsigned words, const viv_round *round, viv_word *scratch) {
    viv_padded_window band;
    for (unsigned word = 0; word < words; word++) {
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < VIV_LANES; lane++) {
            band.lanes[1 + word][lane] = *viv_row_of(quiet[0], top + lane * words + word);
        }
    }
    const viv_word first_lane = {UINT64_MAX};
    const viv_word last_lane = viv_lanes_down(first_lane);
    for (int done = VIV_QUIET_PERIOD; done < VIV_ROUND; done++) {
        const viv_word above = viv_broadcast(*viv_row_of(quiet[done % 2], top - 1));
        const viv_word below = viv_broadcast(*viv_row_of(quiet[done % 2], top + words * VIV_LANES));
        band.words[0] = viv_select(first_lane, above, viv_lanes_up(band.words[words]));
        band.words[1 + words] = viv_select(last_lane, below, viv_lanes_down(band.words[1]));
        viv_loop_run(round->loops[(done + round->is_odd) % 2], band.words + 1, 0, words / 2,
                     scratch);
    }
    for (unsigned word = 0; word < words; word++) {
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < VIV_LANES; lane++) {
            *viv_row_of(quiet[0], top + lane * words + word) = band.lanes[1 + word][lane];
        }
    }
}

/* This is viv_evolve for a whole round with no walls. */
VIV_FN void viv_evolve_busy_rows(const viv_tile_window *window, const viv_round *round,
                                 viv_word *scratch, viv_word *core) {
    viv_padded_window first, odd, cells;
    viv_tile_window rows = *window;
    viv_interleave_rows(rows.words, VIV_WINDOW_WORDS, false);
#pragma GCC unroll 16
    for (int i = 0; i < VIV_WINDOW_WORDS; i++) {
        first.words[1 + i] = cells.words[1 + i] = rows.words[i];
    }
    viv_step_window(cells.words + 1, NULL, round, 0, scratch);
#pragma GCC unroll 16
    for (int i = 1; i <= VIV_WINDOW_WORDS; i++) {
        odd.words[i] = cells.words[i];
    }
    viv_step_window(cells.words + 1, NULL, round, 1, scratch);
    const uint64_t busy = viv_find_busy_rows(&first, &cells);
    if (busy != 0) {
        const int64_t reach = VIV_ROUND - VIV_QUIET_PERIOD;
        const int64_t top = viv_max(__builtin_ctzll(busy) - reach, VIV_QUIET_PERIOD);
        const int64_t end =
            viv_min(64 - __builtin_clzll(busy) + reach, VIV_WINDOW_SIDE - VIV_QUIET_PERIOD);
        const int64_t height = viv_round_up(end - top, INT64_C(2) * VIV_LANES);
        if (height <= VIV_MOST_BAND_ROWS) {
            viv_step_band((viv_padded_window *const[]){&cells, &odd},
                          (unsigned)viv_min(top, VIV_WINDOW_SIDE - VIV_QUIET_PERIOD - height),
                          (unsigned)height / VIV_LANES, round, scratch);
        }
        for (int done = VIV_QUIET_PERIOD; done < VIV_ROUND && height > VIV_MOST_BAND_ROWS; done++) {
            viv_step_window(cells.words + 1, NULL, round, done, scratch);
        }
    }
    viv_take_core(cells.words + 1, core);
}

#endif
