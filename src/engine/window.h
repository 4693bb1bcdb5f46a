/* Generations of a 64x64 window, which is 8 registers with AVX-512.
 *
 * A lane is a row. In a tile, consecutive rows fill a word. Here they are interleaved, so
 * that the rows above and below a word are the words before and after it:
 *
 *     word 0    rows 0  8 16 ... 56      Only the first and last word need their lanes moved.
 *     word 1    rows 1  9 17 ... 57      What wraps round at the window's edge is wrong, and
 *     ...                                spreads a cell a generation.
 *     word 7    rows 7 15 23 ... 63 */
#ifndef VIV_ENGINE_WINDOW_H
#define VIV_ENGINE_WINDOW_H

#include "engine/lanes.h"
#include "jit/loop.h"

enum {
    VIV_WINDOW_WORDS = 64 / VIV_LANES
};

typedef struct viv_tile_window {
    viv_word words[VIV_WINDOW_WORDS];
} viv_tile_window;

/* Interleaves the rows of `count` words, or undoes that. Each zip moves one bit of a row's number
 * from its word to its lane. */
VIV_FN void viv_interleave_rows(viv_word *words, int count, bool back) {
    const int half = count / 2;
#pragma GCC unroll 3
    for (int lanes = 1; lanes < VIV_LANES; lanes *= 2) {
        viv_word from[VIV_WINDOW_WORDS];
        __builtin_memcpy(from, words, (size_t)count * sizeof *words);
#pragma GCC unroll 16
        for (int i = 0; i < half; i++) {
            int even = 2 * i;
            if (back) {
                words[i] = VIV_SHUFFLE(from[even], from[even + 1], VIV_UNZIP, 0);
                words[i + half] = VIV_SHUFFLE(from[even], from[even + 1], VIV_UNZIP, 1);
            } else {
                words[even] = VIV_SHUFFLE(from[i], from[i + half], VIV_ZIP, 0);
                words[even + 1] = VIV_SHUFFLE(from[i], from[i + half], VIV_ZIP, 1);
            }
        }
    }
}

/* rows + rows is a left shift that more of a processor's units can do. */
VIV_FN viv_sum viv_sum_along(viv_word rows) {
    return viv_add3(rows + rows, rows >> 1, rows);
}

/* Steps four words. `sums` run from the word before them to the word after. */
VIV_FN void viv_four_of_life(viv_word cells[4], const viv_sum sums[6]) {
#pragma GCC unroll 2
    for (int i = 0; i < 4; i += 2) {
        viv_two_words next =
            viv_life_two(sums[i], sums[i + 1], sums[i + 2], sums[i + 3], cells[i], cells[i + 1]);
        cells[i] = next.first;
        cells[i + 1] = next.second;
    }
}

/* Moves `sums` on to the four words at `cells`. */
VIV_FN void viv_sum_four(viv_sum sums[6], const viv_word *cells, bool is_last, viv_sum after_last) {
    sums[0] = sums[4];
    sums[1] = sums[5];
#pragma GCC unroll 3
    for (int i = 1; i < 4; i++) {
        sums[i + 1] = viv_sum_along(cells[i]);
    }
    sums[5] = is_last ? after_last : viv_sum_along(cells[4]);
}

VIV_FN void viv_life_generation(viv_word *cells) {
    viv_sum first = viv_sum_along(cells[0]);
    viv_sum last = viv_sum_along(cells[VIV_WINDOW_WORDS - 1]);
    viv_sum after_last = {viv_lanes_down(first.ones), viv_lanes_down(first.twos)};
    viv_sum sums[6] = {[4] = {viv_lanes_up(last.ones), viv_lanes_up(last.twos)}, [5] = first};
#pragma GCC unroll 4
    for (int i = 0; i < VIV_WINDOW_WORDS; i += 4) {
        viv_sum_four(sums, cells + i, i + 4 == VIV_WINDOW_WORDS, after_last);
        viv_four_of_life(cells + i, sums);
    }
}

/* For these two, `cells` has a spare word before it and one after. */
VIV_FN void viv_fill_spare_words(viv_word *cells) {
    cells[-1] = viv_lanes_up(cells[VIV_WINDOW_WORDS - 1]);
    cells[VIV_WINDOW_WORDS] = viv_lanes_down(cells[0]);
}

VIV_FN void viv_loop_generation(viv_word *cells, const viv_loop *loop, viv_word *scratch) {
    viv_fill_spare_words(cells);
    viv_loop_run(loop, cells, 0, VIV_WINDOW_WORDS / 2, scratch);
}

#endif
