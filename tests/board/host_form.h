/* The CPU's form, in this file's instruction set and language. */
#ifndef VIV_TESTS_BOARD_HOST_FORM_H
#define VIV_TESTS_BOARD_HOST_FORM_H

#include "board/trial.h"

#include <vivace/board.h>

#include <string.h>

#define OP(name) viv_board_##name
#define BOARD viv_board
#define FN static inline
#include "board/answer.h"

static inline void prepare_on_host(trial *given) {
    viv_board b;
    viv_board known;
    viv_board_from_rows(&given->stored, given->a);
    viv_board_from_rows(&b, given->b);
    viv_board_from_rows(&known, given->known);
    viv_target_live(&given->targets[0], &b);
    viv_target_bordered(&given->targets[1], &b);
    viv_target_within(&given->targets[2], &b, &known);
}

static inline void answer_on_host(trial *given, answers *found) {
    prepare_on_host(given);
    memcpy(found->boards[STORED], &given->stored, sizeof given->stored);
    viv_board_answer(given, found, 0);
}

#endif
