/* A small search on the board: where must a block stand, so that a glider turns it into a
 * pi-heptomino? It needs only the headers: cc -O2 -march=native board_search.c */
#include <vivace/board.h>

#include <stdio.h>

enum {
    GENERATIONS = 32
};

static viv_board board_of(uint64_t first_row, uint64_t second_row, uint64_t third_row) {
    const uint64_t rows[VIV_BOARD_SIDE] = {first_row, second_row, third_row};
    viv_board board;
    viv_board_from_rows(&board, rows);
    return board;
}

/* The offsets at which `still` first meets `active` after generation 0 and by `last`. */
static viv_board meetings(viv_board active, const viv_board *still, int last) {
    viv_board at_once, now, later;
    viv_board_interactions(&active, still, &at_once);
    viv_board_clear(&later);
    for (int generation = 1; generation <= last; generation++) {
        viv_board_step(&active);
        viv_board_interactions(&active, still, &now);
        viv_board_or(&later, &now);
    }
    viv_board_and_not(&later, &at_once);
    return later;
}

int main(void) {
    const viv_board glider = board_of(2, 4, 7);
    const viv_board block = board_of(3, 3, 0);
    static viv_target pis[VIV_SYMMETRY_COUNT];
    for (int i = 0; i < VIV_SYMMETRY_COUNT; i++) {
        viv_board pi = board_of(7, 5, 5);
        viv_board_transform(&pi, (viv_symmetry)i);
        viv_target_bordered(&pis[i], &pi);
    }

    viv_board places = meetings(glider, &block, 4);
    for (int x, y; viv_board_first_cell(&places, &x, &y); viv_board_set(&places, x, y, false)) {
        viv_board board = block;
        viv_board_move(&board, x, y);
        viv_board_or(&board, &glider);
        bool found = false;
        for (int generation = 1; generation <= GENERATIONS && !found; generation++) {
            viv_board_step(&board);
            for (int i = 0; i < VIV_SYMMETRY_COUNT && !found; i++) {
                found = viv_board_match(&board, &pis[i], NULL);
            }
            if (found) {
                printf("A block at (%d, %d) gives a pi at generation %d\n", x, y, generation);
            }
        }
    }
    return 0;
}
