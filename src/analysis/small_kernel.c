/* Compiled for each instruction set. engine/window.h has the layout.
 *
 * The cells are centred before each round, and no round is longer than the dead margin is wide. If
 * a round leaves the centred cells as they were, all further rounds are jumped. */
#include "analysis/small.h"
#include "base/number.h"
#include "engine/window.h"

#include <string.h>

enum {
    LONGEST_ROUND = 12, /* a multiple of the commonest periods */
    MOST_ROUNDS = 400
};

/* Gives the width of the narrowest margin, or -1 if no cell lives. */
VIV_FN int centre(viv_small *cells) {
    uint64_t columns = 0;
    for (int y = 0; y < 64; y++) {
        columns |= cells->rows[y];
    }
    if (columns == 0) {
        return -1;
    }
    int top = 0;
    int end = 64;
    while (cells->rows[top] == 0) {
        top++;
    }
    while (cells->rows[end - 1] == 0) {
        end--;
    }
    const int left = __builtin_ctzll(columns);
    const int across = (left + __builtin_clzll(columns)) / 2;
    const int down = (top + 64 - end) / 2;
    viv_small moved = {.x = cells->x + left - across, .y = cells->y + top - down};
    for (int y = 0; y < end - top; y++) {
        moved.rows[down + y] = cells->rows[top + y] >> left << across;
    }
    *cells = moved;
    return across < down ? across : down;
}

VIV_FN void step(viv_small *cells, uint64_t generations) {
    viv_tile_window window;
    memcpy(&window, cells->rows, sizeof window);
    viv_interleave_rows(window.words, VIV_WINDOW_WORDS, false);
    for (uint64_t done = 0; done < generations; done++) {
        viv_life_generation(window.words);
    }
    viv_interleave_rows(window.words, VIV_WINDOW_WORDS, true);
    memcpy(cells->rows, &window, sizeof window);
}

uint64_t VIV_FOR_THIS_CPU(viv_step_small)(viv_small *cells, uint64_t generations) {
    uint64_t left = generations;
    int margin = centre(cells);
    for (int rounds = 0; rounds < MOST_ROUNDS && left > 0 && margin >= 0; rounds++) {
        const uint64_t round =
            left <= (uint64_t)margin ? left : (uint64_t)viv_min(margin & ~3, LONGEST_ROUND);
        if (round == 0) {
            break;
        }
        const viv_small before = *cells;
        step(cells, round);
        left -= round;
        margin = centre(cells);
        if (memcmp(before.rows, cells->rows, sizeof before.rows) == 0) {
            cells->x += (int64_t)(left / round) * (cells->x - before.x);
            cells->y += (int64_t)(left / round) * (cells->y - before.y);
            left %= round;
        }
    }
    return margin < 0 ? generations : generations - left;
}
