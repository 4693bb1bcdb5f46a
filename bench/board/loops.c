/* Compiled once for each instruction set, as a user's program is for theirs. */
#include "loops.h"

#include <vivace/board.h>

enum {
    SOUPS = 1000,
    GENERATIONS = 256
};

static viv_board soup_board(uint64_t seed) {
    viv_soup soup = {16, 16, seed, 0.5};
    uint64_t rows[VIV_BOARD_SIDE] = {0};
    viv_soup_read(&soup, &(viv_bitmap){viv_soup_area(&soup), 1, rows});
    viv_board board;
    viv_board_from_rows(&board, rows);
    return board;
}

static __attribute__((noinline)) long step(viv_board board) {
    for (int i = 0; i < GENERATIONS; i++) {
        viv_board_step(&board);
    }
    return viv_board_population(&board);
}

static __attribute__((noinline)) long match(const viv_board *history, const viv_target *target) {
    long found = 0;
    for (int i = 0; i < GENERATIONS; i++) {
        found += viv_board_match(&history[i], target, NULL);
    }
    return found;
}

static __attribute__((noinline)) long step_and_match(viv_board board, const viv_target *target) {
    long found = 0;
    for (int i = 0; i < GENERATIONS; i++) {
        viv_board_step(&board);
        found += viv_board_match(&board, target, NULL);
    }
    return found;
}

board_timing VIV_FOR_THIS_CPU(time_board)(board_work work) {
    static viv_board history[GENERATIONS];
    static viv_target target;
    viv_board herschel;
    viv_board_from_rows(&herschel, (const uint64_t[VIV_BOARD_SIDE]){1, 7, 5, 4});
    viv_target_bordered(&target, &herschel);

    board_timing timing = {0};
    for (uint64_t seed = 1; seed <= SOUPS; seed++) {
        viv_board board = soup_board(seed);
        for (int i = 0; i < GENERATIONS && work == BOARD_MATCH; i++) {
            viv_board_step(&board);
            history[i] = board;
        }
        double start = viv_now();
        timing.answer += work == BOARD_STEP    ? step(board)
                         : work == BOARD_MATCH ? match(history, &target)
                                               : step_and_match(board, &target);
        timing.nanoseconds += (viv_now() - start) * 1e9 / (SOUPS * GENERATIONS);
    }
    return timing;
}
