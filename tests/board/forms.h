/* The forms that run without a GPU. */
#ifndef VIV_TESTS_BOARD_FORMS_H
#define VIV_TESTS_BOARD_FORMS_H

#include "base/cpu.h"
#include "board/trial.h"

#define DECLARE(cpu, suffix) form_function answer_on_##suffix;
VIV_EACH_CPU(DECLARE)

/* Takes the board and targets that a CPU form has left in the trial. */
form_function answer_on_emulated_warp;

#endif
