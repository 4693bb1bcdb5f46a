/* Transposing 64x64 bits in each lane of 64 words. */
#ifndef VIV_ENGINE_DENSE_TRANSPOSE_H
#define VIV_ENGINE_DENSE_TRANSPOSE_H

#include <vivace/kernel/word_cpu.h>

#include <vivace/kernel/circuit.h>

/* Swaps the off-diagonal squares of side `side` bits, `apart` words from each other. */
VIV_FN void viv_swap_squares(viv_word words[8], int apart, int side) {
    uint64_t mask = ~UINT64_C(0) / ((UINT64_C(1) << side) + 1);
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        if ((i & apart) == 0) {
            viv_word upper = words[i];
            viv_word lower = words[i + apart];
            words[i] = viv_select(viv_broadcast(mask), upper, lower << side);
            words[i + apart] = viv_select(viv_broadcast(mask), upper >> side, lower);
        }
    }
}

/* Does three of a transpose's six rounds, on eight words that stay in registers. */
VIV_FN void viv_swap_three_rounds(viv_word *first, int64_t spacing) {
    viv_word words[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        words[i] = first[i * spacing];
    }
    viv_swap_squares(words, 4, 4 * (int)spacing);
    viv_swap_squares(words, 2, 2 * (int)spacing);
    viv_swap_squares(words, 1, (int)spacing);
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        first[i * spacing] = words[i];
    }
}

static inline void viv_transpose(viv_word square[64]) {
    for (int i = 0; i < 8; i++) {
        viv_swap_three_rounds(square + i, 8);
    }
    for (int i = 0; i < 64; i += 8) {
        viv_swap_three_rounds(square + i, 1);
    }
}

#endif
