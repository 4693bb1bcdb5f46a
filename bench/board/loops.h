/* The work that the board is timed on: 256 generations of each of the 16x16 soups with seeds 1 to
 * 1000. A match seeks a Herschel with its border empty, in each of those generations. */
#ifndef VIV_BENCH_BOARD_LOOPS_H
#define VIV_BENCH_BOARD_LOOPS_H

#include "base/cpu.h"

typedef enum board_work {
    BOARD_STEP,
    BOARD_MATCH, /* on generations that are already in memory */
    BOARD_BOTH
} board_work;

typedef struct board_timing {
    double nanoseconds; /* for one generation */
    long answer;        /* the last populations, summed; or the generations that match */
} board_timing;

typedef board_timing board_loop(board_work work);

#define DECLARE(cpu, suffix) board_loop time_board_##suffix;
VIV_EACH_CPU(DECLARE)
#undef DECLARE

#endif
