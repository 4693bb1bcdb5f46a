#include "board/forms.h"
#include "cuda/fake/fake.h"
#include "cuda/fake/warp.h"

#include "board/warp_form.h"

#include <stdio.h>
#include <stdlib.h>

static const trial *launch_given;
static answers *launch_found;

void fake_stop(const char *rule) {
    fprintf(stderr, "Failed: %s\n", rule);
    _Exit(EXIT_FAILURE);
}

static void run_thread(void) {
    answer_in_warp(launch_given, launch_found);
}

void answer_on_emulated_warp(trial *given, answers *found) {
    launch_given = given;
    launch_found = found;
    fake_run_warps((fake_index){1, 1}, (fake_index){BLOCK_SIDE, BLOCK_SIDE}, 0, false, run_thread);
}
