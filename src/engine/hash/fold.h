/* Stepping a group of tiles, for kernels.
 *
 * A tile's row is 64 bits. A group of tiles is stepped together, each folded along its middle, so
 * that line i holds the two rows of each tile that lie i rows from the fold:
 *
 *                first tile   second tile ...
 *     line 0:     31   32      31   32        Most rules are the same upside down, so a row's
 *     line 1:     30   33      30   33        neighbours are in the lines before and after it.
 *       ...                                   Only line 0 needs its lanes swapped.
 *     line 31:     0   63       0   63
 *
 * Wrong cells creep in from the edges, one a generation, and stop just short of the middle. So each
 * generation needs one line less than the one before. */
#ifndef VIV_ENGINE_HASH_FOLD_H
#define VIV_ENGINE_HASH_FOLD_H

#include "engine/hash/base_case.h"
#include "engine/window.h"

#include <string.h>

enum {
    LINES = VIV_LEAF_SIDE,
    LINE_WORDS = VIV_LANES == 1 ? 2 : 1,
    GROUP = VIV_LANES * LINE_WORDS / 2
};

typedef uint32_t four_halves __attribute__((vector_size(16)));

typedef union line {
    four_halves tiles[GROUP]; /* the west and east of the upper row, and then of the lower */
    uint64_t rows[GROUP][2];
    viv_word words[LINE_WORDS];
} line;

VIV_FN void transpose(four_halves block[4]) {
    four_halves a = __builtin_shufflevector(block[0], block[1], 0, 4, 1, 5);
    four_halves b = __builtin_shufflevector(block[0], block[1], 2, 6, 3, 7);
    four_halves c = __builtin_shufflevector(block[2], block[3], 0, 4, 1, 5);
    four_halves d = __builtin_shufflevector(block[2], block[3], 2, 6, 3, 7);
    block[0] = __builtin_shufflevector(a, c, 0, 1, 4, 5);
    block[1] = __builtin_shufflevector(a, c, 2, 3, 6, 7);
    block[2] = __builtin_shufflevector(b, d, 0, 1, 4, 5);
    block[3] = __builtin_shufflevector(b, d, 2, 3, 6, 7);
}

VIV_FN four_halves reversed(four_halves rows) {
    return __builtin_shufflevector(rows, rows, 3, 2, 1, 0);
}

VIV_FN void load_tile(line lines[LINES], int place, const viv_hash_tile *tile) {
    for (int i = 0; i < LINES; i += 4) {
        four_halves block[4];
#pragma GCC unroll 4
        for (int j = 0; j < 4; j++) {
            memcpy(&block[j], tile->quadrants[j]->rows + (j < 2 ? LINES - 4 - i : i),
                   sizeof *block);
            block[j] = j < 2 ? reversed(block[j]) : block[j];
        }
        transpose(block);
#pragma GCC unroll 4
        for (int j = 0; j < 4; j++) {
            lines[i + j].tiles[place] = block[j];
        }
    }
}

VIV_FN void store_middle(const line lines[LINES], int place, viv_hash_leaf *middle) {
    const int half = VIV_LEAF_SIDE / 2;
    for (int i = 0; i < half; i += 4) {
        four_halves block[4];
#pragma GCC unroll 4
        for (int j = 0; j < 4; j++) {
            block[j] = lines[i + j].tiles[place];
        }
        transpose(block);
        four_halves upper = reversed(block[0] >> half | block[1] << half);
        four_halves lower = block[2] >> half | block[3] << half;
        memcpy(middle->rows + half - 4 - i, &upper, sizeof upper);
        memcpy(middle->rows + half + i, &lower, sizeof lower);
    }
}

VIV_FN viv_sum row_sum(viv_word cells) {
    return viv_add3(cells << 1, cells >> 1, cells);
}

VIV_FN viv_word across_the_fold(viv_word line_zero) {
    return VIV_SHUFFLE(line_zero, line_zero, VIV_SWAP, 1);
}

/* Steps the first `count` lines, or one more. It reads the line after those. */
VIV_FN void step_life_lines(line lines[LINES + 1], int count) {
    const line first = lines[0];
    for (int w = 0; w < LINE_WORDS; w++) {
        viv_word across =
            LINE_WORDS == 2 ? first.words[LINE_WORDS - 1 - w] : across_the_fold(first.words[w]);
        viv_sum sums[4] = {row_sum(across), row_sum(first.words[w])};
#pragma GCC unroll 2
        for (line *pair = lines; pair < lines + count; pair += 2) {
            sums[2] = row_sum(pair[1].words[w]);
            sums[3] = row_sum(pair[2].words[w]);
            viv_two_words next = viv_life_two(sums[0], sums[1], sums[2], sums[3], pair[0].words[w],
                                              pair[1].words[w]);
            pair[0].words[w] = next.first;
            pair[1].words[w] = next.second;
            sums[0] = sums[2];
            sums[1] = sums[3];
        }
    }
}

#endif
