#include "engine/hash/heading.h"

enum {
    PERIODS = VIV_TILE_GENERATIONS / VIV_SHIP_PERIOD
};

/* True if row y of the middle is what the move would have brought there. */
static inline bool row_has_moved(const viv_hash_tile *tile, const viv_hash_leaf *middle, int y,
                                 viv_ship_move move) {
    const int margin = VIV_LEAF_SIDE / 2;
    uint64_t source = viv_tile_row(tile, margin + y - PERIODS * move.y);
    return middle->rows[y] == (uint32_t)(source >> (margin - PERIODS * move.x));
}

static bool has_moved(const uint64_t rows[2 * VIV_LEAF_SIDE], const viv_hash_leaf *middle,
                      viv_ship_move move) {
    const int margin = VIV_LEAF_SIDE / 2;
    const uint64_t *source = &rows[margin - PERIODS * move.y];
    uint32_t differences = 0;
    for (int y = 0; y < VIV_LEAF_SIDE; y++) {
        differences |= middle->rows[y] ^ (uint32_t)(source[y] >> (margin - PERIODS * move.x));
    }
    return differences == 0;
}

static inline viv_ship_move nth_move(int n) {
    return viv_move_along(n / 2, n % 2 ? VIV_BACKWARD : VIV_FORWARD);
}

viv_heading viv_heading_of_middle(const viv_hash_tile *tile, const viv_hash_leaf *middle) {
    unsigned live_words = 0;
    for (int i = 0; i < 16; i++) {
        live_words |= (unsigned)(middle->words[i] != 0) << i;
    }
    if (live_words == 0) {
        return VIV_NO_HEADING;
    }
    /* One row with live cells rules out most moves. */
    int first = 2 * __builtin_ctz(live_words);
    first += middle->rows[first] == 0;
    unsigned moves = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 2 * VIV_AXES; i++) {
        moves |= (unsigned)row_has_moved(tile, middle, first, nth_move(i)) << i;
    }
    if (moves == 0) {
        return VIV_NO_HEADING;
    }
    uint64_t rows[2 * VIV_LEAF_SIDE];
    viv_tile_rows(tile, rows);
    for (; moves != 0; moves &= moves - 1) {
        viv_ship_move move = nth_move(__builtin_ctz(moves));
        if (has_moved(rows, middle, move)) {
            /* A still agar looks the same after a move. */
            return has_moved(rows, middle, (viv_ship_move){0}) ? VIV_NO_HEADING : move.heading;
        }
    }
    return VIV_NO_HEADING;
}

viv_heading viv_common_heading(const viv_hash_key *tile) {
    unsigned headings = 0;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_id leaf = tile->children[quadrant];
        headings |= (unsigned)(leaf != 0) << viv_heading_of(leaf);
    }
    return headings == 1 << VIV_FORWARD    ? VIV_FORWARD
           : headings == 1 << VIV_BACKWARD ? VIV_BACKWARD
                                           : VIV_NO_HEADING;
}
