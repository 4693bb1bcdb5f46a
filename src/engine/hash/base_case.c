/* The base case. Compiled once for each instruction set.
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
 * generation needs one line less than the one before. Other rules step each tile as a window. */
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

/* Advances so that the first `kept` lines are right. There is a spare line at each end. */
static void advance_lines(line *lines, int kept, int generations, const viv_tile_rule *rule) {
    viv_word scratch[VIV_SCRATCH_WORDS];
    for (int done = 0; done < generations; done++) {
        int count = kept + generations - 1 - done;
        if (rule->loops[0] == NULL) {
            step_life_lines(lines, count);
        } else {
            lines[-1].words[0] = across_the_fold(lines[0].words[0]);
            viv_loop_run(rule->loops[done % 2], lines, 0, (size_t)(count + 1) / 2, scratch);
        }
    }
}

/* A compiled loop needs lines of one word. */
static bool can_fold(const viv_tile_rule *rule) {
    return rule->loops[0] == NULL || (rule->flips && LINE_WORDS == 1);
}

static void advance_window(const viv_hash_tile *tile, int generations, const viv_tile_rule *rule,
                           uint64_t rows[2 * LINES]) {
    viv_word scratch[VIV_SCRATCH_WORDS];
    viv_word cells[1 + VIV_WINDOW_WORDS + 1];
    viv_tile_rows(tile, rows);
    memcpy(cells + 1, rows, sizeof(viv_tile_window));
    viv_interleave_rows(cells + 1, VIV_WINDOW_WORDS, false);
    for (int done = 0; done < generations; done++) {
        viv_loop_generation(cells + 1, rule->loops[done % 2], scratch);
    }
    viv_interleave_rows(cells + 1, VIV_WINDOW_WORDS, true);
    memcpy(rows, cells + 1, sizeof(viv_tile_window));
}

static void advance_windows(const viv_hash_tile *tiles, int count, int generations,
                            const viv_tile_rule *rule, viv_hash_leaf *middles) {
    for (int i = 0; i < count; i++) {
        uint64_t rows[2 * LINES];
        advance_window(&tiles[i], generations, rule, rows);
        for (int y = 0; y < LINES; y++) {
            middles[i].rows[y] = (uint32_t)(rows[LINES / 2 + y] >> LINES / 2);
        }
    }
}

static void advance(const viv_hash_tile *tiles, int count, int generations,
                    const viv_tile_rule *rule, viv_hash_leaf *middles) {
    if (generations > 0 && !can_fold(rule)) {
        advance_windows(tiles, count, generations, rule, middles);
        return;
    }
    line with_spares[1 + LINES + 1];
    line *lines = with_spares + 1;
    lines[LINES] = (line){0};
    for (int first = 0; first < count; first += GROUP) {
        for (int i = first + GROUP; i < first + 2 * GROUP && i < count; i++) {
            for (int quadrant = 0; quadrant < 4; quadrant++) {
                viv_prefetch_rows(tiles[i].quadrants[quadrant]);
            }
        }
        for (int place = 0; place < GROUP; place++) {
            load_tile(lines, place, &tiles[first + place < count ? first + place : first]);
        }
        advance_lines(lines, LINES / 2, generations, rule);
        for (int place = 0; place < GROUP && first + place < count; place++) {
            store_middle(lines, place, &middles[first + place]);
        }
    }
}

static void advance_period(const viv_hash_tile *tile, const viv_tile_rule *rule,
                           uint64_t rows[2 * LINES]) {
    if (!can_fold(rule)) {
        advance_window(tile, VIV_SHIP_PERIOD, rule, rows);
        return;
    }
    line with_spares[1 + LINES + 1] = {0};
    line *lines = with_spares + 1;
    load_tile(lines, 0, tile);
    advance_lines(lines, LINES - VIV_SHIP_PERIOD, VIV_SHIP_PERIOD, rule);
    for (int i = 0; i < LINES; i++) {
        rows[LINES - 1 - i] = lines[i].rows[0][0];
        rows[LINES + i] = lines[i].rows[0][1];
    }
}

const viv_tile_kernel VIV_FOR_THIS_CPU(viv_tile_kernel) = {advance, advance_period};
