/* The warp's form, for a GPU and for emulated warps. */
#ifndef VIV_TESTS_BOARD_WARP_FORM_H
#define VIV_TESTS_BOARD_WARP_FORM_H

#include "board/trial.h"

#include <vivace/board_warp.h>

#define OP(name) viv_warp_##name
#define BOARD viv_warp_board
#define FN VIV_FN
#include "board/answer.h"

/* In blocks of 8x8 threads only the second warp works, where a lane is not simply threadIdx.x. */
enum {
    BLOCK_SIDE = 8
};

VIV_FN void answer_in_warp(const trial *given, answers *found) {
    if (threadIdx.y >= BLOCK_SIDE / 2) {
        viv_warp_board loaded;
        viv_warp_board board;
        viv_warp_load(&loaded, &given->stored);
        viv_warp_from_rows(&board, given->a);
        if (viv_warp_equal(&loaded, &board)) {
            viv_warp_store(&board, (viv_board *)found->boards[STORED]);
        }
        viv_warp_answer(given, found, viv_warp_lane());
    }
}

#endif
