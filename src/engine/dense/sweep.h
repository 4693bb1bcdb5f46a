/* One generation of B3/S23 on a few rows, in place. See layout.h for what a word holds.
 *
 * A sweep of n rows reads n + 2, and writes the n results over the first n of them:
 *
 *     row[0 * step]   . . a e . .      It walks along the rows two columns at a time. Registers
 *     row[1 * step]   . . b f . .      carry the vertical sums of the two columns before, so each
 *     row[2 * step]   . . c g . .      word is summed once. a+b+c and b+c+d share b and c, and the
 *     row[3 * step]   . . d h . .      two new cells of a row share two of their three sums.
 *
 * With an odd number of columns it also overwrites the east ghost, which the caller refills. */
#ifndef VIV_ENGINE_DENSE_SWEEP_H
#define VIV_ENGINE_DENSE_SWEEP_H

#include "engine/dense/rows.h"

enum {
    VIV_LIFE_SWEEP_ROWS = VIV_REGISTERS >= 32 ? 4 : 2
};

/* These are two rows by two columns of words that are about to be stepped. */
typedef struct viv_2x2 {
    viv_word *top; /* the word above its top-left one, where that one's result goes */
    int64_t step;
    viv_word east[2];   /* the cells of its second column */
    viv_sum sums[2][4]; /* by row, from the column before it to the one after */
} viv_2x2;

/* Without the empty asm, gcc loads a word again for each gate that reads it. */
VIV_FN viv_word viv_load_once(const viv_word *from) {
    viv_word word = *from;
#if defined(__x86_64__) && VIV_LANES > 1
    __asm__("" : "+v"(word));
#endif
    return word;
}

VIV_FN void viv_step_2x2(const viv_2x2 *block) {
#pragma GCC unroll 2
    for (int y = 0; y < 2; y++) {
        const viv_sum *sums = block->sums[y];
        viv_word *to = block->top + y * block->step;
        viv_two_words next =
            viv_life_two(sums[0], sums[1], sums[2], sums[3], to[block->step], block->east[y]);
        to[0] = next.first;
        to[1] = next.second;
    }
}

/* Sums the columns at the middle two of four rows. `window` holds the upper two, and moves down. */
VIV_FN void viv_sum_two_rows(viv_word window[2], const viv_word *lower, int64_t step,
                             viv_sum *upper_sum, viv_sum *lower_sum) {
    viv_word third = viv_load_once(lower);
    viv_word fourth = viv_load_once(lower + step);
    viv_two_sums sums = viv_add3_twice(window[0], window[1], third, fourth);
    *upper_sum = sums.first;
    *lower_sum = sums.second;
    window[0] = third;
    window[1] = fourth;
}

VIV_FN void viv_sweep(viv_word *row, int64_t step, int64_t columns) {
    const int rows = VIV_LIFE_SWEEP_ROWS;
    viv_sum carried[VIV_MOST_SWEEP_ROWS][2];
#pragma GCC unroll 2
    for (int x = 0; x < 2; x++) {
        const viv_word *top = row + x - 1;
        viv_word window[2] = {viv_load_once(top), viv_load_once(top + step)};
#pragma GCC unroll 2
        for (int y = 0; y < rows; y += 2) {
            viv_sum_two_rows(window, top + (y + 2) * step, step, &carried[y][x],
                             &carried[y + 1][x]);
        }
    }
    for (const viv_word *end = row + columns; row < end; row += 2) {
        viv_word near[2] = {viv_load_once(row + 1), viv_load_once(row + 1 + step)};
        viv_word far[2] = {viv_load_once(row + 2), viv_load_once(row + 2 + step)};
#pragma GCC unroll 2
        for (int y = 0; y < rows; y += 2) {
            viv_word *top = row + y * step;
            viv_2x2 block = {
                .top = top,
                .step = step,
                .east = {near[1]},
                .sums = {{carried[y][0], carried[y][1]}, {carried[y + 1][0], carried[y + 1][1]}}};
            viv_sum_two_rows(near, top + 2 * step + 1, step, &block.sums[0][2], &block.sums[1][2]);
            viv_sum_two_rows(far, top + 2 * step + 2, step, &block.sums[0][3], &block.sums[1][3]);
            block.east[1] = near[0];
            viv_step_2x2(&block);
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++) {
                carried[y + i / 2][i % 2] = block.sums[i / 2][2 + i % 2];
            }
        }
    }
}

#endif
