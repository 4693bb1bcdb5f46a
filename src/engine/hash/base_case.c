/* The base case. Compiled once for each instruction set.
 *
 * A tile's row is 64 bits. A group of tiles is stepped together, each folded along its middle, so
 * that line i holds the two rows of each tile that lie i rows from the fold:
 *
 *                first tile   second tile ...
 *     line 0:     31   32      31   32        The rules look the same upside down, so a row's
 *     line 1:     30   33      30   33        neighbours are in the lines before and after it.
 *       ...                                   Only line 0 needs its lanes swapped.
 *     line 31:     0   63       0   63
 *
 * Wrong cells creep in from the edges, one a generation, and stop just short of the middle. So each
 * generation needs one line less than the one before. */
#include "engine/hash/base_case.h"

#include <vivace/kernel/word_lanes.h>

#include "base/cpu.h"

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

/* `sums` runs from the line before the two to the one after. */
VIV_FN viv_two_words next_two(const viv_sum sums[4], viv_word first, viv_word second, bool is_life,
                              viv_rule_tables tables) {
    if (is_life) {
        return viv_life_two(sums[0], sums[1], sums[2], sums[3], first, second);
    }
    viv_rule_shared pair = viv_rule_pair(sums[1], sums[2]);
    return (viv_two_words){
        viv_rule_next(pair, sums[0], first, tables.base, tables.from_four, tables.from_eight),
        viv_rule_next(pair, sums[3], second, tables.base, tables.from_four, tables.from_eight)};
}

/* Steps the first `count` lines, or one more. It reads the line after those. */
VIV_FN void step_lines(line lines[LINES + 1], int count, bool is_life, viv_rule_tables tables) {
    const line first = lines[0];
    for (int w = 0; w < LINE_WORDS; w++) {
        viv_word across = LINE_WORDS == 2
                              ? first.words[LINE_WORDS - 1 - w]
                              : VIV_SHUFFLE(first.words[w], first.words[w], VIV_SWAP, 1);
        viv_sum sums[4] = {row_sum(across), row_sum(first.words[w])};
#pragma GCC unroll 2
        for (line *pair = lines; pair < lines + count; pair += 2) {
            sums[2] = row_sum(pair[1].words[w]);
            sums[3] = row_sum(pair[2].words[w]);
            viv_two_words next =
                next_two(sums, pair[0].words[w], pair[1].words[w], is_life, tables);
            pair[0].words[w] = next.first;
            pair[1].words[w] = next.second;
            sums[0] = sums[2];
            sums[1] = sums[3];
        }
    }
}

/* Advances so that the first `kept` lines are right. */
static void advance_lines(line lines[LINES + 1], int kept, int generations,
                          const viv_compiled_rule *rule) {
    const viv_rule_tables tables = rule->tables;
    for (int count = kept + generations - 1; count >= kept; count--) {
        if (rule->is_life) {
            step_lines(lines, count, true, tables);
        } else {
            step_lines(lines, count, false, tables);
        }
    }
}

static void advance(const viv_hash_tile *tiles, int count, int generations,
                    const viv_compiled_rule *rule, viv_hash_leaf *middles) {
    line lines[LINES + 1];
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

static void advance_period(const viv_hash_tile *tile, const viv_compiled_rule *rule,
                           uint64_t rows[2 * LINES]) {
    line lines[LINES + 1] = {0};
    load_tile(lines, 0, tile);
    advance_lines(lines, LINES - VIV_SHIP_PERIOD, VIV_SHIP_PERIOD, rule);
    for (int i = 0; i < LINES; i++) {
        rows[LINES - 1 - i] = lines[i].rows[0][0];
        rows[LINES + i] = lines[i].rows[0][1];
    }
}

const viv_tile_kernel VIV_FOR_THIS_CPU(viv_tile_kernel) = {advance, advance_period};
