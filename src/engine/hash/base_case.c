/* The base case. Compiled once for each instruction set.
 *
 * Tiles are stepped as fold.h says if the rule allows, and else each as a window. */
#include "engine/hash/base_case.h"

#include "engine/hash/fold.h"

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
