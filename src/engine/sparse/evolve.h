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

/* Does the same on only the rows that live cells can reach, which pays for a large circuit. Returns
 * false, and does nothing, if those are too many. They are interleaved in as few words as hold
 * them, and have dead rows above and below. */
VIV_FN bool viv_evolve_few_rows(const viv_tile_window *window, const viv_round *round,
                                viv_word *scratch, viv_word *core) {
    const int most_rows = 48;
    uint64_t rows[VIV_WINDOW_SIDE];
    __builtin_memcpy(rows, window, sizeof rows);
    int top = 0;
    int end = VIV_WINDOW_SIDE;
    while (top < end && rows[top] == 0) {
        top++;
    }
    while (top < end && rows[end - 1] == 0) {
        end--;
    }
    top = (int)viv_max(top - round->generations, 0);
    end = (int)viv_min(end + round->generations, VIV_WINDOW_SIDE);
    const int words = (int)viv_round_up(viv_max(end - top, 1), INT64_C(2) * VIV_LANES) / VIV_LANES;
    if (words * VIV_LANES > most_rows) {
        return false;
    }
    uint64_t *const first = rows + viv_min(top, VIV_WINDOW_SIDE - words * VIV_LANES);
    alignas(viv_word) uint64_t lanes[1 + VIV_WINDOW_WORDS + 1][VIV_LANES];
    viv_word *const cells = (viv_word *)lanes[1];
    for (int word = 0; word < words; word++) {
        for (int lane = 0; lane < VIV_LANES; lane++) {
            lanes[1 + word][lane] = first[lane * words + word];
        }
    }
    const viv_word first_lane = {UINT64_MAX};
    for (int done = 0; done < round->generations; done++) {
        cells[-1] = viv_lanes_up(cells[words - 1]) & ~first_lane;
        cells[words] = viv_lanes_down(cells[0] & ~first_lane);
        viv_loop_run(round->loops[(done + round->is_odd) % 2], cells, 0, (size_t)words / 2,
                     scratch);
    }
    for (int word = 0; word < words; word++) {
        for (int lane = 0; lane < VIV_LANES; lane++) {
            first[lane * words + word] = lanes[1 + word][lane] & VIV_CORE_COLUMNS;
        }
    }
    __builtin_memcpy(core, rows + VIV_ROUND, VIV_CORE_SIDE * sizeof *rows);
    return true;
}

#endif
